`default_nettype none
`include "cm_game.vh"

// The square that cm_arbiter would pick among empty ones: the lowest hot one, or the lowest in the
// focus, or else the lowest. It works beside the arbiter, so that the next quiet target is known
// early.
module cm_first_empty (
    input  wire [   `CM_SET] set_i,
    input  wire [   `CM_SET] hot_i,
    input  wire [   `CM_SET] focus_i,
    output wire              found_o,
    output wire [`CM_SQUARE] square_o
);
  wire [`CM_SET] hot = set_i & hot_i, inner = set_i & focus_i, outer = set_i & ~focus_i;
  wire [`CM_SQUARE] first_hot, first_inner, first_outer;
  cm_first among_hot (.set_i(hot), .groups_i(hot), .square_o(first_hot));
  cm_first in_focus (.set_i(inner), .groups_i(inner), .square_o(first_inner));
  cm_first elsewhere (.set_i(outer), .groups_i(outer), .square_o(first_outer));

  assign found_o  = set_i != 0;
  assign square_o = hot != 0 ? first_hot : inner != 0 ? first_inner : first_outer;
endmodule

`default_nettype wire
