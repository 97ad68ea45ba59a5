`default_nettype none
`include "cm_board.vh"

// The clock, and a reset that lasts until the PLL has locked and the button is let go.
module cm_start (
    input  wire oscillator_i,
`ifdef CM_BUTTON_PRESSED
    input  wire button_i,
`endif
    output wire clk_o,
    output wire rst_o
);
  wire locked;

  cm_clock #(
      .PLL              (`CM_PLL),
      .REFERENCE_DIVIDER(`CM_PLL_REFERENCE_DIVIDER),
      .FEEDBACK_DIVIDER (`CM_PLL_FEEDBACK_DIVIDER),
      .OUTPUT_DIVIDER   (`CM_PLL_OUTPUT_DIVIDER),
      .FILTER_RANGE     (`CM_PLL_FILTER_RANGE)
  ) clock (
      .oscillator_i(oscillator_i),
      .clk_o       (clk_o),
      .locked_o    (locked)
  );

`ifdef CM_BUTTON_PRESSED
  wire may_run = locked && button_i != `CM_BUTTON_PRESSED;
`else
  wire may_run = locked;
`endif

  // Brings may_run into step with the clock, and gives a reset after the FPGA is loaded.
  reg [2:0] running_q = 3'b000;
  always @(posedge clk_o) running_q <= {running_q[1:0], may_run};
  assign rst_o = !running_q[2];
endmodule

`default_nettype wire
