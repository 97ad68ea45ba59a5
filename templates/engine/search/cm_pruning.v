`default_nettype none
`include "cm_game.vh"

// What the search leaves out: whole nodes, and some of a node's moves.
module cm_pruning (
    input wire clk_i,

    input wire             searching_i,
    input wire             deep_i,
    input wire [  `CM_PLY] ply_i,  // in whole turns
    input wire [`CM_FRAME] frame_i,
    input wire [`CM_FRAME] parent_i,
    input wire [`CM_SCORE] eval_i,
    input wire [`CM_SCORE] value_i,      // the static evaluation, a cycle before the frame has it
    input wire [      2:0] reduction_i,  // yet to be taken off the frame's depth
    input wire             in_check_i,
    input wire             sparse_i,     // so little material that having to move may hurt

    // The next move in turn.
    input wire            unmake_i,
    input wire            capture_next_i,
    input wire [`CM_TYPE] victim_i,
    input wire            quiet_next_i,
    input wire            alternative_i,
    input wire [`CM_TYPE] mover_i,
    input wire            in_turn_i,
    input wire            make_i,
    input wire            restart_i,
    input wire            can_recapture_i,

    output wire selective_o,  // this node may guess
    output wire losing_o,     // a losing capture led here

    // In ENTER, out of check. With both, the node fails high by reverse futility.
    output wire above_margin_o,
    output wire trusts_margin_o,

    // The plan, which may come in the very cycle in which a network's score is ready.
    input  wire [  `CM_PLY] plan_depth_i,
    input  wire             entering_i,
    output wire [`CM_BOUND] bound_o,  // if the node ends here
    output wire             evaluated_o,  // by its evaluation
    output wire             null_move_o,
    output wire             captures_only_o,
    output wire             prunes_late_o,

    // In MOVES.
    output wire skip_move_o,
    output wire skip_rest_o,

    // With unmake: the parent has now tried enough moves.
    output wire last_quiet_move_o
);
  `include "cm_scores.vh"

  wire [`CM_SCORE] alpha = frame_i[`CM_FRAME_ALPHA], minus_beta = frame_i[`CM_FRAME_MINUS_BETA];
  wire [`CM_PLY] depth = frame_i[`CM_FRAME_DEPTH];
  wire mid_turn = `CM_HAS_TURNS && frame_i[`CM_FRAME_MID_TURN];
  wire captures_only = frame_i[`CM_FRAME_CAPTURES_ONLY];

  // Guesses are for deep searches, and never for the window of a mate.
  assign selective_o = deep_i && !is_mate(alpha) && !in_check_i;
  wire may_prune = selective_o && !frame_i[`CM_FRAME_PV_NODE] && !mid_turn;

  // ---- Mate distance pruning: nothing here can beat a mate that is known.

  // Unless having no move wins, the quickest win is a ply away: the complement of a loss here.
  wire by_distance = `CM_MATE_DISTANCE && searching_i && ply_i != 0 && !mid_turn &&
      !(`CM_QUIESCENCE_HASH && plan_depth_i == 0);
  reg too_slow_q, safe_enough_q;
  always @(posedge clk_i) begin
    too_slow_q <= at_least(alpha, `CM_STUCK_WINS ? win_at(ply_i) : ~loss_at(ply_i));
    safe_enough_q <= reaches(loss_at(ply_i), minus_beta);
  end
  wire too_slow = by_distance && too_slow_q, safe_enough = by_distance && safe_enough_q;

  // ---- Reverse futility pruning: far above beta near the horizon is a cut-off.

  wire [2:0] plies_left = depth[2:0] - reduction_i;

  // As a table, so that it takes no multiplier.
  function [`CM_SCORE] margin(input [`CM_SCORE] base, input [`CM_SCORE] slope, input [2:0] plies);
    reg [3:0] i;
    begin
      margin = base;
      for (i = 1; i < 8; i = i + 1'b1)
        if (plies == i[2:0]) margin = base + slope * {{`CM_SCORE_BITS - 4{1'b0}}, i};
    end
  endfunction

  // The reduction is known two cycles after make, and the evaluation at least one later.
  localparam W = `CM_SCORE_BITS;
  reg [W:0] minus_threshold_q;
  reg shallow_q, above_margin_q;
  wire [W:0] excess = {eval_i[W-1], eval_i} + minus_threshold_q;
  assign above_margin_o = !excess[W];
  always @(posedge clk_i) begin
    minus_threshold_q <=
        {minus_beta[W-1], minus_beta} - {1'b0, margin(0, `CM_REVERSE_FUTILITY_MARGIN, plies_left)};
    shallow_q <= depth - {3'd0, reduction_i} <= `CM_REVERSE_FUTILITY_DEPTH;
    above_margin_q <= above_margin_o;
  end
  assign trusts_margin_o = `CM_FUTILITY && may_prune && shallow_q;
  wire reverse_futility = trusts_margin_o && above_margin_q && !entering_i;

  assign evaluated_o = reverse_futility;
  assign bound_o = too_slow ? `CM_BOUND_UPPER :
                   safe_enough || reverse_futility ? `CM_BOUND_LOWER : `CM_BOUND_NONE;

  // ---- Null move pruning: at or above beta, see whether even a pass would do.

  wire reaches_beta = reaches(eval_i, minus_beta);
  reg reaches_beta_q;
  always @(posedge clk_i) reaches_beta_q <= reaches_beta;
  assign null_move_o = `CM_NULL_MOVE && may_prune && plan_depth_i >= `CM_NULL_MOVE_DEPTH &&
      !frame_i[`CM_FRAME_AFTER_NULL_MOVE] && !sparse_i &&
      (`CM_NETWORK ? reaches_beta : reaches_beta_q);

  // ---- Futility pruning: far below alpha near the horizon, only a capture can help.

  reg signed [W:0] futile_q;
  reg below_margin_q;
  wire below_margin = futile_q >= $signed({eval_i[W-1], eval_i});
  always @(posedge clk_i) begin
    futile_q <=
        {alpha[W-1], alpha} - {1'b0, margin(`CM_FUTILITY_BASE, `CM_FUTILITY_MARGIN, plies_left)};
    below_margin_q <= below_margin;
  end
  assign captures_only_o = `CM_FUTILITY && may_prune && plan_depth_i <= `CM_FUTILITY_DEPTH &&
      !frame_i[`CM_FRAME_HAS_INITIATIVE] && (`CM_NETWORK ? below_margin : below_margin_q);

  // ---- Late move pruning: near the horizon, quiet moves are left out after enough have failed.

  localparam [63:0] LAST_QUIET_MOVES = `CM_LAST_QUIET_MOVES;
  wire [`CM_PLY] parent_depth = parent_i[`CM_FRAME_DEPTH];
  wire [7:0] earlier_moves = {{8 - `CM_MOVE_COUNT_BITS{1'b0}}, parent_i[`CM_FRAME_MOVE_COUNT]};
  assign prunes_late_o = `CM_LATE_MOVE_PRUNING && may_prune && plan_depth_i <= `CM_LATE_MOVE_DEPTH;
  assign last_quiet_move_o = `CM_LATE_MOVE_PRUNING && parent_i[`CM_FRAME_PRUNES_LATE] &&
      earlier_moves >= LAST_QUIET_MOVES[8*parent_depth[2:0]+:8];

  // ---- Losing captures. The child's targets show at no cost whether the victim was defended.

  localparam [(1<<2*`CM_TYPE_BITS)-1:0] CHEAP_VICTIMS = `CM_CHEAP_VICTIMS;
  wire doubts_captures = searching_i && !frame_i[`CM_FRAME_PROVING] && !in_check_i &&
      (depth == 0 || depth > 1 && selective_o);
  reg risky_q;
  always @(posedge clk_i)
    if (make_i || restart_i)
      risky_q <= make_i && in_turn_i && capture_next_i && doubts_captures &&
          CHEAP_VICTIMS[{mover_i, victim_i}];
  assign losing_o = `CM_LOSING_CAPTURES && risky_q && can_recapture_i && !in_check_i && !mid_turn;

  // ---- Delta pruning: captures end at a victim too small to reach alpha, and only the dearest
  // promotion is tried. A victim is known at least a cycle before its capture is offered.

  localparam [16*(1<<`CM_TYPE_BITS)-1:0] VALUES = `CM_VALUES;
  reg [`CM_SCORE] most_gained;  // as a table, so that it takes no adder
  integer piece;
  always @* begin
    most_gained = 0;
    for (piece = 1; piece <= `CM_TYPES; piece = piece + 1)
      if (victim_i == piece[`CM_TYPE]) most_gained = VALUES[16*piece+:W] + `CM_DELTA_MARGIN;
  end

  wire signed [W:0] hopeless = {alpha[W-1], alpha} - {most_gained[W-1], most_gained};
  reg too_small_q;
  always @(posedge clk_i)
    too_small_q <= `CM_DELTA && capture_next_i && !unmake_i &&
        hopeless >= $signed({value_i[W-1], value_i});

  assign skip_move_o = `CM_DELTA && captures_only && alternative_i;
  assign skip_rest_o = captures_only && (quiet_next_i || too_small_q) ||
      frame_i[`CM_FRAME_SKIPS_QUIETS] && quiet_next_i;

  wire unused = &{1'b0, frame_i, parent_i, parent_depth, excess};
endmodule

`default_nettype wire
