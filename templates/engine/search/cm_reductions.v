`default_nettype none
`include "cm_game.vh"

// How deep each move is searched: reductions, extensions, and the end of quiescence.
module cm_reductions (
    input wire clk_i,

    input wire             searching_i,
    input wire             deep_i,
    input wire             inner_i,  // the root lies inside a host's larger search
    input wire [  `CM_PLY] iteration_i,
    input wire [  `CM_PLY] ply_i,
    input wire [  `CM_PLY] turn_i,
    input wire [`CM_FRAME] frame_i,
    input wire [`CM_FRAME] parent_i,
    input wire             in_check_i,
    input wire             can_recapture_i,
    input wire             selective_i,

    // For the move that is about to be made.
    input  wire           null_move_i,
    input  wire           late_i,  // a quiet move, after the killers
    input  wire           drop_i,
    input  wire           onto_empty_i,
    output wire [`CM_PLY] child_depth_o,
    output wire           doubts_check_o,  // for the child's frame

    // In the cycle after it is made: what else to take off, unless it gives a sound check.
    input  wire [  `CM_HISTORY] history_i,
    output wire [`CM_REDUCTION] reduction_o,

    // In ENTER.
    output wire sound_check_o,
    output wire extend_o,
    output wire last_ply_o,  // evaluate the node, whatever is going on
    output reg  cramped_o,   // and that comes short of the iteration's depth

    // The plan: whether to take off one more ply, and to give it back if the node fails low.
    input  wire [`CM_PLY] plan_depth_i,
    input  wire           losing_i,
    input  wire           no_tt_move_i,
    output wire           shorten_o,
    output wire           reduced_o
);
  `include "cm_scores.vh"

  wire at_root = ply_i == 0;
  wire pv_node = frame_i[`CM_FRAME_PV_NODE];
  wire [`CM_PLY] depth = frame_i[`CM_FRAME_DEPTH];
  wire [7:0] move_count = {{8 - `CM_MOVE_COUNT_BITS{1'b0}}, frame_i[`CM_FRAME_MOVE_COUNT]};

  // ---- The null move may lose more at great depth and far above beta. A singular move gains.

  reg far_above_beta_q;
  always @(posedge clk_i)
    far_above_beta_q <= reaches(
        frame_i[`CM_FRAME_STATIC_EVAL] - `CM_NULL_MOVE_MARGIN, frame_i[`CM_FRAME_MINUS_BETA]);

  wire [`CM_PLY] adaptation =
      `CM_ADAPTIVE_NULL_MOVE ? (depth >> 2) + {5'd0, far_above_beta_q} : 6'd0;
  wire singular = `CM_SINGULAR && frame_i[`CM_FRAME_SINGULAR] && move_count == 0;
  wire [`CM_PLY] plies_off =
      null_move_i ? `CM_NULL_MOVE_REDUCTION + 6'd1 + adaptation : {5'd0, !singular};
  wire [6:0] child_depth = {1'b0, depth} - {1'b0, plies_off};
  assign child_depth_o = child_depth[6] ? 6'd0 : child_depth[5:0];

  // ---- Late move reductions: a table, less on the principal variation and for drops, and history

  localparam [4*16*32-1:0] TABLE = `CM_REDUCTION_TABLE;
  wire [3:0] row = depth > 15 ? 4'd15 : depth[3:0];
  wire [7:0] spared = pv_node ? `CM_REDUCTION_PV_MOVES : `CM_REDUCTION_MOVES;

  localparam [`CM_PLY] DROP_RELIEF = `CM_DROP_RELIEF;
  reg reduces_q;
  reg [1:0] relief_q;
  reg [`CM_REDUCTION] listed_q;
  always @(posedge clk_i) begin
    reduces_q <= `CM_REDUCTIONS && selective_i && late_i &&
        (!at_root || inner_i || `CM_ROOT_REDUCTIONS) && move_count >= spared;
    relief_q <= {1'b0, pv_node} + (drop_i ? DROP_RELIEF[1:0] : 2'd0);
    listed_q <= TABLE[{row, move_count[4:0], 2'd0}+:3];
  end

  // By now `depth` is the child's. The history comes late, so it only chooses among finished sums.
  wire [`CM_REDUCTION] most = depth > 7 ? 3'd7 : depth[2:0];

  function [`CM_REDUCTION] with_history(input [`CM_REDUCTION] listed, input [1:0] less,
                                        input [`CM_REDUCTION] limit, input [3:0] more);
    reg [4:0] plies;
    begin
      plies = {2'd0, listed} - {3'd0, less} + {more[3], more};
      with_history = plies[4] ? 3'd0 : plies[3:0] > {1'b0, limit} ? limit : plies[2:0];
    end
  endfunction

  localparam [63:0] HISTORY_PLIES = `CM_HISTORY_HEURISTIC ? `CM_HISTORY_PLIES : 64'd0;
  reg [`CM_REDUCTION] reduction;
  reg [3:0] more;
  always @* begin
    reduction = 0;
    for (more = -4'd2; more != 3; more = more + 1'b1)
      if (reduces_q && HISTORY_PLIES[{history_i[7:4], 2'd0}+:4] == more)
        reduction = with_history(listed_q, relief_q, most, more);
  end
  assign reduction_o = reduction;

  // ---- A losing capture, and a deep node without a hash move

  assign reduced_o = losing_i && plan_depth_i > 1;
  assign shorten_o = reduced_o || `CM_INTERNAL_REDUCTION && deep_i && no_tt_move_i &&
      plan_depth_i >= `CM_INTERNAL_REDUCTION_DEPTH;

  // ---- A losing check: a late one by a piece that can be captured. It counts as a quiet move.

  assign doubts_check_o = `CM_LOSING_CHECKS && selective_i && late_i && onto_empty_i && depth != 0;
  assign sound_check_o =
      in_check_i && !(`CM_LOSING_CHECKS && frame_i[`CM_FRAME_LATE] && can_recapture_i);

  // ---- The check extension, within twice the iteration's depth

  // The parent's frame can be read two cycles after make, and a check is known no sooner than three.
  reg may_extend_q;
  always @(posedge clk_i)
    may_extend_q <= searching_i && !at_root && parent_i[`CM_FRAME_DEPTH] != 0 &&
        {1'b0, turn_i} < {iteration_i, 1'b0};
  assign extend_o = `CM_CHECK_EXTENSION && may_extend_q && sound_check_o;

  // ---- Each iteration lets quiescence go four plies further, so that the first always ends soon.

  wire stacks_full = `CM_HAS_TURNS ? ply_i >= `CM_LAST_PLY : ply_i == `CM_LAST_PLY;
  assign last_ply_o = !(`CM_HAS_TURNS && frame_i[`CM_FRAME_MID_TURN]) &&
      (stacks_full || `CM_HAS_CAPTURES && {2'd0, turn_i[5:2]} == iteration_i);

  always @(posedge clk_i)
    cramped_o <= `CM_HAS_TURNS && searching_i && stacks_full && turn_i < iteration_i;

  wire unused = &{1'b0, frame_i, parent_i, history_i[3:0]};
endmodule

`default_nettype wire
