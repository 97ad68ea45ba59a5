"""Where USI and UCCI differ from UCI."""

import cshogi
import pytest

from dialogue import Dialogue, is_paced, last_info

RATE = "NodesPerSecond"


@pytest.fixture
def usi():
    with Dialogue("shogi") as engine:
        assert engine.ask("usi")[-1] == "usiok"
        yield engine


@pytest.fixture
def ucci():
    with Dialogue("xiangqi") as engine:
        assert engine.ask("ucci")[-1] == "ucciok"
        yield engine


def test_usi_moves_are_cshogis(usi):
    moves = "7g7f 3c3d 8h2b+ 3a2b B*4e"
    board = cshogi.Board()
    board.set_position(f"startpos moves {moves}")
    assert usi.shown("Sfen", f"position startpos moves {moves}") == board.sfen()
    assert usi.legal_moves() == sorted(cshogi.move_to_usi(move) for move in board.legal_moves)


def test_usi_counts_files_from_the_boards_own_edge():
    with Dialogue("minishogi") as engine:
        assert "5d5c" in engine.legal_moves("usi")


def test_usi_takes_what_guis_send_unasked(usi):
    lines = ["setoption name USI_Hash value 256", "setoption name USI_Ponder value true"]
    assert usi.ask(*lines, "usinewgame", "gameover lose") == []


@pytest.mark.parametrize(
    ("moves", "clock", "least", "most"),
    [
        ("", "btime 2400 wtime 96000 byoyomi 0", 30, 400),
        ("7g7f", "btime 960000 wtime 4800 byoyomi 50", 110, 850),
        ("", "btime 0 wtime 0 byoyomi 300", 300, 300),
        ("", "btime 0 wtime 0 binc 400 winc 9000", 100, 200),
    ],
)
def test_usi_clocks(usi, moves, clock, least, most):
    usi.ask(f"setoption name {RATE} value 10000", f"position startpos moves {moves}")
    assert 10 * least <= int(last_info(usi.search(f"go {clock}"), "nodes")) <= 10 * most


def test_usi_mates_count_plies_and_the_mated_resign(usi):
    position = "position sfen 4k4/9/9/4P4/9/9/9/9/4K4 b 2G 1"
    assert last_info(usi.search(f"{position} moves G*5c 5a4a", "go depth 4"), "mate") == "1"
    assert last_info(usi.search(position, "go depth 6"), "mate") == "3"
    assert usi.best(f"{position} moves G*5c 5a4a G*4b", "go byoyomi 100") == "resign"


@pytest.mark.parametrize(("hand", "wins"), [("2P", True), ("P", False)])
def test_usi_declares_an_impasse_with_28_points(usi, hand, wins):
    sfen = f"RRBB1GGGG/4K2SS/9/9/9/9/9/9/4k4 b {hand} 1"
    assert cshogi.Board(sfen).is_nyugyoku() == wins
    assert (usi.best(f"position sfen {sfen}", "go depth 1") == "win") == wins
    usi.send("go ponder depth 1")
    assert not any(line.startswith("bestmove") for line in usi.ask())
    assert (usi.best("ponderhit") == "win") == wins


def test_usi_gameover_ends_pondering(usi):
    assert usi.best("go ponder btime 0 wtime 0 byoyomi 1000", "gameover win")[0].isdigit()


def test_ucci_ranks_count_from_zero(ucci):
    fen = ucci.shown("Fen", "position startpos moves h2e2 h9g7")
    assert fen.startswith("rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR w")


def test_ucci_time_is_in_seconds_until_told_otherwise(ucci):
    ucci.ask(f"setoption {RATE} 1000")
    assert ucci.search("go time 1 movestogo 1 opptime 9")[-3] == "info time 800 nodes 800"
    ucci.ask("setoption usemillisec true")
    assert is_paced(ucci.search("go time 2400 increment 900 oppincrement 5")[-3].split()[-1], 820)


def test_ucci_bans_last_until_the_next_position(ucci):
    position = "position fen 3k5/9/9/9/r8/9/9/9/R8/4K4 r - - 0 1"
    best = ucci.best(position, "go depth 2")
    assert ucci.best(f"banmoves {best} e0e1", "go depth 2") not in (best, "e0e1")
    assert ucci.best(position, "setoption newgame", "go depth 2") == best


def test_ucci_bans_hold_against_searchmoves(ucci):
    assert ucci.best("banmoves h2e2", "go depth 2 searchmoves h2e2 e0e1") == "e0e1"


def test_ucci_has_its_own_last_words(ucci):
    mated = "position fen R2k5/R8/9/9/9/9/9/9/9/4K4 b"
    assert ucci.search(mated, "go depth 2")[-1] == "nobestmove"
    ucci.send("quit")
    assert ucci.rest() == ["bye"]
