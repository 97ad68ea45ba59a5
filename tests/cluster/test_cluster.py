"""Several boards as one engine: models, simulators, and simulators behind serial ports."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from dialogue import Dialogue
from simulated_board import CutAfter, children_of, program_of, simulated_board, simulator_program
from support import CELLMATE, cellmate_error, cellmate_json, outcome, own_suite, run

GAME = "gardner"
simulated = pytest.mark.xdist_group(GAME)

# Without these a score depends only on the depth, and not on how the tree was divided.
EXACT = (
    "--hash=none",
    "--without=null-move,reductions,futility,delta,check-extension,"
    "late-move-pruning,internal-reduction,aspiration",
)
PERFT = ("perft", GAME, "--depth", 6)
PERFT_NODES = 572874


def on(what, count):
    return ("--on", what) * count


def boards(result):
    return result["hardware"]["cluster"]


def all_worked(result):
    return all(board["jobs"] and not board["lost"] for board in boards(result))


@pytest.mark.parametrize(
    ("game", "depth", "count"),
    [
        (GAME, 9, 2),
        (GAME, 9, 16),
        ("chess", 7, 4),
        ("minishogi", 7, 3),
        ("connect4", 11, 4),
        ("antichess", 8, 4),
    ],
)
def test_a_divided_search_has_the_score_of_a_whole_one(game, depth, count):
    search = ("search", game, "--depth", depth, *EXACT)
    whole = cellmate_json(*search, "--on", "model")
    divided = cellmate_json(*search, *on("model", count))
    assert (divided["score"], divided["depth"]) == (whole["score"], depth)
    assert all_worked(divided)
    line = " ".join(divided["pv"])
    cellmate_json("perft", game, "--moves", line, "--depth", 1, "--on", "model")


def test_a_mate_keeps_its_distance_across_jobs():
    search = ("search", "chess", "--fen", "8/7k/8/5K2/8/8/8/R7 w", "--depth", 9, *EXACT)
    whole = cellmate_json(*search, "--on", "model")
    divided = cellmate_json(*search, *on("model", 3))
    assert all_worked(divided)
    assert divided["mate_plies"] == whole["mate_plies"] == len(divided["pv"])


def test_jobs_know_the_games_history():
    # Black is a queen down, and can only repeat a position that came before the search's root.
    start = ("--fen", "1n2k3/pppp4/8/8/8/8/PPPP4/1N1QK3 w", "--moves", "b1c3 b8c6 c3b1")
    result = cellmate_json("search", "chess", *start, "--depth", 8, *EXACT, *on("model", 3))
    assert all_worked(result)
    assert (result["best"], result["score"]) == ("c6b8", 0)


@pytest.mark.parametrize("limit", [("--depth", 4), ("--nodes", 1), ("--nodes", 5000)])
def test_a_short_search_stays_on_one_board(limit):
    divided = cellmate_json("search", "chess", *limit, *on("model", 3))
    assert outcome(divided) == outcome(cellmate_json("search", "chess", *limit, "--on", "model"))
    assert [board["jobs"] for board in boards(divided)] == [1, 0, 0]


def test_one_board_keeps_the_whole_tree_of_a_selective_search():
    result = cellmate_json("search", "chess", "--depth", 16, *on("model", 3))
    assert all_worked(result)
    assert boards(result)[0]["jobs"] == 1


def test_a_finished_game_has_no_move():
    search = ("search", "chess", "--fen", "k7/1Q6/1K6/8/8/8/8/8 b", "--depth", 9)
    found = cellmate_json(*search, *on("model", 2))
    assert (found["best"], found["result"]) == (None, "loss")


def test_a_node_limit_ends_a_divided_search_and_runs_repeat():
    search = ("search", "chess", "--nodes", 400000, *on("model", 4))
    first = cellmate_json(*search)
    assert all_worked(first)
    assert 400000 <= first["nodes"] < 420000
    assert first == cellmate_json(*search)


@pytest.mark.parametrize(("game", "count"), [("chess", 2), ("shogi", 5), ("tictactoe", 64)])
def test_perft_is_exact_on_any_number_of_boards(game, count):
    result = cellmate_json("perft", game, "--suite", own_suite(game), *on("model", count))
    assert (result["failed"], result["checked"] > 0) == (0, True)


def test_a_gui_can_stop_a_divided_search():
    with Dialogue("chess", *on("model", 2)) as engine:
        moves = engine.legal_moves("uci", "position startpos")
        engine.send("go infinite")
        engine.until("info depth 10")
        assert engine.best("stop") in moves
        assert engine.best("position startpos moves f2f3 e7e5 g2g4", "go depth 3") == "d8h4"


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (("verify", GAME, *on("verilator", 2)), 2, "verify takes only one --on"),
        ((*PERFT, *on("model", 65)), 2, "at most 64 times"),
        ((*PERFT, "--on", "model", "--on", "modle"), 1, "--on takes"),
        pytest.param(
            (*PERFT, "--on", "model", "--on", "verilator"), 1, "the model cannot", marks=simulated
        ),
    ],
)
def test_what_cannot_be_a_cluster(tmp_path, arguments, status, cause):
    assert cause in cellmate_error(*arguments, status=status, cwd=tmp_path)


@simulated
def test_four_simulators_count_in_under_half_the_chips_time():
    alone = cellmate_json(*PERFT)
    together = cellmate_json(*PERFT, *on("verilator", 4))
    assert together["nodes"] == alone["nodes"] == PERFT_NODES
    assert alone["cycles"] / 4 < together["cycles"] < alone["cycles"] / 2


@simulated
def test_simulators_keep_to_the_chips_time():
    result = cellmate_json("search", GAME, "--time", 30, *on("verilator", 2))
    assert all_worked(result)
    assert 30 <= result["cycles"] / result["hardware"]["clock_mhz"] / 1e3 < 35


def has_worked(pid):
    ticks = int(Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11])
    return ticks >= os.sysconf("SC_CLK_TCK") // 20


def simulators_at_work(host, count):
    """The host's simulators, once the last has done a little work."""
    program = simulator_program(GAME)
    while True:
        assert host.poll() is None
        running = [child for child in children_of(host) if program_of(child) == program]
        if len(running) == count and has_worked(running[-1]):
            return running
        time.sleep(0.002)


def start(*arguments):
    return subprocess.Popen(
        [CELLMATE, *map(str, arguments), "--json"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


@simulated
@pytest.mark.parametrize(
    ("ending", "cause"), [(signal.SIGKILL, "has stopped"), (signal.SIGSTOP, "is suspended")]
)
def test_perft_is_exact_when_a_simulator_is_stopped(ending, cause):
    simulator_program(GAME)
    with start(*PERFT, *on("verilator", 2)) as host:
        os.kill(simulators_at_work(host, 2)[-1], ending)
        printed, messages = host.communicate()
    result = json.loads(printed)
    assert result["nodes"] == PERFT_NODES
    assert [board["lost"] for board in boards(result)] == [False, True]
    assert f"board 2 of 2 is left out: the simulator {cause}" in messages


@simulated
def test_an_interrupt_leaves_no_simulator():
    program = simulator_program(GAME)
    with start("perft", GAME, "--depth", 12, *on("verilator", 3)) as host:
        running = simulators_at_work(host, 3)
        host.send_signal(signal.SIGINT)
        host.communicate()  # the simulators hold its standard error open for as long as they run
    assert host.returncode == -signal.SIGINT
    assert program not in map(program_of, running)


@simulated
def test_perft_is_exact_when_a_board_goes_silent():
    program = simulator_program(GAME)
    with simulated_board(program, to_host=CutAfter(300)) as bad, simulated_board(program) as good:
        done = run(CELLMATE, *PERFT, "--on", bad, "--on", good, "--json")
    assert json.loads(done.stdout)["nodes"] == PERFT_NODES
    assert f"{bad}: note: board 1 of 2 is left out: no " in done.stderr


@simulated
@pytest.mark.parametrize("heard", [120, 3000], ids=["whole tree", "subtree"])
def test_a_search_is_right_when_a_board_goes_silent(heard):
    search = ("search", GAME, "--depth", 7, *EXACT)
    program = simulator_program(GAME, *EXACT)
    with (
        simulated_board(program, to_host=CutAfter(heard)) as bad,
        simulated_board(program) as good,
    ):
        done = run(CELLMATE, *search, "--on", bad, "--on", good, "--json")
    found = json.loads(done.stdout)
    assert (found["score"], found["depth"]) == (cellmate_json(*search, "--on", "model")["score"], 7)
    assert "board 1 of 2 is left out" in done.stderr


@simulated
def test_there_is_no_result_once_every_board_is_lost():
    program = simulator_program(GAME)
    with (
        simulated_board(program, to_host=CutAfter(300)) as first,
        simulated_board(program, to_host=CutAfter(300)) as second,
    ):
        done = run(CELLMATE, *PERFT, "--on", first, "--on", second, status=1)
    assert (done.stdout, "all 2 boards are lost" in done.stderr) == ("", True)
