"""Solved positions, where ../shared/data has them, on the emitted RTL."""

import re

import pytest

from support import cellmate_json_lines

SIGNS = {"win": 1, "loss": -1}
THREE_CORES = "--cores 3 --without network"  # test_cores.py has this simulator too


def search_lines(game, lines, folder, *options):
    suite = folder / "positions.epd"
    suite.write_text("".join(line + "\n" for line in lines))
    results = cellmate_json_lines("search", game, "--suite", suite, *options)
    assert lines
    return zip(lines, results, strict=True)


def field(line, name):
    found = re.search(rf";{name} ([^;]*)", line)
    return found[1].split() if found else []


def case(game, file, options, every):
    ending = "-cores" if "--cores" in options else ""
    group = pytest.mark.xdist_group(game + ending)
    return pytest.param(game, file, options, every, id=file + ending, marks=group)


@pytest.mark.parametrize(
    ("game", "file", "options", "every"),
    [
        case("tictactoe", "tictactoe-values", "--depth 9", 50),
        case("connect4", "connect4-values", "--depth 16", 4),
        case("oxhorn", "oxhorn-values", "--depth 14", 40),
        case("shogi", "shogi-mates", "--depth 12 --nodes 1000000", 15),
        case("minishogi", "minishogi-mates", "--depth 12 --nodes 300000", 5),
        case("tictactoe", "tictactoe-values", "--depth 9 --cores 5 --hash-bits 6", 50),
        case("minishogi", "minishogi-mates", f"--depth 12 --nodes 600000 {THREE_CORES}", 10),
    ],
)
def test_the_result_and_a_right_move(game, file, options, every, shared_data, full, tmp_path):
    lines = (shared_data / f"{file}.epd").read_text().splitlines()
    if game == "oxhorn":  # its draws are endless play, which no depth decides
        lines = [line for line in lines if field(line, "result") != ["draw"]]
    for line, found in search_lines(
        game, lines[:: 1 if full else every], tmp_path, *options.split()
    ):
        (result,) = field(line, "result")
        if result == "draw":
            assert (found["score"], found["mate_plies"]) == (0, None), line
        else:
            assert found["mate_plies"] == SIGNS[result] * int(field(line, "plies")[0]), line
        assert found["best"] in (field(line, "bm") or [None]), line


@pytest.mark.xdist_group("chess")
@pytest.mark.parametrize("options", ["--depth 10", "--depth 5 --full-width"])
def test_chess_mates_at_their_true_distance(options, shared_data, full, tmp_path):
    lines = (shared_data / "chess-mates.epd").read_text().splitlines()
    for line, found in search_lines(
        "chess", lines[:: 1 if full else 6], tmp_path, *options.split()
    ):
        assert found["mate_plies"] == 2 * int(re.search(r"dm (\d+)", line)[1]) - 1, line
        assert found["best"] in re.search(r'c0 "([^"]*)"', line)[1].split(), line
