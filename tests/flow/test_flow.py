"""From generated files to a simulation and to a bitstream."""

import json
import re
import shutil
from pathlib import Path

import pytest

from support import BOARDS, ROOT, cellmate_json, generate, make, run

GAME = "tictactoe"
SMALL = ("--hash", "none", "--without", "all")  # to build quickly
SMALL_FOR_MAKE = ("HASH=none", "WITHOUT=all")
HX8K = ("--board", "hx8k", *SMALL)
FAILED = 2  # make's exit status

shares_a_bitstream = pytest.mark.xdist_group("bitstream")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A design that was generated in one folder, and built in a copy of it."""
    original = generate(tmp_path_factory.mktemp("original"), GAME, *HX8K)
    folder = tmp_path_factory.mktemp("elsewhere") / "a copié"
    shutil.copytree(original, folder)
    shutil.rmtree(original)
    make(folder, "bitstream")
    return folder


@pytest.fixture
def folder(built, tmp_path):
    """A copy of that to spoil."""
    return shutil.copytree(built, tmp_path / "design")


def report_of(folder):
    return json.loads((folder / "report.json").read_text())


def check_report(folder):
    report = report_of(folder)
    assert (folder / report["bitstream"]).stat().st_size > 10_000
    assert 100 < report["ff"] < report["lut4"] <= report["lut4_available"]
    assert 0 < report["bram"] <= report["bram_available"]
    assert report["fmax_mhz"] >= report["clock_mhz"]
    assert report["cores"] == 1
    assert all(report[key] for key in ("seed", "yosys", "nextpnr"))


def simulate_routed(folder):
    """Runs the bench's perfts on the netlist that icebox_vlog recovers from the routed chip."""
    (folder / "plain.pcf").write_text((folder / "pins.pcf").read_text().replace("-pullup yes ", ""))
    recover = ("icebox_vlog", "-s", "-n", "cm_top", "-p", "plain.pcf", "-d", "ct256")
    (folder / "routed.v").write_text(run(*recover, "build/routed.txt", cwd=folder).stdout)

    run("yosys", "-q", "-p", "write_file cells.v +/ice40/cells_sim.v", cwd=folder)
    cells = (folder / "cells.v").read_text().replace("SB_PLL40_CORE", "empty_pll")
    (folder / "cells.v").write_text(cells + Path(__file__).with_name("ice40_pll.v").read_text())
    checks = (folder / "sim" / "cm_checks.vh").read_text()
    (folder / "cm_checks.vh").write_text(re.sub(r"check_search.*", "", checks))

    flags = ("-g2012", "-DNO_ICE40_DEFAULT_ASSIGNMENTS", "-I.", "-Irtl", "-s", "cm_bench")
    run("iverilog", *flags, "-o", "routed", "sim/cm_bench.v", "routed.v", "cells.v", cwd=folder)
    return run("vvp", "-n", "routed", cwd=folder).stdout


def test_the_bench_passes_and_can_fail(tmp_path):
    assert "PASS" in make(generate(tmp_path, GAME), "sim")
    checks = tmp_path / "sim" / "cm_checks.vh"
    checks.write_text(checks.read_text().replace("check_perft(2, 72)", "check_perft(2, 73)"))
    assert "72, but the model has 73" in make(tmp_path, "sim", status=FAILED)


def test_wave_hands_a_trace_to_the_viewer(tmp_path):
    assert "cm_bench" in make(ROOT, "wave", f"GAME={GAME}", f"OUT={tmp_path}", "GTKWAVE=fst2vcd")


def test_a_bitstream_needs_a_board(tmp_path):
    assert "needs a board" in make(generate(tmp_path, GAME), "bitstream", status=FAILED)


@pytest.mark.parametrize(
    ("target", "variable", "package"),
    [
        ("sim", "IVERILOG", "iverilog"),
        ("lint", "VERILATOR", "verilator"),
        ("bitstream", "YOSYS", "yosys"),
        ("bitstream", "NEXTPNR", "nextpnr-ice40"),
        ("bitstream", "PACK", "fpga-icestorm"),
    ],
)
def test_a_missing_tool_is_named_before_any_work(tmp_path, target, variable, package):
    output = make(generate(tmp_path, GAME, *HX8K), target, f"{variable}=absent", status=FAILED)
    assert f"cannot find absent: install {package}, or set {variable}" in output
    assert "synthesizing" not in output


@shares_a_bitstream
def test_the_report(built):
    check_report(built)
    assert f"{report_of(built)['lut4']} of 7680" in make(built, "report")


@shares_a_bitstream
def test_nothing_is_built_twice(folder):
    before = (folder / "report.json").stat().st_mtime_ns
    make(ROOT, "bitstream", f"GAME={GAME}", "BOARD=hx8k", *SMALL_FOR_MAKE, f"OUT={folder}")
    assert (folder / "report.json").stat().st_mtime_ns == before


@shares_a_bitstream
def test_prog_calls_the_loader(folder):
    assert f"\n-b ice40_generic {GAME}.bin\n" in make(folder, "prog", "OPENFPGALOADER=echo")


@shares_a_bitstream
def test_missed_timing_tries_each_seed_and_leaves_no_bitstream(folder):
    output = make(folder, "bitstream", "CLOCK_MHZ=250", "SEEDS=7 8", status=FAILED)
    assert "seed 7 reached only" in output
    assert "seed 8 reached only" in output
    assert "timing is not met at 250 MHz" in output
    assert "synthesizing" not in output
    assert not (folder / "report.json").exists()
    assert not (folder / f"{GAME}.bin").exists()


@shares_a_bitstream
def test_bench_trusts_a_report_only_for_the_same_design(folder):
    bench = ("bench", GAME, *HX8K, "--nodes", 10, "-o", folder)
    assert cellmate_json(*bench)["clock_source"] == "routed"
    assert cellmate_json(*bench, "--clock", 18)["clock_source"] == "planned"


@shares_a_bitstream
def test_the_routed_chip_counts_through_its_pins(folder):
    assert simulate_routed(folder).endswith("ok: perft nodes = 72\nPASS\n")


def test_a_design_that_does_not_fit_says_what_to_shrink(tmp_path):
    (tmp_path / "boast.ini").write_text("[boast:icestick]\nluts = 9000\nblockRams = 32\n")
    options = ("--board", tmp_path / "boast.ini", "--hash-bits", 10, "--without", "all")
    output = make(generate(tmp_path / "out", GAME, *options), "bitstream", status=FAILED)
    assert re.search(r"the design needs \d+ .*, and boast has \d+: .*HASH=none", output)


# The HX8K board is built by other tests.
@pytest.mark.parametrize(
    "board",
    [
        pytest.param(board, marks=() if board in ("icestick", "ulx3s-25f") else pytest.mark.full)
        for board in sorted(BOARDS - {"hx8k"})
    ],
)
def test_a_small_game_builds(tmp_path, board):
    make(ROOT, "bitstream", f"GAME={GAME}", f"BOARD={board}", *SMALL_FOR_MAKE, f"OUT={tmp_path}")
    check_report(tmp_path)


@pytest.mark.full
def test_routed_chess_counts_through_its_pins(tmp_path):
    make(generate(tmp_path, "chess", "--board", "hx8k"), "bitstream")
    check_report(tmp_path)
    nodes = cellmate_json("perft", "chess", "--depth", 2, "--board", "hx8k")["nodes"]
    assert simulate_routed(tmp_path).endswith(f"ok: perft nodes = {nodes}\nPASS\n")
