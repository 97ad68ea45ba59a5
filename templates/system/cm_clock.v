// The engine's clock, from the board's oscillator.
//
//   iCE40  clk_o = oscillator / REFERENCE_DIVIDER * FEEDBACK_DIVIDER / OUTPUT_DIVIDER
//   ECP5   the same, times LOOP_DIVIDER
//
// With "ice40_own" there is no PLL, and the oscillator is the 48 MHz one inside the FPGA.
//
// Outside synthesis the clock passes straight through, so a test bench drives the oscillator's pin
// at the engine's rate.
`default_nettype none

// Each kind of PLL reads its own parameters, and the simulation model none.
/* verilator lint_off UNUSEDPARAM */
module cm_clock #(
  parameter [79:0] PLL        = "none",  // or "ice40_core", "ice40_pad", "ice40_own", "ecp5"
  parameter REFERENCE_DIVIDER = 1,
  parameter FEEDBACK_DIVIDER  = 1,
  parameter OUTPUT_DIVIDER    = 1,
  parameter LOOP_DIVIDER      = OUTPUT_DIVIDER,  // ECP5 only
  parameter FILTER_RANGE      = 1                // iCE40 only
) (
  input  wire oscillator_i,
  output wire clk_o,
  output wire locked_o
);
/* verilator lint_on UNUSEDPARAM */

`ifdef SYNTHESIS
  generate
    if (PLL == "ice40_core") begin : ice40_core
      SB_PLL40_CORE #(
        .FEEDBACK_PATH("SIMPLE"),
        .DIVR         (REFERENCE_DIVIDER - 1),
        .DIVF         (FEEDBACK_DIVIDER - 1),
        .DIVQ         ($clog2(OUTPUT_DIVIDER)),
        .FILTER_RANGE (FILTER_RANGE)
      ) pll (
        .REFERENCECLK(oscillator_i),
        .RESETB      (1'b1),
        .BYPASS      (1'b0),
        .PLLOUTGLOBAL(clk_o),
        .LOCK        (locked_o)
      );
    end else if (PLL == "ice40_pad") begin : ice40_pad
      SB_PLL40_PAD #(
        .FEEDBACK_PATH("SIMPLE"),
        .DIVR         (REFERENCE_DIVIDER - 1),
        .DIVF         (FEEDBACK_DIVIDER - 1),
        .DIVQ         ($clog2(OUTPUT_DIVIDER)),
        .FILTER_RANGE (FILTER_RANGE)
      ) pll (
        .PACKAGEPIN  (oscillator_i),
        .RESETB      (1'b1),
        .BYPASS      (1'b0),
        .PLLOUTGLOBAL(clk_o),
        .LOCK        (locked_o)
      );
    end else if (PLL == "ice40_own") begin : ice40_own
      SB_HFOSC #(
        .CLKHF_DIV(OUTPUT_DIVIDER == 1 ? "0b00" : OUTPUT_DIVIDER == 2 ? "0b01" :
                   OUTPUT_DIVIDER == 4 ? "0b10" : "0b11")
      ) oscillator (
        .CLKHFPU(1'b1),
        .CLKHFEN(1'b1),
        .CLKHF  (clk_o)
      );
      assign locked_o = 1'b1;
    end else if (PLL == "ecp5") begin : ecp5
      // The phase detector needs 10 MHz or more. For a clock that is no multiple of its rate, a
      // second output closes the loop.
      localparam SECOND = LOOP_DIVIDER != OUTPUT_DIVIDER;
      wire second;

      // The loop filter's settings are those that Project Trellis's ecppll writes.
      (* ICP_CURRENT = "12", LPF_RESISTOR = "8" *)
      (* MFG_ENABLE_FILTEROPAMP = "1", MFG_GMCREF_SEL = "2" *)
      EHXPLLL #(
        .FEEDBK_PATH (SECOND ? "CLKOS" : "CLKOP"),
        .CLKI_DIV    (REFERENCE_DIVIDER),
        .CLKFB_DIV   (FEEDBACK_DIVIDER),
        .CLKOP_ENABLE("ENABLED"),
        .CLKOP_DIV   (OUTPUT_DIVIDER),
        .CLKOP_CPHASE((OUTPUT_DIVIDER - 1) / 2),
        .CLKOP_FPHASE(0),
        .CLKOS_ENABLE("ENABLED"),
        .CLKOS_DIV   (LOOP_DIVIDER),
        .CLKOS_CPHASE((LOOP_DIVIDER - 1) / 2),
        .CLKOS_FPHASE(0)
      ) pll (
        .CLKI        (oscillator_i),
        .CLKFB       (SECOND ? second : clk_o),
        .RST         (1'b0),
        .STDBY       (1'b0),
        .PHASESEL0   (1'b0),
        .PHASESEL1   (1'b0),
        .PHASEDIR    (1'b1),
        .PHASESTEP   (1'b1),
        .PHASELOADREG(1'b1),
        .PLLWAKESYNC (1'b0),
        .ENCLKOP     (1'b0),
        .CLKOP       (clk_o),
        .CLKOS       (second),
        .LOCK        (locked_o)
      );
    end else begin : direct
      assign clk_o    = oscillator_i;
      assign locked_o = 1'b1;
    end
  endgenerate
`else
  assign clk_o    = oscillator_i;
  assign locked_o = 1'b1;
`endif
endmodule

`default_nettype wire
