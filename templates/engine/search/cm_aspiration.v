`default_nettype none
`include "cm_game.vh"

// The root's window. It starts near the last iteration's score, and an end that the score passes is
// moved out twice, the second time all the way. A host's own window is left as it is.
module cm_aspiration (
    input wire clk_i,
    input wire idle_i,
    input wire deep_i,

    input wire [`CM_SCORE] alpha_i,  // the host's
    input wire [`CM_SCORE] beta_i,

    // The root's result.
    input  wire             closed_i,
    input  wire [`CM_BOUND] bound_i,
    input  wire [`CM_SCORE] score_i,
    output wire             failed_o,  // the iteration must be searched again

    output wire [`CM_SCORE] alpha_o,
    output wire [`CM_SCORE] beta_o
);
  `include "cm_scores.vh"

  localparam [1:0] NARROW = 0, OPEN = 2;
  localparam [`CM_SCORE] INFINITE = `CM_MATE + 1, MARGIN = `CM_ASPIRATION_WINDOW;

  reg [`CM_SCORE] centre_q;
  reg [1:0] below_q, above_q;
  reg is_open_q;

  wire fails_low = bound_i == `CM_BOUND_UPPER && below_q != OPEN;
  wire fails_high = bound_i == `CM_BOUND_LOWER && above_q != OPEN;
  assign failed_o = fails_low || fails_high;

  assign alpha_o = below_q == OPEN ? alpha_i : centre_q - (below_q == NARROW ? MARGIN : MARGIN << 2);
  assign beta_o = above_q == OPEN ? beta_i : centre_q + (above_q == NARROW ? MARGIN : MARGIN << 2);

  wire [1:0] width = deep_i && is_open_q && !is_extreme(score_i) ? NARROW : OPEN;

  always @(posedge clk_i) begin
    is_open_q <= alpha_i == -INFINITE && beta_i == INFINITE;
    if (idle_i) {below_q, above_q} <= {OPEN, OPEN};
    else if (closed_i && fails_low) below_q <= below_q + 1'b1;
    else if (closed_i && fails_high) above_q <= above_q + 1'b1;
    else if (closed_i) {centre_q, below_q, above_q} <= {score_i, width, width};
  end
endmodule

`default_nettype wire
