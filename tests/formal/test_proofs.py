"""Proofs about the emitted RTL, by Yosys and z3. Each has covers, and fails on broken logic."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from support import generate, run

# The one that is installed beside pytest. Debian 12's never finishes reading these models.
OUR_Z3 = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}

GAME = "gardner"  # every chess piece, on a board that keeps the solver quick


@dataclass
class Proof:
    bench: str
    modules: str
    cycles: int  # the assertions are checked in the last
    fault: tuple  # a module, some of its text, and what breaks it
    preparation: str = ""


PROOFS = {
    "arbiter": Proof(
        "arbiter_proof",
        "arbiter choose match first",
        1,
        ("first", "digit = any & digit |", "digit = digit |"),
    ),
    "port": Proof(
        "port_proof",
        "port",
        3,
        ("port", "out_escape && state_q == SEND", "out_escape && state_q == CLOSE"),
        "proc; expose cm_port/w:*_q; cutpoint cm_port/t:$memrd*",
    ),
}


def write_model(proof, folder):
    sources = " ".join(f"rtl/cm_{name}.v" for name in proof.modules.split())
    (folder / "bench.v").write_text(Path(__file__).with_name(f"{proof.bench}.v").read_text())
    script = f"""
        read_verilog -Irtl {sources}
        {proof.preparation}
        read_verilog -formal -Irtl bench.v
        prep -flatten -top {proof.bench}
        opt -full -keepdc
        memory_map
        opt -fast -keepdc
        async2sync
        dffunmap
        write_smt2 model.smt2
    """
    (folder / "model.ys").write_text(script)
    run("yosys", "-q", "-s", "model.ys", cwd=folder)


def solve(proof, folder, *flags, status=0):
    command = ("yosys-smtbmc", "-s", "z3", "--noincr", "--unroll", "--logic", "QF_BV")
    last_cycle = f"{proof.cycles - 1}:{proof.cycles}"
    return run(
        *command, "-t", last_cycle, *flags, "model.smt2", cwd=folder, status=status, env=OUR_Z3
    ).stdout


@pytest.mark.parametrize("name", PROOFS)
def test_it_holds_and_its_covers_are_reached(tmp_path, name):
    folder = generate(tmp_path, GAME)
    write_model(PROOFS[name], folder)
    assert "PASSED" in solve(PROOFS[name], folder)
    assert "Reached cover" in solve(PROOFS[name], folder, "-c")


@pytest.mark.parametrize("name", PROOFS)
def test_it_fails_on_broken_logic(tmp_path, name):
    folder = generate(tmp_path, GAME)
    module, right, wrong = PROOFS[name].fault
    source = folder / "rtl" / f"cm_{module}.v"
    assert right in source.read_text()
    source.write_text(source.read_text().replace(right, wrong))
    write_model(PROOFS[name], folder)
    assert "Assert failed" in solve(PROOFS[name], folder, status=1)
