`default_nettype none
`include "cm_game.vh"

// The network's last two cycles. Each side's terms are added up in the first, and the two halves in
// the second. The score is held within 15 bits, far from those of mates. There is no time for that
// on the way to the search, so a score with a large half is ready two cycles later.
module cm_network_sum #(
    parameter TERM_BITS = 17
) (
    input wire clk_i,

    input wire [8*TERM_BITS-1:0] white_i,  // signed, in sixteenths of a centipawn
    input wire [8*TERM_BITS-1:0] black_i,
    input wire [           17:0] base_i,   // in centipawns
    input wire                   steady_i,  // these were right in the last cycle

    output wire             ready_o,
    output wire [`CM_SCORE] score_o
);
  localparam BITS = 22;

  // To spare the adders the terms' signs, each is raised by SIGN, and the start is lowered by all.
  localparam [TERM_BITS-1:0] SIGN = 1 << TERM_BITS - 1;
  localparam [BITS-1:0] LOWERED = -(8 << TERM_BITS - 1);

  function [BITS-1:0] half(input [BITS-1:0] start, input [8*TERM_BITS-1:0] terms);
    integer i;
    begin
      half = start;
      for (i = 0; i < 8; i = i + 1)
        half = half + {{BITS - TERM_BITS{1'b0}}, terms[TERM_BITS*i+:TERM_BITS] ^ SIGN};
    end
  endfunction

  wire [17:0] start = base_i + LOWERED[BITS-1:4];
  reg [BITS-1:0] white_q, black_q;
  wire [BITS-1:0] sum = white_q + black_q;
  assign score_o = sum[19:4];

  // The lowest score is the highest plus TURN, in the bits that count.
  localparam [BITS-1:0] HIGHEST = 16383 << 4, TURN = 22'h8001 << 4;
  reg overflowed_q, negative_q;
  reg [1:0] waited_q;

  always @(posedge clk_i) begin
    if (overflowed_q) {white_q, black_q} <= {HIGHEST, TURN & {BITS{negative_q}}};
    else {white_q, black_q} <= {half({start, 4'd0}, white_i), half(LOWERED, black_i)};

    if (!overflowed_q) {overflowed_q, negative_q} <= {sum[21:18] != {4{sum[21]}}, sum[21]};
    waited_q <= {waited_q[0], 1'b1};
    if (!steady_i) {overflowed_q, waited_q} <= 0;
  end

  wire both_small = white_q[21:17] == {5{white_q[21]}} && black_q[21:17] == {5{black_q[21]}};
  assign ready_o = both_small || waited_q[1];

  wire unused = &{1'b0, sum[3:0]};
endmodule

`default_nettype wire
