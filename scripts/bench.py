"""Builds the bitstreams, and compares the chip's rate with software engines on the same positions.

Run it as `make bench`, from the top of the repository, on a computer that is otherwise idle.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BOARD = "ulx3s-85f"
CELLMATE = "out/bin/cellmate"
SECONDS_A_POSITION = 1


@dataclass(frozen=True)
class Sample:
    nodes: int
    seconds: float


# Sends commands to an engine, and returns its lines up to the first that matches a pattern.
Dialogue = Callable[[list[str], str], list[str]]


@dataclass(frozen=True)
class Contest:
    game: str
    depth: int  # for the cycles that the chip needs to reach it
    rival: str
    program: str
    search: Callable[[Dialogue, str, str], Sample]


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
    dialogue(
        ["uci", f"setoption name UCI_Variant value {game}", "ucinewgame", "isready"], "readyok"
    )
    lines = dialogue(
        [f"position fen {fen}", f"go movetime {1000 * SECONDS_A_POSITION}"], "bestmove"
    )
    nodes, milliseconds = last_match(r" nodes (\d+).* time (\d+)", lines)
    return Sample(nodes, milliseconds / 1000)


CONTESTS = [
    Contest("chess", 6, "Fairy-Max", "fairymax", xboard_search),
    Contest("shogi", 4, "Fairy-Stockfish", "fairy-stockfish", uci_search),
]


def find_program(name: str) -> str:
    path = shutil.which(name) or shutil.which(name, path="/usr/games")
    return path or sys.exit(f"error: cannot find {name}: `make setup` installs it")


def rival_rate(contest: Contest, fens: list[str]) -> float:
    with running(find_program(contest.program)) as dialogue:
        samples = [contest.search(dialogue, contest.game, fen) for fen in fens]
    return sum(sample.nodes for sample in samples) / sum(sample.seconds for sample in samples)


def output_of(*command: str) -> str:
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode != 0:
        sys.exit(done.returncode)
    return done.stdout


def chip_bench(game: str, *options: str) -> Any:
    return json.loads(output_of(CELLMATE, "bench", game, "--board", BOARD, "--json", *options))


def measure(contest: Contest) -> list[str]:
    folder = output_of(CELLMATE, "gen", contest.game, "--board", BOARD).strip()
    if subprocess.run(["make", "-C", folder, "bitstream"], check=False).returncode != 0:
        sys.exit(1)
    report = json.loads(Path(folder, "report.json").read_text())

    print(f"searching the {contest.game} positions", flush=True)
    chip = chip_bench(contest.game)
    if chip["clock_source"] != "routed":
        sys.exit(f"error: {folder}/report.json is not that of the simulated design")
    to_depth = chip_bench(contest.game, "--depth", str(contest.depth))
    rival = rival_rate(contest, [position["fen"] for position in chip["positions"]])

    rate = chip["nodes_per_second"]
    mean_cycles = to_depth["cycles"] / len(to_depth["positions"])
    return [
        f"{contest.game} on {BOARD}, one core: {report['lut4']} LUT4, {report['bram']} block RAMs, "
        f"{report['clock_mhz']} MHz (routed for {report['fmax_mhz']}, seed {report['seed']})",
        f"  {'cellmate':16} {rate / 1e6:5.2f} M nodes/s, {chip['cycles_per_node']:.2f} cycles a "
        f"node, {mean_cycles / 1e6:.2f} M cycles to depth {contest.depth}",
        f"  {contest.rival:16} {rival / 1e6:5.2f} M nodes/s, one thread of this computer",
        f"  {'ratio':16} {rate / rival:5.2f}",
    ]


def main() -> None:
    os.environ["MAKEFLAGS"] = "--no-print-directory"
    games = sys.argv[1:] or [contest.game for contest in CONTESTS]
    contests = [contest for contest in CONTESTS if contest.game in games]
    if len(contests) != len(games):
        sys.exit(f"error: the games are {' and '.join(contest.game for contest in CONTESTS)}")
    for contest in contests:
        find_program(contest.program)
    for contest in contests:
        print("", *measure(contest), "", sep="\n", flush=True)
    print(
        "The chip's rate is simulated cycles at the clock of a bitstream that met timing;"
        "\nno board was involved. Each software engine counts its nodes in its own way."
    )


if __name__ == "__main__":
    main()
