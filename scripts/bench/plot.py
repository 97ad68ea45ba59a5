"""How area and rate grow with the board."""

from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure

from bench.chips import Chip

# Slanted across the trend, since small games lie side by side.
LABEL: dict[str, Any] = {"textcoords": "offset points", "size": 8, "rotation": -35, "va": "top"}


def draw_growth(chips: list[Chip], path: Path) -> None:
    chips = sorted(chips, key=lambda chip: chip.squares)
    squares = [chip.squares for chip in chips]
    panels = {
        "thousands of LUT4": [chip.report["lut4"] / 1e3 for chip in chips],
        "millions of nodes a second": [chip.rate / 1e6 for chip in chips],
    }
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    figure.suptitle(f"One core on {chips[0].design.board}")
    for number, (label, values) in enumerate(panels.items(), 1):
        axes = figure.add_subplot(1, len(panels), number, xlabel="squares", ylabel=label)
        axes.scatter(squares, values)
        axes.set_xlim(0, 1.25 * squares[-1])
        axes.set_ylim(0, 1.15 * max(values))
        axes.grid(alpha=0.3)
        for chip, value in zip(chips, values, strict=True):
            place = (chip.squares, value)
            axes.annotate(chip.design.game, place, (3, 1), **LABEL)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "cellmate"}):  # small, and repeatable
        figure.savefig(path, metadata={"Date": None, "Creator": None})
