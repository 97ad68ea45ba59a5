`default_nettype none
`include "cm_game.vh"

// The pieces that a chain of pieces joins to the squares START. The set is kept from move to move:
// it grows by two neighbours a cycle, and comes back from a stack on unmake. It starts afresh only
// when one of its own pieces has gone.
module cm_flood #(
    parameter [`CM_SET] START = 0
) (
    input wire           clk_i,
    input wire           clear_i,
    input wire [`CM_PLY] ply_i,
    input wire           unmake_i,
    input wire [`CM_SET] pieces_i,

    output reg [`CM_SET] joined_o,
    output reg           settled_o  // joined_o was complete in the last cycle
);
  wire [`CM_SET] near, far, old_joined;
  wire [`CM_SET] grown = pieces_i & (START | joined_o | near);
  cm_neighbours first_step (.set_i(joined_o), .set_o(near));
  cm_neighbours second_step (.set_i(grown), .set_o(far));

  cm_stack #(.WIDTH(`CM_SQUARES)) stack (
      .clk_i(clk_i), .level_i(ply_i), .pop_i(unmake_i),
      .data_i(joined_o), .top_o(old_joined)
  );

  wire broken = (joined_o & ~pieces_i) != 0;

  always @(posedge clk_i) begin
    if (unmake_i) joined_o <= old_joined;
    else if (broken) joined_o <= 0;
    else joined_o <= grown | pieces_i & far;
    if (clear_i) joined_o <= 0;

    settled_o <= grown == joined_o;
  end
endmodule

`default_nettype wire
