"""A whole game of shogi by the wall clock, under cshogi's USI client. The engine has both sides."""

import subprocess
import time
from pathlib import Path

import cshogi.usi  # type: ignore[import-untyped]

from strength.program import StrengthError
from strength.referees import ShogiReferee

MAIN_MS, BYOYOMI_MS = 3000, 500


def play(cellmate: str, on: str, launcher: Path) -> str:
    """Fails on an illegal move or a lost clock."""
    subprocess.run([cellmate, "engine", "shogi", "--on", on, "--launcher", launcher], check=True)
    client = cshogi.usi.Engine(str(launcher))
    try:
        client.isready()
        client.usinewgame()
        return play_out(client)
    finally:
        client.quit()


def play_out(client: cshogi.usi.Engine) -> str:
    referee, clocks = ShogiReferee(), [MAIN_MS, MAIN_MS]
    moves: list[str] = []
    spare = []
    while not (verdict := referee.verdict()):
        side, started = len(moves) % 2, time.monotonic()
        client.position(moves)
        move, _ = client.go(btime=clocks[0], wtime=clocks[1], byoyomi=BYOYOMI_MS)
        spent = round(1000 * (time.monotonic() - started))
        spare.append(clocks[side] + BYOYOMI_MS - spent)
        if spare[-1] < 0:
            raise StrengthError(f"ply {len(moves) + 1} was {-spare[-1]} ms late")
        if not referee.play(move):
            raise StrengthError(f"ply {len(moves) + 1}: {move} is illegal")
        clocks[side] = max(clocks[side] - spent, 0)
        moves.append(move)
    return f"{verdict[1]} after {len(moves)} plies; the closest move had {min(spare)} ms to spare"
