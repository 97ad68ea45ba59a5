"""UCI, and what all the protocols share: limits, input and recovery."""

import os
import signal
from pathlib import Path

import chess
import pytest

from dialogue import Dialogue, is_paced, last_info, launcher
from support import cellmate_error, cellmate_json, run

MATE_IN_TWO = "position fen 7k/8/8/8/8/8/R7/1R2K3 w - - 0 1"
START_MOVES = sorted(move.uci() for move in chess.Board().legal_moves)


@pytest.fixture
def uci():
    with Dialogue("chess") as engine:
        engine.ask("uci")
        yield engine


def test_the_greeting_lists_options_and_variants():
    with Dialogue("chess") as engine:
        heard = engine.ask("uci")
    assert heard[0] == "id name cellmate"
    assert heard[-1] == "uciok"
    variants = next(line for line in heard if "UCI_Variant" in line)
    assert "default chess " in variants
    assert " var crazyhouse " in variants


def test_the_greeting_does_not_wait_for_the_engine(tmp_path):
    with Dialogue("chess", on=str(tmp_path / "no-such-port")) as engine:
        engine.send("uci")
        assert not any("error" in line for line in engine.until("uciok"))
        assert "no-such-port" in engine.ask()[0]
        assert engine.best("go depth 1") == "(none)"


def test_a_search_is_that_of_the_search_command(uci):
    heard = uci.search("position startpos moves e2e4 c7c5", "go nodes 5000")
    wanted = cellmate_json("search", "chess", "--on=model", "--moves=e2e4 c7c5", "--nodes=5000")
    assert heard[-1].split() == ["bestmove", wanted["best"], "ponder", wanted["pv"][1]]
    assert heard[-2].split(" pv ")[1].split() == wanted["pv"]
    assert (last_info(heard, "nodes"), last_info(heard, "cp")) == ("5000", str(wanted["score"]))


def test_mates_count_moves(uci):
    assert last_info(uci.search(MATE_IN_TWO, "go depth 6"), "mate") == "2"
    assert last_info(uci.search(f"{MATE_IN_TWO} moves a2a7", "go depth 6"), "mate") == "-1"
    assert last_info(uci.search(MATE_IN_TWO, "go mate 2"), "mate") == "2"


@pytest.mark.parametrize(
    ("moves", "clock", "share"),
    [
        ("", "wtime 2400 btime 96000", 100),
        ("e2e4", "btime 4800 wtime 960000", 200),
        ("", "binc 50000 winc 1000 btime 1 wtime 24000", 1800),
        ("", "wtime 1000 btime 1000 movestogo 4", 250),
        ("e2e4", "wtime 2400", 100),
    ],
)
def test_a_move_takes_about_its_share_of_the_clock(uci, moves, clock, share):
    uci.ask("setoption name NodesPerSecond value 10000", f"position startpos moves {moves}")
    assert is_paced(last_info(uci.search(f"go {clock}"), "nodes"), 10 * share)


def test_a_chip_keeps_the_models_time_at_a_fixed_speed():
    def play(on):
        with Dialogue("oxhorn", on=on) as engine:
            engine.ask("uci", "setoption name NodesPerSecond value 10000")
            heard = [engine.search(f"go wtime {clock}") for clock in (2400, 9600)]
        return [(int(last_info(lines, "nodes")), lines[-1]) for lines in heard]

    moves = play("model")
    assert moves == play("verilator")
    assert moves[0][0] < 4000  # it stopped before its limit


@pytest.mark.parametrize(
    ("moves", "clock", "milliseconds"),
    [
        ("", "wtime 1000 btime 1000 movestogo 1", 800),
        ("", "wtime 100 btime 100 winc 5000 binc 5000", 50),
        ("", "movetime 70", 70),
        ("e2e4", "movetime 70 btime 240000", 70),
        ("", "movetime 70 nodes 300", 30),
    ],
)
def test_a_fixed_speed_turns_the_clock_into_nodes(uci, moves, clock, milliseconds):
    uci.ask("setoption name NodesPerSecond value 10000", f"position startpos moves {moves}")
    heard = uci.search(f"go {clock}")
    assert int(last_info(heard, "nodes")) == 10 * milliseconds
    assert int(last_info(heard, "time")) == milliseconds


@pytest.mark.parametrize(
    "limit",
    ["movetime 20", "movetime 0", "wtime 100", "wtime -50 btime 0", "depth 0", "nodes 1"],
)
def test_any_limit_ends_with_a_score_and_a_legal_move(uci, limit):
    heard = uci.search(f"go {limit}")
    assert heard[-1].split()[1] == last_info(heard, "pv")
    assert last_info(heard, "pv") in START_MOVES
    assert last_info(heard, "score") == "cp"


@pytest.mark.parametrize(("mode", "release"), [("infinite", "stop"), ("ponder", "ponderhit")])
def test_a_search_that_has_ended_keeps_its_move_until_asked(uci, mode, release):
    uci.send(MATE_IN_TWO, f"go {mode} depth 4")
    uci.until("info depth 4")
    assert not any(line.startswith("bestmove") for line in uci.ask() + uci.ask())
    assert uci.best(release) in ("a2a7", "b1b7")
    assert uci.ask("stop", "ponderhit") == []


def test_isready_is_answered_during_a_search(uci):
    uci.send("go infinite")
    uci.until("info depth 3")
    assert not any(line.startswith("bestmove") for line in uci.ask())
    assert uci.best("stop") in START_MOVES


def test_the_clock_starts_with_ponderhit(uci):
    uci.send("go ponder movetime 0")
    uci.until("info depth 7")
    assert uci.best("ponderhit") in START_MOVES


def test_every_go_gets_one_move(uci):
    uci.send("go infinite", "go depth 50", "position startpos moves e2e4", "go", "stop", "stop")
    moves = [line.split()[1] for line in uci.rest() if line.startswith("bestmove")]
    assert [move in START_MOVES for move in moves] == [True, True, False]


@pytest.mark.parametrize("last", [["go infinite"], ["go depth 56"], ["go ponder", "quit"]])
def test_a_search_does_not_outlive_the_input(uci, last):
    uci.send(*last)
    assert uci.rest()[-1].startswith("bestmove")


def test_searchmoves_leaves_the_others_out(uci):
    assert uci.best(MATE_IN_TWO, "go searchmoves e1d1 e1f1 depth 3") in ("e1d1", "e1f1")
    heard = uci.search("go depth 5 searchmoves e1d1 b1b7 a2a8")
    assert (last_info(heard, "pv"), last_info(heard, "mate")) == ("b1b7", "2")
    assert last_info(uci.search("go nodes 777 searchmoves e1d1 e1f1"), "nodes") == "777"


def test_the_history_counts_for_repetition(uci):
    lost = "position fen 6k1/8/8/8/8/8/q7/6NK w - - 0 1"
    heard = uci.search(f"{lost} moves g1f3 g8f8 f3g1 f8g8", "go depth 4")
    assert (last_info(heard, "pv"), last_info(heard, "cp")) == ("g1f3", "0")
    assert int(last_info(uci.search("ucinewgame", lost, "go depth 4"), "cp")) < -300


def test_a_variation_ends_with_the_game():
    with Dialogue("chess", "--without", "repetition") as engine:
        heard = engine.search("position fen 7k/8/8/8/8/8/8/R3K3 w - - 98 80", "go depth 5")
    assert len(heard[-2].split(" pv ")[1].split()) == 2


def test_a_game_may_be_longer_than_the_engines_history(uci):
    assert uci.best("position startpos moves" + " g1f3 g8f6 f3g1 f6g8" * 200, "go depth 2") in (
        START_MOVES
    )


def test_a_position_may_go_on_from_the_last_or_go_back(uci):
    for moves in ("e2e4", "e2e4 e7e6 d2d3", "e2e4 e7e6", "e2e4 e7e6", "d2d3"):
        board = chess.Board()
        for move in moves.split():
            board.push_uci(move)
        assert uci.shown("Fen", f"position startpos moves {moves}") == board.fen()


@pytest.mark.parametrize(
    "line",
    [
        "xyzzy",
        "position",
        "position fen",
        "position startpos e2e4",
        "position fen 8/8/8/8/8/8/8/8 w - - 0 1",
        "position fen rnbqkbnr/pppppppp/9/8/8/8/PPPPPPPP/RNBQKBNR w",
        "setoption",
        "setoption name MoveOverhead value soon",
        "setoption name UCI_Chess960 value perhaps",
        "setoption name UCI_Variant value chezz",
        "go perft 99",
        b"\xff\xfe\x00%s%n\x1b[2J",
    ],
)
def test_bad_input_is_reported_and_survived(uci, line):
    (message,) = uci.ask(line)
    assert message.startswith("info string")
    assert uci.best("position startpos", "go depth 1") in START_MOVES


def test_a_refused_position_gets_no_move(uci):
    assert uci.best("position fen nonsense", "go depth 1") == "(none)"


def test_lines_may_be_untidy():
    with Dialogue("chess") as engine:
        assert engine.ask("\ufeffuci\r", "", " \t ")[-1] == "uciok"
        assert " b KQkq" in engine.shown("Fen", "  position\tstartpos   moves e2e4 \r")


def test_chess960_switches_castling(uci):
    position = "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1"
    assert "e1g1" in uci.legal_moves(position)
    assert "e1h1" in uci.legal_moves("setoption name UCI_Chess960 value true", position)
    castled = uci.shown("Fen", "position fen 4k3/8/8/8/8/8/8/RK6 w A - 0 1 moves b1a1")
    assert castled.startswith("4k3/8/8/8/8/8/8/2KR4 b")
    assert "e1g1" in uci.legal_moves("setoption name UCI_Chess960 value false", position)


def test_variants_come_from_the_games_own_file_too(tmp_path):
    games = tmp_path / "games.ini"
    games.write_text("[slow:chess]\ndoubleStep = false\n[broken:chess]\nmaxRank = 99\n")
    with Dialogue(f"{games}:slow") as engine:
        assert "default slow var slow var broken var " in "\n".join(engine.ask("uci"))
        assert "maxRank" in "\n".join(engine.ask("setoption name UCI_Variant value broken"))
        assert len(engine.legal_moves("setoption name UCI_Chess960 value true")) == 12
        assert len(engine.legal_moves("setoption name UCI_Variant value xiangqi")) == 44


def test_a_graph_keeps_its_own_moves():
    with Dialogue("oxhorn") as engine:
        assert engine.best("uci", "position startpos moves 0-2 10-8", "go depth 3").startswith("2-")


def test_a_simulator_that_ends_is_started_again():
    with Dialogue("tictactoe", on="verilator") as engine:
        engine.ask("uci")
        pid = engine.process.pid
        (simulator,) = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        os.kill(int(simulator), signal.SIGKILL)
        heard = engine.search("position startpos moves P@a1 P@b1 P@a2 P@b2", "go depth 2")
    assert any("error" in line for line in heard)
    assert heard[-1] == "bestmove P@a3"


def test_a_launcher_keeps_its_arguments_as_text(tmp_path):
    game = tmp_path / "it's $(touch x) `here`.ini"
    game.write_text("[mine:tictactoe]\n")
    path = launcher(tmp_path, game, "--on", "model")
    assert launcher(tmp_path, game, "--on", "model") == path
    done = run("sh", "-c", 'echo uci | "$0"', path, cwd="/")
    assert "default mine" in done.stdout


def test_a_launcher_replaces_no_other_file(tmp_path):
    precious = tmp_path / "notes"
    precious.write_text("mine")
    assert "left alone" in cellmate_error("engine", "chess", "--on=model", "--launcher", precious)
    assert precious.read_text() == "mine"
