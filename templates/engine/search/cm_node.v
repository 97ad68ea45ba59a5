`default_nettype none
`include "cm_game.vh"
`include "cm_assert.vh"

// Negamax alpha-beta with quiescence, without recursion: the registers of cm_locals.vh are the
// current node's locals, and make and unmake push and pop them as one frame. This module only
// orders the steps; the modules around it in cm_search decide.
//
// A node returns only its bound, and alpha if that is exact. With overlap, the commonest ends of a
// node do LEAVE's work in the cycle that finds them. A network is as slow as the hash table, so
// with one, most nodes also do PLAN's work in the last cycle of ENTER.
//
// A turn of several steps has a node for each. Make always sets up a child for the other side; one
// that turns out to be in the middle of a turn takes back its parent's window and depth, and its
// bound is turned over as it returns. It is not counted, and is illegal if it has no legal step.
module cm_node (
    input wire clk_i,
    input wire clear_i,

    // The root: cm_root and cm_mode.
    input  wire             start_i,
    input  wire [ `CM_MOVE] root_move_i,
    input  wire [  `CM_PLY] root_depth_i,
    input  wire [`CM_SCORE] root_alpha_i,
    input  wire [`CM_SCORE] root_beta_i,
    input  wire             deepen_i,
    input  wire             halt_i,
    input  wire             stopping_i,
    input  wire             rejoining_i,
    input  wire             needs_move_i,
    input  wire             searching_i,
    input  wire             proposing_i,
    input  wire             stay_i,
    input  wire             leaf_i,
    input  wire             unscored_i,
    output wire             arrived_o,
    output wire             halted_o,
    output wire             closed_o,

    // The position, and what cm_adjudicator makes of it.
    input wire             busy_i,
    input wire             judged_i,  // and evaluated
    input wire             illegal_i,
    input wire             in_check_i,
    input wire             mid_turn_i,
    input wire             obliged_i,       // to make a move, even in quiescence
    input wire             must_measure_i,  // these two are cm_longest's
    input wire             measuring_i,
    input wire [`CM_SCORE] eval_i,
    input wire             in_play_i,
    input wire             needs_reply_i,
    input wire             drawn_i,
    input wire             must_scan_i,
    input wire             final_i,
    input wire             scanned_i,
    input wire             repeated_i,
    input wire [`CM_SCORE] final_score_i,

    // cm_reductions and cm_history.
    input wire           sound_check_i,
    input wire           extend_i,
    input wire           last_ply_i,
    input wire [`CM_PLY] child_depth_i,
    input wire           doubts_check_i,
    input wire [    2:0] reduction_i,  // these two in the cycle after make
    input wire [    7:0] history_i,
    input wire           losing_i,

    // The plan: cm_pruning and the hash table.
    input  wire             keyed_i,
    input  wire             ruled_i,  // judged, though perhaps not yet evaluated
    output wire [  `CM_PLY] depth_o,  // from then on: as ENTER leaves it
    output reg  [  `CM_PLY] probe_depth_o,  // the same, a cycle later
    input  wire             above_margin_i,
    input  wire             trusts_margin_i,
    output wire             probe_o,
    input  wire             probing_i,
    input  wire             answered_i,
    output wire             planned_o,  // all is known that the plan needs
    output wire             planning_o,  // and the node follows it: known late in the cycle
    output wire [  `CM_PLY] plan_depth_o,
    input  wire [`CM_BOUND] cutoff_i,
    input  wire             captures_only_i,
    input  wire             prunes_late_i,
    input  wire             shorten_i,
    input  wire             reduced_i,
    input  wire [ `CM_MOVE] tt_move_i,
    input  wire             tt_protected_i,
    input  wire             can_store_i,
    output wire             store_o,
    input  wire             asks_table_i,  // in quiescence too

    // cm_singular and cm_fail_soft.
    input  wire             exclude_i,
    input  wire [`CM_SCORE] excluding_alpha_i,
    input  wire             multi_cut_i,
    output wire             evaluated_o,  // in ENTER: the evaluation is its score so far
    output wire             unknown_o,
    output wire             heeded_o,

    // The moves.
    input  wire            no_captures_i,
    input  wire            make_i,
    input  wire            null_move_i,
    input  wire            first_move_i,
    input  wire            give_up_i,
    input  wire            out_of_moves_i,
    input  wire            owing_i,  // a move was put off, as another core was at work there
    input  wire            passed_over_i,  // in the second round, the others are only counted
    input  wire [`CM_MOVE] last_move_i,
    input  wire            last_capture_i,
    input  wire            last_quiet_move_i,
    input  wire            line_done_i,
    output wire            unmake_o,
    output wire            learn_o,      // with unmake: a quiet move has been searched
    output wire            succeeded_o,  // and it raised alpha
    output wire            closing_o,
    output reg             killer_o,    // the best move is a quiet one that cut this node off
    output reg             resuming_o,  // this node's moves begin again, and it keeps its findings

`ifdef CM_WATCHED
    output wire [4:0] trace_o,

`endif
    output reg  [      3:0] state_o,
    output reg  [  `CM_PLY] ply_o,   // in steps
    output wire [  `CM_PLY] turn_o,  // the same in whole turns
    output wire             measure_o,
    output wire [`CM_FRAME] frame_o,
    output wire [`CM_FRAME] parent_o,
    output wire [`CM_SCORE] value_o,
    output reg  [      2:0] reduction_o  // from the parent, until ENTER applies it
);
  `include "cm_node_states.vh"
  `include "cm_scores.vh"
  `include "cm_locals.vh"

  // Otherwise by way of SCORE, which saves a multiplexer.
  localparam STANDS_PAT_AT_ONCE = `CM_HAS_CAPTURES || !`CM_SMALL || `CM_FUTILITY;

  cm_stack #(.WIDTH(`CM_FRAME_BITS)) stack (
      .clk_i(clk_i), .level_i(ply_o), .pop_i(unmake_o),
      .data_i(stacked), .top_o(parent_o)
  );

  // Known only until the next make.
  reg proven_q;  // there is a legal move
  reg storing_q, made_q;

  wire at_root = ply_o == 0;
  wire mid_turn = `CM_HAS_TURNS && mid_turn_q;
  wire excluding = `CM_SINGULAR && excluding_q, tested = `CM_SINGULAR && tested_q;
  assign turn_o = `CM_HAS_TURNS ? turn_q : ply_o;

  // What a node returns if its parent is to make nothing of it.
  wire [`CM_BOUND] no_good = mid_turn ? `CM_BOUND_UPPER : `CM_BOUND_LOWER;

  assign value_o = STANDS_PAT_AT_ONCE && state_o == ENTER ? eval_i : static_eval_q;
  wire reaches_beta =
      `CM_NETWORK ? exceeds(value_o, ~minus_beta_q) : reaches(value_o, minus_beta_q);
  wire beats_alpha = `CM_NETWORK ? exceeds(value_o, alpha_q) : !at_least(alpha_q, value_o);

  // ---- ENTER

  wire entering = state_o == ENTER && judged_i;
  wire witness = `CM_PROOFS && witness_q;
  wire needs_proof = (needs_reply_i || must_measure_i || witness && mid_turn) && !proven_q;
  wire stopped = halt_i && uncounted_q;
  wire admissible = entering && !illegal_i && !witness && !needs_proof;

  wire [`CM_REDUCTION] reduction = sound_check_i ? 3'd0 : reduction_o;
  wire at_horizon = depth_q == {3'd0, reduction};
  wire quiescent = at_horizon && !obliged_i && !(in_check_i && (`CM_EVASIONS || extend_i));

  assign measure_o = entering && !illegal_i && !witness && must_measure_i && !proven_q;
  assign arrived_o = admissible && uncounted_q && !halt_i;
  assign halted_o = admissible && stopped;

  // The hash table is asked while the position is still being judged and evaluated.
  wire [`CM_PLY] entered_depth = extend_i ? depth_q + 1'b1 : depth_q - {3'd0, reduction};
  wire may_probe = ruled_i ? !illegal_i && (!at_horizon || asks_table_i) :
                             keyed_i && (depth_q != {3'd0, reduction_o} || asks_table_i);
  assign probe_o = state_o == ENTER && may_probe || state_o == PLAN;
  assign depth_o = state_o == ENTER && !resuming_o && !tested ? entered_depth : depth_q;

  // Neither the rules nor the search's mode have anything to say about such a node.
  wire plain = entering && searching_i && !at_root && !witness && !stopped && !resuming_o &&
      in_play_i && !in_check_i && !obliged_i;

  // ---- PLAN

  localparam HURRIES = `CM_NETWORK && `CM_CORES == 1;
  always @(posedge clk_i) probe_depth_o <= depth_o;
  assign plan_depth_o = HURRIES ? probe_depth_o : depth_q;

  wire hurried = HURRIES && plain && answered_i && !illegal_i && !tested && !last_ply_i &&
      (plan_depth_o != 0 || asks_table_i && !`CM_ONLY_CAPTURES);
  assign planned_o = hurried || state_o == PLAN && (answered_i || !probing_i);
  assign planning_o = state_o == PLAN || hurried && (plan_depth_o != 0 || !beats_alpha);

  // ---- MOVES

  wire zero_window = `CM_SCOUT && pv_node_q && depth_q != 0 && !first_move_i;
  wire out_of_moves = state_o == MOVES && !busy_i && out_of_moves_i;

  // ---- LEAVE

  // These early ends have nothing to store. A node that is dismissed is no good to its parent.
  // At the horizon the margin is 0, so one comparison serves for both.
  wire far_above = trusts_margin_i && above_margin_i;
  wire stands_high = `CM_FUTILITY ? above_margin_i : reaches_beta;
  wire hopeless =
      depth_q == {3'd0, reduction_o} ? !`CM_ONLY_CAPTURES && (stands_high || losing_i) : far_above;
  wire dismissed = `CM_OVERLAP && (plain && hopeless || entering && illegal_i);
  wire quiesced = `CM_OVERLAP && out_of_moves && captures_only_q && depth_q == 0;
  wire closing = state_o == LEAVE && !busy_i && can_store_i;

  wire [`CM_BOUND] bound_for_parent = mid_turn ? {bound_q[0], bound_q[1]} : bound_q;
  wire [`CM_BOUND] verdict =
      !`CM_OVERLAP || state_o != ENTER ? bound_for_parent :
      illegal_i ? `CM_ILLEGAL : `CM_BOUND_LOWER;
  wire good_for_parent = verdict == `CM_BOUND_UPPER || verdict == `CM_BOUND_EXACT;
  wire again = (reduced_q || zero_window_q) && good_for_parent && !stopping_i;
  wire testing_ends = closing && excluding && !stopping_i;
  wire returning = quiesced || closing && !at_root && !testing_ends;

  assign store_o = closing && storing_q && !tt_protected_q && !excluding;
  assign closing_o = closing;
  assign evaluated_o = state_o == ENTER && !(losing_i && depth_q == 0) &&
      (quiescent || `CM_OVERLAP && plain && far_above);
  assign unknown_o = resuming_o || testing_ends;
  assign heeded_o = !after_null_move_q && verdict != `CM_ILLEGAL || verdict == `CM_BOUND_UPPER;
  assign unmake_o = dismissed || returning && !again;
  assign closed_o = closing && at_root;
`ifdef CM_WATCHED
  assign trace_o = {dismissed || quiesced || closing && !testing_ends, witness, again, verdict};
`endif

  // ---- The steps

  task leave(input [`CM_BOUND] bound);
    {bound_q, state_o} <= {bound, LEAVE};
  endtask

  task take_final_score;
    {static_eval_q, state_o} <= {final_score_i, SCORE};
  endtask

  task resume;
    {resuming_o, proven_q, state_o} <= {2'b11, AGAIN};
  endtask

  task stand_pat;
    begin
      captures_only_q <= 1'b1;
      if (reaches_beta) leave(`CM_BOUND_LOWER);
      else begin
        if (beats_alpha) {alpha_q, bound_q} <= {value_o, `CM_BOUND_EXACT};
        state_o <= asks_table_i && !beats_alpha ? PLAN : no_captures_i ? LEAVE : MOVES;
        if (hurried && !beats_alpha) begin
          if (cutoff_i != `CM_BOUND_NONE) leave(cutoff_i);
          else state_o <= MOVES;
        end
      end
    end
  endtask

  task enter;
    begin
      static_eval_q <= eval_i;
      if (!resuming_o) {bound_q, can_capture_q} <= {`CM_BOUND_UPPER, 1'b0};
      {move_count_q, captures_only_q, storing_q, killer_o, resuming_o} <= 0;
      {prunes_late_q, skips_quiets_q} <= 0;
      proving_q <= needs_proof;
      if (arrived_o) uncounted_q <= 1'b0;

      if (illegal_i) leave(`CM_ILLEGAL);
      else if (witness && (!mid_turn || proven_q)) leave(no_good);
      else if (needs_proof) state_o <= MOVES;
      else if (stay_i) state_o <= IDLE;
      else if (stopped || !searching_i && leaf_i) leave(no_good);
      else if (!searching_i) state_o <= proposing_i ? PLAN : MOVES;
      else if (resuming_o) state_o <= bound_q == `CM_BOUND_EXACT ? MOVES : PLAN;
      else if (final_i) take_final_score;
      else if (at_root || tested) state_o <= PLAN;
      else if (must_scan_i) state_o <= SCAN;
      else if (losing_i && depth_q == 0) leave(`CM_BOUND_LOWER);
      else if (last_ply_i) state_o <= SCORE;
      else begin
        depth_q <= entered_depth;
        {reduced_q, reduction_o} <= {reduction != 0, 3'd0};
        if (!quiescent) state_o <= at_horizon && !extend_i ? MOVES : PLAN;
        else if (!STANDS_PAT_AT_ONCE || `CM_ONLY_CAPTURES) state_o <= SCORE;
        else stand_pat;
      end
    end
  endtask

  // Becomes the child. The stack keeps the frame as it is now.
  task push;
    begin
      ply_o <= ply_o + 1'b1;
      {turn_q, mid_turn_q} <= {turn_q + 1'b1, 1'b0};
      alpha_q <= zero_window ? ~alpha_q : minus_beta_q;
      minus_beta_q <= alpha_q;
      {depth_q, reduction_o} <= {child_depth_i, 3'd0};
      pv_node_q <= pv_node_q && (first_move_i || depth_q == 0);
      {zero_window_q, after_null_move_q, uncounted_q} <= {zero_window, null_move_i, !null_move_i};
      {witness_q, late_q} <= {proving_q, doubts_check_i};
      has_initiative_q <= null_move_i || in_check_i;
      {reduced_q, proven_q, excluding_q, tested_q, singular_q} <= 0;
      state_o <= ENTER;
    end
  endtask

  // The child that push set up is still in its parent's turn.
  task carry_on;
    begin
      {alpha_q, minus_beta_q} <= {minus_beta_q, alpha_q};
      {depth_q, turn_q} <= {parent_depth, parent_o[`CM_FRAME_TURN]};
      {mid_turn_q, uncounted_q} <= 2'b10;
    end
  endtask

  // First at full depth, and then with the full window.
  task search_again;
    begin
      if (mid_turn) alpha_q <= parent_alpha;
      if (!(reduced_q && zero_window_q)) begin
        if (mid_turn) minus_beta_q <= parent_minus_beta;
        else alpha_q <= parent_minus_beta;
      end
      if (!reduced_q) {zero_window_q, pv_node_q} <= 2'b01;
      {reduced_q, tested_q, singular_q} <= 0;
      depth_q <= parent_depth - {5'd0, !mid_turn};
      state_o <= AGAIN;
    end
  endtask

  // The search without the hash move.
  task begin_testing;
    begin
      {alpha_q, minus_beta_q} <= {excluding_alpha_i, ~excluding_alpha_i};
      {depth_q, whole_depth_q} <= {plan_depth_o - 1'b1 >> 1, plan_depth_o};
      {pv_node_q, was_pv_node_q, excluding_q} <= {1'b0, pv_node_q, 1'b1};
      state_o <= MOVES;
    end
  endtask

  task plan;
    if (cutoff_i != `CM_BOUND_NONE) leave(cutoff_i);
    else if (planned_o && `CM_QUIESCENCE_HASH && !hurried && captures_only_q) state_o <= MOVES;
    else if (planned_o && exclude_i) begin_testing;
    else if (planned_o) begin
      {best_q, tt_protected_q} <= {tt_move_i, tt_protected_i};
      {captures_only_q, prunes_late_q} <= {captures_only_i, prunes_late_i};
      if (shorten_i) depth_q <= plan_depth_o - 1'b1;
      if (reduced_i) reduced_q <= 1'b1;
      state_o <= MOVES;
    end
  endtask

  // The node gets back the window that push gave it.
  task end_testing;
    begin
      alpha_q <= zero_window_q ? ~parent_alpha : parent_minus_beta;
      minus_beta_q <= parent_alpha;
      {depth_q, pv_node_q, excluding_q} <= {whole_depth_q, was_pv_node_q, 1'b0};
      {tested_q, singular_q} <= {1'b1, bound_q != `CM_BOUND_LOWER};
      state_o <= multi_cut_i ? LEAVE : AGAIN;
    end
  endtask

  // Becomes the parent again, which learns from this node's verdict.
  wire legal = verdict != `CM_ILLEGAL;
  wire to_root = `CM_HAS_TURNS ? parent_o[`CM_FRAME_TURN] == 0 : ply_o == 1;  // or to its turn
  wire has_line = `CM_HAS_TURNS && parent_bound == `CM_BOUND_EXACT;
  wire improves = good_for_parent && searching_i && !stopping_i;

  assign learn_o = unmake_o && legal && searching_i && !stopping_i && !witness &&
      !after_null_move_q && !last_capture_i && parent_depth != 0;
  assign succeeded_o = good_for_parent;

  task pop;
    begin
      ply_o <= ply_o - 1'b1;
      restore_locals;
      if (legal && last_capture_i) can_capture_q <= 1'b1;
      if (legal && !after_null_move_q && !(&parent_move_count))
        move_count_q <= parent_move_count + 1'b1;
      if (legal && !after_null_move_q && last_quiet_move_i) skips_quiets_q <= 1'b1;
      state_o <= stopping_i || proposing_i && to_root ? LEAVE : MOVES;

      if (rejoining_i) begin
        resume;
      end else if (witness && legal && !stopping_i) begin
        {proven_q, state_o} <= {1'b1, AGAIN};
      end else if (improves && verdict == `CM_BOUND_UPPER) begin
        if (!after_null_move_q) best_q <= last_move_i;
        killer_o <= !after_null_move_q && !last_capture_i && parent_depth != 0 && !parent_excluding;
        storing_q <= 1'b1;
        {alpha_q, bound_q} <= {-(mid_turn ? minus_beta_q : alpha_q), `CM_BOUND_LOWER};  // beta
        state_o <= to_root ? LINE : LEAVE;
      end else if (improves && !after_null_move_q) begin
        alpha_q <= mid_turn ? alpha_q : -alpha_q;
        {bound_q, best_q, state_o} <= {`CM_BOUND_EXACT, last_move_i, LINE};
      end else if (to_root && legal && needs_move_i && !has_line) begin
        {best_q, state_o} <= {last_move_i, LINE};
      end
    end
  endtask

  always @(posedge clk_i) begin
    case (state_o)
      IDLE: begin
        {ply_o, best_q} <= {6'd0, root_move_i};
        if (start_i) state_o <= ITERATE;
      end

      ITERATE: begin
        {depth_q, alpha_q, minus_beta_q} <= {root_depth_i, root_alpha_i, -root_beta_i};
        {pv_node_q, turn_q, mid_turn_q} <= {1'b1, 6'd0, mid_turn_i};
        {zero_window_q, reduced_q, after_null_move_q, uncounted_q, proven_q, resuming_o} <= 0;
        {excluding_q, tested_q, singular_q, witness_q, late_q} <= 0;
        if (`CM_CORES > 1 && searching_i) best_q <= root_move_i;
        state_o <= AGAIN;
      end

      AGAIN: begin
        reduction_o <= 0;
        if (!busy_i) state_o <= ENTER;
      end

      ENTER:
      if (judged_i) enter;
      else if (mid_turn_i && !mid_turn) carry_on;

      SCAN:
      if (scanned_i && repeated_i) take_final_score;
      else if (scanned_i) state_o <= ENTER;

      SCORE:
      if (at_root) {alpha_q, state_o} <= {value_o, LEAVE};
      else if (reaches_beta) leave(`CM_BOUND_LOWER);
      else if (!beats_alpha) leave(`CM_BOUND_UPPER);
      else begin
        alpha_q <= value_o;
        leave(`CM_BOUND_EXACT);
      end

      PLAN: ;

      MOVES:
      if (make_i) push;
      else if (give_up_i) state_o <= LEAVE;
      else if (passed_over_i) move_count_q <= &move_count_q ? move_count_q : move_count_q + 1'b1;
      else if (out_of_moves) begin
        if (mid_turn && move_count_q == 0) leave(`CM_ILLEGAL);
        else if (measuring_i) {proven_q, state_o} <= {1'b1, AGAIN};
        else if (proving_q && !drawn_i) leave(`CM_ILLEGAL);
        else if (unscored_i) leave(no_good);
        else if (owing_i) resume;
        else if (move_count_q == 0 && !captures_only_q && !excluding) take_final_score;
        else {storing_q, state_o} <= {1'b1, LEAVE};
      end

      LEAVE:
      if (closed_o) state_o <= deepen_i ? ITERATE : IDLE;
      else if (testing_ends) end_testing;

      LINE: if (line_done_i) state_o <= stopping_i || bound_q == `CM_BOUND_LOWER ? LEAVE : MOVES;

      default: state_o <= IDLE;
    endcase

    if (state_o == PLAN || hurried && plan_depth_o != 0) plan;

    made_q <= make_i;
    if (made_q) {reduction_o, history_q} <= {reduction_i, history_i};

    if (dismissed || quiesced || closing) {storing_q, killer_o} <= 0;
    if (returning && again) search_again;
    if (unmake_o) pop;
    if (clear_i) state_o <= IDLE;
    if (`CM_CORES == 1) resuming_o <= 1'b0;
  end

  `CM_ASSERT(make_i, state_o == MOVES, "moves are made only in MOVES")
  `CM_ASSERT(make_i, !(&ply_o), "the stacks have room for the child")
  `CM_ASSERT(make_i && searching_i && !at_root, !reaches(alpha_q, minus_beta_q),
             "a node whose alpha has reached beta makes no more moves")
  `CM_ASSERT(unmake_o, !at_root, "the root has no move to take back")
endmodule

`default_nettype wire
