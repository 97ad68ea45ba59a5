`default_nettype none
`include "cm_game.vh"

// For each side, the targets where the last quiet move was left with a good history. The cells try
// those first, which orders the moves by their history at no cost in cycles.
module cm_hot_squares (
    input wire clk_i,
    input wire forget_i,

    input wire               learn_i,  // with unmake
    input wire               mover_i,
    input wire [ `CM_SQUARE] to_i,
    input wire [`CM_HISTORY] history_i,  // the move's, from now on

    input  wire           side_i,
    output wire [`CM_SET] hot_o  // right two cycles after learn_i
);
  reg [`CM_SET] white_q = 0, black_q = 0;
  reg learning_q = 1'b0;
  reg mover_q, is_hot_q;
  reg [`CM_SQUARE] to_q;

  wire [`CM_SET] target;
  cm_decode decode (.enable_i(1'b1), .square_i(to_q), .set_o(target));

  wire [`CM_SET] heat = target & `CM_WHEN(is_hot_q);

  always @(posedge clk_i) begin
    {learning_q, mover_q, to_q} <= {learn_i, mover_i, to_i};
    is_hot_q <= $signed(history_i) > -$signed(`CM_COLD_HISTORY);
    if (learning_q && !mover_q) white_q <= white_q & ~target | heat;
    if (learning_q && mover_q) black_q <= black_q & ~target | heat;
    if (forget_i) {white_q, black_q} <= 0;
  end

  assign hot_o = side_i ? black_q : white_q;
endmodule

`default_nettype wire
