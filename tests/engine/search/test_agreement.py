"""One core and the model find the same line and score in the same number of nodes."""

import pytest

from support import (
    ROOT,
    SHIPPED_GAMES,
    VARIED_GAMES,
    by_design,
    cellmate_error,
    cellmate_json,
    cellmate_json_lines,
    own_suite,
)

MIDDLE_GAMES = ROOT / "boards/bench/chess.epd"


def search(game, on, *options):
    results = cellmate_json_lines("search", game, "--on", on, *options)
    assert results
    return [{key: r[key] for key in r.keys() - {"cycles", "hardware"}} for r in results]


def agreed_results(game, *options):
    results = search(game, "verilator", *options)
    assert results == search(game, "model", *options)
    return results


def check_agreement(game, *options):
    agreed_results(game, "--suite", own_suite(game), *options)


@pytest.mark.parametrize("game", by_design(VARIED_GAMES))
@pytest.mark.parametrize(
    "limit", [("--nodes", 1), ("--nodes", 20000), ("--depth", 4, "--nodes", 5000, "--full-width")]
)
def test_the_default_design(game, limit):
    check_agreement(game, *limit)


@pytest.mark.xdist_group("chess")
def test_middle_games_deep_enough_for_every_part():
    agreed_results("chess", "--suite", MIDDLE_GAMES, "--depth", 9)


@pytest.mark.xdist_group("chess")
@pytest.mark.parametrize(
    ("fen", "depth"), [("8/8/8/8/8/2K5/7R/k7 w", 12), ("7k/8/8/5K2/8/8/8/R7 b", 13)]
)
def test_mates_that_the_hash_table_meets_at_several_plies(fen, depth):
    [result] = agreed_results("chess", "--fen", fen, "--depth", depth)
    assert result["mate_plies"]


@pytest.mark.xdist_group("gardner")
@pytest.mark.parametrize("depth", range(4, 10))
def test_a_limit_that_just_suffices_finishes_the_iteration(depth):
    """At some depths a pass follows the iteration's last node, and passes are not counted."""
    [whole] = search("gardner", "model", "--moves", "b2b3", "--depth", depth)
    [cut] = agreed_results("gardner", "--moves", "b2b3", "--nodes", whole["nodes"])
    assert cut == whole


def test_a_capture_en_passant_that_a_compulsory_drop_rules_out(tmp_path):
    """The position after a2a4 stays out of the hash table all the same."""
    game = tmp_path / "due.ini"
    game.write_text(
        "[due:chess]\nmaxFile = 4\nmaxRank = 6\ncastling = false\npromotionRank = 6\n"
        "doubleStepRegionBlack = *5\npieceDrops = true\nmustDrop = true\n"
        "startFen = k3/4/1p2/4/P3/3K[nnn] w - - 0 1\n"
    )
    agreed_results(game, "--depth", 6, "--full-width")


@pytest.mark.full
@pytest.mark.parametrize("game", by_design(SHIPPED_GAMES))
def test_every_game_at_length(game):
    check_agreement(game, "--nodes", 100000)


@pytest.mark.parametrize(
    ("game", "hardware"),
    [
        ("chess", "--board hx8k"),
        ("tictactoe", "--board icestick"),
        ("oxhorn", "--board icestick"),
        ("minishogi", "--hash none --without all"),
        ("gardner", "--hash-bits 6 --without scout,evasions,delta"),
    ],
)
def test_a_leaner_design(game, hardware):
    check_agreement(game, "--nodes", 20000, *hardware.split())


OPTIONAL_PARTS = {
    "searchLateMovePruning": "late-move-pruning",
    "searchLosingCaptures": "losing-captures",
    "searchLosingChecks": "losing-checks",
}
DEEP_PARTS = [
    "history",
    "adaptive-null-move",
    "internal-reduction",
    "counter-move",
    "hot-squares",
    "aspiration",
    "fail-soft",
    "quiescence-hash",
    "singular-extension",
    "root-reductions",
]


def with_optional_parts(folder, game):
    path = folder / "mine.ini"
    path.write_text(f"[mine:{game}]\n" + "".join(f"{key} = true\n" for key in OPTIONAL_PARTS))
    return path


@pytest.mark.parametrize(
    ("game", "hardware"),
    [
        ("chess", ""),
        pytest.param("shogi", "", marks=pytest.mark.full),
        pytest.param("xiangqi", "", marks=pytest.mark.full),
        pytest.param("gardner", "--movegen table", marks=pytest.mark.full),
        pytest.param("gardner", "--board hx8k", marks=pytest.mark.full),
    ],
)
def test_the_optional_parts(tmp_path, game, hardware):
    suite = MIDDLE_GAMES if game == "chess" else own_suite(game)
    mine = with_optional_parts(tmp_path, game)
    agreed_results(mine, "--suite", suite, "--nodes", 20000, *hardware.split())


@pytest.mark.parametrize("part", OPTIONAL_PARTS.values())
def test_an_optional_part_is_off_until_it_is_asked_for_and_then_changes_the_search(tmp_path, part):
    command = ("--on", "model", "--depth", 8)
    assert part not in cellmate_json("search", "gardner", *command)["hardware"]["search"]
    mine = with_optional_parts(tmp_path, "gardner")
    whole = cellmate_json("search", mine, *command)
    assert part in whole["hardware"]["search"]
    assert whole["nodes"] != cellmate_json("search", mine, *command, "--without", part)["nodes"]


@pytest.mark.xdist_group("gardner")
@pytest.mark.parametrize("limit", [("--depth", 13), ("--nodes", 7000), ("--nodes", 30000)], ids=str)
def test_deep_searches_agree(limit):
    check_agreement("gardner", *limit)


@pytest.mark.xdist_group("minishogi")
def test_deep_searches_with_drops_agree():
    check_agreement("minishogi", "--nodes", 30000)
    agreed_results("minishogi", "--depth", 9)  # the count of nodes then shows any other tree


@pytest.mark.parametrize(("game", "matters"), [("minishogi", True), ("othello", False)])
def test_only_drops_of_captured_pieces_are_reduced_less(tmp_path, game, matters):
    counts = set()
    for plies in (0, 1):
        path = tmp_path / f"relief{plies}.ini"
        path.write_text(f"[mine:{game}]\ndropRelief = {plies}\n")
        counts.add(cellmate_json("search", path, "--on", "model", "--depth", 9)["nodes"])
    assert (len(counts) > 1) == matters


@pytest.mark.parametrize("part", DEEP_PARTS)
def test_a_part_for_deep_searches_changes_them_and_is_not_for_a_small_chip(part):
    command = ("search", "gardner", "--on", "model", "--depth", 12)
    whole = cellmate_json(*command)
    assert part in whole["hardware"]["search"]
    assert whole["nodes"] != cellmate_json(*command, "--without", part)["nodes"]
    assert part not in cellmate_json(*command, "--board", "hx8k")["hardware"]["search"]


def test_cells_that_hold_only_a_side_refuse_a_piece_of_the_other():
    command = ("search", "oxhorn", "--fen", "B9bb w", "--depth", 2)
    assert cellmate_json(*command)["best"] is None
    assert "no room for a blue of White's" in cellmate_error(*command, "--board", "icestick")


@pytest.mark.parametrize("game", by_design(["chess", "tictactoe", "oxhorn"]))
def test_icarus_agrees_to_the_cycle(game):
    command = ("search", game, "--nodes", 400)
    assert cellmate_json(*command, "--on", "icarus") == cellmate_json(*command)


def test_a_small_table_keeps_its_deep_entries():
    check_agreement("gardner", "--depth", 9, "--hash-bits", 6, "--without", "scout,evasions,delta")
