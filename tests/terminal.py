"""Typing at `cellmate console`, and refereeing what it prints with the C model."""

import random
import re
import subprocess

from support import CELLMATE, PATIENCE_SECONDS, cellmate_json

PROMPT = re.compile(rb"(\? |Your move: |\n> )$")


class Terminal:
    """A running console or SoC. Leaving the `with` block ends its input; it must then exit."""

    def __init__(self, game, *options):
        self.process = subprocess.Popen(
            [CELLMATE, "console", game, *options], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.greeting = self.press(b"")

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        if failure:
            self.process.terminate()
        self.process.stdin.close()
        rest = self.process.stdout.read()
        status = self.process.wait(PATIENCE_SECONDS)
        assert failure or (status, rest) == (0, b"")

    def press(self, keys):
        """All that is printed up to the next prompt, which must have CR LF for every line end."""
        self.process.stdin.write(keys)
        self.process.stdin.flush()
        printed = b""
        while not PROMPT.search(printed):
            more = self.process.stdout.read1()
            assert more, f"the simulator ended after {printed}"
            printed += more
        assert not re.search(rb"\r(?!\n)|(?<!\r)\n", printed), printed
        return printed.decode().replace("\r\n", "\n")

    def enter(self, line):
        """What follows the line's echo."""
        echo, _, answer = self.press(line.encode() + b"\r").partition("\n")
        assert echo == line
        return answer


def shown_pieces(text):
    """The last board in the text: what stands on each square, by name."""
    pieces = {}
    for rows, files in re.findall(r"((?:^[ \d]\d  .*\n)+)^ +([a-z](?: +[a-z])*)$", text, re.M):
        for rank, *row in map(str.split, rows.splitlines()):
            pieces |= {file + rank: piece for file, piece in zip(files.split(), row, strict=True)}
    for row, points in re.findall(r"^( {2,}[^\d\s].*)\n( +\d[ \d]*)$", text, re.M):
        pieces |= dict(zip(points.split(), row.split(), strict=True))
    assert pieces, text
    return {square: piece for square, piece in pieces.items() if piece != "."}


def shown_hands(text):
    held = re.findall(r"(\S+) x(\d+)", "".join(re.findall(r"holds:.*", text)))
    return sorted("".join(piece * int(count) for piece, count in held))


def fen_pieces(fen, is_graph):
    pieces = {}
    for rank, row in enumerate(reversed(re.split(r"[ \[]", fen)[0].split("/")), start=1):
        file = 0
        for piece in re.findall(r"\d+|\+?[A-Za-z]~?", row):
            if not piece.isdigit():
                pieces[str(file) if is_graph else f"{chr(ord('a') + file)}{rank}"] = piece
            file += int(piece) if piece.isdigit() else 1
    return pieces


class Match:
    """One game on a terminal. Every move, board and result must be the model's too."""

    def __init__(self, terminal, game, side, opening):
        self.terminal, self.game, self.side = terminal, game, side
        self.moves, self.computers_moves = [], []
        self._hear(opening)

    def _hear(self, text):
        self.text = text
        for move in re.findall(r"My move: (\S+)", text):
            move = move if re.search(r"\d.*\d|@", move) else f"P@{move}"
            self.moves.append(move)
            self.computers_moves.append(move)
        command = [CELLMATE, "play", self.game, "--on=model", "--side=both", "--moves"]
        model = subprocess.run(
            [*command, " ".join(self.moves)], input="fen\n", capture_output=True, text=True
        )
        assert model.returncode == 0, model.stderr
        self.fen = re.search(r"> fen\n(.*)", model.stdout)[1]
        shown = shown_pieces(text)
        expected = fen_pieces(self.fen, is_graph=any(square.isdigit() for square in shown))
        if set(shown.values()) <= {"X", "O"}:
            expected = {square: "XO"[piece.islower()] for square, piece in expected.items()}
        assert shown == expected, text
        if "holds:" in text:
            assert shown_hands(text) == sorted(re.search(r"\[(.*)\]", self.fen)[1]), text

        score = re.search(r": (1-0|0-1|1/2-1/2)$", model.stdout, re.M)
        won, lost = ("1-0", "0-1") if self.side == "w" else ("0-1", "1-0")
        expected = score and {won: "win", lost: "loss", "1/2-1/2": "draw"}[score[1]]
        result = re.search(r"Game over: a (win|loss|draw)", text)
        self.result = result and result[1]
        assert self.result == expected, (self.moves, text)

    def legal_moves(self):
        options = ["--on=model", "--depth=1", "--divide", "--fen", self.fen]
        return sorted(cellmate_json("perft", self.game, *options)["divide"])

    def play(self, move, typed=None):
        self.moves.append(move)
        self._hear(self.terminal.enter(typed or move))

    def refuses(self, line, cause):
        assert cause in self.terminal.enter(line).splitlines()[0], (self.moves, line)

    def play_out(self, seed, favourite="$^"):
        """Random moves to the end, with a move that was once legal and now is not before each."""
        chance, seen = random.Random(seed), set()
        while not self.result:
            legal = self.legal_moves()
            if stale := sorted(seen - set(legal)):
                self.refuses(chance.choice(stale), "That")
            seen |= set(legal)
            move = chance.choice([move for move in legal if re.search(favourite, move)] or legal)
            self.play(move, chance.choice([move, move.swapcase()]))
