"""The rules, from libraries that share no code with cellmate. Results are the first player's."""

import random
import re
from pathlib import Path
from typing import Protocol

import chess
import cshogi  # type: ignore[import-untyped]

Verdict = tuple[float, str]


class Referee(Protocol):
    def play(self, move: str) -> bool:
        """False if the move is illegal."""

    def verdict(self) -> Verdict | None: ...


class ChessReferee:
    def __init__(self) -> None:
        self.board = chess.Board()

    def play(self, move: str) -> bool:
        try:
            self.board.push_uci(move)
        except ValueError:
            return False
        return True

    def verdict(self) -> Verdict | None:
        board = self.board
        if board.is_checkmate():
            return float(len(board.move_stack) % 2), "mate"
        if board.is_game_over() or board.is_repetition() or board.is_fifty_moves():
            return 0.5, "draw by rule"
        return None


class ShogiReferee:
    def __init__(self) -> None:
        self.board = cshogi.Board()
        self.positions = [self.position()]
        self.checks = [False]

    def position(self) -> str:
        return str(self.board.sfen()).rsplit(" ", 1)[0]

    def legal_moves(self) -> list[str]:
        return sorted(cshogi.move_to_usi(move) for move in self.board.legal_moves)

    def play(self, move: str) -> bool:
        if move not in self.legal_moves():
            return False
        self.board.push_usi(move)
        self.positions.append(self.position())
        self.checks.append(self.board.is_check())
        return True

    def verdict(self) -> Verdict | None:
        last_mover_wins = float((len(self.positions) - 1) % 2)
        if not self.legal_moves():
            return last_mover_wins, "mate"
        if self.positions.count(self.positions[-1]) < 4:
            return None
        checks = self.checks[self.positions.index(self.positions[-1]) :]
        if all(checks[::2]):
            return 1 - last_mover_wins, "perpetual check"
        if all(checks[1::2]):
            return last_mover_wins, "perpetual check"
        return 0.5, "draw by rule"


def epd_moves(line: str) -> list[str]:
    """The moves of a line's c0 operation."""
    found = re.search(r'c0 "([^"]*)"', line)
    return found[1].split() if found else []


def chess_opening(data: Path, number: int) -> list[str]:
    lines = (data / "chess-openings.epd").read_text().splitlines()
    return epd_moves(lines[number % len(lines)])


def shogi_opening(_data: Path, number: int) -> list[str]:
    """Two random moves a side. No piece can be lost so soon, but for a bishop that captures."""
    choose, referee, moves = random.Random(number).choice, ShogiReferee(), []
    for _ in range(4):
        quiet = [move for move in referee.legal_moves() if not move.startswith(("8h", "2b"))]
        moves.append(choose(quiet))
        referee.play(moves[-1])
    return moves
