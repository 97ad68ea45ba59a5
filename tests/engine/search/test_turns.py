"""Turns of several steps: on the chip they are whole moves, as they are in the model."""

import pytest

from support import by_design, cellmate_error, cellmate_json, cellmate_json_lines, own_suite

# Between them: chains, the longest capture and a late crowning, and a step that goes as a drop.
GAMES = ("draughts", "morris")
ENGINES = ["model", pytest.param("verilator", marks=pytest.mark.xdist_group("draughts"))]

# Each side has one move for a long time, and the stacks keep room for a chain of 15 jumps.
CORRIDOR = f"""
[corridor]
points = 100
startFen = P49p49 w
links.on = {">".join(map(str, range(50)))} {">".join(map(str, range(50, 100)))}
customPiece1 = p:m{{on}}
jumps.p = {{on}}
jumpChains = true
promotionPawnTypes = -
"""


def search(game, on, *options):
    results = cellmate_json_lines("search", game, "--on", on, *options)
    assert results
    return [{key: r[key] for key in r.keys() - {"cycles", "hardware"}} for r in results]


@pytest.mark.parametrize("game", by_design(GAMES))
def test_counts(game):
    result = cellmate_json("perft", game, "--suite", own_suite(game), "--max-nodes", 4000)
    assert result["checked"] > 0
    assert result["failed"] == 0


@pytest.mark.parametrize("game", by_design(GAMES))
@pytest.mark.parametrize("nodes", [1, 2, 3000])
def test_the_chip_agrees_with_the_model(game, nodes):
    options = ("--suite", own_suite(game), "--nodes", nodes)
    assert search(game, "verilator", *options) == search(game, "model", *options)


# Both men can begin a chain of two jumps.
TWO_CHAINS = ("--fen", "W:W37,40:B1,23,32,34")


@pytest.mark.parametrize("on", ENGINES)
def test_only_the_jumper_goes_on_with_a_chain(on):
    assert cellmate_json("perft", "draughts", *TWO_CHAINS, "--depth", 1, "--on", on)["nodes"] == 2


@pytest.mark.xdist_group("draughts")
def test_a_turn_of_several_steps_is_one_node():
    options = (*TWO_CHAINS, "--depth", 3)
    assert search("draughts", "verilator", *options) == search("draughts", "model", *options)


@pytest.mark.parametrize("on", ENGINES)
def test_a_mate_is_measured_in_turns(on):
    """White gives up a man, and then takes all three."""
    result = search("draughts", on, "--fen", "W:W31,36,37:B18,19,38", "--depth", 4)[0]
    assert result["pv"] == ["37-32", "38x27", "31x22x13x24"]
    assert result["mate_plies"] == 3


@pytest.mark.xdist_group("draughts")
def test_the_history_holds_whole_turns():
    position = ("--fen", "W:WK47,50:B10,12,13,22,24,33,35", "--depth", 3, "--divide")
    on_chip = cellmate_json("perft", "draughts", *position)["divide"]
    assert on_chip == cellmate_json("perft", "draughts", *position, "--on", "model")["divide"]
    assert all(name.count("x") > 1 for name in on_chip)


@pytest.mark.xdist_group("draughts")
def test_a_count_that_might_not_fit_is_refused():
    assert "limit the chip to depth 22" in cellmate_error("perft", "draughts", "--depth", 23)


@pytest.mark.parametrize("on", ["model", pytest.param("verilator", marks=pytest.mark.full)])
def test_a_search_stops_where_the_stacks_do(on, tmp_path):
    path = tmp_path / "corridor.ini"
    path.write_text(CORRIDOR)
    assert search(path, on, "--depth", 56)[0]["depth"] == 48


@pytest.mark.parametrize("game", GAMES)
def test_a_cluster_finds_the_same_scores(game):
    options = ("--suite", own_suite(game), "--depth", 4, "--without", "all", "--hash", "none")
    alone, shared = (
        search(game, "model", *options),
        search(game, "model", "--on", "model", *options),
    )
    assert [result["score"] for result in shared] == [result["score"] for result in alone]


@pytest.mark.full
@pytest.mark.parametrize("game", GAMES)
def test_several_cores(game):
    suite = ("--suite", own_suite(game))
    assert cellmate_json("perft", game, *suite, "--cores", 2)["failed"] == 0
    options = (*suite, "--depth", 3, "--without", "all")
    alone, shared = (
        search(game, "model", *options),
        search(game, "verilator", *options, "--cores", 2),
    )
    assert [result["score"] for result in shared] == [result["score"] for result in alone]
