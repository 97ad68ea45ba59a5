"""Every word of a GUI's command is used or reported."""

import chess
import chess.engine
import pytest

from dialogue import Dialogue, is_paced, last_info, launcher
from support import cellmate_json

RATE = "setoption name NodesPerSecond value 10000"


@pytest.fixture
def uci():
    with Dialogue("chess") as engine:
        engine.ask("uci", RATE)
        yield engine


@pytest.fixture
def xboard():
    with Dialogue("chess") as engine:
        engine.ping("xboard", "protover 2", "new", "post", "nps 1000")
        yield engine


def reports(heard):
    return "\n".join(line for line in heard if line.startswith("info string"))


@pytest.mark.parametrize(
    ("words", "nodes"),
    [
        ("movetime 300.0", 3000),
        ("movetime 29.9", 300),
        ("nodes 1e3", 1000),
        ("wtime 2400.25 btime 1.5 winc 100.0 binc .5 movestogo 1.0", 19200),
    ],
)
def test_a_value_may_have_a_decimal_point(uci, words, nodes):
    heard = uci.search(f"go {words}")
    assert (int(last_info(heard, "nodes")), reports(heard)) == (nodes, "")


@pytest.mark.parametrize(
    ("words", "report", "nodes"),
    [
        ("nodes 50.5", "nodes 50.5 is taken as 50", 50),
        ("nodes 50 quickly", "'quickly'", 50),
        ("nodes 50 60", "'60'", 50),
        ("nodes 60 nodes 50", "nodes comes twice", 50),
        ("depth nodes 50", "depth takes a number", 50),
        ("nodes 50 movestogo 3", "movestogo has no meaning", 50),
        ("nodes 50 draw", "draw has no meaning", 50),
        ("searchmoves nodes 50", "names no legal move", 50),
        ("nodes 50 searchmoves e2e4 pawn", "'pawn'", 50),
        ("wtime 25 winc -5 movestogo 1", "below 0", 200),
        ("movetim 30", "did you mean 'movetime'", 10000),
        ("movetime", "movetime takes a number", 10000),
        ("movetime 30ms", "'30ms'", 10000),
        ("movetime nan", "'nan'", 10000),
        ("nodes 0x10", "'0x10'", 10000),
    ],
)
def test_go_reports_what_it_cannot_use_and_still_moves(uci, words, report, nodes):
    heard = uci.search(f"go {words}")
    assert report in reports(heard)
    assert int(last_info(heard, "nodes")) == nodes


@pytest.mark.parametrize(
    ("line", "report"),
    [
        ("isready now", "'now'"),
        ("ucinewgame shogi", "'shogi'"),
        ("uci 2", "'2'"),
        ("stop it", "'it'"),
        ("gameover perhaps", "'perhaps'"),
        ("debug on", "no debug mode"),
        ("go perft 1 depth 2", "depth has no meaning"),
        ("position fen 4k3/8/8/8/8/8/8/4K2R w - - 0 1 e1e2", "invalid FEN"),
        ("setoption name ClearHash value 3", "'3'"),
        ("setoption name Ponder value 3", "true or false"),
        ("setoption name Hash value much", "whole number"),
        ("setoption name Threads value 1.5", "whole number"),
        ("setoption name UCI_AnalyseMode value true", "unknown option"),
    ],
)
def test_other_commands_report_stray_words(uci, line, report):
    uci.send(line, "d")
    assert report in reports(uci.until("Fen"))


def test_words_are_reported_during_a_search_too(uci):
    heard = uci.search("go ponder movetime 10 nodes 5", "isready yet", "ponderhit twice")
    assert "'yet'" in reports(heard)
    assert "'twice'" in reports(heard)


def test_the_end_of_an_overlong_line_is_reported(uci):
    assert "its end is ignored" in reports(uci.ask("position fen " + "p" * 3_000_000))


def test_ucci_takes_parts_of_seconds_and_an_offer_of_a_draw():
    with Dialogue("xiangqi") as engine:
        engine.ask("ucci", "setoption NodesPerSecond 1000", "setoption hashsize 0")
        heard = engine.search("go draw time 0.5 movestogo 1 opptime 9 oppmovestogo 3")
    assert heard[-3] == "info time 400 nodes 400"
    assert not any(line.startswith("info message") for line in heard)


@pytest.mark.parametrize(
    ("limits", "nodes"),
    [(["level 0 0.4 0.5"], 1400), (["level 0 5 0", "time 2400.0", "otim 3.5", "sd 9.0"], 1000)],
)
def test_xboards_values_may_have_a_decimal_point(xboard, limits, nodes):
    assert xboard.ping(*limits) == []
    assert is_paced(xboard.ping("go")[-2].split()[3], nodes)


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("force now", "Error (words ignored): now"),
        ("level 40 5+5 0", "Error (words ignored): +5"),
        *(
            (line, f"Error (bad arguments): {line}")
            for line in ("st 5s", "st 5 6", "level 40 5 0 1", "level 40 5: 0", "otim x", "lift z9")
        ),
        ("random", "# no effect: random"),
        ("bk", " There is no book."),
    ],
)
def test_xboards_stray_words_are_reported(xboard, line, answer):
    assert xboard.ping(line)[0] == answer


@pytest.mark.parametrize(
    ("protocol", "options"),
    [
        ("uci", {"Hash": 16, "Threads": 1, "Move Overhead": 100, "MoveOverhead": 90}),
        ("xboard", {"memory": 16, "cores": 1}),
    ],
)
def test_python_chess_sets_the_standard_options(tmp_path, protocol, options):
    start = getattr(chess.engine.SimpleEngine, f"popen_{protocol}")
    with start(launcher(tmp_path, "chess", "--on", "model"), timeout=None) as client:
        client.configure(options)
        move = client.play(chess.Board(), chess.engine.Limit(depth=2)).move
    assert move in chess.Board().legal_moves


def test_move_overhead_has_two_names(uci):
    heard = uci.ask("setoption name Move Overhead value 123", "uci")
    assert "option name MoveOverhead type spin default 123 min 0 max 60000" in heard


@pytest.mark.parametrize("protocol", ["usi", "ucci"])
def test_where_names_have_no_spaces(protocol):
    with Dialogue("minishogi") as engine:
        heard = "\n".join(engine.ask(protocol))
    assert {"usi": "name USI_Hash type spin", "ucci": "option hashsize type spin"}[
        protocol
    ] in heard
    assert "Move Overhead" not in heard


def test_hash_sizes_the_models_table():
    def wanted(bits):
        search = ("search", "gardner", "--on=model", "--depth=9", f"--hash-bits={bits}")
        return cellmate_json(*search)["nodes"]

    assert wanted(18) != wanted(14)
    with Dialogue("gardner") as engine:
        for megabytes, bits in ((31, 18), (1, 14)):
            heard = engine.search(f"setoption name Hash value {megabytes}", "go depth 9")
            assert (int(last_info(heard, "nodes")), reports(heard)) == (wanted(bits), "")


@pytest.mark.parametrize(
    ("options", "on", "report"),
    [
        (["--hash-bits", "9"], "model", "has 2^9 entries"),
        (["--hash", "none"], "model", "has no hash table"),
        ([], "verilator", "has 2^14 entries"),
    ],
)
def test_a_chip_says_what_it_has_instead(options, on, report):
    with Dialogue("tictactoe", *options, on=on) as engine:
        table, cores = engine.ask("setoption name Hash value 64", "setoption name Threads value 4")
        assert report in table
        assert "has 1 core and not 4" in cores
        assert engine.ask("setoption name Threads value 1") == []
        table, cores = engine.ping("xboard", "memory 64", "cores 4")
        assert table.startswith("# ")
        assert report in table
        assert "has 1 core and not 4" in cores
