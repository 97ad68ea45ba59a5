`default_nettype none
`include "cm_game.vh"

// The search's part of the trace record, which sim/cm_trace.vh lays out. It exists only in a
// simulation that is watched.
`ifdef CM_WATCHED
module cm_search_trace (
    input wire clk_i,

    input wire [      3:0] state_i,
    input wire [  `CM_PLY] ply_i,
    input wire [`CM_FRAME] frame_i,
    input wire [  `CM_PLY] depth_i,  // with what ENTER has yet to add or take off
    input wire             searching_i,
    input wire             held_i,  // a move waits for the link
    input wire             make_i,
    input wire             unmake_i,
    input wire             restart_i,
    input wire             counted_i,

    // How the node ends.
    input wire [4:0] node_i,  // {leaving, witness, again, bound}
    input wire       stopping_i,
    input wire       finished_i,
    input wire       ended_i,
    input wire       drawn_i,
    input wire       in_check_i,

    // The hash table.
    input wire             probing_i,
    input wire             storing_i,
    input wire             answered_i,
    input wire             planning_i,
    input wire [`CM_BOUND] tt_bound_i,
    input wire [ `CM_MOVE] tt_move_i,

    output wire [`CM_SEARCH_TRACE] trace_o
);
  `include "cm_node_states.vh"

  wire leaving, witness, again;
  wire [`CM_BOUND] returned;
  assign {leaving, witness, again, returned} = node_i;
  wire [`CM_BOUND] bound = finished_i ? `CM_BOUND_EXACT : returned;

  wire dismissed = state_i == ENTER && unmake_i && returned != `CM_ILLEGAL;

  // On the move that led here.
  reg [`CM_WORD] verdict;
  always @* begin
    if (!leaving) verdict = "-";
    else if (bound == `CM_ILLEGAL) verdict = "illegal";
    else if (witness) verdict = "legal";
    else if (stopping_i && !finished_i) verdict = "stopped";
    else if (ply_i == 0) verdict = "done";
    else if (again) verdict = "again";
    else if (bound == `CM_BOUND_UPPER) verdict = "cut-off";
    else if (bound == `CM_BOUND_EXACT) verdict = "best";
    else verdict = "worse";
  end

  wire hash_decides = answered_i && tt_bound_i != `CM_BOUND_NONE;
  wire [`CM_WORD] hash = storing_i ? "store" : !probing_i ? "-" : !answered_i ? "probe" :
                         hash_decides ? "bound" : tt_move_i != 0 ? "move" : "miss";

  // The last state that could have settled the node's value names the cause.
  reg [`CM_WORD] cause, cause_q;
  reg out_of_moves_q;
  always @*
    case (planning_i && !dismissed ? PLAN : state_i)
      ENTER:   cause = ended_i ? "game-over" : drawn_i ? "drawn" :
                       dismissed && depth_i != 0 ? "pruned" : "evaluated";
      SCAN:    cause = "repetition";
      PLAN:    cause = hash_decides ? "hash" : "pruned";
      MOVES:   cause = "-";
      SCORE:   cause = !out_of_moves_q ? cause_q : in_check_i ? "mate" : "no-move";
      default: cause = cause_q;
    endcase

  always @(posedge clk_i) begin
    out_of_moves_q <= state_i == MOVES;
    cause_q <= unmake_i ? "-" : cause;
  end

  // A node in the middle of a turn is shown as its parent's opponent sees it, like any other.
  wire turned = `CM_HAS_TURNS && frame_i[`CM_FRAME_MID_TURN] && ply_i != 0;
  wire [`CM_SCORE] alpha = frame_i[`CM_FRAME_ALPHA], minus_beta = frame_i[`CM_FRAME_MINUS_BETA];

  assign trace_o[`CM_TRACE_STATE] = state_i;
  assign trace_o[`CM_TRACE_RUNNING] = state_i != IDLE && !held_i;
  assign trace_o[`CM_TRACE_SEARCHING] = searching_i;
  assign trace_o[`CM_TRACE_MAKE] = make_i;
  assign trace_o[`CM_TRACE_UNMAKE] = unmake_i;
  assign trace_o[`CM_TRACE_RESTART] = restart_i;
  assign trace_o[`CM_TRACE_COUNTED] = counted_i;
  assign trace_o[`CM_TRACE_PLY] = ply_i;
  assign trace_o[`CM_TRACE_DEPTH] = dismissed ? depth_i : frame_i[`CM_FRAME_DEPTH];
  assign trace_o[`CM_TRACE_ALPHA] = !turned ? alpha : bound == `CM_BOUND_EXACT && leaving ? -alpha :
                                    minus_beta;
  assign trace_o[`CM_TRACE_MINUS_BETA] = turned ? alpha : minus_beta;
  assign trace_o[`CM_TRACE_LEAVING] = leaving;
  assign trace_o[`CM_TRACE_BOUND] = bound;
  assign trace_o[`CM_TRACE_VERDICT] = verdict;
  assign trace_o[`CM_TRACE_CAUSE] = cause;
  assign trace_o[`CM_TRACE_HASH] = hash;

  wire unused = &{1'b0, frame_i};
endmodule
`endif

`default_nettype wire
