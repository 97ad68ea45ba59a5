// Serial receiver: eight data bits, no parity, one stop bit.
//
// valid_o is high for one cycle, in the middle of the stop bit. A serial line cannot be made to
// wait, so there is no ready: a byte that nobody takes in that cycle is lost.
`default_nettype none
`include "cm_board.vh"

module cm_uart_rx #(
  parameter CLOCKS_PER_BIT = 12  // 8 or more
) (
  input  wire       clk_i,
  input  wire       rst_i,
`ifdef CM_TICKED_BAUD
  input  wire       tick_i,  // only these cycles count as clocks
`endif

  input  wire       rx_i,

  output wire [7:0] data_o,
  output wire       valid_o
);
`ifndef CM_TICKED_BAUD
  wire tick_i = 1'b1;
`endif
  localparam TIMER_BITS = $clog2(CLOCKS_PER_BIT);
  localparam [31:0] BIT_END    = CLOCKS_PER_BIT - 1;
  localparam [31:0] BIT_MIDDLE = CLOCKS_PER_BIT / 2 - 1;

  reg [1:0]            sync_q;  // rx_i changes without regard to the clock
  reg                  active_q;
  reg [TIMER_BITS-1:0] timer_q;

  // Filled with ones between bytes. The start bit is the first zero to enter, so its arrival at
  // the far end says that eight data bits have followed, and no bit counter is needed.
  reg [8:0] shift_q;

  wire line     = sync_q[1];
  wire sample   = tick_i && active_q && timer_q == BIT_MIDDLE[TIMER_BITS-1:0];
  wire stop_bit = !shift_q[0];
  wire glitch   = &shift_q && line;  // the start bit did not last

  assign data_o  = shift_q[8:1];
  assign valid_o = sample && stop_bit && line;

  always @(posedge clk_i) begin
    sync_q <= {sync_q[0], rx_i};

    if (rst_i) active_q <= 1'b0;
    else if (!active_q) active_q <= !line;
    else if (sample && (stop_bit || glitch)) active_q <= 1'b0;

    if (!active_q || tick_i && timer_q == BIT_END[TIMER_BITS-1:0]) timer_q <= 0;
    else if (tick_i) timer_q <= timer_q + 1'b1;

    if (!active_q) shift_q <= 9'h1ff;
    else if (sample) shift_q <= {line, shift_q[8:1]};
  end
endmodule

`default_nettype wire
