`default_nettype none

// How many bits are set, held at the most that BITS can show. Each round adds the upper half of
// the lanes to the lower half, with one vector for each binary digit.
module cm_count #(
    parameter WIDTH = 64,
    parameter BITS  = 3
) (
    input  wire [WIDTH-1:0] set_i,
    output reg  [ BITS-1:0] count_o
);
  reg [BITS*WIDTH-1:0] digits;
  reg [WIDTH-1:0] lower, upper, carry;
  integer half, i;
  always @* begin
    digits = 0;
    digits[WIDTH-1:0] = set_i;
    for (half = (1 << $clog2(WIDTH)) / 2; half > 0; half = half / 2) begin
      carry = 0;
      for (i = 0; i < BITS; i = i + 1) begin
        lower = digits[i*WIDTH+:WIDTH];
        upper = lower >> half;
        digits[i*WIDTH+:WIDTH] = lower ^ upper ^ carry;
        carry = lower & upper | carry & (lower ^ upper);
      end
      digits = digits | {BITS{carry}};
    end
    for (i = 0; i < BITS; i = i + 1) count_o[i] = digits[i*WIDTH];
  end
endmodule

`default_nettype wire
