"""Options and fixtures for all tests."""

import os

import pytest

from support import ROOT, SHARED_DATA


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="run slow tests, and all reference data")


def pytest_configure():
    os.environ.setdefault("CELLMATE_CACHE", str(ROOT / "out" / "cache"))
    # The tests run make themselves, and it must not take on the settings of `make test`.
    for name in ("MAKEFLAGS", "MAKELEVEL", "MFLAGS", "GAME", "BOARD", "OUT"):
        os.environ.pop(name, None)


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--full"):
        slow = [item for item in items if item.get_closest_marker("full")]
        items[:] = [item for item in items if item not in slow]
        config.hook.pytest_deselected(items=slow)


@pytest.fixture(scope="session")
def full(request):
    """Whether to run everything, rather than a sample."""
    return request.config.getoption("--full")


@pytest.fixture(scope="session")
def shared_data():
    """The folder of reference data that is not ours to ship. Without it, the test is skipped."""
    if not SHARED_DATA.is_dir():
        pytest.skip("there is no ../shared/data")
    return SHARED_DATA
