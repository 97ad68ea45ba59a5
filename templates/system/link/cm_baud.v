`default_nettype none

// The link's pace on a clock that may be a tenth off, as an iCE40's own oscillator is.
//
// A request follows a silence and begins with FLAG, whose two falling edges are eight bits apart:
//
//   ‾‾‾‾|_______|‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾|___|‾‾‾‾
//        start 0  1   1   1   1   1   1   0  stop
//
// That time sets the rate of tick_o, eight to a bit, until the next request. The receiver may have
// misread the flag at the old rate, so it is reset, and flag_o stands for the byte.
module cm_baud #(
    parameter CLOCKS_PER_BIT = 12  // if the clock were exact; 10 or more
) (
    input wire clk_i,
    input wire rst_i,
    input wire rx_i,

    output wire tick_o,
    output reg  flag_o,
    output reg  skip_o   // the rest of the flag is still on the line
);
  localparam [31:0] USUAL = 8 * CLOCKS_PER_BIT, TICKS = 64;  // for eight bits
  localparam [31:0] LEAST = USUAL * 85 / 100, MOST = USUAL * 115 / 100, SILENCE = 2 * USUAL;
  localparam W = $clog2(SILENCE + 1);

  // Four times the first low part makes eight bits too, give or take a cycle at each edge. Any
  // other byte misses by a whole bit or more.
  localparam [31:0] SLACK = CLOCKS_PER_BIT * 2 / 3;

  reg [2:0] sync_q;
  wire line = sync_q[1], falls = sync_q[2] && !line, rises = !sync_q[2] && line;

  reg [W-1:0] age_q;  // cycles since the line fell; it stops at SILENCE
  reg [W+1:0] expected_q;
  reg first_q;  // that fall ended a silence
  reg [W-1:0] period_q;

  wire silent = age_q == SILENCE[W-1:0];
  wire [W+1:0] miss = {2'b00, age_q} + SLACK[W+1:0] - expected_q;
  reg fits_q;  // a fall in this cycle would be a flag's second

  always @(posedge clk_i) begin
    sync_q <= {sync_q[1:0], rx_i};
    fits_q <= first_q && !falls && age_q >= LEAST[W-1:0] && age_q < MOST[W-1:0] &&
        miss < 2 * SLACK[W+1:0];
    flag_o <= falls && fits_q;

    if (falls) {age_q, first_q} <= {{W - 1{1'b0}}, 1'b1, silent};
    else if (!silent) age_q <= age_q + 1'b1;
    if (rises) expected_q <= {age_q, 2'b00};

    if (falls && fits_q) {period_q, skip_o} <= {age_q, 1'b1};
    else if (line) skip_o <= 1'b0;

    if (rst_i) begin
      {age_q, period_q} <= {SILENCE[W-1:0], USUAL[W-1:0]};
      {first_q, fits_q, flag_o, skip_o} <= 0;
    end
  end

  cm_ticks #(.TICKS(TICKS), .BITS(W)) ticks (
      .clk_i(clk_i), .rst_i(rst_i), .period_i(period_q), .tick_o(tick_o)
  );
endmodule

`default_nettype wire
