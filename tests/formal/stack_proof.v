`default_nettype none
`include "cm_game.vh"

// No search pushes on a full stack or pops an empty one, whatever the position and the hash table
// say. By induction: what is `sound` in two cycles is so in the third. An idle engine is sound.
module stack_proof (
    input wire             clk_i,
    input wire [     31:0] flags_i,
    input wire [      7:0] more_flags_i,
    input wire [`CM_SCORE] eval_i,
    input wire [`CM_SCORE] alpha_i,
    input wire [`CM_SCORE] beta_i,
    input wire [`CM_SCORE] final_score_i,
    input wire [  `CM_PLY] depth_i,
    input wire [`CM_BOUND] cutoff_i
);
  `include "cm_node_states.vh"
  localparam [`CM_PLY] TOP = 63;

  wire [3:0] state;
  wire [`CM_PLY] ply, child_depth, plan_depth;
  wire [`CM_FRAME] frame, parent;
  wire [`CM_SCORE] value;
  wire [`CM_REDUCTION] reduction, pending_reduction;
  wire unmake, resuming, selective, above_margin, trusts_margin, only_captures;
  wire extend, last_ply, shorten, reduced;

  // All that is asked of the others: a move comes only when one is wanted and some are left, a
  // judgement not in the cycle after a move, and the root is not called illegal.
  wire busy = flags_i[0], out_of_moves = flags_i[1], in_check = flags_i[2], null_move = flags_i[3];
  wire make = flags_i[4] && state == MOVES && !busy && !out_of_moves;
  wire losing = flags_i[28];
  reg made_q;
  always @(posedge clk_i) made_q <= make;

  cm_pruning pruning (
      .clk_i(clk_i), .searching_i(1'b1), .deep_i(flags_i[5]), .ply_i(ply), .frame_i(frame),
      .eval_i(eval_i),
      .value_i(value), .reduction_i(pending_reduction), .in_check_i(in_check), .sparse_i(1'b0),
      .capture_next_i(1'b0), .victim_i(0), .quiet_next_i(1'b0), .alternative_i(1'b0),
      .parent_i(parent), .unmake_i(unmake), .make_i(make), .restart_i(1'b0), .mover_i(0),
      .in_turn_i(1'b0), .can_recapture_i(1'b0),
      .plan_depth_i(plan_depth), .entering_i(state == ENTER), .selective_o(selective),
      .above_margin_o(above_margin), .trusts_margin_o(trusts_margin),
      .captures_only_o(only_captures)
  );

  cm_reductions reductions (
      .searching_i(1'b1), .inner_i(flags_i[6]), .iteration_i(depth_i), .ply_i(ply), .frame_i(frame),
      .parent_i(parent), .in_check_i(in_check), .selective_i(selective), .null_move_i(null_move),
      .late_i(flags_i[7]), .child_depth_o(child_depth), .reduction_o(reduction), .extend_o(extend),
      .clk_i(clk_i), .deep_i(flags_i[5]), .history_i(eval_i[7:0]), .losing_i(losing),
      .plan_depth_i(plan_depth),
      .no_tt_move_i(flags_i[27]), .shorten_o(shorten), .reduced_o(reduced), .last_ply_o(last_ply)
  );

  cm_node node (
      .clk_i(clk_i), .clear_i(1'b0), .start_i(flags_i[8]), .root_move_i(0),
      .root_depth_i(depth_i), .root_alpha_i(alpha_i), .root_beta_i(beta_i), .deepen_i(flags_i[9]),
      .halt_i(flags_i[10]), .stopping_i(flags_i[11]), .rejoining_i(1'b0),
      .needs_move_i(flags_i[12]), .searching_i(1'b1), .proposing_i(1'b0), .stay_i(1'b0),
      .leaf_i(1'b0), .unscored_i(1'b0),
      .busy_i(busy), .judged_i(flags_i[13] && !made_q), .illegal_i(flags_i[14] && ply != 0),
      .in_check_i(in_check), .eval_i(eval_i), .in_play_i(flags_i[15]), .needs_reply_i(flags_i[16]),
      .drawn_i(flags_i[17]), .must_scan_i(flags_i[18]), .final_i(flags_i[19]),
      .scanned_i(flags_i[20]), .repeated_i(flags_i[21]), .final_score_i(final_score_i),
      .extend_i(extend), .last_ply_i(last_ply), .child_depth_i(child_depth),
      .reduction_i(reduction), .history_i(8'd0), .losing_i(losing), .shorten_i(shorten),
      .reduced_i(reduced), .prunes_late_i(flags_i[29]), .last_quiet_move_i(flags_i[30]),
      .probing_i(flags_i[22]), .answered_i(flags_i[31]), .plan_depth_o(plan_depth),
      .cutoff_i(cutoff_i), .above_margin_i(above_margin), .trusts_margin_i(trusts_margin),
      .keyed_i(1'b0), .ruled_i(1'b0), .asks_table_i(more_flags_i[0]), .multi_cut_i(more_flags_i[1]),
      .exclude_i(more_flags_i[2] && ply != 0), .excluding_alpha_i(alpha_i),
      .captures_only_i(only_captures), .tt_move_i(0), .tt_protected_i(1'b0), .can_store_i(1'b1),
      .no_captures_i(flags_i[23]), .make_i(make), .null_move_i(null_move),
      .first_move_i(flags_i[24]), .give_up_i(1'b0), .out_of_moves_i(out_of_moves), .owing_i(1'b0),
      .last_move_i(0), .last_capture_i(flags_i[25]), .line_done_i(flags_i[26]),
      .unmake_o(unmake), .resuming_o(resuming), .state_o(state), .ply_o(ply), .frame_o(frame),
      .parent_o(parent), .value_o(value), .reduction_o(pending_reduction)
  );

  wire [`CM_BOUND] bound = frame[`CM_FRAME_BOUND];
  wire proving = frame[`CM_FRAME_PROVING], pv_node = frame[`CM_FRAME_PV_NODE];
  wire captures_only = frame[`CM_FRAME_CAPTURES_ONLY];

  // The last frame is only for a reply that proves its parent legal.
  wire expanding = state == PLAN || state == MOVES || state == LINE;
  wire singular = frame[`CM_FRAME_EXCLUDING] || frame[`CM_FRAME_TESTED];
  wire parent_singular = parent[`CM_FRAME_EXCLUDING] || parent[`CM_FRAME_TESTED];
  wire only_witness = frame[`CM_FRAME_WITNESS] &&
      (made_q || parent[`CM_FRAME_PROVING] && !parent_singular) && (state == ENTER ||
      state == LEAVE && !made_q && (bound == `CM_BOUND_LOWER || bound == `CM_ILLEGAL));
  wire sound = !resuming && (state > ITERATE || ply == 0) &&
      (state <= ITERATE || ply != 0 || pv_node) &&
      (ply != 0 || !expanding || !captures_only) &&
      (state <= ITERATE || ply != 0 || !singular && !frame[`CM_FRAME_WITNESS]) &&
      (ply < TOP - 1 || !singular) &&
      (ply != TOP - 1 || !expanding || proving && state == MOVES) && (ply != TOP || only_witness);

  // The root is shown to be a PV node and to try all moves, so the stack gives it back as that.
  always @*
    assume (ply != 1 || parent[`CM_FRAME_PV_NODE] && !parent[`CM_FRAME_CAPTURES_ONLY] &&
            !parent_singular && !parent[`CM_FRAME_WITNESS]);

  reg [1:0] cycle_q = 0;
  always @(posedge clk_i) cycle_q <= cycle_q + 1'b1;

  always @*
    if (cycle_q < 2) assume (sound);
    else begin
      assert (sound && !(make && ply == TOP) && !(unmake && ply == 0));
      cover (ply == TOP && unmake);
      cover (ply == TOP - 1 && make);
    end
endmodule

`default_nettype wire
