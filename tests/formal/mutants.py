"""Small faults in the RTL, each with the tests that must notice it."""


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


def of_area(game):
    file = "tests/engine/movegen/test_area.py"
    return [
        f"{file}::test_the_chip_searches_as_the_model_does[{game}]",
        f"{file}::test_counts_on_the_chip[{game}]",
    ]


def of_turns(game):
    file = "tests/engine/search/test_turns.py"
    return [
        f"{file}::test_the_chip_agrees_with_the_model[3000-{game}]",
        f"{file}::test_counts[{game}]",
    ]


CHESS, OXHORN, TICTACTOE = of_game("chess"), of_game("oxhorn"), of_game("tictactoe")
MIDDLE_GAMES, MATES = of_agreement("middle_games"), of_agreement("mates")
SMALL_TABLE, EXACT_LIMIT = of_agreement("small_table"), of_agreement("just_suffices")
DEEP = of_agreement("deep_searches_agree")
OPTIONAL_PARTS = of_agreement("optional_parts and chess")
DEEP_DROPS = of_agreement("deep_searches_with_drops")
TABLE = ["tests/engine/table_movegen/test_table.py"]
CORES = ["tests/engine/cores/test_cores.py", "-k", "tictactoe and (perft or limits)"]
TEAMWORK = ["tests/engine/cores/test_cores.py", "-k", "as_good_as_one_cores"]
SDRAM = ["tests/system/dram/test_controllers.py::test_sdram"]
NETWORK = ["tests/lab/test_network.py::test_the_chip_holds_a_score_within_the_models_range"]
MANNERS = [f"{TABLE[0]}::test_every_manner_of_move"]
TABLE_CHESS = [f"{TABLE[0]}::test_counts_and_searches[chess]"]
TIERS = ["tests/system/dram/test_hash.py::test_it_agrees_with_the_model[gardner-orangecrab-25f]"]
OTHELLO, BRANDUBH = of_area("flipello"), of_area("brandubh")
DRAUGHTS, MORRIS = of_turns("draughts"), of_turns("morris")
ONE_JUMPER = ["tests/engine/search/test_turns.py", "-k", "only_the_jumper"]
WHOLE_TURNS = ["tests/engine/search/test_turns.py", "-k", "is_one_node"]
PASSES = ["tests/engine/movegen/test_passes.py", "-k", "the_chip_plays_and_searches"]
ARROWS = ["tests/engine/movegen/test_walls.py", "-k", "the_chip_plays_and_searches"]
HEX = ["tests/engine/search/test_goals.py", "-k", "the_chip_finds_the_end and hex"]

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
        "depth_i <= `CM_FUTILITY_DEPTH",
        "depth_i < `CM_FUTILITY_DEPTH",
        MIDDLE_GAMES,
    ),
    "equal to alpha beats it": (
        "!at_least(alpha_q, value_o)",
        "at_least(value_o, alpha_q)",
        OXHORN,
    ),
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
    "a deferred move is forgotten": ("kept_q | 16'd1 <<", "16'd1 <<", TEAMWORK),
    "the first core always leads": ("{speaker, move};", "{leader_o,move};", TEAMWORK),
    "a refresh is forgotten": ("tick || due_q && !refreshing", "tick", SDRAM),
    "a write does not recover": ("WORDS - 1 + WR + RP", "WORDS - 1 + RP", SDRAM),
    # The network.
    "a score overflows": ("{sum[21:18] != {4{sum[21]}}, sum[21]}", "{1'b0, sum[21]}", NETWORK),
    "the lowest score is the highest": ("TURN & {BITS{negative_q}}", "22'd0", NETWORK),
    "a held score is read too soon": (
        "both_small || waited_q[1]",
        "both_small || waited_q[0]",
        NETWORK,
    ),
    "a unit is not clipped": ("sum[BITS-2:7] != 0 ? 7'd127 :", "", NETWORK),
    "a unit goes below zero": ("clipped = sum[BITS-1] ? 7'd0 :", "clipped =", NETWORK),
    "a victim's row is off by one": (" + {9'd0, third_removed_i};", ";", NETWORK),
    "the bucket ignores an undo": (
        "undoing_q ? pieces_q - gained :",
        "undoing_q ? pieces_q :",
        NETWORK,
    ),
    "the sides' weights are swapped": (
        "{side_i == BLACK, ~bucket",
        "{side_i != BLACK, ~bucket",
        NETWORK,
    ),
    "a hand's row is off by one": (" + {8'd0, hand_removed_i};", ";", DEEP_DROPS),
    "a flip leaves the products stale": (
        "clear_i || restoring || changing_q",
        "clear_i || restoring",
        OTHELLO,
    ),
    # The plan, and the hash table's answer.
    "a mate is read as it was stored": (
        " && response_i && !is_mate(new_score)",
        " && response_i",
        MATES,
    ),
    "a hurried node takes a stale margin": (
        "above_margin_q && !entering_i",
        "above_margin_q",
        DEEP_DROPS,
    ),
    "a hurried plan is not reduced": ("HURRIES ? probe_depth_o : depth_q", "depth_q", DEEP_DROPS),
    "hurried quiescence ignores the table": (
        "if (cutoff_i != `CM_BOUND_NONE) leave(cutoff_i);\n          else state_o",
        "state_o",
        DEEP_DROPS,
    ),
    "the DRAM's answer is not awaited": ("(!needed_q || near_hit", "(1'b1 || near_hit", TIERS),
    "a principal node is cut by the table": (
        "depth_i && !frame_i[`CM_FRAME_PV_NODE];",
        "depth_i;",
        DEEP,
    ),
    "the root forgets its best move": ("(hashing || at_root_i) ?", "hashing ?", OXHORN),
    "the delta margin is left out": ("[16*piece+:W] + `CM_DELTA_MARGIN", "[16*piece+:W]", DEEP),
    # The table generator.
    "an evasion is not looked at": (" && !(own && evading_i)", "", TABLE_CHESS),
    "a royal's own move is taken for a check": (
        "own = black_i != side_i;",
        "own = 1'b1;",
        TABLE_CHESS,
    ),
    "a root gets no glance": (".plain_i(moved && !castling", ".plain_i(!castling", TABLE_CHESS),
    "en passant leaves its victim": (
        "victim_i == NONE && !taking_passant",
        "victim_i == NONE",
        MANNERS,
    ),
    "a hop needs no screen": ("screens != 0 && !hopped;", "1'b0;", MANNERS),
    "a lame leap is not lame": ("may_leave && !lamed_q;", "may_leave;", MANNERS),
    # Effects on many squares.
    "a flip is not taken back": (
        "undo_i ? old_squares : squares_i",
        "undo_i ? 0 : squares_i",
        OTHELLO,
    ),
    "only one flip is told": ("squares_i : untold_q & ~told;", "squares_i : 0;", OTHELLO),
    "a second removal is not told": (
        "if (highest[slot]) second =",
        "if (1'b0) second =",
        of_area("atomic"),
    ),
    "the removed come back White": (
        "{old_planes_o, old_black_o} = spread;",
        "{old_planes_o, old_black_o} = 0;",
        BRANDUBH,
    ),
    # Turns of several steps.
    "a chain ends after one jump": ("CHAINS && can_jump && !stops_q;", "1'b0;", DRAUGHTS),
    "any piece goes on with a chain": (
        "deciding || in_chain_i ? jumper_i",
        "deciding ? jumper_i",
        ONE_JUMPER,
    ),
    "a shorter capture will do": ("(measuring_o || taken_q < longest_q)", "measuring_o", DRAUGHTS),
    "a jump is not counted": ("5'd0) + {4'd0, jumping_i};", "5'd0);", DRAUGHTS),
    "a mill removes nothing": ("else if (closes_mill) {", "else if (1'b0) {", MORRIS),
    "a later step has the enemy's window": (
        "{alpha_q, minus_beta_q} <= {minus_beta_q, alpha_q};",
        "",
        MORRIS,
    ),
    "a later step is a node": (
        "{mid_turn_q, uncounted_q} <= 2'b10;",
        "{mid_turn_q, uncounted_q} <= 2'b11;",
        WHOLE_TURNS,
    ),
    "any piece shoots the arrow": ("`CM_WHEN(!(`CM_ARROWS && walling))", "`CM_WHEN(1'b1)", ARROWS),
    # Passes and goals.
    "a pass needs no reply": ("`CM_PASS_NEEDS_REPLY && passes_i != 0;", "1'b0;", PASSES),
    "passes are not counted": ("[`CM_STATE_PASSES] + 2'd1 :", "[`CM_STATE_PASSES] :", PASSES),
    "a chain is judged before it is followed": (
        "settled_o <= grown == joined_o;",
        "settled_o <= 1'b1;",
        HEX,
    ),
    "a chain needs no first edge": ("(START | joined_o | near)", "(~START | joined_o)", HEX),
}
