"""The host and the RTL's port, over a line that drops, flips and repeats bytes at random."""

import random

import pytest

from simulated_board import simulated_board, simulator_program
from support import cellmate_json, cellmate_json_lines, outcome, own_suite
from wire import FLAG

pytestmark = pytest.mark.xdist_group("gardner")

GAME = "gardner"
FAULT_RATE = 1 / 700  # a byte


class Noise:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.frames = 0
        self.faults = {"drop": 0, "flip": 0, "repeat": 0}

    def damage(self, byte):
        if self.random.random() >= FAULT_RATE:
            return [byte]
        kind = self.random.choice(list(self.faults))
        self.faults[kind] += 1
        flipped = byte ^ 1 << self.random.randrange(8)
        return {"drop": [], "flip": [flipped], "repeat": [byte, byte]}[kind]

    def __call__(self, data):
        self.frames += data.count(FLAG)
        return bytes(arrived for byte in data for arrived in self.damage(byte))


@pytest.mark.parametrize("requests", [1000, pytest.param(100000, marks=pytest.mark.full)])
def test_every_result_is_right(tmp_path, requests):
    suite = tmp_path / "suite.epd"
    suite.write_text(own_suite(GAME).read_text() * 5)
    perft = ("perft", GAME, "--suite", suite, "--depth", 3)
    search = ("search", GAME, "--suite", suite, "--nodes", 300)
    counted = cellmate_json(*perft, "--on", "model")["nodes"]
    expected = [outcome(found) for found in cellmate_json_lines(*search, "--on", "model")]

    to_chip, to_host = Noise(1), Noise(2)
    with simulated_board(simulator_program(GAME), to_chip, to_host) as port:
        while to_host.frames < requests:
            assert cellmate_json(*perft, "--on", port)["nodes"] == counted
            assert list(map(outcome, cellmate_json_lines(*search, "--on", port))) == expected
    assert all(to_chip.faults.values())
    assert all(to_host.faults.values())
    print(f"{to_host.frames} answered; to the chip {to_chip.faults}, back {to_host.faults}")
