"""The console, played through the serial pins of its RTL."""

import json
import os
import pty
import signal
import subprocess
import termios
from pathlib import Path

import pytest

from support import CELLMATE, by_design, cellmate_error, generate, make
from terminal import Match, Terminal, shown_pieces

SMALL = Path(__file__).with_name("small.ini")
ON_ICESTICK = ("tictactoe", "--board", "icestick")
MALFORMED, ILLEGAL = "That is not a move.", "That move is not legal."
SQUARES = [file + rank for file in "abc" for rank in "123"]
LINES = [
    *({file + rank for file in "abc"} for rank in "123"),
    *({file + rank for rank in "123"} for file in "abc"),
    {"a1", "b2", "c3"},
    {"a3", "b2", "c1"},
]

on_icestick = pytest.mark.xdist_group("console")


def begin(terminal, side, level):
    assert "Level" in terminal.enter(side)
    return terminal.enter(str(level))


def begin_match(terminal, game, side, level=1):
    return Match(terminal, game, side, begin(terminal, side, level))


def tictactoe_result(board, mark):
    """For the player who has this mark; None while the game goes on."""
    for line in LINES:
        if len(marks := {board.get(square) for square in line}) == 1 and marks != {None}:
            return "win" if marks == {mark} else "loss"
    return "draw" if len(board) == len(SQUARES) else None


@on_icestick
@pytest.mark.parametrize(
    ("side", "mark"), [("w", "X"), pytest.param("b", "O", marks=pytest.mark.full)]
)
def test_tictactoe_never_loses_whatever_the_player_does(side, mark):
    results, boards, waiting = set(), {}, [()]
    with Terminal(*ON_ICESTICK) as terminal:
        while waiting:
            wanted, played = waiting.pop(), ()
            text = begin(terminal, side, 8)
            while True:
                board = shown_pieces(text)
                assert boards.setdefault(played, board) == board, "the engine's choice varies"
                assert {square for square in board if board[square] == mark} == set(played)
                if result := tictactoe_result(board, mark):
                    break
                first, *others = [square for square in SQUARES if square not in board]
                if len(played) < len(wanted):
                    first = wanted[len(played)]
                else:
                    waiting += [(*played, other) for other in others]
                played += (first,)
                text = terminal.enter(first)
            assert f"Game over: a {result}" in text
            results.add(result)
    assert results == {"loss", "draw"}


@on_icestick
def test_a_low_level_can_be_beaten():
    with Terminal(*ON_ICESTICK) as terminal:
        results = set()
        for seed in range(4):
            match = begin_match(terminal, "tictactoe", "w")
            match.play_out(seed)
            results.add(match.result)
        assert "win" in results


@on_icestick
def test_bad_answers_are_asked_for_again():
    with Terminal(*ON_ICESTICK) as terminal:
        for answer in ("", "x", "wh", "whitey", "w b"):
            assert terminal.enter(answer) == terminal.greeting
        assert "Level" in terminal.enter(" WHITE ")
        for answer in ("", "0", "9", "11", "1x"):
            assert terminal.enter(answer) == "Level (1 to 8)? "
        board = terminal.enter("1")
        for line in ("d1", "a0", "a4", "a11", "a", "1", "a1a2", "P@", "P`a1", "Q@a1", "ne", "newt"):
            assert terminal.enter(line).startswith(MALFORMED), line
        assert terminal.enter("") == board
        assert shown_pieces(terminal.enter("  p@A1 "))["a1"] == "X"
        assert terminal.enter("a1") == f"{ILLEGAL}\nYour move: "
        assert terminal.enter("New") == terminal.greeting
        assert begin(terminal, "w", 1) == board


@on_icestick
def test_the_line_editor():
    with Terminal(*ON_ICESTICK) as terminal:
        begin(terminal, "w", 1)
        refusal = terminal.enter("?")
        for end in (b"\r", b"\n", b"\r\n", b"\r\n", b"\r", b"\r\0", b"\n\r", b"\n\r", b"\n", b"\n"):
            assert terminal.press(b"?" + end) == f"?\n{refusal}"
        assert terminal.press(b"x" * 40 + b"\r") == "x" * 15 + f"\n{refusal}"
        assert terminal.press(b"\b\x7f\t\x1b\xc3\xa9?\r") == f"?\n{refusal}"
        text = terminal.press(b"c\x7f\x7fB3\b2\r")
        assert text.startswith("c\b \bB3\b \b2\n")
        assert shown_pieces(text)["b2"] == "X"


@on_icestick
def test_a_script_can_be_piped_in_whole():
    games = 300  # more than any buffer on the way
    done = subprocess.run(
        [CELLMATE, "console", *ON_ICESTICK],
        input=b"w\n1\nb2            \nnew\n" * games,
        capture_output=True,
        check=True,
    )
    assert done.stdout.count(b"My move") == games


@on_icestick
@pytest.mark.parametrize("ending", ["ctrl-c", "ctrl-d", "signal"])
def test_a_terminal_is_raw_and_then_restored(ending):
    ours, theirs = pty.openpty()
    before = termios.tcgetattr(theirs)
    process = subprocess.Popen([CELLMATE, "console", *ON_ICESTICK], stdin=theirs, stdout=theirs)

    def read_until(end):
        printed = b""
        while not printed.endswith(end):
            printed += os.read(ours, 1000)
        return printed

    read_until(b"? ")
    os.write(ours, b"w\r")
    assert read_until(b"? ") == b"w\r\nLevel (1 to 8)? "
    if ending == "signal":
        process.terminate()
    else:
        os.write(ours, b"\x03" if ending == "ctrl-c" else b"\x04")
    assert process.wait() == (-signal.SIGTERM if ending == "signal" else 0)
    assert termios.tcgetattr(theirs) == before


@pytest.mark.parametrize("game", by_design(["oxhorn", "connect4"]))
def test_whole_games(game):
    with Terminal(game) as terminal:
        for seed, side in enumerate("wb"):
            match = begin_match(terminal, game, side, level=3)
            for line in ("12-10", "0-", "01", "0 1", "h1", "a7", "a1b1", "hello"):
                match.refuses(line, MALFORMED)
            match.refuses("5-4" if game == "oxhorn" else "a3", ILLEGAL)
            match.play_out(seed)


@pytest.mark.xdist_group("connect4")
def test_a_file_alone_is_enough_where_stones_fall():
    with Terminal("connect4") as terminal:
        match = begin_match(terminal, "connect4", "w")
        while on_file := [move for move in match.legal_moves() if move.startswith("P@d")]:
            match.play(on_file[0], "D")
        match.refuses("d", ILLEGAL)


@pytest.mark.xdist_group("oxhorn")
def test_a_level_without_a_depth_ends_by_its_time():
    with Terminal("oxhorn") as terminal:
        assert len(begin_match(terminal, "oxhorn", "b", level=6).moves) == 1


@pytest.mark.xdist_group("chess")
def test_whole_games_of_chess():
    with Terminal("chess", "--without", "network") as terminal:
        for seed, side in enumerate("wb"):
            match = begin_match(terminal, "chess", side, level=2)
            for line in ("e2", "e2e9", "i2i4", "e2e4e5", "e2e4k", "g1f3q", "Nf3", "P@e4"):
                match.refuses(line, MALFORMED)
            for line in ("e2e5", "e7e4", "e1g1", "e8h8", "e5e6", "e2e2", "a1a1"):
                match.refuses(line, ILLEGAL)
            opening = {"w": "g1f3 g2g3 f1g2 e1g1", "b": "g8f6 g7g6 f8g7 e8g8"}[side]
            for move in opening.split():
                match.play(move, f"{move[:2]}-{move[2:]}")
            match.play_out(seed)


def test_castling_and_promotion_are_read_and_written():
    game = f"{SMALL}:races"
    with Terminal(game, "--on", "icarus", "--hash", "none", "--without", "all") as terminal:
        match = begin_match(terminal, game, "b")
        assert (match.computers_moves, match.result) == (["d1b1"], "loss")
        match = begin_match(terminal, game, "w")
        match.play("d1b1", "d1a1")
        assert match.result == "win"
        match = begin_match(terminal, game, "w")
        match.play("a1a2")
        assert (match.computers_moves, match.result) == (["f2f1n"], "loss")


def test_forced_captures_hands_and_promotions():
    game = f"{SMALL}:forced"
    with Terminal(game, "--hash", "none") as terminal:
        match = begin_match(terminal, game, "w")
        for quiet in ("d2d3", "b1b2", "R@c2"):
            match.refuses(quiet, ILLEGAL)
        match.play("b1a1")
        terminal.enter("new")
        played = []
        for seed, side in enumerate("wbwb"):
            match = begin_match(terminal, game, side)
            match.play_out(seed, favourite="@|r$")
            played += match.moves
        assert any("@" in move for move in played)
        assert any(move.endswith("r") for move in played)


@pytest.mark.parametrize(
    ("moves", "cause", "result"),
    [
        ("c2c3 c3c2 c2c3 c3c2", "stood 3 times", "draw"),
        ("c2b2 b2a2 a2b2 b2a2 a2b2", "stood 3 times", "loss"),
        ("c2b2 b2a2 a2b2 b2c2 c2b2", "stood 3 times", "draw"),
        ("c2c3 c3c4 c4c5 c5c2 c2c4 c4c3 c3c5", "move clock", "draw"),
    ],
)
@pytest.mark.xdist_group("perpetual")
def test_the_referee_needs_no_help_from_the_search(moves, cause, result):
    game = f"{SMALL}:perpetual"
    with Terminal(game, "--hash", "none", "--without", "all") as terminal:
        for _ in range(2):  # the second game must not remember the first
            match = begin_match(terminal, game, "w")
            for move in moves.split():
                match.play(move)
            assert cause in match.text
            assert match.result == result


@pytest.mark.full
@pytest.mark.parametrize("game", by_design(["minishogi", "3check", "antichess", "minixiangqi"]))
def test_whole_games_of_other_kinds(game):
    with Terminal(game) as terminal:
        for seed, side in enumerate("wb"):
            begin_match(terminal, game, side, level=2).play_out(seed, favourite=r"[+a-z]$")


@pytest.mark.full
def test_the_bench_passes_at_the_true_baud_rate_and_can_fail(tmp_path):
    generate(tmp_path, *ON_ICESTICK, "--system", "console", "--clock", "18")
    make(tmp_path, "lint")
    assert "PASS" in make(tmp_path, "sim", "IVERILOG=iverilog -Pcm_bench.TRUE_BAUD=1")
    checks = tmp_path / "sim" / "cm_checks.vh"
    checks.write_text(checks.read_text().replace("My move: ", "My move: x"))
    assert "FAIL: the chip did not print: My move: x" in make(tmp_path, "sim", status=2)


@pytest.mark.parametrize("game", ["chess", "minishogi", "hexlet"])
def test_the_verilog_lints(game, tmp_path):
    make(generate(tmp_path, game, "--system", "console"), "lint")


def test_the_bench_passes(tmp_path):
    assert "PASS" in make(generate(tmp_path, *ON_ICESTICK, "--system", "console"), "sim")


@pytest.mark.full
def test_tictactoe_builds_for_the_icestick(tmp_path):
    make(generate(tmp_path, *ON_ICESTICK, "--system", "console"), "bitstream")
    report = json.loads((tmp_path / "report.json").read_text())
    assert report["fmax_mhz"] >= report["clock_mhz"]


def test_what_cannot_be_a_console_is_refused():
    assert "115200 baud" in cellmate_error("console", "tictactoe", "--on", "model", status=2)
    assert "no dialogue" in cellmate_error("console", "tictactoe", "--system", "link", status=2)
