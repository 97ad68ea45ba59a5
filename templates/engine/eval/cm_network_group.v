`default_nettype none

// One side's units of one group: their accumulators, and the sum of their products. Each unit is
// multiplied by its neighbour. All the work is done under an enable, which spares a simulator most
// of it.
module cm_network_group #(
    parameter UNITS = 2,
    parameter BITS = 12,
    parameter TOTAL_BITS = 7,
    parameter [16*UNITS-1:0] BIASES = 0  // the first unit's is the highest
) (
    input wire clk_i,
    input wire clear_i,
    input wire change_i,

    // The units' weights in each row of a change. They are 0 where there is no piece.
    input wire [8*UNITS-1:0] added_i,
    input wire [8*UNITS-1:0] removed_i,
    input wire [8*UNITS-1:0] third_i,
    input wire               third_removed_i,
    input wire [8*UNITS-1:0] hand_i,
    input wire               hand_removed_i,

    // For a stack of accumulators.
    input  wire                  restore_i,
    input  wire [BITS*UNITS-1:0] old_sums_i,
    output reg  [BITS*UNITS-1:0] sums_o,

    input  wire                  changed_i,  // the sums did, in the last cycle
    output reg  [TOTAL_BITS-1:0] total_o
);
  // To subtract is to add the complement, and one.
  function [BITS-1:0] change(input [7:0] added, input [7:0] removed, input [7:0] third,
                             input [7:0] hand);
    reg [8:0] moved, others;
    reg [9:0] both;
    begin
      moved = {added[7], added} - {removed[7], removed};
      others = ({third[7], third} ^ {9{third_removed_i}}) +
          ({hand[7], hand} ^ {9{hand_removed_i}}) + {8'd0, hand_removed_i};
      both = {moved[8], moved} + {others[8], others} + {9'd0, third_removed_i};
      change = {{BITS - 9{both[9]}}, both[8:0]};
    end
  endfunction

  function [6:0] clipped(input [BITS-1:0] sum);
    clipped = sum[BITS-1] ? 7'd0 : sum[BITS-2:7] != 0 ? 7'd127 : sum[6:0];
  endfunction

  function [TOTAL_BITS-1:0] total(input [BITS*UNITS-1:0] sums);
    reg [TOTAL_BITS-1:0] product;
    reg [6:0] unused_fraction;
    integer pair;
    begin
      total = 0;
      for (pair = 0; pair < UNITS; pair = pair + 2) begin
        {product, unused_fraction} =
            clipped(sums[BITS*pair+:BITS]) * clipped(sums[BITS*(pair+1)+:BITS]);
        total = total + product;
      end
    end
  endfunction

  integer i;
  always @(posedge clk_i) begin
    if (changed_i) total_o <= total(sums_o);

    if (clear_i) begin
      for (i = 0; i < UNITS; i = i + 1) sums_o[BITS*i+:BITS] <= BIASES[16*(UNITS-1-i)+:BITS];
    end else if (restore_i) begin
      sums_o <= old_sums_i;
    end else if (change_i) begin
      for (i = 0; i < UNITS; i = i + 1)
        sums_o[BITS*i+:BITS] <= sums_o[BITS*i+:BITS] +
            change(added_i[8*i+:8], removed_i[8*i+:8], third_i[8*i+:8], hand_i[8*i+:8]);
    end
  end
endmodule

`default_nettype wire
