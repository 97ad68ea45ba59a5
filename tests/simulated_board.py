"""Verilator's cm_core behind a pseudo-terminal, on a line that a test may damage or cut."""

import contextlib
import functools
import os
import select
import subprocess
import threading
import tty
from pathlib import Path

from dialogue import Dialogue


def children_of(process):
    listing = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    return [int(child) for child in listing.read_text().split()]


def program_of(pid):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/exe").readlink()
    return Path()


@functools.cache
def simulator_program(game, *options):
    """The cached simulator that cellmate itself would run."""
    with Dialogue(game, *options, on="verilator") as engine:
        engine.ask("uci")
        return program_of(*children_of(engine.process))


def unharmed(data):
    return data


@contextlib.contextmanager
def simulated_board(program, to_chip=unharmed, to_host=unharmed):
    """Gives the port's path. The two functions map the bytes that are sent to those that arrive."""
    master, slave = os.openpty()
    tty.setraw(slave)
    finished = threading.Event()
    chip = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)

    def relay():
        while not finished.is_set():
            ready = select.select([master, chip.stdout], [], [], 0.05)[0]
            if master in ready:
                chip.stdin.write(to_chip(os.read(master, 4096)))
            if chip.stdout in ready:
                os.write(master, to_host(chip.stdout.read(4096)))

    thread = threading.Thread(target=relay)
    thread.start()
    try:
        yield os.ttyname(slave)
    finally:
        finished.set()
        thread.join()
        chip.kill()
        chip.communicate()
        os.close(master)
        os.close(slave)


class CutAfter:
    """A line that passes so many bytes, and then no more."""

    def __init__(self, size):
        self.left = size

    def __call__(self, data):
        passed = data[: self.left]
        self.left -= len(passed)
        return passed
