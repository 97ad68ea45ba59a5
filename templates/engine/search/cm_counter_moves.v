`default_nettype none
`include "cm_game.vh"

// For each side, piece and target: the quiet move that last refuted such a move.
module cm_counter_moves (
    input  wire clk_i,
    input  wire forget_i,
    output wire busy_o,  // forgetting

    // The move that led to this node.
    input wire            mover_i,
    input wire [`CM_MOVE] last_move_i,

    output reg  [`CM_MOVE] counter_o,  // to that move, a cycle later; all zeros for none
    input  wire            learn_i,    // best_i has cut the node off
    input  wire [`CM_MOVE] best_i
);
  localparam ADDRESS_BITS = 1 + `CM_TYPE_BITS + `CM_SQUARE_BITS;

  // A node that learns has no more use for what it reads.
  (* no_rw_check, ram_style = "block" *)
  reg [`CM_MOVE] entries[0:(1 << ADDRESS_BITS) - 1];

`ifndef SYNTHESIS
  // A bitstream starts every block RAM at zero.
  integer i;
  initial for (i = 0; i < 1 << ADDRESS_BITS; i = i + 1) entries[i] = 0;
`endif

  wire [ADDRESS_BITS-1:0] swept;
  cm_forgetting #(.ADDRESS_BITS(ADDRESS_BITS)) forgetting (
      .clk_i(clk_i), .forget_i(forget_i), .storing_i(learn_i), .sweeping_o(busy_o),
      .address_o(swept)
  );

  wire [ADDRESS_BITS-1:0] address = {mover_i, last_move_i[`CM_PLACED], last_move_i[`CM_TO]};

  always @(posedge clk_i) begin
    if (learn_i || busy_o) entries[busy_o?swept : address] <= busy_o ? 0 : best_i;
    counter_o <= entries[address];
  end

  wire unused = &{1'b0, last_move_i};
endmodule

`default_nettype wire
