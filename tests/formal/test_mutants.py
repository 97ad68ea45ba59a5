"""Breaks the RTL in small ways, and sees that the ordinary tests notice each."""

import os
import signal
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from support import CELLMATE, ROOT

HUNG_SECONDS = 600  # only so that a hang ends: the tests below take a minute at most


def of_game(game):
    """The limit on nodes comes first, since it ends a search that would go round for ever."""
    return [
        f"tests/engine/search/test_agreement.py::test_the_default_design[limit2-{game}]",
        f"tests/engine/search/test_agreement.py::test_the_default_design[limit1-{game}]",
        f"tests/engine/movegen/test_counts.py::test_verilator[{game}]",
    ]


def of_results(name):
    return [f"tests/engine/search/test_results.py::test_{name}"]


def of_agreement(words):
    return ["tests/engine/search/test_agreement.py", "-k", words]


CHESS, OXHORN, TICTACTOE = of_game("chess"), of_game("oxhorn"), of_game("tictactoe")
MIDDLE_GAMES, MATES = of_agreement("middle_games"), of_agreement("mates")
SMALL_TABLE, EXACT_LIMIT = of_agreement("small_table"), of_agreement("just_suffices")
DEEP = of_agreement("deep_searches_agree")
OPTIONAL_PARTS = of_agreement("optional_parts and chess")
DEEP_DROPS = of_agreement("deep_searches_with_drops")
TABLE = ["tests/engine/table_movegen/test_table.py"]
CORES = ["tests/engine/cores/test_cores.py", "-k", "tictactoe and (perft or limits)"]
SDRAM = ["tests/system/dram/test_controllers.py::test_sdram"]

# What is broken: the right text, what replaces it, and the tests that must notice.
MUTANTS = {
    "a tried target comes again": ("targets_q & ~used_target", "targets_q & used_target", OXHORN),
    "castling through check": ("can_castle_q && !attacked_i", "can_castle_q", CHESS),
    "one wing only": ("castling_i && !last_wing)", "castling_i && 1'b0)", CHESS),
    "a checker cannot be taken": ("check_line | aggressors_q", "check_line", CHESS),
    "no underpromotion": ("= other_choices != 0;", "= 1'b0;", CHESS),
    "a king may be left in check": ("attacked_i : royal_found_i ||", "attacked_i : 1'b0 ||", CHESS),
    "a peek misses the mover": ("amending_q && mover_is_next", "1'b0", CHESS),
    "a peek has the child's focus": ("side_i != lagging_i ?", "side_i ?", of_game("shogi")),
    "a leaf in check stands pat": ("in_play_i && !in_check_i &&", "in_play_i &&", CHESS),
    "castling rights are kept": ("rights & ~lost_rights", "rights", CHESS),
    "en passant lifts the wrong square": ("] - forward(side)", "] + forward(side)", CHESS),
    "the clock stands still": (
        "{7'd0, clock != 8'hff}",
        "8'd0",
        of_results("the_move_clock_draws_unless_the_last_move_mates"),
    ),
    "a drop stays in hand": ("gain_i ? ONE : -ONE", "gain_i ? ONE : ONE", of_game("crazyhouse")),
    "a pawn may be dropped to mate": (
        "checked_o && mate_banned_q",
        "1'b0",
        of_results("only_a_pawn_may_not_be_dropped_to_mate"),
    ),
    "a capture gains nothing": ("placed - lifted - taken;", "placed - lifted;", CHESS),
    "the phase ignores captures": (" - taken_phase_q :", " :", CHESS),
    "Black's score is off by one": ("side_i ? ~sum : sum", "side_i ? -sum : sum", CHESS),
    "the key keeps a victim": ("^ placed_q ^ taken_q", "^ placed_q", CHESS),
    "the key ignores the turn": ("`CM_KEYED_LOW(state_i)}", "state_i[4:1], 1'b0}", CHESS),
    "any entry is a hit": ("hit && found_depth >= depth_i", "found_depth >= depth_i", CHESS),
    "an entry must be deeper": ("found_depth >= depth_i &&", "found_depth > depth_i &&", OXHORN),
    "a mate is stored from the root": ("shift_mate(alpha, 1'b1)", "alpha", MATES),
    "deep entries are never kept": (
        "found_depth >= depth_i + `CM_TT_PROTECTION_PLIES",
        "1'b0",
        SMALL_TABLE,
    ),
    "a scout is believed": ("(reduced_q || zero_window_q) &&", "reduced_q &&", OXHORN),
    "reductions begin late": ("move_count >= spared", "move_count > spared", MIDDLE_GAMES),
    "history is ignored": ("+ {more[3], more};", ";", DEEP),
    "a failure is forgotten": ("raised[7:0] : lowered[7:0]", "raised[7:0] : old[7:0]", DEEP),
    "a square stays hot": ("white_q & ~target | heat", "white_q | heat", DEEP),
    "a child's hot squares stay": ("hot_q <= old_hot;", "hot_q <= hot_q;", DEEP),
    "the next target is never hot": ("hot != 0 ? first_hot", "1'b0 ? first_hot", DEEP),
    "a counter move is a killer twice": (" && counter_i != killer_1_q)", ")", DEEP),
    "a counter move has no side": (
        ".write_side_i(last_mover), .write_move_i(last_move_i),\n",
        ".write_side_i(1'b0), .write_move_i(last_move_i),\n",
        DEEP,
    ),
    "a window opens at once": ("below_q <= below_q + 1'b1", "below_q <= OPEN", DEEP),
    "a failed iteration counts": ("on_course && !failed_i)", "on_course)", DEEP),
    "a soft score is the last child's": ("improves_q || at_least(", "1'b1 || at_least(", DEEP),
    "futility leaves a soft score": ("unknown_i ? UNKNOWN :", "", DEEP),
    "no multi-cut": ("multi_cut_i ? LEAVE : AGAIN", "AGAIN", DEEP),
    "every tested move is singular": ("1'b1, bound_q != `CM_BOUND_LOWER}", "2'b11}", DEEP),
    "a test is stored": ("!tt_protected_q && !excluding;", "!tt_protected_q;", DEEP),
    "quiescence asks nothing": ("asks_table_i && !beats_alpha ?", "1'b0 ?", DEEP),
    "late moves go on": ("earlier_moves >= ", "earlier_moves > ", OPTIONAL_PARTS),
    "a losing check is extended": (
        "extend_q && sound_check_o",
        "extend_q && in_check_i",
        OPTIONAL_PARTS,
    ),
    "a losing check is not reduced": (
        "= sound_check_i ? 3'd0",
        "= in_check_i ? 3'd0",
        OPTIONAL_PARTS,
    ),
    "drops get no relief": ("drop_i ? DROP_RELIEF[1:0]", "1'b0 ? DROP_RELIEF[1:0]", DEEP_DROPS),
    "a glance misses an exposed king": ("attacked && walker_side != side_i ||", "", TABLE),
    "a sweep skips a word": ("? word + 1'b1 : word", "? word + 2 : word", TABLE),
    "a check is a losing capture": (
        "can_recapture_i && !in_check_i",
        "can_recapture_i",
        OPTIONAL_PARTS,
    ),
    "a pass is searched deeper": ("REDUCTION + 6'd1", "REDUCTION", CHESS),
    "futility ends a ply early": (
        "depth <= `CM_FUTILITY_DEPTH",
        "depth < `CM_FUTILITY_DEPTH",
        MIDDLE_GAMES,
    ),
    "equal to alpha beats it": ("!at_least(alpha_q, value_o)", "at_least(value_o, alpha_q)", CHESS),
    "a killer is kept twice": ("killer_i && best != killer_1_q", "killer_i", MIDDLE_GAMES),
    "the hash move is tried twice": ("made_q || stage_q == TT_MOVE", "made_q", TICTACTOE),
    "the line stops short": ("copying_q <= extend_i && !done_o", "copying_q <= 1'b0", TICTACTOE),
    "repetitions go unseen": ("!at_end && old_key == key_i", "1'b0", OXHORN),
    "the wrong side loses by checking": (
        "we_checked ? `CM_LOSS : `CM_WIN",
        "we_checked ? `CM_WIN : `CM_LOSS",
        of_results("perpetual_check_loses"),
    ),
    "a stop comes at a pass": ("halt_i && uncounted_q;", "halt_i;", EXACT_LIMIT),
    "every core counts everything": ("dealing && turn_q != number_i", "1'b0", CORES),
    "the limit counts one core": ("limited_q ? -fresh :", "limited_q ? -1 :", CORES),
    "a refresh is forgotten": ("tick || due_q && !refreshing", "tick", SDRAM),
    "a write does not recover": ("WORDS - 1 + WR + RP", "WORDS - 1 + RP", SDRAM),
}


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
