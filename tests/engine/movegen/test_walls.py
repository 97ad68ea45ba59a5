"""Walls, and the turns that place them."""

import subprocess

import pytest

from support import CELLMATE, cellmate, cellmate_error, cellmate_json, legal_moves, outcome, save

SMALL_AMAZONS = "[mine:amazons]\nmaxFile = c\nmaxRank = 3\nstartFen = 2q/1*1/Q2 w - - 0 1\n"
ATLANTIS = "[mine:chess]\nwallingRule = edge\nwallOrMove = true\n"
DOUBLE_STEP = "7k/8/8/8/3p4/8/4P3/K7 w - - 0 1"


def test_a_star_is_a_hole_unless_the_game_has_walls(tmp_path):
    keys = "[mine]\nmaxFile = e\nmaxRank = 2\nrook = r\nstartFen = 4r/R1*2 w\n"
    elsewhere = ("--fen", "4r/R2*1 w")
    assert "not a hole" in cellmate_error("perft", save(tmp_path, keys), "--depth", 1, *elsewhere)
    game = save(tmp_path, keys + "walls = true\n")
    assert legal_moves(game) == {"a1a2", "a1b1"}
    assert legal_moves(game, *elsewhere) == {"a1a2", "a1b1", "a1c1"}


def test_a_hopper_hops_over_a_wall_and_does_not_take_one(tmp_path):
    keys = "[mine]\nmaxFile = d\nmaxRank = 3\ncannon = c\nwalls = true\nstartFen = *3/*3/C*1c w\n"
    assert legal_moves(save(tmp_path, keys)) == {"a1d1"}


def test_the_duck_must_move_and_can_stop_en_passant():
    def replies(turn):
        return legal_moves("duck", "--fen", DOUBLE_STEP, "--moves", turn)

    assert "d4e3,e3a2" in replies("e2e4,e4e2")
    assert not any(turn.endswith("e2") for turn in replies("e2e4,e4e2"))
    assert not any(turn.startswith("d4e3") for turn in replies("e2e4,e3"))


def test_a_wall_in_place_of_a_move_cannot_answer_a_check(tmp_path):
    game = save(tmp_path, ATLANTIS)
    assert {"e2e4", "a1a1,a1h4"} <= legal_moves(game)
    assert "a1a1,a1g4" in legal_moves(game, "--moves", "pass,h4 e7e5,e5a1")
    assert legal_moves(game, "--fen", "k7/8/8/8/8/8/8/r6K w") == {"h1g2", "h1h2"}


def test_a_move_needs_a_square_for_its_wall(tmp_path):
    game = save(tmp_path, SMALL_AMAZONS + "wallingRegion = a3\n")
    assert legal_moves(game) == {"a1a2,a2a3"}


def test_the_chip_plays_and_searches_arrows_as_the_model_does(tmp_path):
    game = save(tmp_path, SMALL_AMAZONS)
    position = ("--fen", "q1q/1*1/Q1Q w - - 0 1", "--moves", "a1b1,b1c2")  # only the mover shoots
    search = ("search", game, *position, "--depth", 3, "--on")
    assert outcome(cellmate_json(*search, "icarus")) == outcome(cellmate_json(*search, "model"))


@pytest.mark.full
@pytest.mark.parametrize(
    "text",
    [SMALL_AMAZONS, ATLANTIS, "[mine:duck]\n", "[mine:isolation]\n", "[mine:joust]\n"],
    ids=["arrow", "edge", "duck", "static", "past"],
)
def test_each_rule_on_the_chip_with_a_network(text, tmp_path):
    cellmate("verify", save(tmp_path, text), "--no-netlist", "--random-network", 16)


def test_a_turn_reads_back_from_its_san(tmp_path):
    pgn = tmp_path / "game.pgn"
    command = [CELLMATE, "play", "duck", "--side", "both", "--on", "model", "--pgn", pgn]
    typed = "e4,e6\nNf6, D4\ng1f3,f3a6\nquit\n"
    subprocess.run(command, input=typed, text=True, capture_output=True, check=True)
    assert "1. e4,e6 Nf6,d4 2. Nf3,a6" in pgn.read_text()


def test_a_piece_that_is_hemmed_in_is_worth_less():
    options = ("--depth", 1, "--on", "model", "--fen")
    free, hemmed = (
        cellmate_json("search", "snailtrail", *options, fen)["score"]
        for fen in ("7/7/4p2/7/7/7/P6 w", "7/3***1/3*p2/7/7/7/P6 w")
    )
    assert hemmed > free


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[mine:chess]\nwallingRule = duck\n", "together with royal pieces"),
        ("[mine:crazyhouse]\nwallingRule = static\n", "together with drops"),
        ("[mine:xiangqi]\nwallingRule = static\n", "together with hoppers"),
        ("[mine:joust]\npass = true\n", "together with passing"),
        ("[mine:joust]\nwallOrMove = true\n", "needs a move before the wall"),
        ("[mine:chess]\nwallOrMove = true\n", "wallOrMove needs a wallingRule"),
        ("[mine:amazons]\nmobilityRegionWhiteCustomPiece1 = *1 *4\n", "alike from every square"),
        ("[mine:shogi]\nwalls = true\n", "immobilityIllegal is not supported"),
        ("[mine:duck]\nstartFen = k7/8/8/**6/8/8/8/K7 w\n", "there is only one duck"),
        ("[mine:amazons]\nmustCapture = true\n", "no room for its wall"),
    ],
)
def test_refusals(text, message, tmp_path):
    assert message in cellmate_error("check", save(tmp_path, text))


def test_a_late_wall_in_quiescence_is_not_reduced(tmp_path):
    keys = (
        "[mine]\nmaxFile = g\nmaxRank = 5\nshogiPawn = p\ncustomPiece1 = w:Z\nwallingRule = edge\n"
    )
    game = save(tmp_path, keys + "startFen = w*1w*1*/pWpppp*/*w5/PPPPPPP/W*2W1* w\n")
    search = ("search", game, "--depth", 4)
    assert outcome(cellmate_json(*search)) == outcome(cellmate_json(*search, "--on", "model"))
