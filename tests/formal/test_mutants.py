"""Breaks the RTL in small ways, and sees that the ordinary tests notice each."""

import os
import signal
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from formal.mutants import MUTANTS, TICTACTOE
from support import CELLMATE, ROOT

HUNG_SECONDS = 600  # only so that a hang ends: the tests below take a minute at most


def mutate(right, wrong, folder):
    """The templates are built into the program as they stand, so a copy can be patched."""
    program = CELLMATE.read_bytes()
    assert right.encode() in program
    assert len(wrong) <= len(right)
    mutant = folder / "cellmate"
    mutant.write_bytes(program.replace(right.encode(), wrong.ljust(len(right)).encode()))
    mutant.chmod(0o755)
    return mutant


@pytest.mark.parametrize("name", MUTANTS)
def test_the_text_to_break_is_still_there(name, tmp_path):
    assert mutate(*MUTANTS[name][:2], tmp_path).read_bytes() != CELLMATE.read_bytes()


def objections(program, tests, folder):
    """The assertions that fail with this program. Whatever else goes wrong is an error."""
    report = folder / "report.xml"
    command = [sys.executable, "-m", "pytest", "-x", "-pno:cacheprovider", f"--junitxml={report}"]
    with subprocess.Popen(
        [*command, *tests],
        cwd=ROOT,
        env=os.environ | {"CELLMATE_UNDER_TEST": str(program)},
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as tester:
        try:
            output = tester.communicate(timeout=HUNG_SECONDS)[0]
        except subprocess.TimeoutExpired:
            os.killpg(tester.pid, signal.SIGKILL)
            pytest.fail("the tests hang, which is no catch: choose ones that end")
    assert tester.returncode in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED), output
    assert "%Error" not in output, "the mutant must compile, or it shows nothing"
    results = ElementTree.parse(report)
    assert results.find(".//error") is None, output
    assert results.find(".//skipped") is None, output
    messages = [failure.get("message") for failure in results.iter("failure")]
    assert all(message.startswith(("assert", "AssertionError")) for message in messages), output
    return messages


@pytest.fixture(scope="module")
def passed():
    """The lists of tests that the whole program is known to pass."""
    return []


def check_caught(right, wrong, tests, passed, folder):
    # A missing tool fails an assertion too, but then it does so without the mutation.
    if tests not in passed:
        assert not objections(CELLMATE, tests, folder), "the tests fail without the mutation"
        passed.append(tests)
    assert objections(mutate(right, wrong, folder), tests, folder), "the mutant survives"


@pytest.mark.full
@pytest.mark.parametrize("name", MUTANTS)
def test_it_is_caught(name, passed, tmp_path):
    check_caught(*MUTANTS[name], passed, tmp_path)


def test_a_missing_verilator_is_no_catch(monkeypatch, tmp_path):
    monkeypatch.setenv("VERILATOR", str(tmp_path / "missing"))
    with pytest.raises(AssertionError, match="fail without the mutation"):
        check_caught(*MUTANTS["the hash move is tried twice"], [], tmp_path)


def test_a_hang_is_no_catch(monkeypatch, tmp_path):
    monkeypatch.setitem(globals(), "HUNG_SECONDS", 0)
    with pytest.raises(pytest.fail.Exception, match="hang"):
        objections(CELLMATE, TICTACTOE, tmp_path)
