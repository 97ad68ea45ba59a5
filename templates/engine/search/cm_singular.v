`default_nettype none
`include "cm_game.vh"

// Singular extensions. Before a deep node tries its hash move, a shallow search of the same node
// leaves that move out. If no other comes near its score, it is searched a ply deeper. If another
// is good enough for a cut-off too, the node ends at once: a multi-cut.
module cm_singular (
    input wire clk_i,

    input wire             deep_i,
    input wire [  `CM_PLY] iteration_i,
    input wire [  `CM_PLY] turn_i,
    input wire [  `CM_PLY] depth_i,  // a cycle before the frame has it
    input wire [`CM_FRAME] frame_i,
    input wire [`CM_FRAME] parent_i,

    // In PLAN. The entry has a move, and is a lower bound that is nearly as deep as the node.
    input  wire             promising_i,
    input  wire [`CM_SCORE] tt_score_i,
    output wire             exclude_o,
    output wire [`CM_SCORE] alpha_o,  // of that search's zero window

    // In LEAVE, after it.
    output wire multi_cut_o
);
  `include "cm_scores.vh"

  reg [`CM_SCORE] margin_q;
  reg suits_q;
  always @(posedge clk_i) begin
    margin_q <= `CM_SINGULAR_MARGIN * {{`CM_SCORE_BITS - 6{1'b0}}, depth_i};
    suits_q <= `CM_SINGULAR && deep_i && depth_i >= `CM_SINGULAR_DEPTH &&
        depth_i < `CM_SINGULAR_DEPTHS && {1'b0, turn_i} < {iteration_i, 1'b0} &&
        !is_mate(frame_i[`CM_FRAME_ALPHA]) && !frame_i[`CM_FRAME_TESTED];
  end

  assign exclude_o = suits_q && promising_i && !is_extreme(tt_score_i);
  assign alpha_o = tt_score_i + ~margin_q;

  // A cut-off has left that search's beta in alpha. The node's own is its parent's alpha, negated.
  assign multi_cut_o = frame_i[`CM_FRAME_BOUND] == `CM_BOUND_LOWER &&
      !frame_i[`CM_FRAME_WAS_PV_NODE] &&
      reaches(frame_i[`CM_FRAME_ALPHA], parent_i[`CM_FRAME_ALPHA]);

  wire unused = &{1'b0, frame_i, parent_i};
endmodule

`default_nettype wire
