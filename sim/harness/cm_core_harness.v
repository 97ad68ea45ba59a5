// Runs cm_core under Icarus Verilog: requests on standard input, replies on standard output.
//
// The clock runs only while a request is served and for a slice after each reply, so the same
// requests always get the same replies. A DRAM is simulated at its pins.
`timescale 1ns / 1ps
`default_nettype none
`include "cm_game.vh"

module cm_core_harness;
  localparam STDIN = 32'h8000_0000, STDOUT = 32'h8000_0001, STDERR = 32'h8000_0002, EOF = -1;
  localparam PATIENCE_CYCLES = 1 << 21;  // far longer than any command keeps the bus waiting

  reg        clk = 1'b0, rst = 1'b1, in_valid = 1'b0;
  reg  [7:0] in_data = 8'd0;
  wire [7:0] out_data;
  wire       in_ready, out_valid, busy;

`ifdef CM_HASH_IN_DRAM
  `include "cm_engine_clock.vh"
  localparam SLICE_CYCLES = 4096, CLOCK_PS = `CM_ENGINE_CLOCK_PS;  // as in core_harness.cpp

  wire [`CM_DRAM_REQUEST] dram_request;
  wire [`CM_DRAM_REPLY]   dram_reply;
  wire                    dram_clk, dram_late_clk, dram_rst;
  `CM_DRAM_WIRES

  cm_dram_clock dram_clock (
    .oscillator_i(1'b0), .clk_o(dram_clk), .late_clk_o(dram_late_clk), .rst_o(dram_rst)
  );
  cm_dram_side dram_side (
    .clk_i(dram_clk), .late_clk_i(dram_late_clk), .rst_i(dram_rst),
    .request_i(dram_request), .reply_o(dram_reply), `CM_DRAM_PINS
  );
  cm_dram_chip chip (`CM_DRAM_PINS);

  initial wait (chip.model.violations != 0) $finish(0);
`else
  localparam SLICE_CYCLES = 1024, CLOCK_PS = 2000;
`endif

  wire [7:0] state;
  cm_core core (
`ifdef CM_HASH_IN_DRAM
    .dram_request_o(dram_request),
    .dram_reply_i  (dram_reply),
    .dram_faulty_o (),
`endif
    .clk_i      (clk),
    .rst_i      (rst),
    .in_data_i  (in_data),
    .in_valid_i (in_valid),
    .in_ready_o (in_ready),
    .out_data_o (out_data),
    .out_valid_o(out_valid),
    .out_ready_i(1'b1),
    .busy_o     (busy),
    .hold_o     (),
    .state_o    (state)
  );

  task tick;
    begin
      #(CLOCK_PS / 2000.0) clk = 1'b1;
      #(CLOCK_PS / 2000.0) clk = 1'b0;
      if (busy !== 1'b0 && ^state === 1'bx) begin
        $fdisplay(STDERR, "the search's state is undefined");
        $finish(0);
      end
    end
  endtask

  task serve;
    integer cycle;
    begin
      for (cycle = 0; !in_ready; cycle = cycle + 1) begin
        if (cycle == PATIENCE_CYCLES) begin
          $fdisplay(STDERR, "the engine keeps its bus waiting for ever");
          $finish(0);
        end
        if (core.port.store && ^core.port.stored === 1'bx) begin
          $fdisplay(STDERR, "register 0x%h is undefined", core.bus_address);
          $finish(0);
        end
        if (out_valid) $fwrite(STDOUT, "%c", out_data);
        tick;
      end
      $fflush(STDOUT);
      for (cycle = 0; cycle < SLICE_CYCLES && busy; cycle = cycle + 1) tick;
    end
  endtask

  integer character;
  initial begin
    tick;
    rst = 1'b0;
    for (character = $fgetc(STDIN); character != EOF; character = $fgetc(STDIN)) begin
      in_data  = character[7:0];
      in_valid = 1'b1;
      tick;
      in_valid = 1'b0;
      if (!in_ready) serve;
    end
    $finish(0);
  end
endmodule

`default_nettype wire
