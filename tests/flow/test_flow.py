"""From generated files to a simulation and to a bitstream."""

import json
import re
import shutil
from pathlib import Path

import pytest

from support import BOARDS, CELLMATE, ROOT, cellmate_error, cellmate_json, generate, make, run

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


def unpack(folder, bitstream):
    """The words of each tile, as Project Trellis reads them from an ECP5 bitstream."""
    run(shutil.which("ecpunpack") or "yowasp-ecpunpack", bitstream, "unpacked.txt", cwd=folder)
    sections = (folder / "unpacked.txt").read_text().split("\n.tile ")[1:]
    return {part.split()[0]: dict(re.findall(r"word: (\S+) (\d+)", part)) for part in sections}


def check_retiming(folder):
    """The bitstream itself has the clock of the report, and a link that suits it."""
    report = report_of(folder)
    mhz = report["clock_mhz"]
    assert mhz > 0.97 * report["fmax_mhz"]
    assert cellmate_json("bench", folder, "--nodes", 10)["clock_mhz"] == mhz

    tiles = unpack(folder, report["bitstream"])
    cells = json.loads((folder / "build/placed.json").read_text())["modules"]["top"]["cells"]
    bels = {name: cell["attributes"]["NEXTPNR_BEL"] for name, cell in cells.items()}
    (corner,) = (bel[-2:] for name, bel in bels.items() if "PLL" in bel and "dram" not in name)
    group = re.search(f"tile_group (.*PLL0_{corner}.*)", (folder / "build/routed.txt").read_text())
    pll = {k: int(v, 2) + 1 for tile in group[1].split() for k, v in tiles[tile].items()}
    oscillator = float(re.search(r"FREQUENCY .* (\S+) MHZ", (folder / "pins.lpf").read_text())[1])
    detector = oscillator / pll.get("CLKI_DIV", 1)
    vco = detector * pll.get("CLKFB_DIV", 1) * pll["CLKOS_DIV"]
    assert vco / pll["CLKOP_DIV"] == pytest.approx(mhz, abs=0.001)

    cycles = 0
    for digit in range(8):
        bel = bels[f"bit_time.digit[{digit}].lut"]
        x, y, lut = re.fullmatch(r"X(\d+)/Y(\d+)/(.*)", bel).groups()
        table = tiles.get(f"R{y}C{x}:PLC2", {}).get(f"{lut}.INIT", "1" * 16)  # ones are left out
        cycles += {"0" * 16: 0, "1" * 16: 1}[table] << digit
    assert cycles == round(mhz)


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
    # The recovered chip has a port for each LED, so the bench leaves them out.
    board = (folder / "rtl" / "cm_board.vh").read_text()
    cycles = round(report_of(folder)["clock_mhz"])
    board = re.sub(r"(`define CM_CLOCKS_PER_BIT) .*", rf"\1 {cycles}", board)
    (folder / "cm_board.vh").write_text(re.sub(r"`define CM_LEDS .*", "", board))

    flags = ("-g2012", "-DNO_ICE40_DEFAULT_ASSIGNMENTS", "-I.", "-Irtl", "-s", "cm_bench")
    run("iverilog", *flags, "-o", "routed", "sim/cm_bench.v", "routed.v", "cells.v", cwd=folder)
    return run("vvp", "-n", "routed", cwd=folder).stdout


def test_the_bench_passes_and_can_fail(tmp_path):
    assert "PASS" in make(generate(tmp_path, GAME), "sim")
    checks = tmp_path / "sim" / "cm_checks.vh"
    checks.write_text(checks.read_text().replace("check_perft(2, 72)", "check_perft(2, 73)"))
    assert "72, but the model has 73" in make(tmp_path, "sim", status=FAILED)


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
    output = make(built, "report", "CELLMATE=absent")
    assert f"{report_of(built)['lut4']} of 7680" in output
    assert "report.html needs cellmate" in output


def rows_of(page, table):
    rows = re.search(rf"<table {table}>\n<tr>.*?\n(.*?)</table>", page, re.S)[1].splitlines()
    return [[re.sub(r"<.*?>", "", cell) for cell in re.split(r"<td.*?>", row)[1:]] for row in rows]


def check_page(folder):
    """The page's tables add up to nextpnr's own figures, in names that the Verilog has."""
    report, page = report_of(folder), (folder / "report.html").read_text()
    assert not re.search(r"(src|href)=|url\(|<script", page)
    *modules, _, _ = rows_of(page, "id='modules'")
    for column, key in ((1, "lut4"), (4, "ff"), (5, "bram")):
        assert sum(int(row[column]) for row in modules) == report[key]
    luts = {row[0]: int(row[1]) for row in modules}
    search = sum(count for name, count in luts.items() if ".worker.search" in name)
    assert search > luts["core.port"] / 2 > 50
    assert luts["added by nextpnr"] < report["lut4"] / 8
    assert page.partition("id='chip'")[2].count("<circle") == report["bram"]

    steps = rows_of(page, "id='steps'")
    assert float(steps[-1][1]) == pytest.approx(1000 / report["fmax_mhz"], abs=0.02)
    verilog = set(re.findall(r"\w+", "".join(map(Path.read_text, (folder / "rtl").iterdir()))))
    for end in (steps[0], steps[-1]):
        assert set(re.sub(r"\[\d+\]", "", end[0]).split(".")) <= verilog
    return page


@shares_a_bitstream
def test_the_page(folder):
    assert "critical path" in make(folder, "report", f"CELLMATE={CELLMATE}")
    page = check_page(folder)
    profile = json.loads((folder / "build" / "profile.json").read_text())["profile"]
    assert {row[0]: int(row[1]) for row in rows_of(page, "class='states'")} == profile["search"]
    assert page.count("class='quiet'") == 9

    generate(folder, GAME, *HX8K, "--clock", 18)
    assert "of an earlier design" in cellmate_error("report", folder)


@shares_a_bitstream
def test_a_games_name_stays_text_in_the_page(folder, tmp_path):
    (tmp_path / "odd.ini").write_text("[<script>&:chess]\n")
    before = report_of(folder)["digest"]
    generate(folder, tmp_path / "odd.ini", "--board", "hx8k")
    after = re.search(r"DIGEST +:= (\w+)", (folder / "design.mk").read_text())[1]
    (folder / "report.json").write_text((folder / "report.json").read_text().replace(before, after))
    run(CELLMATE, "report", cwd=folder)
    page = check_page(folder)
    assert "<h1>&#60;script&#62;&#38; on hx8k</h1>" in page
    assert "There is no profile" in page
    (knight,) = (part for part in page.split("<figure>") if "<b>knight</b>" in part)
    assert (knight.count("class='quiet'"), knight.count("class='capture'")) == (8, 8)


@shares_a_bitstream
@pytest.mark.parametrize(
    ("change", "steps"),
    [
        ("ROUTE_SECONDS=999", []),
        ("SEEDS=5", ["route"]),
        ("NEXTPNR_FLAGS=--randomize-seed", ["route"]),
        ("PACK=/bin/true", ["route"]),
        ("SYNTH_FLAGS=-retime", ["synthesize", "route"]),
        ("YOSYS=echo Yosys 99", ["synthesize", "route"]),
    ],
)
def test_a_change_repeats_just_the_steps_that_it_touches(folder, change, steps):
    script = folder / "noted.sh"
    script.write_text(
        'case $1 in synthesize | route) echo "step $1"; touch build/netlist.json ;;\n'
        '*) sh flow.sh "$@" ;; esac'
    )
    output = make(folder, "bitstream", "FLOW=sh noted.sh", change)
    assert re.findall(r"^step (\w+)", output, re.M) == steps


@shares_a_bitstream
def test_a_killed_step_leaves_no_piece_for_make_to_trust(folder):
    (folder / "dying.sh").write_text(
        '[ "$1" = -V ] && exit\nfor last; do :; done\necho "{" >"${last#write_json }"; exit 1'
    )
    netlist = (folder / "build" / "netlist.json").read_bytes()
    make(folder, "bitstream", "YOSYS=sh dying.sh", status=FAILED)
    assert (folder / "build" / "netlist.json").read_bytes() == netlist


@shares_a_bitstream
def test_a_build_does_not_vouch_for_later_edits(folder):
    bench = ("bench", folder, "--nodes", 1)
    with (folder / "rtl" / "cm_top.v").open("a") as top:
        top.write("// mine\n")
    assert "planned only" in run(CELLMATE, *bench).stdout
    assert "earlier design" in run(CELLMATE, "report", folder, status=1).stderr
    (folder / "report.json").touch()
    assert "with timing met" in run(CELLMATE, *bench).stdout


def test_a_long_step_shows_progress_and_keeps_its_log(tmp_path):
    slow = tmp_path / "slow.sh"
    slow.write_text(
        '[ "$1" = -V ] && exit\necho "2.7. Executing OPT_DFF pass."\n'
        "until grep -q opt_dff shown; do sleep 1; done\necho 'ERROR: no luck'; exit 1"
    )
    generate(tmp_path, GAME, *HX8K)
    run(
        "sh",
        "-c",
        "make bitstream YOSYS='sh slow.sh' >shown 2>&1",
        cwd=tmp_path,
        status=FAILED,
        env={"PROGRESS_SECONDS": 1},
    )
    assert re.search(
        r"\d s: opt_dff\n.*no luck\nerror: Yosys failed", (tmp_path / "shown").read_text(), re.S
    )
    assert "OPT_DFF" in (tmp_path / "build" / "synthesis.log").read_text()


@shares_a_bitstream
def test_nothing_is_built_twice(folder):
    before = (folder / "report.json").stat().st_mtime_ns
    make(ROOT, "bitstream", f"GAME={GAME}", "BOARD=hx8k", *SMALL_FOR_MAKE, f"OUT={folder}")
    assert (folder / "report.json").stat().st_mtime_ns == before


@shares_a_bitstream
def test_prog_calls_the_loader(folder):
    assert f"\n-b ice40_generic {GAME}.bin\n" in make(folder, "prog", "OPENFPGALOADER=echo")
    assert f"\n-b ice40_generic -f {GAME}.bin\n" in make(folder, "flash", "OPENFPGALOADER=echo")


@pytest.mark.parametrize(
    ("board", "settings", "overwrites"),
    [
        ("icebreaker", (), True),
        ("orangecrab-25f", (), True),
        ("ulx3s-25f", (), False),
        ("ulx3s-25f", ("LOADER=ulx3s_dfu",), True),
    ],
    ids=str,
)
def test_prog_says_when_it_will_overwrite_a_flash(tmp_path, board, settings, overwrites):
    (generate(tmp_path, GAME, "--board", board) / "loader.sh").write_text(
        '[ "$1" = --list-boards ] && exec openFPGALoader "$1"\necho loading'
    )
    output = make(tmp_path, "-o", "bitstream", "prog", "OPENFPGALOADER=sh loader.sh", *settings)
    before, loading, _ = output.partition("\nloading\n")
    assert loading
    assert ("overwritten" in before) == overwrites


@pytest.mark.parametrize(
    ("engine", "dram", "met"), [(61, 51, True), (59, 99, False), (99, 49, False)]
)
def test_timing_is_met_only_if_every_clock_meets_it(tmp_path, engine, dram, met):
    clocks = {"$glbnet$clk": (engine, 60), "$glbnet$dram_clk": (dram, 50)}
    fmax = {name: {"achieved": got, "constraint": due} for name, (got, due) in clocks.items()}
    (generate(tmp_path, GAME, *HX8K) / "build").mkdir()
    (tmp_path / "build" / "timing.json").write_text(json.dumps({"fmax": fmax}))
    run("sh", "flow.sh", "reaches", 1, cwd=tmp_path, env={"CLOCK_MHZ": 60}, status=0 if met else 1)
    assert float(run("sh", "flow.sh", "fmax", cwd=tmp_path).stdout) == engine


@pytest.mark.parametrize(
    ("engine", "dram", "met"), [(40, 51, True), (37, 99, False), (99, 49, False)]
)
def test_a_route_may_miss_the_planned_clock_if_a_slower_one_will_do(tmp_path, engine, dram, met):
    clocks = {"$glbnet$clk": engine, "$glbnet$dram_clk": dram}
    fmax = {name: {"achieved": got, "constraint": 50} for name, got in clocks.items()}
    (generate(tmp_path, GAME, "--board", "ulx3s-25f") / "build").mkdir()
    (tmp_path / "build" / "timing.json").write_text(json.dumps({"fmax": fmax}))
    settings = {"CLOCK_MHZ": 50, "CLOCKS": "clocks.txt"}
    run("sh", "flow.sh", "reaches", 1, cwd=tmp_path, env=settings, status=0 if met else 1)


@pytest.mark.parametrize("options", [("--clock", 50), ("--system", "console")], ids=str)
def test_a_clock_that_is_chosen_or_keeps_time_stays_as_it_is(tmp_path, options):
    generate(tmp_path, GAME, "--board", "ulx3s-25f", *options)
    assert "CLOCKS" not in (tmp_path / "design.mk").read_text()


@pytest.mark.parametrize("board", ["ulx3s-25f", "hx8k"])
def test_retiming_fails_without_its_cells(tmp_path, board):
    generate(tmp_path, GAME, "--board", board)
    (tmp_path / "placed.json").write_text("{}\n")
    (tmp_path / "routed.txt").write_text(".tile R2C2:PLC2\n")
    run("sh", "retime.sh", "50 1 24 12 50", "placed.json", "routed.txt", cwd=tmp_path, status=1)


@shares_a_bitstream
def test_missed_timing_tries_each_seed_and_leaves_no_bitstream(folder):
    output = make(folder, "bitstream", "CLOCK_MHZ=250", "CLOCKS=", "SEEDS=7 8", status=FAILED)
    assert "seed 7 reached only" in output
    assert "seed 8 reached only" in output
    assert "timing is not met at 250 MHz" in output
    assert {log.name for log in folder.glob("build/route-*")} == {"route-7.log", "route-8.log"}
    assert "synthesizing" not in output
    assert not (folder / "report.json").exists()
    assert not (folder / f"{GAME}.bin").exists()


@shares_a_bitstream
def test_bench_trusts_a_report_only_for_the_same_design(folder):
    bench = ("bench", GAME, *HX8K, "--nodes", 10, "-o", folder)
    routed, forecast = cellmate_json(*bench), cellmate_json(*bench[:-1], folder / "unbuilt")
    assert (routed["clock_source"], forecast["clock_source"]) == ("routed", "planned")
    assert forecast["nodes_per_second"] == pytest.approx(routed["nodes_per_second"], rel=0.1)
    assert cellmate_json(*bench, "--clock", 18)["clock_source"] == "planned"


@shares_a_bitstream
def test_the_routed_chip_counts_through_its_pins(folder):
    assert simulate_routed(folder).endswith("ok: perft nodes = 72\nPASS\n")

    report = report_of(folder)
    assert report["clock_mhz"] > 0.95 * report["fmax_mhz"]
    assert f"CLOCK_MHZ  := {report['clock_mhz']}\n" not in (folder / "design.mk").read_text()
    found = re.findall(r"\.DIV(.)\(\d+'b(\d+)\)", (folder / "routed.v").read_text())
    pll = {name: int(digits, 2) for name, digits in found}
    vco = 12 * (pll["F"] + 1) / (pll["R"] + 1)
    assert 533 <= vco <= 1066
    assert vco / 2 ** pll["Q"] == pytest.approx(report["clock_mhz"], abs=0.001)


def test_a_design_that_does_not_fit_says_what_to_shrink(tmp_path):
    (tmp_path / "boast.ini").write_text("[boast:icestick]\nluts = 1999\nblockRams = 32\n")
    options = ("--board", tmp_path / "boast.ini")
    output = make(generate(tmp_path / "out", GAME, *options), "bitstream", status=FAILED)
    assert re.search(r"the design needs \d+ .*, and boast has \d+: .*HASH=none", output)


# The HX8K board is built by other tests, and so is the iCEstick.
@pytest.mark.parametrize(
    "board",
    [
        pytest.param(board, marks=() if board == "ulx3s-25f" else pytest.mark.full)
        for board in sorted(BOARDS - {"hx8k"})
    ],
)
def test_a_small_game_builds(tmp_path, board):
    make(ROOT, "bitstream", f"GAME={GAME}", f"BOARD={board}", *SMALL_FOR_MAKE, f"OUT={tmp_path}")
    check_report(tmp_path)
    run(CELLMATE, "report", tmp_path)
    check_page(tmp_path)
    if (tmp_path / "pins.lpf").exists():
        check_retiming(tmp_path)


@pytest.mark.full
def test_routed_chess_counts_through_its_pins(tmp_path):
    make(generate(tmp_path, "chess", "--board", "hx8k"), "bitstream")
    check_report(tmp_path)
    nodes = cellmate_json("perft", "chess", "--depth", 2, "--board", "hx8k")["nodes"]
    assert simulate_routed(tmp_path).endswith(f"ok: perft nodes = {nodes}\nPASS\n")
