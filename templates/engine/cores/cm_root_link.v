`default_nettype none
`include "cm_game.vh"

// A core's end of cm_shared_root. The root waits to close until all cores are back at it. The cores
// lie far apart, so there is a register each way.
module cm_root_link (
    input wire clk_i,

    input  wire             searching_root_i,
    input  wire [      3:0] state_i,
    input  wire [`CM_FRAME] frame_i,
    input  wire             stopping_i,
    input  wire             line_done_i,
    input  wire             settled_i,  // nothing else keeps the root from closing
    output wire             held_o,
    output wire             waiting_o,

    output wire             recalled_o,  // a core has finished this round
    output wire [`CM_BOUND] bound_o,     // as the root closes, these two are that core's
    output wire [`CM_SCORE] score_o,
    output wire [ `CM_MOVE] move_o,      // to begin the next round with

    output reg  [`CM_ROOT_NEWS] news_o,
    input  wire [`CM_ROOT_NEWS] orders_i
);
  `include "cm_node_states.vh"

  wire [`CM_BOUND] bound = stopping_i ? `CM_BOUND_NONE : frame_i[`CM_FRAME_BOUND];
  wire back = searching_root_i && state_i == LEAVE && settled_i;
  wire improves = searching_root_i && state_i == LINE && line_done_i && !stopping_i &&
      bound != `CM_BOUND_UPPER;

  reg released_q, recalled_q;
  reg [`CM_BOUND] bound_q;
  reg [`CM_SCORE] score_q;
  reg [`CM_MOVE] move_q;

  always @(posedge clk_i) begin
    news_o <= {back, improves, bound, frame_i[`CM_FRAME_ALPHA], frame_i[`CM_FRAME_BEST]};
    {released_q, recalled_q, bound_q, score_q, move_q} <= orders_i;
  end

  assign held_o = searching_root_i && !released_q;
  assign waiting_o = back && !released_q;
  assign {recalled_o, bound_o, move_o} = {recalled_q, bound_q, move_q};
  assign score_o = released_q && recalled_q ? score_q : frame_i[`CM_FRAME_ALPHA];

  wire unused = &{1'b0, frame_i};
endmodule

`default_nettype wire
