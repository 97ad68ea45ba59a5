"""What a real board needs when it is first loaded, and no simulation of the engine shows."""

import json
import re
from itertools import pairwise
from pathlib import Path

import pytest

from support import cellmate_error, cellmate_json, generate, run

SMALL = ("--hash", "none", "--without", "all")


def board_file(folder, text):
    (folder / "mine.ini").write_text(text)
    return folder / "mine.ini"


def elaborate(folder, top, *sources):
    """The modules as synthesis sees them."""
    script = f"read_verilog -Irtl {' '.join(sources)}; {top}; proc; opt_clean; write_json top.json"
    run("yosys", "-q", "-p", script, cwd=folder)
    return json.loads((folder / "top.json").read_text())["modules"]


# ---- Held pins


def held_pins(folder):
    """For each pin that is held, its level or its pull."""
    (top,) = (path for path in folder.glob("*/cm_*top.v") if "module cm_top" in path.read_text())
    module = elaborate(folder, "proc; opt_dff", str(top.relative_to(folder)))["cm_top"]
    text = (folder / "pins.lpf").read_text()
    held = {}
    pattern = r'"((?:held|pulled)\w+)(?:\[(\d)\])?" SITE "(\w+)";\n.*PULLMODE=(\w+)'
    for name, bit, pin, pull in re.findall(pattern, text):
        port = module["ports"][name]
        held[pin] = pull if port["direction"] == "input" else port["bits"][int(bit or 0)]
    return held


@pytest.mark.parametrize("system", [(), ("--system", "console"), ("--system", "soc")], ids=str)
@pytest.mark.parametrize(
    ("board", "pins"), [("ulx3s-25f", {"L2": "UP", "F1": "UP"}), ("orangecrab-25f", {"V17": "1"})]
)
def test_every_system_holds_the_boards_pins(tmp_path, system, board, pins):
    assert held_pins(generate(tmp_path, "tictactoe", "--board", board, *system)) == pins


@pytest.mark.parametrize(
    ("text", "pins"),
    [
        (
            "[mine:ulx3s-25f]\nheldLow = F1 B11\nheldHigh = C11",
            {"L2": "UP", "F1": "0", "B11": "0", "C11": "1"},
        ),
        # These were written before the shipped boards held any pin.
        ("[mine:ulx3s-25f]\nuartTx = l2", {"F1": "UP"}),
        ("[mine:orangecrab-25f]\nreserved = V17 C15", {"V17": "1"}),
        ("[mine:orangecrab-25f]\npackage = CABGA256", {}),
    ],
    ids=range(4),
)
def test_which_holds_a_board_inherits(tmp_path, text, pins):
    board = board_file(tmp_path, text)
    assert held_pins(generate(tmp_path / "out", "tictactoe", "--board", board, *SMALL)) == pins


@pytest.mark.parametrize("text", ["heldLow = L4", "heldLow = B11\nheldHigh = B11"])
def test_a_held_pin_has_no_other_use(tmp_path, text):
    board = board_file(tmp_path, "[mine:ulx3s-25f]\n" + text)
    assert "is in both" in cellmate_error("gen", "tictactoe", "--board", board, cwd=tmp_path)


# ---- The ECP5's PLL


def pll_clocks(cell, oscillator):
    """Checks the data sheet's limits, and gives each output's frequency."""
    settings = cell["parameters"]
    divider = {name[:-4]: int(bits, 2) for name, bits in settings.items() if name.endswith("_DIV")}
    path = settings["FEEDBK_PATH"]
    assert cell["connections"]["CLKFB"] == cell["connections"][path]
    assert all(1 <= value <= 128 for value in divider.values())
    detector = oscillator / divider["CLKI"]
    vco = detector * divider["CLKFB"] * divider[path]
    assert detector >= 10
    assert 400 <= round(vco, 6) <= 800
    return {name: vco / value for name, value in divider.items()}


@pytest.mark.parametrize(
    ("board", "oscillator", "asked", "built"),
    [
        ("ulx3s-85f", 25, 53.125, 53.125),
        ("ulx3s-85f", 25, 50, 50),
        ("ulx3s-85f", 25, 45, 45),
        ("ulx3s-85f", 25, 44, 43.75),
        ("ulx3s-85f", 25, 13, 10),
        ("ulx3s-85f", 25, 71, 25 * 17 / 6),
        ("orangecrab-85f", 48, 60, 60),
        ("orangecrab-85f", 48, 52, 52),
        ("ecpix5-85f", 100, 60, 60),
        ("ecpix5-85f", 100, 52, 52),
    ],
)
def test_the_engines_pll_can_lock(tmp_path, board, oscillator, asked, built):
    design = ("tictactoe", "--board", board, "--clock", asked, "-o", tmp_path)
    planned = cellmate_json("gen", *design)["hardware"]["clock_mhz"]
    modules = elaborate(tmp_path, "hierarchy -top cm_start", "rtl/cm_start.v", "rtl/cm_clock.v")
    (pll,) = (c for m in modules.values() for c in m["cells"].values() if c["type"] == "EHXPLLL")
    assert pll_clocks(pll, oscillator)["CLKOP"] == pytest.approx(planned, abs=0.005)
    assert planned == pytest.approx(built, abs=0.005)
    header = (tmp_path / "rtl/cm_board.vh").read_text()
    assert planned / int(re.search(r"PER_BIT +(\d+)", header)[1]) == pytest.approx(1, rel=0.015)


@pytest.mark.parametrize(
    ("board", "oscillator"), [("ulx3s-85f", 25), ("orangecrab-85f", 48), ("ecpix5-85f", 100)]
)
def test_every_clock_that_a_route_may_choose_can_lock(tmp_path, board, oscillator):
    lines = (generate(tmp_path, "tictactoe", "--board", board) / "clocks.txt").read_text()
    clocks = [[float(word) for word in line.split()] for line in re.findall(r"^\d.*", lines, re.M)]
    for mhz, reference, loop, output, cycles in clocks:
        vco = oscillator / reference * loop
        assert oscillator / reference >= 10
        assert 400 <= vco <= 800
        assert vco / output == pytest.approx(mhz, abs=0.001)
        assert cycles == pytest.approx(mhz, rel=0.015)
    assert len(clocks) > 50
    assert all(1 < faster[0] / slower[0] < 1.03 for slower, faster in pairwise(clocks))


@pytest.mark.parametrize(
    ("parent", "oscillator", "asked", "built"),
    [
        ("ulx3s-85f", 25, 50, 50),
        ("ulx3s-85f", 25, 42, 125 / 3),
        ("orangecrab-85f", 48, 48, 48),
        ("ecpix5-85f", 100, 50, 50),
        ("ecpix5-85f", 100, 24, 24),
    ],
)
def test_the_drams_pll_can_lock(tmp_path, parent, oscillator, asked, built):
    board = board_file(tmp_path, f"[mine:{parent}]\ndramMHz = {asked}")
    folder = generate(tmp_path / "out", "tictactoe", "--board", board, "--hash", "dram")
    pll = elaborate(folder, "proc", "rtl/cm_dram_clock.v")["cm_dram_clock"]["cells"]["pll"]
    clocks = pll_clocks(pll, oscillator)
    assert clocks["CLKOP"] == clocks["CLKOS"] == pytest.approx(built)
    first, late, cycle = (
        int(pll["parameters"][name], 2) for name in ("CLKOP_CPHASE", "CLKOS_CPHASE", "CLKOP_DIV")
    )
    assert 3 * (late - first) == cycle


# ---- The iCE40's block RAM

WAKE_BENCH = """`include "cm_board.vh"
module wake;
  reg clk = 0;
  wire rst;
  cm_start start (.oscillator_i(clk), .rst_o(rst)
`ifdef CM_BUTTON_PRESSED
    , .button_i(!`CM_BUTTON_PRESSED)
`endif
  );
  integer cycles = 0;
  initial begin
    repeat (4000) #1 {clk, cycles} = {!clk, cycles + (clk && rst !== 1'b0)};
    $display("%0d", cycles);
  end
endmodule
"""


@pytest.mark.parametrize(("board", "mhz"), [("icebreaker", 12), ("icestick", 30), ("hx8k", 48)])
def test_an_ice40_stays_in_reset_until_its_block_ram_works(tmp_path, board, mhz):
    generate(tmp_path, "tictactoe", "--board", board, "--clock", mhz)
    (tmp_path / "wake.v").write_text(WAKE_BENCH)
    sources = (
        "wake.v",
        "rtl/cm_start.v",
        "rtl/cm_clock.v",
        Path(__file__).with_name("ice40_pll.v"),
    )
    run("iverilog", "-DSYNTHESIS", "-Irtl", "-s", "wake", "-o", "wake", *sources, cwd=tmp_path)
    assert 15 <= int(run("vvp", "-n", "wake", cwd=tmp_path).stdout) / mhz <= 31
