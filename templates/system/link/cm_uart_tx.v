// Serial transmitter: eight data bits, no parity, one stop bit.
//
// A byte is taken in a cycle in which valid_i and ready_o are both high. While ready_o is low,
// data_i is ignored and the sender has to wait.
`default_nettype none
`include "cm_board.vh"

module cm_uart_tx #(
  parameter CLOCKS_PER_BIT = 12
) (
  input  wire       clk_i,
  input  wire       rst_i,
`ifdef CM_TICKED_BAUD
  input  wire       tick_i,  // only these cycles count as clocks
`endif

  input  wire [7:0] data_i,
  input  wire       valid_i,
  output wire       ready_o,

  output wire       tx_o
);
`ifndef CM_TICKED_BAUD
  wire tick_i = 1'b1;
`endif
  localparam TIMER_BITS = $clog2(CLOCKS_PER_BIT);
  localparam [31:0] BIT_END = CLOCKS_PER_BIT - 1;

  // The timer runs freely, so a byte waits for the next bit time to begin.
  reg [TIMER_BITS-1:0] timer_q;

  // The bits still to send, with zeros behind them. The stop bit is the last one to leave.
  reg [9:0] shift_q;

  // Inverted, because registers start at zero and the line must start high.
  reg low_q;
  initial low_q = 1'b0;

  wire next_bit = tick_i && timer_q == BIT_END[TIMER_BITS-1:0];

  assign ready_o = shift_q == 10'd0;
  assign tx_o    = !low_q;

  always @(posedge clk_i) begin
    if (rst_i || next_bit) timer_q <= 0;
    else if (tick_i) timer_q <= timer_q + 1'b1;

    if (rst_i) shift_q <= 10'd0;
    else if (valid_i && ready_o) shift_q <= {1'b1, data_i, 1'b0};
    else if (next_bit) shift_q <= shift_q >> 1;

    if (rst_i) low_q <= 1'b0;
    else if (next_bit) low_q <= !ready_o && !shift_q[0];
  end
endmodule

`default_nettype wire
