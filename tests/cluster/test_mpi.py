"""The scheduler over Open MPI, with every rank on this machine."""

import json
import shutil

import pytest

from simulated_board import CutAfter, simulated_board, simulator_program
from support import ROOT, cellmate_json, make, outcome, run

pytestmark = [
    pytest.mark.xdist_group("gardner"),
    pytest.mark.skipif(not shutil.which("mpicc"), reason="Open MPI is not installed"),
]

# No remote shell, and no network but the loopback.
MPIRUN = (
    *("mpirun", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none"),
    *("--mca", "plm", "isolated", "--mca", "pml", "ob1", "--mca", "btl", "self,vader"),
    *("--mca", "oob_tcp_if_include", "lo"),
)
TWO_MODELS = ("--on", "model") * 2
PERFT = ("perft", "gardner", "--depth", 6, "--json")


@pytest.fixture(scope="module")
def mpirun():
    """Runs one rank for each list of arguments."""
    make(ROOT, "mpi")

    def run_ranks(*ranks, status=0):
        program = ROOT / "out" / "bin" / "cellmate-mpi"
        words = [word for rank in ranks for word in (":", "-n", 1, program, *rank)]
        return run(*MPIRUN, *words[1:], status=status)

    return run_ranks


def test_two_ranks_search_just_as_one_process_does(mpirun):
    search = ("search", "chess", "--depth", 14, *TWO_MODELS)
    found = json.loads(mpirun((*search, "--json"), search).stdout)
    assert outcome(found) == outcome(cellmate_json(*search, *TWO_MODELS))
    boards = found["hardware"]["cluster"]
    assert [board["on"] for board in boards] == ["model"] * 2 + ["model on rank 1"] * 2
    assert all(board["jobs"] for board in boards)


def test_perft_is_exact_when_another_ranks_board_goes_silent(mpirun):
    with simulated_board(simulator_program("gardner"), to_host=CutAfter(300)) as port:
        done = mpirun(PERFT, PERFT, (*PERFT, "--on", port))
    assert json.loads(done.stdout)["nodes"] == 572874
    assert f"{port} on rank 2: note: board 3 of 3 is left out" in done.stderr


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        (("chess", *TWO_MODELS), "it was started for another game, chess"),
        (("chesss", *TWO_MODELS), "it could not load its game"),
        (("gardner", "--on", ROOT / "out" / "no-port"), "cannot open this serial port"),
    ],
)
def test_a_rank_that_cannot_help_says_why(mpirun, other, cause):
    done = mpirun((*PERFT, *TWO_MODELS), ("perft", *other), status=1)
    assert f"error: rank 1: {cause}" in done.stderr
