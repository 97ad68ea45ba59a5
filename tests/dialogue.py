"""Talking to `cellmate engine` line by line, as a GUI does."""

import queue
import subprocess
import threading

from support import CELLMATE, PATIENCE_SECONDS, cellmate


class Dialogue:
    """A running engine. Leaving the `with` block ends its input, and checks that it then exits."""

    def __init__(self, game, *options, on="model"):
        self.process = subprocess.Popen(
            [CELLMATE, "engine", game, "--on", on, *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.lines = queue.Queue()
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()

    def _read(self):
        with self.process.stdout as output:
            for line in output:
                self.lines.put(line.decode(errors="replace").rstrip("\n"))
        self.lines.put(None)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        if failure:
            self.process.kill()
        self.process.stdin.close()
        status = self.process.wait(PATIENCE_SECONDS)
        assert failure or status == 0

    def send(self, *lines):
        for line in lines:
            self.process.stdin.write((line if isinstance(line, bytes) else line.encode()) + b"\n")
        self.process.stdin.flush()

    def until(self, start):
        """The lines up to and including the first that starts so."""
        heard = []
        while not (heard and heard[-1].startswith(start)):
            line = self.lines.get(timeout=PATIENCE_SECONDS)
            assert line is not None, f"the engine ended before {start!r}: {heard}"
            heard.append(line)
        return heard

    def rest(self):
        """All that it still says, once its input has ended."""
        self.process.stdin.close()
        return list(iter(lambda: self.lines.get(timeout=PATIENCE_SECONDS), None))

    def ask(self, *lines):
        """What UCI, USI or UCCI commands other than a search answer."""
        self.send(*lines, "isready")
        return self.until("readyok")[:-1]

    def search(self, *lines):
        self.send(*lines)
        return self.until(("bestmove", "nobestmove"))

    def best(self, *lines):
        return self.search(*lines)[-1].split()[1]

    def shown(self, label, *lines):
        """The `Fen` or the `Sfen` of the position that the lines set up."""
        heard = self.ask(*lines, "d")
        return next(line for line in heard if line.startswith(label)).split(": ")[1]

    def legal_moves(self, *lines):
        """A list, so that a move that comes twice shows."""
        self.send(*lines, "go perft 1")
        heard = self.until("Nodes searched")
        return sorted(line.split(":")[0] for line in heard[:-1] if line.endswith(": 1"))

    def ping(self, *lines):
        """What xboard's commands answer."""
        self.send(*lines, "ping 7")
        return self.until("pong 7")[:-1]


def last_info(heard, name):
    """The word after `name` in a search's last `info` line."""
    words = heard[-2].split()
    return words[words.index(name) + 1]


def is_paced(nodes, share):
    """Whether a search by the clock has taken what it may of a move's share."""
    return 0.3 * share <= int(nodes) <= 4 * share


def launcher(folder, game, *options):
    """A program that starts the engine without arguments."""
    path = folder / "engine"
    cellmate("engine", game, *options, "--launcher", path)
    return str(path)
