"""Results by material, chains, pseudo-royals, safe goals, the kings' race and castling."""

import random

import pytest

from support import cellmate, cellmate_error, cellmate_json, outcome

CASTLE = "[mine:chess]\ncastlingWins = q\n"


def described(game, folder):
    if not game.startswith("["):
        return game
    (folder / "mine.ini").write_text(game)
    return folder / "mine.ini"


@pytest.mark.parametrize(
    ("game", "fen", "moves", "result"),
    [
        ("armageddon", "k7/2Q5/1K6/8/8/8/8/8 b", "", "win"),
        ("armageddon", "k7/8/8/8/8/8/8/KQ6 w - - 99 80", "b1b2", "win"),
        ("armageddon", "k7/8/8/8/8/8/8/K7 w", "", None),
        ("armageddon", "k7/8/8/8/8/8/8/K7 w", "a1a2 a8a7 a2a1 a7a8 " * 2, "loss"),
        ("suicide", "8/8/8/p7/P7/8/8/8 w", "", "draw"),
        ("suicide", "7r/8/8/p7/P7/8/8/8 w", "", "win"),
        ("suicide", "8/8/8/p7/P7/P7/8/8 w", "", "loss"),
        # A chain that winds down and to the left, and one along the diagonal that hexagons lack.
        ("hex-5", "P4/P1PPP/PPP1P/4P/4P b", "", "loss"),
        ("hex-5", "4P/3P1/2P2/1P3/P4 b", "", None),
        ("spartan", "k6k/6R1/8/8/8/8/8/K6R b", "", None),
        ("spartan", "1k1k4/8/QQQQQ3/8/8/8/8/1K6 b", "", "loss"),
        ("dobutsu", "1L1/3/l2/3 b", "", "loss"),
        ("dobutsu", "gL1/3/l2/3 b", "", None),
        ("dobutsu", "gL1/3/l2/3 b", "a4a3", "win"),
        ("racingkings", "6K1/k7/8/8/8/8/8/8 b", "", None),
        ("racingkings", "6K1/k7/8/8/8/8/8/8 b", "a7a8", "draw"),
        ("racingkings", "6K1/k7/8/8/8/8/8/8 b", "a7a6", "win"),
        ("racingkings", "2R3K1/k7/8/8/8/8/8/8 b", "", "loss"),
        ("racingkings", "k7/6K1/8/8/8/8/8/8 w", "", "loss"),
        (CASTLE, "r3k2r/8/8/8/8/8/8/4K3 b kq", "e8c8", "loss"),
        (CASTLE, "r3k2r/8/8/8/8/8/8/4K3 b kq", "e8g8", "win"),
        (CASTLE, "r3k2r/8/8/8/8/8/8/4K3 b kq", "h8g8", None),
        (CASTLE, "r3k2r/8/8/8/8/8/8/4K2B w kq", "h1a8", "loss"),
    ],
)
def test_the_result_for_the_side_to_move(game, fen, moves, result, tmp_path):
    position = ("--fen", fen, "--moves", moves, "--nodes", 1, "--on", "model")
    assert cellmate_json("search", described(game, tmp_path), *position).get("result") == result


def on_the_chip(game, *values, full=True):
    marks = [pytest.mark.xdist_group(game), *[pytest.mark.full] * full]
    return pytest.param(game, *values, marks=marks)


@pytest.mark.parametrize(
    ("game", "fen", "plies"),
    [
        on_the_chip("hex-5", "5/1ppP1/1pP2/2P2/5 w", 5, full=False),
        on_the_chip("dobutsu", "3/L1l/3/3 w", 1, full=False),
        on_the_chip("armageddon", "k7/P7/1K6/8/8/8/8/8 b - - 0 1", 0),
        on_the_chip("suicide", "7r/8/8/p7/8/P7/8/8 w", 2),
        on_the_chip("spartan", "1k1k4/8/1Q1Q4/8/1N6/8/8/1K6 w", 1),
        on_the_chip("racingkings", "2R5/k5K1/8/8/8/8/8/8 w", 1),
        on_the_chip(CASTLE, "r3k3/8/8/8/8/8/8/4K3 b q", 1),
    ],
)
def test_the_chip_finds_the_end(game, fen, plies, tmp_path):
    search = ("search", described(game, tmp_path), "--fen", fen, "--depth", 6, "--full-width")
    found = cellmate_json(*search)
    assert outcome(found) == outcome(cellmate_json(*search, "--on", "model"))
    assert found["mate_plies"] == plies


@pytest.mark.parametrize("on", ["model", "icarus"])
def test_taking_a_pseudo_royal_piece_is_no_answer_to_a_check(on, tmp_path):
    game = described(
        "[mine]\nmaxFile = 3\nmaxRank = 3\ncastling = false\nbishop = b\nwazir = w\n"
        "promotedPieceType = w:b\npromotionRegionWhite = *3\npromotionRegionBlack = *1\n"
        "extinctionValue = loss\nextinctionPieceTypes = w\nextinctionPseudoRoyal = true\n"
        "startFen = b1w/3/B1W w - - 0 1\n",
        tmp_path,
    )
    found = cellmate_json("perft", game, "--depth", 1, "--divide", "--on", on)
    assert set(found["divide"]) == {"a1b2", "c1b1"}


@pytest.mark.parametrize("side", [0, 1])
def test_hex_beats_a_random_mover_quickly(side):
    chooser, moves = random.Random(side), []
    empty = {f"P@{file}{rank}" for file in "abcdefg" for rank in range(1, 8)}
    while True:
        found = cellmate_json(
            "search", "hex-7", "--moves", " ".join(moves), "--nodes", 2000, "--on", "model"
        )
        if found.get("result"):
            break
        moves.append(found["best"] if len(moves) % 2 == side else chooser.choice(sorted(empty)))
        empty.remove(moves[-1])
    assert (found["result"], len(moves) % 2) == ("loss", 1 - side)
    assert len(moves) < 30


def test_a_chain_on_a_graph_follows_links_both_ways(tmp_path):
    game = described(
        "[mine]\npoints = 5\nstartFen = 5 w\nimmobile = p\npieceDrops = true\nhandUnlimited = p\n"
        "links.a = 4>1>0 2>3\nconnectRegion1White = 0\nconnectRegion2White = 4\n",
        tmp_path,
    )
    # White has three stones only once the board is full.
    assert cellmate("perft", game, "--depth", 5, "--on", "model").split()[-1] == "120"
    for fen, result in (("PPppP b", "loss"), ("PpPpP b", "draw")):
        found = cellmate_json("search", game, "--fen", fen, "--nodes", 1, "--on", "model")
        assert found["result"] == result


@pytest.mark.parametrize(
    ("parent", "keys", "message"),
    [
        ("chess", "connectRegion1White = *1", "needs connectRegion2White too"),
        ("oxhorn", "hexagonal = true", "hexagonal needs a grid"),
        ("chess", "castlingWins = x", "expected K, Q, k or q"),
        ("chess960", "castlingWins = q", "not supported with chess960"),
        ("spartan", "pass = true", "cannot be combined with"),
        ("racingkings", "connectN = 4", "cannot be combined with"),
        ("racingkings", "flagPieceWhite = q", "only against White's"),
        ("xiangqi", "chasingRule = none\nflagRegion = e2\nflagPieceSafe = true", "only some"),
        (
            "clobber",
            "flagPiece = p\nflagRegion = a1\nflagPieceSafe = true\nmutuallyImmuneTypes = p",
            "among the mutuallyImmuneTypes",
        ),
    ],
)
def test_what_cannot_be_exact_is_refused_at_its_line(parent, keys, message, tmp_path):
    errors = cellmate_error("check", described(f"[mine:{parent}]\n{keys}\n", tmp_path))
    assert message in errors
    assert ".ini:" in errors
