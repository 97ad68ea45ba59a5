"""One core and the model find the same line and score in the same number of nodes."""

import pytest

from support import (
    SHIPPED_GAMES,
    VARIED_GAMES,
    by_design,
    cellmate_error,
    cellmate_json,
    cellmate_json_lines,
    own_suite,
)


def search_suite(game, on, *options):
    results = cellmate_json_lines("search", game, "--suite", own_suite(game), "--on", on, *options)
    assert results
    return [{key: r[key] for key in r.keys() - {"cycles", "hardware"}} for r in results]


def check_agreement(game, *options):
    assert search_suite(game, "verilator", *options) == search_suite(game, "model", *options)


@pytest.mark.parametrize("game", by_design(VARIED_GAMES))
@pytest.mark.parametrize(
    "limit", [("--nodes", 1), ("--nodes", 20000), ("--depth", 4, "--nodes", 5000, "--full-width")]
)
def test_the_default_design(game, limit):
    check_agreement(game, *limit)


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


def test_cells_that_hold_only_a_side_refuse_a_piece_of_the_other():
    search = ("search", "oxhorn", "--fen", "B9bb w", "--depth", 2)
    assert cellmate_json(*search)["best"] is None
    assert "no room for a blue of White's" in cellmate_error(*search, "--board", "icestick")


@pytest.mark.parametrize("game", by_design(["chess", "tictactoe", "oxhorn"]))
def test_icarus_agrees_to_the_cycle(game):
    search = ("search", game, "--nodes", 400)
    assert cellmate_json(*search, "--on", "icarus") == cellmate_json(*search)
