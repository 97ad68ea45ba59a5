"""Another program, spoken to a line at a time."""

import ctypes
import os
import re
import select
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager

# Only so that a hang ends: a simulator may have to be built first.
PATIENCE_SECONDS = 1800

# The hardware whose search and hash table the model is given.
CHIP = ("--board", "ulx3s-85f")


class StrengthError(Exception):
    """The measurement cannot go on."""


class Program:
    def __init__(self, name: str, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin
        assert process.stdout
        self.name = name
        self.input, self.output = process.stdin.fileno(), process.stdout.fileno()
        self.unread = b""
        clock = ctypes.c_int()
        if ctypes.CDLL(None).clock_getcpuclockid(process.pid, ctypes.byref(clock)) != 0:
            raise StrengthError(f"cannot read the processor time of {name}")
        self.clock = clock.value

    def processor_seconds(self) -> float:
        return time.clock_gettime(self.clock)

    def send(self, *lines: str) -> None:
        os.write(self.input, "".join(f"{line}\n" for line in lines).encode())

    def poll(self, seconds: float) -> str | None:
        """The next line, if it comes in time."""
        while b"\n" not in self.unread:
            if not select.select([self.output], [], [], seconds)[0]:
                return None
            block = os.read(self.output, 1 << 16)
            if not block:
                raise StrengthError(f"{self.name} ended without an answer")
            self.unread += block
        line, self.unread = self.unread.split(b"\n", 1)
        return line.decode(errors="replace")

    def read_until(self, pattern: str) -> str:
        """All lines up to the first that matches, and that one."""
        lines = []
        while (line := self.poll(PATIENCE_SECONDS)) is not None:
            lines.append(line)
            if re.match(pattern, line):
                return "\n".join(lines)
        raise StrengthError(f"{self.name} does not answer")


@contextmanager
def running(name: str, *arguments: str) -> Iterator[Program]:
    path = shutil.which(name) or shutil.which(name, path="/usr/games")
    if not path:
        raise StrengthError(f"{name} is not installed")
    pipe = subprocess.PIPE
    command = ["stdbuf", "-oL", path, *arguments]  # GNU Shogi does not flush its lines
    with subprocess.Popen(command, stdin=pipe, stdout=pipe) as process:
        try:
            yield Program(name, process)
        finally:
            process.kill()
