"""Building, caching and ending the simulators."""

import os
import select
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import CELLMATE, PATIENCE_SECONDS, ROOT, cellmate_error, cellmate_json, make

PERFT = ("perft", "tictactoe", "--depth", 2)


def script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


@pytest.mark.parametrize(
    ("on", "variable", "package"),
    [
        ("verilator", "VERILATOR", "verilator"),
        ("verilator", "CXX", "g++"),
        ("icarus", "VVP", "iverilog"),
    ],
)
def test_a_missing_tool_is_named(tmp_path, on, variable, package):
    message = cellmate_error(*PERFT, "--on", on, env={variable: tmp_path / "absent"})
    assert f"install the package {package}, or set {variable}" in message


def test_two_runs_share_a_new_cache_and_a_third_builds_nothing(tmp_path):
    cache = tmp_path / "a caché $(x)"

    def nodes(_):
        return cellmate_json(*PERFT, env={"CELLMATE_CACHE": cache})["nodes"]

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(nodes, range(2))) == [72, 72]
    built = {path.name: path.stat().st_ino for path in cache.iterdir()}
    assert sorted(name.split("-")[0] for name in built) == ["headers", "runtime", "verilator"]
    assert nodes(0) == 72
    assert {path.name: path.stat().st_ino for path in cache.iterdir()} == built


def test_two_runs_of_make_take_turns_in_one_folder(tmp_path):
    busy = tmp_path / "busy"
    alone = script(tmp_path / "verilator", f'mkdir "{busy}" && sleep 1 && rmdir "{busy}"')

    def lint(_):
        design = ("GAME=tictactoe", f"OUT={tmp_path / 'a désign'}")
        return make(ROOT, "-j2", "rtl", "lint", *design, env={"VERILATOR": alone})

    with ThreadPoolExecutor() as pool:
        assert all("--lint-only" in printed for printed in pool.map(lint, range(2)))


def test_another_design_or_tool_version_is_built_anew(tmp_path):
    env = {"CELLMATE_CACHE": "", "XDG_CACHE_HOME": tmp_path}
    newer = script(tmp_path / "vvp", '[ "$1" = -V ] && echo 99 && exit\nexec vvp "$@"')
    cellmate_json(*PERFT, "--on", "icarus", env=env)
    cellmate_json(*PERFT, "--on", "icarus", "--hash", "none", env=env)
    cellmate_json(*PERFT, "--on", "icarus", env=env | {"VVP": newer})
    assert len(list((tmp_path / "cellmate").iterdir())) == 3


def test_a_failed_build_shows_its_output_and_leaves_nothing(tmp_path):
    broken = script(tmp_path / "iverilog", "echo out of ideas; touch product; exit 1")
    env = {"CELLMATE_CACHE": tmp_path / "cache", "IVERILOG": broken}
    assert "out of ideas" in cellmate_error(*PERFT, "--on", "icarus", env=env)
    assert not list((tmp_path / "cache").iterdir())


def test_a_simulator_that_ends_is_reported(tmp_path):
    env = {"CELLMATE_CACHE": tmp_path, "VVP": script(tmp_path / "vvp", "exit 0")}
    assert "the simulator has stopped" in cellmate_error(*PERFT, "--on", "icarus", env=env)


@pytest.mark.parametrize(
    ("variable", "then", "ending", "kept"),
    [
        ("IVERILOG", f"sleep {PATIENCE_SECONDS}; exit", signal.SIGINT, 0),
        ("VVP", 'exec vvp "$@"', signal.SIGINT, 1),
        ("VVP", 'exec vvp "$@"', signal.SIGKILL, 1),
    ],
    ids=["building", "simulating", "killed"],
)
def test_an_interrupted_run_leaves_no_process_and_no_half_build(
    tmp_path, variable, then, ending, kept
):
    # The tool and its children hold a pipe open, which closes only when all of them have ended.
    pipe = tmp_path / "alive"
    os.mkfifo(pipe)
    tool = script(tmp_path / "tool", f'[ "$1" = -V ] && exit\nexec 9>"{pipe}"\n{then}')
    command = [CELLMATE, "perft", "tictactoe", "--depth", "9", "--on", "icarus"]
    env = os.environ | {"CELLMATE_CACHE": str(tmp_path / "cache"), variable: str(tool)}

    def heed_interrupts():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with (
        subprocess.Popen(command, env=env, preexec_fn=heed_interrupts) as host,
        pipe.open("rb") as alive,
    ):
        host.send_signal(ending)
        assert host.wait() == -ending
        assert select.select([alive], [], [], 120)[0]
    assert len(list((tmp_path / "cache").iterdir())) == kept
