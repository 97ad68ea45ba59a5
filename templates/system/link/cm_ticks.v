`default_nettype none

// TICKS ticks in every period_i cycles, as evenly as whole cycles allow.
module cm_ticks #(
    parameter [31:0] TICKS = 16,  // at most period_i
    parameter BITS = 8
) (
    input  wire            clk_i,
    input  wire            rst_i,
    input  wire [BITS-1:0] period_i,
    output reg             tick_o
);
  reg [BITS:0] credit_q;
  wire due = !credit_q[BITS];

  always @(posedge clk_i) begin
    tick_o   <= due;
    credit_q <= rst_i ? 0 : credit_q + TICKS[BITS:0] - (due ? {1'b0, period_i} : 0);
  end
endmodule

`default_nettype wire
