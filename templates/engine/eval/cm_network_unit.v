`default_nettype none

// One accumulator of the network, and its activation: the sum, held within 0 and 127.
module cm_network_unit #(
    parameter BITS = 12,
    parameter [BITS-1:0] BIAS = 0
) (
    input wire clk_i,
    input wire clear_i,
    input wire change_i,

    // This unit's weight in each row of a change. It is 0 where there is no piece.
    input wire [7:0] added_i,
    input wire [7:0] removed_i,
    input wire [7:0] third_i,
    input wire       third_removed_i,
    input wire [7:0] hand_i,
    input wire       hand_removed_i,

    // For a stack of accumulators.
    input  wire            restore_i,
    input  wire [BITS-1:0] old_sum_i,
    output wire [BITS-1:0] sum_o,

    output wire [6:0] active_o
);
  // To subtract is to add the complement, and one.
  wire [7:0] third = third_i ^ {8{third_removed_i}}, hand = hand_i ^ {8{hand_removed_i}};
  wire [8:0] moved = {added_i[7], added_i} - {removed_i[7], removed_i};
  wire [8:0] others = {third[7], third} + {hand[7], hand} + {8'd0, hand_removed_i};
  wire [9:0] change = {moved[8], moved} + {others[8], others} + {9'd0, third_removed_i};

  reg [BITS-1:0] sum_q;
  always @(posedge clk_i)
    if (clear_i) sum_q <= BIAS;
    else if (restore_i) sum_q <= old_sum_i;
    else if (change_i) sum_q <= sum_q + {{(BITS - 10) {change[9]}}, change};

  assign sum_o = sum_q;
  assign active_o = sum_q[BITS-1] ? 7'd0 : sum_q[BITS-2:7] != 0 ? 7'd127 : sum_q[6:0];
endmodule

`default_nettype wire
