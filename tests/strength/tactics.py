"""A suite of chess problems, each searched from an empty hash table."""

import json
import subprocess
from pathlib import Path

from strength.program import CHIP, StrengthError
from strength.referees import epd_moves


def search(cellmate: str, line: str, nodes: int, on: str) -> dict[str, object]:
    fen = " ".join(line.split()[:4])
    command = [cellmate, "search", "chess", *CHIP, "--fen", fen, "--nodes", str(nodes), "--on", on]
    done = subprocess.run([*command, "--json"], stdout=subprocess.PIPE, check=False)
    if done.returncode != 0:
        raise StrengthError(f"the search of {fen} failed")
    result = json.loads(done.stdout)
    return {key: result[key] for key in ("best", "score", "depth", "nodes")}


def solve(cellmate: str, suite: Path, nodes: int, log: Path) -> str:
    """Goes on from where the log ends."""
    lines = suite.read_text().splitlines()
    log.touch()
    for line in lines[len(log.read_text().splitlines()) :]:
        result = search(cellmate, line, nodes, "model")
        with log.open("a") as file:
            print(json.dumps(result), file=file)
    missed = [
        str(number)
        for number, (line, result) in enumerate(zip(lines, read_log(log), strict=True), 1)
        if result["best"] not in epd_moves(line)
    ]
    return f"solved {len(lines) - len(missed)} of {len(lines)}; missed {' '.join(missed) or 'none'}"


def read_log(log: Path) -> list[dict[str, object]]:
    return [json.loads(line) for line in log.read_text().splitlines()]


def confirm(cellmate: str, suite: Path, nodes: int, log: Path, number: int, on: str) -> str:
    """Searches one line again, counting from 1, and compares with the log."""
    found = search(cellmate, suite.read_text().splitlines()[number - 1], nodes, on)
    logged = read_log(log)[number - 1]
    if found != logged:
        raise StrengthError(f"line {number}: {on} gives {found}, and the log has {logged}")
    return f"line {number}: {on} agrees on {found}"
