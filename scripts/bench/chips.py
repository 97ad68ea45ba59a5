"""The size and rate of a design whose bitstream has met timing."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

CELLMATE = "out/bin/cellmate"


@dataclass(frozen=True)
class Design:
    game: str
    board: str = "ulx3s-85f"
    cores: str = "1"

    def ask(self, command: str, *options: str) -> Any:
        words = [CELLMATE, command, self.game, "--board", self.board, "--cores", self.cores]
        done = subprocess.run([*words, "--json", *options], stdout=subprocess.PIPE, check=False)
        if done.returncode != 0:
            sys.exit(done.returncode)
        return json.loads(done.stdout)


@dataclass(frozen=True)
class Chip:
    design: Design
    squares: int
    report: Any  # of the bitstream
    bench: Any

    @property
    def rate(self) -> float:
        return float(self.bench["nodes_per_second"])

    @property
    def fens(self) -> list[str]:
        return [position["fen"] for position in self.bench["positions"]]


def count_squares(folder: Path) -> int:
    words = (folder / "rtl/cm_game.vh").read_text().split()
    return int(words[words.index("CM_SQUARES") + 1])


def measure(design: Design) -> Chip | None:
    """None if no bitstream could be built."""
    folder = Path(design.ask("gen")["folder"])
    if subprocess.run(["make", "-C", folder, "bitstream"], check=False).returncode != 0:
        return None
    print(f"searching the positions of {design.game}", flush=True)
    bench = design.ask("bench")
    if bench["clock_source"] != "routed":
        sys.exit(f"error: {folder}/report.json is not that of the simulated design")
    report = json.loads((folder / "report.json").read_text())
    return Chip(design, count_squares(folder), report, bench)
