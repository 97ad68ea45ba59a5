"""Several cores on one chip, on the emitted RTL."""

import pytest

from support import cellmate, cellmate_error, cellmate_json, cellmate_json_lines, own_suite

WITH_DRAM = ("--board", "ulx3s-85f", "--hash-bits", 8)  # so small that the DRAM is needed
DESIGNS = {
    "tictactoe": ("--cores", 5, "--hash-bits", 6),
    "minishogi": ("--cores", 3, "--without", "network"),
    "gardner": ("--cores", 4, *WITH_DRAM),
}
SLOW = {"minishogi": [pytest.mark.full]}

each_design = pytest.mark.parametrize(
    "game",
    [
        pytest.param(game, marks=[pytest.mark.xdist_group(f"{game}-cores"), *SLOW.get(game, [])])
        for game in DESIGNS
    ],
)


@each_design
def test_perft_is_exact_and_shared_out(game):
    cellmate("perft", game, "--suite", own_suite(game), "--max-nodes", 20000, *DESIGNS[game])
    cores = DESIGNS[game][1]
    team = cellmate_json("perft", game, "--depth", 5, *DESIGNS[game])
    alone = cellmate_json("perft", game, "--depth", 5)
    assert team["nodes"] == alone["nodes"]
    assert team["hardware"]["cores"] == cores
    assert team["cycles"] * cores < 1.25 * alone["cycles"]


@each_design
def test_forced_results_are_those_of_one_core(game):
    search = ("search", game, "--suite", own_suite(game), "--depth", 5, "--full-width")
    alone = cellmate_json_lines(*search, "--on", "model")
    assert alone
    for ours, theirs in zip(cellmate_json_lines(*search, *DESIGNS[game]), alone, strict=True):
        assert (ours["depth"], ours.get("result")) == (theirs["depth"], theirs.get("result"))
        if theirs["mate_plies"] is not None and abs(theirs["mate_plies"]) <= 5:
            assert ours["mate_plies"] == theirs["mate_plies"]


@each_design
def test_limits_count_the_whole_chip(game):
    assert 1000 <= cellmate_json("search", game, "--nodes", 1000, *DESIGNS[game])["nodes"] <= 1020
    assert cellmate_json("search", game, "--nodes", 1, *DESIGNS[game])["best"]


@pytest.mark.xdist_group("connect4-cores")
@pytest.mark.parametrize("depth", [4, 5, 6])
def test_the_score_and_the_move_are_as_good_as_one_cores(depth, tmp_path):
    """This game has no pruning, and no position at two plies, so the depth settles a score."""
    suite = tmp_path / "suite.epd"
    suite.write_text(cellmate("bench", "connect4", "--positions"))
    search = ("search", "connect4", "--suite", suite, "--depth", depth)
    team = cellmate_json_lines(*search, "--cores", 4, "--hash-bits", 6)
    alone = cellmate_json_lines(*search, "--on", "model")
    assert [found["score"] for found in team] == [found["score"] for found in alone]

    for ours in team:
        after = ("--fen", ours["fen"], "--moves", ours["best"])
        reply = cellmate_json("search", "connect4", *after, "--depth", depth - 1, "--on", "model")
        a_ply_nearer = ours["mate_plies"] is not None
        assert abs(ours["score"] + reply["score"]) == a_ply_nearer


@pytest.mark.xdist_group("gardner-cores")
def test_four_cores_reach_a_depth_in_two_thirds_of_the_cycles():
    search = ("search", "gardner", "--depth", 11)
    team, alone = cellmate_json(*search, *DESIGNS["gardner"]), cellmate_json(*search, *WITH_DRAM)
    assert team["hardware"]["hash"] == "dram"
    assert team["depth"] == len(team["pv"][:11]) == 11
    assert 3 * team["cycles"] < 2 * alone["cycles"]


@pytest.mark.xdist_group("tictactoe-cores")
def test_verify_takes_several_cores():
    assert "agrees" in cellmate("verify", "tictactoe", "--no-netlist", *DESIGNS["tictactoe"])


def test_icarus_meets_no_unknown_values():
    result = cellmate_json("search", "tictactoe", "--depth", 4, "--cores", 2, "--on", "icarus")
    assert (result["depth"], result["mate_plies"]) == (4, None)


@pytest.mark.parametrize(
    ("game", "board", "folder"),
    [
        ("chess", "ulx3s-85f", "ulx3s-85f-3cores"),  # the most that have a network
        ("shogi", "ulx3s-85f", "ulx3s-85f"),  # two would have none
        ("shatranj", "ulx3s-85f", "ulx3s-85f-5cores"),
        ("connect4", "ulx3s-85f", "ulx3s-85f-9cores"),  # eleven fit, beside too small a table
        ("chess", "ulx3s-25f", "ulx3s-25f"),
        ("chess", "hx8k", "hx8k"),
    ],
)
def test_max_is_the_quickest_to_a_depth(game, board, folder, tmp_path):
    made = cellmate("gen", game, "--board", board, "--cores", "max", cwd=tmp_path)
    assert made.strip() == f"out/{game}/{folder}"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("gen chess --board ulx3s-85f --cores 7", "use --cores 6"),
        ("gen chess --board ulx3s-85f --cores 6 --hash-bits 14", "or use --hash-bits"),
        ("gen chess --cores max", "needs a --board"),
        ("gen chess --cores 2 --hash none", "share their work through a hash table"),
        ("gen tictactoe --cores 2 --system console", "only with --system link"),
        ("search chess --depth 2 --cores 2 --on model", "the model is one core"),
    ],
)
def test_what_cannot_be_is_refused(command, cause, tmp_path):
    assert cause in cellmate_error(*command.split(), cwd=tmp_path)
