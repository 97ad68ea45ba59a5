"""Measures the engine's strength on the model, and confirms samples of that on the RTL."""

import argparse
import sys
from pathlib import Path

from strength import byoyomi, match, tactics, uci
from strength.program import StrengthError

ROOT = Path(__file__).resolve().parents[2]

# Nodes a second of one core of the ulx3s-85f, rounded down.
RATES = {"chess": 7_100_000, "shogi": 6_230_000, "xiangqi": 5_820_000, "crazyhouse": 6_620_000}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="strength", description=__doc__)
    add = parser.add_argument
    add("contest", choices=[*match.RIVALS, *CONTESTS], help="a rival, tactics, or a timed game")
    add("--games", type=int, default=200, help="of a match")
    add("--game", default="chess", help="to play against a rival that speaks UCI")
    add("--rate", type=int, help="the chip's nodes a second")
    add("--confirm", type=int, nargs="+", metavar="N", help="repeat these logged games or lines")
    add("--moves", type=int, default=3, help="how many of a game's moves to confirm")
    add("--on", default="verilator", help="what confirms them, or plays the timed game")
    add("--cellmate", default=str(ROOT / "out/bin/cellmate"))
    add("--data", type=Path, default=ROOT.parent / "shared/data", help="openings and tactics")
    add("--logs", type=Path, default=ROOT / "out/strength")
    return parser.parse_args()


def run_tactics(options: argparse.Namespace) -> None:
    nodes = options.rate or RATES["chess"]
    job = options.cellmate, options.data / "wac.epd", nodes, options.logs / f"wac-{nodes}.jsonl"
    if not options.confirm:
        print(tactics.solve(*job))
    for number in options.confirm or []:
        print(tactics.confirm(*job, number, options.on))


def run_match(options: argparse.Namespace) -> None:
    rules, _ = match.RIVALS[options.contest]
    log = options.logs / f"{options.contest}.jsonl"
    if not options.confirm:
        rate = options.rate or RATES[rules.name]
        match.play_match(options.cellmate, options.contest, rate, options.games, options.data, log)
        print(match.summary(match.read_log(log)))
    games = dict(enumerate(match.read_log(log), 1))
    for number in options.confirm or []:
        if number not in games:
            raise StrengthError(f"{log} has no game {number}")
        count = match.replay(options.cellmate, rules, games[number], options.moves, options.on)
        report_agreement(number, options.on, count)


def run_uci_match(options: argparse.Namespace) -> None:
    journal = options.logs / f"{options.contest}-{Path(options.game).name}.jsonl"
    if not options.confirm:
        rate = options.rate or RATES.get(options.game)
        if not rate:
            raise StrengthError(f"give the chip's --rate in {options.game}")
        book = options.data / "chess-openings.epd" if options.game == "chess" else None
        command = [options.cellmate, "match", options.game, "--journal", str(journal)]
        uci.play(command, options.contest, rate, options.games, book)
    for number in options.confirm or []:
        count = uci.confirm(
            options.cellmate, options.game, journal, number, options.moves, options.on
        )
        report_agreement(number, options.on, count)


def report_agreement(number: int, on: str, count: int) -> None:
    print(f"game {number}: {on} agrees on the move, score and nodes of {count} turns")


def run_byoyomi(options: argparse.Namespace) -> None:
    print(byoyomi.play(options.cellmate, options.on, options.logs.resolve() / "shogi-engine"))


CONTESTS = {"wac": run_tactics, "byoyomi": run_byoyomi} | dict.fromkeys(uci.RIVALS, run_uci_match)


def main() -> None:
    options = parse_arguments()
    try:
        options.logs.mkdir(parents=True, exist_ok=True)
        CONTESTS.get(options.contest, run_match)(options)
    except (StrengthError, OSError) as error:
        sys.exit(f"error: {error}")


main()
