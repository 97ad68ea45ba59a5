`default_nettype none
`include "cm_game.vh"
`include "cm_protocol.vh"

// The search, wired together. cm_node walks the tree, and the others decide for it:
//
//   cm_root          iterative deepening, and stopping
//   cm_aspiration    the root's window
//   cm_root_list     root moves to leave out
//   cm_mode          perft, and playing the game's history
//   cm_adjudicator   scores that the rules give
//   cm_longest       the rule of the longest capture
//   cm_pruning       nodes and moves to leave out
//   cm_reductions    the depth of each move
//   cm_singular      whether the hash move is the only good one
//   cm_move_picker   the order of the moves
//   cm_history       which quiet moves have done well
//   cm_fail_soft     scores outside the window
//   cm_probe         the hash table
//   cm_plan          what the node makes of its answer
//   cm_pv            the principal variation
//   cm_abdada        sharing the tree with other cores
//   cm_root_link     and the root's result
module cm_search (
    input wire clk_i,
    input wire clear_i,

    // Commands, and their arguments, which hold still until idle_o.
    input  wire                   search_i,
    input  wire                   perft_i,
    input  wire                   play_i,
    input  wire                   forget_i,
    input  wire                   list_i,
    input  wire [           23:0] arguments_i,  // {c, b, a}
    input  wire [      `CM_SCORE] alpha_i,
    input  wire [      `CM_SCORE] beta_i,
    input  wire                   stop_i,
    input  wire                   pause_i,
    input  wire [`CM_PV_BITS-1:0] pv_column_i,
    output wire                   clearing_o,
    output reg                    paused_o,
    output wire                   idle_o,
    output wire                   refused_o,
    output wire                   node_o,
    output wire                   finished_o,
    output wire [      `CM_SCORE] score_o,
    output wire [        `CM_PLY] completed_o,
    output wire [       `CM_MOVE] pv_move_o,
    output wire [            3:0] state_o,

    // The position and its evaluation.
    input wire              busy_i,
    input wire              side_i,
    input wire              mid_turn_i,  // the side that made the last step is still to move
    input wire [   `CM_KEY] key_i,
    input wire              keyed_i,  // the key's index is right, a cycle before judged_i
    input wire              ended_i,
    input wire [`CM_RESULT] result_i,
    input wire [`CM_RESULT] tie_break_i,
    input wire [`CM_RESULT] stalemate_i,
    input wire              drawn_i,
    input wire              evaluated_i,
    input wire [ `CM_SCORE] eval_i,
    input wire              sparse_i,

    // cm_movegen.
    output wire [   `CM_PLY] ply_o,
    output wire              restart_o,
    output wire              may_make_o,  // and not unmake: known earlier in the cycle than either
    output wire              make_o,
    output wire              skip_o,
    output wire              unmake_o,
    output wire              propose_o,
    output wire              propose_null_move_o,
    output wire [`CM_FROM_TO] proposed_o,
`ifdef CM_WITH_HOT_SQUARES
    output wire [   `CM_SET] hot_o,
`endif
    input  wire              judged_i,
    input  wire              in_check_i,
    input  wire              unkeyed_i,  // the key leaves out something that matters here
    input  wire              can_jump_i,
    input  wire              illegal_i,
    input  wire              must_escape_i,
    input  wire              stuck_i,
    input  wire              can_recapture_i,
    input  wire              capture_next_i,
    input  wire              quiet_next_i,
`ifdef CM_WITH_LAPSE
    input  wire              must_drop_i,
`endif
    input  wire              offer_i,
    input  wire              refused_i,
    input  wire              exhausted_i,
    input  wire [  `CM_MOVE] move_i,
    input  wire              capture_i,
    input  wire              jumping_i,
    input  wire              alternative_i,
    input  wire [  `CM_TYPE] mover_i,
    input  wire [  `CM_TYPE] victim_i,
    input  wire [  `CM_MOVE] last_move_i,
    input  wire              last_capture_i,

`ifdef CM_SEVERAL_CORES
    // cm_paths and cm_shared_root.
    input  wire [     `CM_CORE] number_i,
    input  wire                 claimed_i,
    input  wire                 overtaken_i,
    input  wire [      `CM_PLY] overtaken_ply_i,
    output wire [`CM_ROOT_NEWS] news_o,
    input  wire [`CM_ROOT_NEWS] orders_i,

`endif
`ifdef CM_WATCHED
    output wire [`CM_SEARCH_TRACE] trace_o,

`endif
    // The hash table's memory.
    output wire                  hash_valid_o,
    input  wire                  hash_ready_i,
    output wire                  hash_store_o,
    output wire [`CM_HASH_INDEX] hash_index_o,
    output wire [`CM_HASH_ENTRY] hash_entry_o,
    input  wire                  hash_response_i,
    input  wire [`CM_HASH_ENTRY] hash_entry_i,
    output wire                  probing_o,
    output wire [       `CM_PLY] depth_o
);
  `include "cm_node_states.vh"

  wire [7:0] a, b, c;
  assign {c, b, a} = arguments_i;
  wire [`CM_PLY] last_depth = a[`CM_PLY];
  wire full_width = c[`CM_FIELD_FULL_WIDTH], inner = c[`CM_FIELD_INNER];
  wire [`CM_MOVE] played = {c[`CM_TYPE], b[`CM_SQUARE], a[`CM_SQUARE]};

  // ---- The node

  wire [`CM_FRAME] frame, parent;
  wire [`CM_SCORE] value;
  wire [`CM_REDUCTION] pending_reduction;
  wire arrived, halted, closed, closing, wants_probe, wants_store, planned, planning;
  wire killer, resuming, learn, succeeded;

  wire at_root = ply_o == 0;
  wire [`CM_PLY] turn, probe_depth, plan_depth;
  wire mid_turn = `CM_HAS_TURNS && frame[`CM_FRAME_MID_TURN];
  wire parent_mid_turn = `CM_HAS_TURNS && parent[`CM_FRAME_MID_TURN];
  wire [`CM_MOVE] best = frame[`CM_FRAME_BEST];
  wire [`CM_PLY] depth = frame[`CM_FRAME_DEPTH];
  assign idle_o = state_o == IDLE;
  assign restart_o = state_o == AGAIN && !busy_i;

  // ---- What the walk is for

  wire searching, perft, playing, proposing, stay, leaf, unscored, counts;
  wire foreign, claimed, owing, second_round, searched, retreat, rejoin;

  cm_mode mode (
      .clk_i(clk_i), .idle_i(idle_o), .perft_i(perft_i), .play_i(play_i), .played_i(played),
      .at_root_i(at_root), .at_horizon_i(depth == 0), .ended_i(ended_i), .foreign_i(foreign),
      .last_move_i(last_move_i),
      .searching_o(searching), .perft_o(perft), .playing_o(playing), .proposing_o(proposing),
      .stay_o(stay), .leaf_o(leaf), .unscored_o(unscored), .counts_o(counts)
  );

  assign node_o = arrived && counts;

  wire list_full, looking_up, barred;
  assign refused_o = playing && state_o == LEAVE && at_root || list_full;

`ifdef CM_WITH_ROOT_LIST
  cm_root_list root_list (
      .clk_i(clk_i), .clear_i(clear_i), .list_i(list_i), .listed_i(played), .refused_o(list_full),
      .except_i(c[`CM_FIELD_EXCEPT_LISTED]), .only_i(c[`CM_FIELD_ONLY_LISTED]),
      .make_i(make_o && at_root && searching), .judged_i(judged_i), .last_move_i(last_move_i),
      .unmake_i(unmake_o), .busy_o(looking_up), .barred_o(barred)
  );
`else
  assign {list_full, looking_up, barred} = 0;
  wire unused_without_list = list_i;
`endif

  wire [`CM_PLY] iteration, next_depth;
  wire deep, deepen, halt, stopping, rejoining, needs_move, line_done, cramped;

  wire [`CM_SCORE] root_alpha, root_beta, root_score;
  wire [`CM_BOUND] root_bound;
  wire [`CM_MOVE] root_move;
  wire failed, recalled, waiting, can_store, can_close;

`ifdef CM_SEVERAL_CORES
  wire held;
  assign can_close = can_store && !held;

  cm_root_link root_link (
      .clk_i(clk_i), .searching_root_i(searching && at_root), .state_i(state_o), .frame_i(frame),
      .stopping_i(stopping), .line_done_i(line_done), .settled_i(can_store && !busy_i),
      .held_o(held), .waiting_o(waiting), .recalled_o(recalled), .bound_o(root_bound),
      .score_o(root_score), .move_o(root_move), .news_o(news_o), .orders_i(orders_i)
  );
`else
  assign {root_bound, root_score} = {frame[`CM_FRAME_BOUND], frame[`CM_FRAME_ALPHA]};
  assign {root_move, recalled, waiting} = 0;
  assign can_close = can_store;
`endif

`ifdef CM_WITH_ASPIRATION
  cm_aspiration aspiration (
      .clk_i(clk_i), .idle_i(idle_o), .deep_i(deep), .alpha_i(alpha_i), .beta_i(beta_i),
      .closed_i(closed), .bound_i(root_bound), .score_i(root_score),
      .failed_o(failed), .alpha_o(root_alpha), .beta_o(root_beta)
  );
`else
  assign {root_alpha, root_beta, failed} = {alpha_i, beta_i, 1'b0};
  wire unused_without_aspiration = &{1'b0, root_bound};
`endif

  cm_root root (
      .clk_i(clk_i), .search_i(search_i), .searching_i(searching), .last_depth_i(last_depth),
      .full_width_i(full_width), .stop_i(stop_i), .retreat_i(retreat), .rejoin_i(rejoin),
      .recalled_i(recalled), .cramped_i(cramped),
      .state_i(state_o), .at_root_i(at_root), .alpha_i(root_score),
      .arrived_i(arrived), .halted_i(halted), .closed_i(closed), .unmake_i(unmake_o),
      .failed_i(failed), .line_done_i(line_done),
      .iteration_o(iteration), .next_depth_o(next_depth), .deep_o(deep), .deepen_o(deepen),
      .halt_o(halt), .stopping_o(stopping), .rejoining_o(rejoining), .needs_move_o(needs_move),
      .finished_o(finished_o), .score_o(score_o), .completed_o(completed_o)
  );

  cm_pv #(.PLY_BITS(`CM_PV_BITS)) pv (
      .clk_i(clk_i), .ply_i(ply_o),
      .erase_i(state_o == ENTER && !at_root && !resuming || search_i),
      .extend_i(state_o == LINE), .move_i(best), .done_o(line_done),
      .column_i(pv_column_i), .move_o(pv_move_o)
  );

  // A network is slower than the rules, so nothing waits for it that needs no score.
  // All else waits at least a cycle, which cm_repetition counts on.
  reg was_judged_q;
  always @(posedge clk_i) was_judged_q <= judged_i;
  wire judged = judged_i && !looking_up &&
      (`CM_NETWORK ? evaluated_i && was_judged_q || !searching || illegal_i : evaluated_i);

  // ---- The rules

  wire null_move, in_turn, late, clearing_keys;
  wire in_play, needs_reply, must_scan, is_final, scanned, repeated;
  wire [`CM_SCORE] final_score;

  cm_adjudicator adjudicator (
      .clk_i(clk_i), .clear_i(clear_i), .busy_o(clearing_keys),
      .state_i(state_o), .ply_i(turn), .mid_turn_i(mid_turn), .searching_i(searching),
      .make_i(make_o), .barrier_i(null_move || capture_i && !`CM_HAS_DROPS),
      .unmake_i(unmake_o && !parent_mid_turn),
      .judged_i(judged_i), .key_i(key_i), .side_i(side_i), .in_check_i(in_check_i),
      .ended_i(ended_i), .result_i(result_i), .drawn_i(drawn_i), .stuck_i(stuck_i),
      .tie_break_i(tie_break_i), .stalemate_i(stalemate_i), .must_escape_i(must_escape_i),
      .in_play_o(in_play), .needs_reply_o(needs_reply), .must_scan_o(must_scan),
      .final_o(is_final), .scanned_o(scanned), .repeated_o(repeated), .score_o(final_score)
  );

  // ---- Selectivity

  wire selective, above_margin, trusts_margin, pruned_by_eval, tries_null_move, captures_only;
  wire skip_move, skip_rest, losing, prunes_late, last_quiet_move;
  wire [`CM_BOUND] pruned;

  cm_pruning pruning (
      .clk_i(clk_i), .searching_i(searching), .deep_i(deep), .ply_i(turn), .frame_i(frame),
      .parent_i(parent), .eval_i(eval_i), .value_i(value),
      .reduction_i(pending_reduction), .in_check_i(in_check_i),
      .sparse_i(sparse_i),
      .unmake_i(unmake_o), .capture_next_i(capture_next_i), .victim_i(victim_i),
      .quiet_next_i(quiet_next_i), .alternative_i(alternative_i), .mover_i(mover_i),
      .in_turn_i(in_turn), .make_i(make_o), .restart_i(restart_o),
      .can_recapture_i(can_recapture_i),
      .selective_o(selective), .losing_o(losing),
      .above_margin_o(above_margin), .trusts_margin_o(trusts_margin),
      .plan_depth_i(plan_depth), .entering_i(state_o == ENTER),
      .bound_o(pruned), .evaluated_o(pruned_by_eval),
      .null_move_o(tries_null_move), .captures_only_o(captures_only), .prunes_late_o(prunes_late),
      .skip_move_o(skip_move), .skip_rest_o(skip_rest), .last_quiet_move_o(last_quiet_move)
  );

  // ---- What earlier nodes have taught

  wire [`CM_HISTORY] history;
  wire [`CM_MOVE] counter;
  wire answers_a_move = searching && !at_root && !frame[`CM_FRAME_AFTER_NULL_MOVE];
  wire forgetting;
  assign clearing_o = clearing_keys || forgetting;

  cm_history quiet_history (
`ifdef CM_WITH_HOT_SQUARES
      .hot_o(hot_o),
`endif
      .clk_i(clk_i), .forget_i(forget_i), .busy_o(forgetting),
      .side_i(side_i), .frame_i(frame), .last_move_i(last_move_i),
      .move_i(move_i), .history_o(history), .learn_i(learn), .succeeded_i(succeeded),
      .counter_o(counter), .refuted_i(closing && killer && answers_a_move)
  );

  // ---- Depths

  wire doubts_check, sound_check, extend, last_ply, no_tt_move, shorten, reduced;
  wire [`CM_PLY] child_depth;
  wire [`CM_REDUCTION] reduction;

  cm_reductions reductions (
      .clk_i(clk_i), .searching_i(searching), .deep_i(deep), .inner_i(inner),
      .iteration_i(iteration), .ply_i(ply_o), .turn_i(turn), .frame_i(frame), .parent_i(parent),
      .in_check_i(in_check_i), .can_recapture_i(can_recapture_i), .selective_i(selective),
      .null_move_i(null_move), .late_i(late), .drop_i(mover_i == 0), .onto_empty_i(victim_i == 0),
      .child_depth_o(child_depth), .doubts_check_o(doubts_check), .sound_check_o(sound_check),
      .history_i(history), .reduction_o(reduction), .extend_o(extend), .last_ply_o(last_ply),
      .cramped_o(cramped), .losing_i(losing), .no_tt_move_i(no_tt_move), .shorten_o(shorten),
      .plan_depth_i(plan_depth), .reduced_o(reduced)
  );

  // ---- Jumps

  wire obliged = mid_turn || `CM_MUST_CAPTURE && can_jump_i;
  wire must_measure, measure, measuring, too_short;

`ifdef CM_WITH_LONGEST
  assign must_measure = can_jump_i && !mid_turn && !measuring && !ended_i &&
      !(searching ? last_ply : leaf);

  cm_longest longest (
      .clk_i(clk_i), .clear_i(clear_i), .ply_i(ply_o),
      .measure_i(measure), .restart_i(restart_o), .make_i(make_o), .unmake_i(unmake_o),
      .jumping_i(jumping_i), .mid_turn_i(mid_turn_i),
      .measuring_o(measuring), .too_short_o(too_short)
  );
`else
  assign {must_measure, measuring, too_short} = 0;
  wire unused_without_longest = &{1'b0, measure, jumping_i};
`endif

  // ---- The hash table

  wire asks_table, storing, answered, tt_protected, tt_promising, is_soft;
  wire [`CM_SCORE] tt_score, soft_score;
  wire [`CM_BOUND] tt_bound;
  wire [`CM_MOVE] tt_move;

`ifdef CM_WITH_HASH
  cm_probe probe (
      .clk_i(clk_i), .clear_i(clear_i), .key_i(key_i), .ply_i(turn), .frame_i(frame),
      .depth_i(probe_depth),
      .probe_i(probing_o), .answered_o(answered), .bound_o(tt_bound), .move_o(tt_move),
      .score_o(tt_score), .promising_o(tt_promising), .soft_i(is_soft), .score_i(soft_score),
      .protected_o(tt_protected), .can_store_o(can_store), .store_i(storing),
      .valid_o(hash_valid_o), .ready_i(hash_ready_i), .store_o(hash_store_o),
      .index_o(hash_index_o), .entry_o(hash_entry_o), .response_i(hash_response_i),
      .entry_i(hash_entry_i)
  );
`else
  assign {answered, tt_bound, tt_move, tt_score, tt_promising, tt_protected} = 0;
  assign {hash_valid_o, hash_store_o, hash_index_o, hash_entry_o} = 0;
  assign can_store = 1'b1;
  wire unused_without_hash =
      &{1'b0, probe_depth, storing, is_soft, soft_score, hash_ready_i, hash_response_i, hash_entry_i};
`endif

  wire put_off, tt_decides, promising;
  wire [`CM_BOUND] cutoff;
  wire [`CM_MOVE] planned_best, planned_first;

  cm_plan plan (
      .searching_i(searching), .at_root_i(at_root), .turn_i(turn), .unkeyed_i(unkeyed_i),
      .frame_i(frame), .wants_probe_i(wants_probe), .wants_store_i(wants_store),
      .planned_i(planned), .depth_i(plan_depth), .asks_table_o(asks_table), .cutoff_o(cutoff),
      .best_o(planned_best), .probing_o(probing_o), .storing_o(storing), .answered_i(answered),
      .tt_bound_i(tt_bound), .tt_move_i(tt_move), .promising_i(tt_promising),
      .claimed_i(claimed), .second_round_i(second_round), .put_off_o(put_off),
      .pruned_i(pruned), .tt_decides_o(tt_decides), .no_tt_move_o(no_tt_move),
      .promising_o(promising), .first_move_o(planned_first)
  );

  wire exclude, multi_cut;
  wire [`CM_SCORE] excluding_alpha;

  cm_singular singular (
      .clk_i(clk_i), .deep_i(deep), .iteration_i(iteration), .turn_i(turn), .depth_i(depth_o),
      .frame_i(frame), .parent_i(parent), .promising_i(promising), .tt_score_i(tt_score),
      .exclude_o(exclude), .alpha_o(excluding_alpha), .multi_cut_o(multi_cut)
  );

  wire stands_on_eval, score_unknown, heeded;

`ifdef CM_WITH_FAIL_SOFT
  cm_fail_soft fail_soft (
      .clk_i(clk_i), .ply_i(ply_o), .state_i(state_o), .value_i(value),
      .evaluated_i(stands_on_eval || state_o == PLAN && pruned_by_eval),
      .tt_decides_i(planning && tt_decides), .tt_score_i(tt_score),
      .unknown_i(score_unknown || planned && plan_depth != 0 && captures_only),
      .unmake_i(unmake_o), .heeded_i(heeded), .improves_i(succeeded), .mid_turn_i(mid_turn),
      .score_o(soft_score), .known_o(is_soft)
  );
`else
  assign {is_soft, soft_score} = 0;
  wire unused_without_fail_soft =
      &{1'b0, stands_on_eval, pruned_by_eval, planning, tt_decides, score_unknown, heeded};
`endif

  // ---- The moves

  wire ready, tt_move_failed, out_of_moves;
  wire first_move = frame[`CM_FRAME_MOVE_COUNT] == 0 && !second_round;

  localparam [1:0] STUCK_PASSERS = `CM_STUCK_PASSERS;
  wire needless_pass = STUCK_PASSERS[side_i] && move_i[`CM_FROM_TO] == `CM_PASS_SQUARES &&
      frame[`CM_FRAME_MOVE_COUNT] != 0;

  cm_move_picker picker (
      .clk_i(clk_i), .ply_i(ply_o), .frame_i(frame),
      .begin_i(state_o == ENTER && judged || planned),
      .null_move_first_i(planned && tries_null_move && !second_round),
      .tt_move_i(planned_first), .excluding_i(planned && exclude), .counter_i(counter),
      .take_counter_i(planned && cutoff == `CM_BOUND_NONE && plan_depth != 0 && answers_a_move),
      .searching_i(searching), .forget_killers_i(idle_o),
      .wanted_i(state_o == MOVES && !busy_i),
      .skip_move_i(skip_move || needless_pass || searched), .skip_rest_i(skip_rest),
      .ready_o(ready), .null_move_o(null_move), .in_turn_o(in_turn), .late_o(late),
      .tt_move_failed_o(tt_move_failed),
      .out_of_moves_o(out_of_moves), .make_i(make_o), .unmake_i(unmake_o), .killer_i(killer),
`ifdef CM_WITH_LAPSE
      .must_drop_i(must_drop_i),
`endif
      .offer_i(offer_i), .refused_i(refused_i), .quiet_next_i(quiet_next_i),
      .exhausted_i(exhausted_i), .move_i(move_i), .capture_i(capture_i),
      .skip_o(skip_o), .propose_o(propose_o), .propose_null_move_o(propose_null_move_o),
      .proposed_o(proposed_o)
  );

  // The link reads the registers while a move is held back.
  wire pausing = pause_i && !playing;
  assign make_o = ready && !pausing;
  assign may_make_o = state_o == MOVES && !out_of_moves;
  always @(posedge clk_i) paused_o <= (ready || waiting) && pausing;

`ifdef CM_WATCHED
  wire [4:0] node_trace;
  cm_search_trace tracer (
      .clk_i(clk_i), .state_i(state_o), .ply_i(ply_o), .frame_i(frame), .depth_i(depth_o),
      .searching_i(searching), .held_i(ready && pausing), .make_i(make_o), .unmake_i(unmake_o),
      .restart_i(restart_o), .counted_i(node_o), .node_i(node_trace), .stopping_i(stopping),
      .finished_i(finished_o), .ended_i(ended_i), .drawn_i(drawn_i), .in_check_i(in_check_i),
      .probing_i(probing_o), .storing_i(storing), .answered_i(answered), .planning_i(planning),
      .tt_bound_i(tt_bound), .tt_move_i(tt_move), .trace_o(trace_o)
  );
`endif

  cm_node node (
`ifdef CM_WATCHED
      .trace_o(node_trace),
`endif
      .clk_i(clk_i), .clear_i(clear_i),
      .start_i(search_i || perft_i || play_i),
      .root_move_i(play_i ? played : root_move),
      .root_depth_i(perft ? last_depth : next_depth), .root_alpha_i(root_alpha),
      .root_beta_i(root_beta),
      .deepen_i(deepen), .halt_i(halt), .stopping_i(stopping), .rejoining_i(rejoining),
      .needs_move_i(needs_move), .searching_i(searching), .proposing_i(proposing), .stay_i(stay),
      .leaf_i(leaf), .unscored_i(unscored), .arrived_o(arrived), .halted_o(halted),
      .closed_o(closed),
      .busy_i(busy_i), .judged_i(judged), .illegal_i(illegal_i || barred || too_short),
      .in_check_i(in_check_i), .mid_turn_i(mid_turn_i), .obliged_i(obliged), .turn_o(turn),
      .must_measure_i(must_measure), .measuring_i(measuring), .measure_o(measure),
      .eval_i(eval_i), .in_play_i(in_play), .needs_reply_i(needs_reply), .drawn_i(drawn_i),
      .must_scan_i(must_scan), .final_i(is_final), .scanned_i(scanned), .repeated_i(repeated),
      .final_score_i(final_score),
      .doubts_check_i(doubts_check), .sound_check_i(sound_check),
      .extend_i(extend), .last_ply_i(last_ply), .child_depth_i(child_depth),
      .reduction_i(reduction), .history_i(history), .losing_i(losing),
      .keyed_i(keyed_i), .ruled_i(judged_i), .depth_o(depth_o), .probe_depth_o(probe_depth),
      .above_margin_i(above_margin), .trusts_margin_i(trusts_margin),
      .probe_o(wants_probe), .probing_i(probing_o), .answered_i(answered), .planned_o(planned),
      .planning_o(planning), .plan_depth_o(plan_depth), .cutoff_i(cutoff),
      .captures_only_i(captures_only), .tt_move_i(planned_best),
      .prunes_late_i(prunes_late), .shorten_i(shorten), .reduced_i(reduced),
      .tt_protected_i(tt_protected), .can_store_i(can_close), .store_o(wants_store),
      .asks_table_i(asks_table), .exclude_i(exclude), .excluding_alpha_i(excluding_alpha),
      .multi_cut_i(multi_cut), .evaluated_o(stands_on_eval), .unknown_o(score_unknown),
      .heeded_o(heeded), .closing_o(closing),
      .no_captures_i(quiet_next_i), .make_i(make_o), .null_move_i(null_move),
      .first_move_i(first_move), .give_up_i(playing && tt_move_failed),
      .out_of_moves_i(out_of_moves), .owing_i(owing),
      .passed_over_i(searched && skip_o && in_turn), .last_move_i(last_move_i),
      .last_capture_i(last_capture_i), .last_quiet_move_i(last_quiet_move),
      .line_done_i(line_done), .unmake_o(unmake_o), .learn_o(learn), .succeeded_o(succeeded),
      .killer_o(killer), .resuming_o(resuming),
      .state_o(state_o), .ply_o(ply_o), .frame_o(frame), .parent_o(parent), .value_o(value),
      .reduction_o(pending_reduction)
  );

`ifdef CM_SEVERAL_CORES
  cm_abdada abdada (
      .clk_i(clk_i), .number_i(number_i), .idle_i(idle_o), .ply_i(ply_o), .depth_i(depth),
      .turn_i(turn), .mid_turn_i(mid_turn),
      .make_i(make_o), .unmake_i(unmake_o), .restart_i(restart_o),
      .perft_i(perft), .arrived_i(arrived), .foreign_o(foreign),
      .first_move_i(first_move), .claimed_i(claimed_i), .claimed_o(claimed), .put_off_i(put_off),
      .last_move_i(last_move_i), .owing_o(owing), .resuming_i(resuming),
      .second_round_o(second_round), .move_i(move_i), .searched_o(searched),
      .overtaken_i(overtaken_i), .overtaken_ply_i(overtaken_ply_i), .answered_i(answered),
      .retreated_i(unmake_o && rejoining), .retreat_o(retreat), .rejoin_o(rejoin)
  );
`else
  assign {foreign, claimed, owing, second_round, searched, retreat, rejoin} = 0;
  wire unused_without_helpers = put_off;
`endif

  wire unused = &{1'b0, a, b, c};
endmodule

`default_nettype wire
