"""No entry of the hash table, however wrong, leads to an illegal move."""

import shutil

import pytest

from support import cellmate_json_lines, own_suite

# Without these, the score at a depth does not depend on the order of moves.
PLAIN = ("--depth", 3, "--full-width", "--without", "delta,repetition")

# Builds a chip on which every probe finds some other position's move, now and then with random
# squares, and no score.
DAMAGING_VERILATOR = """#!/bin/sh
if [ -f rtl/cm_probe.v ]; then
    sed -i -e 's/bound = decisive .*/bound = 0;/' \\
        -e 's/move = hit .*/move = key_i[31:30] == 0 ? key_i : found_move;/' rtl/cm_probe.v
    [ "$(grep -c 'bound = 0;\\|key_i : found_move' rtl/cm_probe.v)" = 2 ] || exit 1
fi
exec {verilator} "$@"
"""


@pytest.mark.parametrize("game", [pytest.param("chess", marks=pytest.mark.full), "minishogi"])
def test_the_score_is_that_of_a_search_with_no_table(game, tmp_path):
    verilator = tmp_path / "verilator"
    verilator.write_text(DAMAGING_VERILATOR.format(verilator=shutil.which("verilator")))
    verilator.chmod(0o755)
    search = ("search", game, "--suite", own_suite(game), *PLAIN)
    env = {"VERILATOR": verilator, "CELLMATE_CACHE": tmp_path / "cache"}

    damaged = cellmate_json_lines(*search, "--hash-bits", 6, env=env)
    clean = cellmate_json_lines(*search, "--hash", "none", "--on", "model")
    assert [r["score"] for r in damaged] == [r["score"] for r in clean]
    assert [r["nodes"] for r in damaged] != [r["nodes"] for r in clean]
