"""`cellmate verify` passes a sound design, and shows where a broken one goes wrong."""

import re

import pytest

from support import cellmate, cellmate_error, cellmate_json, generate

SMALLEST = ("--board", "icestick")


def spoiled(folder, module, right, wrong, hardware=SMALLEST):
    source = generate(folder, "tictactoe", *hardware) / "rtl" / f"cm_{module}.v"
    assert right in source.read_text()
    source.write_text(source.read_text().replace(right, wrong))
    return folder


@pytest.mark.parametrize(
    "hardware",
    [SMALLEST, pytest.param(("--board", "ulx3s-85f", "--hash", "dram"), marks=pytest.mark.full)],
)
def test_a_sound_design_passes_both_checks(hardware):
    checks = cellmate_json("verify", "tictactoe", *hardware)["checks"]
    assert [(check["tested"], check["reference"]) for check in checks] == [
        ("the RTL", "the model"),
        ("the netlist", "the RTL"),
    ]
    assert all(check["positions"] > 5 and check["nodes"] > 100 for check in checks)


def test_a_fault_in_the_rtl_comes_with_the_moves_that_show_it(tmp_path):
    folder = spoiled(tmp_path, "mode", "leaf_o = ended_i ||", "leaf_o =")
    message = cellmate_error("verify", folder, "--no-netlist")
    count, depth = re.search(r"the RTL gives (\d+) at perft depth (\d+)", message).groups()
    moves = re.search(r'--moves "(.*)"', message)[1]
    perft = ("perft", "tictactoe", "--moves", moves, "--depth", depth, "--on", "model")
    assert cellmate_json(*perft)["nodes"] < int(count)


def test_a_fault_that_changes_the_tree_and_not_the_result(tmp_path):
    folder = spoiled(tmp_path, "move_picker", " && best != killer_1_q", "", hardware=())
    message = cellmate_error("verify", folder, "--no-netlist", "--nodes", 300)
    rtl, model = re.findall(r'gives (score .*?), after (\d+) nodes, with the line (".*?")', message)
    assert (rtl[0], rtl[2]) == (model[0], model[2])
    assert rtl[1] != model[1]


@pytest.mark.full
def test_a_fault_that_only_synthesis_sees(tmp_path):
    counting = "    if (node_q) nodes_q <= nodes_q + 1'b1;\n"
    folder = spoiled(tmp_path, "registers", counting, f"`ifndef SYNTHESIS\n{counting}`endif\n")
    assert "agrees" in cellmate("verify", folder, "--no-netlist")
    assert "the netlist gives 0 at perft depth 1" in cellmate_error("verify", folder)


def test_the_model_cannot_stand_in_for_the_chip():
    assert "RTL or a board" in cellmate_error("verify", "tictactoe", "--on", "model", status=2)
