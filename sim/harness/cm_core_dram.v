// cm_core with its DRAM, as core_harness.cpp runs it. The PHY is that of cm_dram_fast.v.
`default_nettype none
`include "cm_game.vh"
`include "cm_dram.vh"
`include "cm_engine_clock.vh"

module cm_core_dram (
  input  wire        clk_i,
  input  wire        rst_i,
  input  wire [7:0]  in_data_i,
  input  wire        in_valid_i,
  output wire        in_ready_o,
  output wire [7:0]  out_data_o,
  output wire        out_valid_o,
  input  wire        out_ready_i,
  output wire        busy_o,
  output wire        hold_o,
  output wire [7:0]  state_o,

  input  wire        dram_oscillator_i,
  output wire [31:0] engine_ps_o,  // the clocks' periods
  output wire [31:0] dram_ps_o
);
  assign engine_ps_o = `CM_ENGINE_CLOCK_PS;
  assign dram_ps_o   = `CM_DRAM_CLOCK_PS;

  wire [`CM_DRAM_REQUEST] request;
  wire [`CM_DRAM_REPLY]   reply;
  wire                    dram_clk, dram_rst;

  cm_core core (
    .clk_i(clk_i), .rst_i(rst_i),
    .in_data_i(in_data_i), .in_valid_i(in_valid_i), .in_ready_o(in_ready_o),
    .out_data_o(out_data_o), .out_valid_o(out_valid_o), .out_ready_i(out_ready_i),
    .dram_request_o(request), .dram_reply_i(reply), .dram_faulty_o(),
    .busy_o(busy_o), .hold_o(hold_o), .state_o(state_o)
  );

  cm_dram_clock clock (
    .oscillator_i(dram_oscillator_i), .clk_o(dram_clk), .late_clk_o(), .rst_o(dram_rst)
  );

  cm_dram_side side (
    .clk_i(dram_clk), .late_clk_i(1'b0), .rst_i(dram_rst), .request_i(request), .reply_o(reply)
  );
endmodule

`default_nettype wire
