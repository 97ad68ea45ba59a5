"""The rates of software engines, on one thread of this computer."""

import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

SECONDS_A_POSITION = 1


@dataclass(frozen=True)
class Sample:
    nodes: int
    seconds: float


# Sends commands to an engine, and returns its lines up to the first that matches a pattern.
Dialogue = Callable[[list[str], str], list[str]]


@dataclass(frozen=True)
class Rival:
    name: str
    games: tuple[str, ...]
    search: Callable[[Dialogue, str, str], Sample]
    program: str

    def path(self) -> str:
        path = shutil.which(self.program) or shutil.which(self.program, path="/usr/games")
        return path or sys.exit(f"error: cannot find {self.program}: `make setup` installs it")

    def rate(self, game: str, fens: list[str]) -> float:
        with running(self.path()) as dialogue:
            samples = [self.search(dialogue, game, fen) for fen in fens]
        return sum(sample.nodes for sample in samples) / sum(sample.seconds for sample in samples)


@contextmanager
def running(path: str) -> Iterator[Dialogue]:
    pipe = subprocess.PIPE
    with subprocess.Popen([path], stdin=pipe, stdout=pipe, text=True) as process:

        def dialogue(commands: list[str], until: str) -> list[str]:
            assert process.stdin
            assert process.stdout
            print(*commands, sep="\n", file=process.stdin, flush=True)
            lines = []
            for line in process.stdout:
                lines.append(line)
                if re.match(until, line):
                    return lines
            sys.exit(f"error: {path} ended without an answer")

        try:
            yield dialogue
        finally:
            process.kill()


def last_match(pattern: str, lines: list[str]) -> tuple[int, int]:
    matches = [match for line in lines if (match := re.search(pattern, line))]
    if not matches:
        sys.exit(f"error: the engine reported no node count:\n{''.join(lines)}")
    return int(matches[-1][1]), int(matches[-1][2])


def edit_commands(fen: str) -> list[str]:
    """Sets up a chess position in xboard's edit mode, since Fairy-Max reads no FEN."""
    board, side = fen.split()[:2]
    white: list[str] = []
    black: list[str] = []
    for rank, row in zip("87654321", board.split("/"), strict=True):
        squares = re.sub(r"\d", lambda run: "." * int(run[0]), row)
        for file, piece in zip("abcdefgh", squares, strict=True):
            if piece != ".":
                (white if piece.isupper() else black).append(piece.upper() + file + rank)
    # Editing keeps the side to move, so a move is made first if that is to be Black.
    turn = ["a2a3"] if side == "b" else []
    return ["force", *turn, "edit", "#", *white, "c", *black, "."]


def xboard_search(dialogue: Dialogue, _game: str, fen: str) -> Sample:
    commands = ["xboard", "new", "post", f"st {SECONDS_A_POSITION}", *edit_commands(fen), "go"]
    lines = dialogue(commands, "move ")
    centiseconds, nodes = last_match(r"^\s*\d+\s+-?\d+\s+(\d+)\s+(\d+)", lines)
    return Sample(nodes, centiseconds / 100)


def uci_search(dialogue: Dialogue, game: str, fen: str) -> Sample:
    variant = [] if game == "chess" else [f"setoption name UCI_Variant value {game}"]
    dialogue(["uci", *variant, "ucinewgame", "isready"], "readyok")
    lines = dialogue(
        [f"position fen {fen}", f"go movetime {1000 * SECONDS_A_POSITION}"], "bestmove"
    )
    nodes, milliseconds = last_match(r" nodes (\d+).* time (\d+)", lines)
    return Sample(nodes, milliseconds / 1000)


RIVALS = [
    Rival("Fairy-Max", ("chess",), xboard_search, "fairymax"),
    Rival("Fairy-Stockfish", ("chess", "shogi"), uci_search, "fairy-stockfish"),
    Rival("Stockfish", ("chess",), uci_search, "stockfish"),
]
