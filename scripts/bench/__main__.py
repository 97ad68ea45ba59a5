"""Builds the bitstreams, and compares the chips' rates with software engines on the same positions.

Run it as `make bench`, from the top of the repository, on a computer that is otherwise idle.
Each argument is GAME, GAME:BOARD or GAME:BOARD:CORES.
"""

import os
import sys
from pathlib import Path

from bench.chips import Chip, Design, measure
from bench.plot import draw_growth
from bench.rivals import RIVALS

GAMES = ("tictactoe", "gardner", "connect4", "chess", "shogi", "xiangqi", "gomoku")
DESIGNS = [
    *(Design(game) for game in GAMES),
    *(Design(game, cores="max") for game in ("chess", "shogi")),
    *(Design("chess", board) for board in ("ecpix5-85f", "hx8k", "icebreaker")),
]
HEADINGS = ["Game", "Engine", "Cores", "LUT4", "Block RAMs", "MHz", "Routed for", "Seed"]
HEADINGS += ["Cycles a node", "M nodes/s"]
FOLDER = Path("out/bench")


def chip_row(chip: Chip) -> list[str]:
    figures = ("cores", "lut4", "bram", "clock_mhz", "fmax_mhz", "seed")
    return [
        chip.design.game,
        f"`{chip.design.board}`",
        *(f"{round(chip.report[name], 2):,}" for name in figures),
        f"{chip.bench['cycles_per_node']:.2f}",
        f"{chip.rate / 1e6:.3g}",
    ]


def game_rows(game: str, chips: list[Chip]) -> list[list[str]]:
    rows = [chip_row(chip) for chip in chips]
    for rival in (rival for rival in RIVALS if game in rival.games):
        rate = rival.rate(game, chips[0].fens)
        rows.append([game, rival.name, "1", *[""] * (len(HEADINGS) - 4), f"{rate / 1e6:.3g}"])
    return rows


def write_table(chips: list[Chip]) -> str:
    rows = [HEADINGS, ["---"] * len(HEADINGS)]
    for game in dict.fromkeys(chip.design.game for chip in chips):
        rows += game_rows(game, [chip for chip in chips if chip.design.game == game])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def main() -> None:
    os.environ["MAKEFLAGS"] = "--no-print-directory"
    designs = [Design(*word.split(":", 2)) for word in sys.argv[1:]] or DESIGNS
    for rival in RIVALS:
        rival.path()  # so that a missing one shows before hours of routing
    measured = {design: measure(design) for design in designs}
    chips = [chip for chip in measured.values() if chip]

    FOLDER.mkdir(parents=True, exist_ok=True)
    table = write_table(chips)
    (FOLDER / "table.md").write_text(table)
    print(f"\n{table}")
    if plain := [chip for chip in chips if chip.design == Design(chip.design.game)]:
        draw_growth(plain, FOLDER / "growth.svg")
    print(
        "A chip's rate is simulated cycles at the clock of a bitstream that met timing; no board"
        "\nwas involved. A software engine has one thread of this computer, and counts nodes in its"
        f"\nown way. The table and a plot are in {FOLDER}/."
    )
    if failed := [f"{d.game} on {d.board}" for d, chip in measured.items() if not chip]:
        sys.exit(f"error: no bitstream was built for {', '.join(failed)}")


main()
