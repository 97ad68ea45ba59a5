// Stands in for the iCE40's PLL in a routed netlist. The bench drives the oscillator's pin at the
// engine's rate, so the clock passes straight through.
module SB_PLL40_CORE #(
  parameter FEEDBACK_PATH = 0, DELAY_ADJUSTMENT_MODE_FEEDBACK = 0,
            DELAY_ADJUSTMENT_MODE_RELATIVE = 0, PLLOUT_SELECT = 0, SHIFTREG_DIV_MODE = 0,
            FDA_FEEDBACK = 0, FDA_RELATIVE = 0, DIVR = 0, DIVF = 0, DIVQ = 0, FILTER_RANGE = 0,
            ENABLE_ICEGATE = 0, TEST_MODE = 0
) (
  input  wire       REFERENCECLK, EXTFEEDBACK, BYPASS, RESETB, LATCHINPUTVALUE, SDI, SCLK,
  input  wire [7:0] DYNAMICDELAY,
  output wire       PLLOUTCORE, PLLOUTGLOBAL, LOCK, SDO
);
  assign PLLOUTCORE   = REFERENCECLK;
  assign PLLOUTGLOBAL = REFERENCECLK;
  assign LOCK         = RESETB && !BYPASS;
  assign SDO          = 1'b0;
endmodule
