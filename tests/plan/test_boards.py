"""Board descriptions, pins and clocks."""

import re

import pytest

from support import BOARDS, cellmate, cellmate_error, cellmate_json, generate, make, run

MY_BOARD = """[mine]
family = ice40
device = hx8k
package = ct256
luts = 7680
blockRams = 32
oscillator = J3
oscillatorMHz = 48
clockMHz = 24
uartRx = B10
uartTx = B12
loader = ice40_generic
"""


def macros(folder):
    return dict(re.findall(r"`define CM_(\w+) +(\S+)", (folder / "rtl/cm_board.vh").read_text()))


def test_the_shipped_boards():
    assert set(cellmate_json("list")["boards"]) == BOARDS


SUPPLY, GROUND = ("K16", "D17", "K15", "K17", "B18", "C6"), ("L15", "L16")
UNTOUCHABLE = ("C15", "H15", "B4")


def ports_by_pin(folder, *options):
    pins = (generate(folder, "tictactoe", *options) / "pins.lpf").read_text()
    return {pin: port for port, pin in re.findall(r'COMP "(.*)" SITE "(\w+)"', pins)}


@pytest.mark.parametrize("board", ["orangecrab-25f", "orangecrab-85f"])
def test_the_orangecrabs_supply_pins_serve_nothing_else(tmp_path, board):
    """tests/dram checks the levels of those two ports in the netlist."""
    without_dram = ports_by_pin(tmp_path, "--board", board, "--hash", "bram")
    assert "A9" in without_dram
    assert not without_dram.keys() & {*SUPPLY, *GROUND, *UNTOUCHABLE}

    ports = ports_by_pin(tmp_path, "--board", board, "--hash", "dram")
    assert {pin for pin in ports if ports[pin].startswith("dram_supply_o")} == set(SUPPLY)
    assert {pin for pin in ports if ports[pin].startswith("dram_ground_o")} == set(GROUND)
    assert not ports.keys() & set(UNTOUCHABLE)
    assert (ports["G16"], ports["B15"]) == ("dram_mask_o[0]", "dram_strobe_io[0]")

    for pin in (*SUPPLY, *GROUND, *UNTOUCHABLE, "V17"):
        (tmp_path / "mine.ini").write_text(f"[mine:{board}]\nuartTx = {pin.lower()}\n")
        message = cellmate_error("gen", "tictactoe", "--board", "mine.ini", cwd=tmp_path)
        assert f"pin {pin} is in both 'uartTx' and " in message


@pytest.mark.parametrize(
    "more",
    [
        pytest.param("", id="bare", marks=pytest.mark.full),
        pytest.param("leds = C3\nbutton = B3\n", id="one LED"),
    ],
)
def test_a_users_board_builds(tmp_path, more):
    (tmp_path / "mine.ini").write_text(MY_BOARD + more)
    folder = generate(
        tmp_path / "out",
        "tictactoe",
        "--board",
        tmp_path / "mine.ini",
        "--hash=none",
        "--without=all",
    )
    assert "CLOCK_MHZ  := 24\n" in (folder / "design.mk").read_text()
    assert float(re.search(r"timing met at (\S+) MHz", make(folder, "lint", "bitstream"))[1]) >= 24


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MY_BOARD + "uartXr = A1", "mine.ini:13:1: error: unknown key"),
        (MY_BOARD + "loader = $(shell false)", "mine.ini:13:10: error: expected a letter"),
        (MY_BOARD + "leds = A1 --force", "mine.ini:13:11: error: expected a letter"),
        (MY_BOARD + "clockMHz = fast", "expected a frequency"),
        (MY_BOARD + "oscillatorMHz = 2", "no clock that suits the serial line"),
        (MY_BOARD + "uartRx =", "needs a value"),
        (MY_BOARD + "[second]", "exactly one"),
        ("[mine]\nfamily = ice40", "has no 'uartRx'"),
        ("[mine:hx9k]", "unknown board 'hx9k'"),
        (MY_BOARD + "dram = sdr", "'family' must be ecp5"),
        ("[mine:ulx3s-85f]\ndram = ddr3", "'dramStrobe' must be 2 pins"),
        ("[mine:ulx3s-85f]\ndramMHz = 100", "mine.ini:2:11: error: with dram = sdr, 'dramMHz'"),
        ("[mine:ulx3s-85f]\ndramRows = 5000", "mine.ini:2:12: error: expected a power of two"),
        ("[mine:ulx3s-85f]\ndramRows = 16384", "'dramAddress' must be 14 to 16 pins"),
        ("[mine:ulx3s-85f]\ntRCD = 21000", "'tRCD' must be 1 to 75 ns"),
        ("[mine:ulx3s-85f]\ntRP = soon", "expected a time in nanoseconds"),
        ("[mine:orangecrab-85f]\ndramSupply = L15", "in both 'dramSupply' and 'dramGround'"),
        ("[mine:ecpix5-85f]\ndramCke =", "'dramCke' must be 1 pin"),
        ("[mine:ulx3s-85f]\ndramMask = U19", "'dramMask' must be 2 pins"),
        ("[mine:hx8k]\noscillator = internal", "mine.ini:2:14: error: only an iCE40 Ultra"),
        ("[mine:upduino-v3]\noscillator = 20", "has no 'oscillatorMHz'"),
        ("[mine:upduino-v3]\noscillatorMHz = 12", "mine.ini:2:17: error: the internal oscillator"),
        ('[mine:hx8k]\nprogCommand = cp "a b', "mine.ini:2:18: error: this quote is never closed"),
        ("[mine:hx8k]\nprogCommand = " + "x" * 600, "longer than 510 characters"),
        (MY_BOARD + "progCommand = iceprog", "mine.ini:12:10: error: 'loader' is for openFPGA"),
    ],
    ids=range(25),
)
def test_a_bad_board(tmp_path, text, cause):
    (tmp_path / "mine.ini").write_text(text)
    assert cause in cellmate_error("gen", "tictactoe", "--board", "mine.ini", cwd=tmp_path)
    if text != "[mine:hx9k]":  # which could as well be a game
        assert cause in cellmate_error("check", "mine.ini", cwd=tmp_path)


def test_check_shows_a_board(tmp_path):
    for board in BOARDS:
        assert cellmate("check", board).startswith(f"{board} is an FPGA board")
    (tmp_path / "mine.ini").write_text("[mine:colorlight-i5]\nuartTx = J18\nloader =\n")
    shown = cellmate("check", tmp_path / "mine.ini")
    assert "RX on H18, TX on J18" in shown
    assert "SDR, 4 MiB at 50 MHz" in shown
    assert "load the bitstream yourself" in shown


def test_an_soc_does_without_an_sdram_that_cannot_write_single_bytes(tmp_path):
    soc = ("--system", "soc")
    assert "dram_clk_o" in ports_by_pin(tmp_path / "a", "--board", "icepi-zero", *soc).values()
    assert "dram_clk_o" not in ports_by_pin(tmp_path, "--board", "colorlight-i5", *soc).values()


@pytest.mark.parametrize("mhz", [18, 24, 30, 48, 66])
def test_the_ice40_pll_is_set_as_icepll_sets_it(tmp_path, mhz):
    ours = macros(generate(tmp_path, "tictactoe", "--board", "hx8k", "--clock", mhz))
    theirs = dict(re.findall(r"(\w+): +(\d+) \(", run("icepll", "-i", 12, "-o", mhz).stdout))
    assert int(ours["PLL_REFERENCE_DIVIDER"]) == int(theirs["DIVR"]) + 1
    assert int(ours["PLL_FEEDBACK_DIVIDER"]) == int(theirs["DIVF"]) + 1
    assert int(ours["PLL_OUTPUT_DIVIDER"]) == 2 ** int(theirs["DIVQ"])
    assert ours["PLL_FILTER_RANGE"] == theirs["FILTER_RANGE"]


def test_a_game_that_counts_open_lines_is_planned_at_a_clock_that_it_reaches(tmp_path):
    def planned(*options):
        design = ("connect4", "--board", "ulx3s-85f", *options)
        return cellmate_json("gen", *design, "-o", tmp_path)["hardware"]["clock_mhz"]

    assert planned() <= 46 < planned("--without", "features")
