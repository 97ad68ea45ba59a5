// The chip: clock, reset, serial line and lamps around the core.
//
// LED 0 is lit while the engine is working, and LED 1 while the chip is out of reset. LED 1
// blinks if the DRAM has a fault.
`default_nettype none
`include "cm_board.vh"
`include "cm_game.vh"
`include "cm_protocol.vh"

module cm_top (
`ifndef CM_NO_OSCILLATOR_PIN
  input  wire                oscillator_i,
`endif
`ifdef CM_BUTTON_PRESSED
  input  wire                button_i,
`endif
`ifdef CM_LEDS
  output wire [`CM_LEDS-1:0] led_o,
`endif
`ifdef CM_HASH_IN_DRAM
  `CM_DRAM_PORTS,
`endif
`ifdef CM_HELD_PORTS
  `CM_HELD_PORTS,
`endif
  input  wire                uart_rx_i,
  output wire                uart_tx_o
);
  wire clk, rst;
`ifdef CM_NO_OSCILLATOR_PIN
  wire oscillator_i = 1'b0;
`endif

  cm_start start (
    .oscillator_i(oscillator_i),
`ifdef CM_BUTTON_PRESSED
    .button_i    (button_i),
`endif
    .clk_o       (clk),
    .rst_o       (rst)
  );

  wire [7:0] in_data, out_data;
  wire       in_valid, out_valid, out_ready, busy;

`ifdef CM_MEASURED_BAUD
  localparam CLOCKS_PER_BIT = 8;  // of those that tick lets count
  wire [7:0] received;
  wire       tick, flag, skip, receiving;

  cm_baud #(.CLOCKS_PER_BIT(`CM_CLOCKS_PER_BIT)) baud (
    .clk_i (clk),
    .rst_i (rst),
    .rx_i  (uart_rx_i),
    .tick_o(tick),
    .flag_o(flag),
    .skip_o(skip)
  );

  cm_uart_rx #(.CLOCKS_PER_BIT(CLOCKS_PER_BIT)) receiver (
    .clk_i  (clk),
    .rst_i  (rst || skip),
    .tick_i (tick),
    .rx_i   (uart_rx_i),
    .data_o (received),
    .valid_o(receiving)
  );

  assign in_data  = flag ? `CM_LINK_FLAG : received;
  assign in_valid = flag || receiving;
`else
`ifdef CM_TICKED_BAUD
  localparam CLOCKS_PER_BIT = 16;  // of those that tick lets count
  wire [7:0] bit_cycles;
  wire       tick;

  cm_bit_time #(.CLOCKS_PER_BIT(`CM_CLOCKS_PER_BIT)) bit_time (.cycles_o(bit_cycles));

  cm_ticks #(.TICKS(CLOCKS_PER_BIT)) ticks (
    .clk_i   (clk),
    .rst_i   (rst),
    .period_i(bit_cycles),
    .tick_o  (tick)
  );
`else
  localparam CLOCKS_PER_BIT = `CM_CLOCKS_PER_BIT;
`endif

  cm_uart_rx #(.CLOCKS_PER_BIT(CLOCKS_PER_BIT)) receiver (
`ifdef CM_TICKED_BAUD
    .tick_i (tick),
`endif
    .clk_i  (clk),
    .rst_i  (rst),
    .rx_i   (uart_rx_i),
    .data_o (in_data),
    .valid_o(in_valid)
  );
`endif

`ifdef CM_HASH_IN_DRAM
  wire                    dram_clk, dram_late_clk, dram_rst, dram_faulty;
  wire [`CM_DRAM_REQUEST] dram_request;
  wire [`CM_DRAM_REPLY]   dram_reply;

  cm_dram_clock dram_clock (
    .oscillator_i(oscillator_i),
    .clk_o       (dram_clk),
    .late_clk_o  (dram_late_clk),
    .rst_o       (dram_rst)
  );

  cm_dram_side dram_side (
    .clk_i     (dram_clk),
    .late_clk_i(dram_late_clk),
    .rst_i     (dram_rst),
    .request_i (dram_request),
    .reply_o   (dram_reply),
    `CM_DRAM_PINS
  );

  reg [23:0] blink_q = 24'd0;  // two or three times a second
  always @(posedge clk) if (dram_faulty) blink_q <= blink_q - 1'b1;
  wire well = !rst && !blink_q[23];
`else
  wire well = !rst;
`endif

  // The host waits for each reply before it sends again, so nothing needs in_ready_o.
  wire       unused_ready, unused_hold;
  wire [7:0] unused_state;

  cm_core core (
`ifdef CM_HASH_IN_DRAM
    .dram_request_o(dram_request),
    .dram_reply_i  (dram_reply),
    .dram_faulty_o (dram_faulty),
`endif
    .clk_i      (clk),
    .rst_i      (rst),
    .in_data_i  (in_data),
    .in_valid_i (in_valid),
    .in_ready_o (unused_ready),
    .out_data_o (out_data),
    .out_valid_o(out_valid),
    .out_ready_i(out_ready),
    .busy_o     (busy),
    .hold_o     (unused_hold),
    .state_o    (unused_state)
  );

  cm_uart_tx #(.CLOCKS_PER_BIT(CLOCKS_PER_BIT)) transmitter (
`ifdef CM_TICKED_BAUD
    .tick_i (tick),
`endif
    .clk_i  (clk),
    .rst_i  (rst),
    .data_i (out_data),
    .valid_i(out_valid),
    .ready_o(out_ready),
    .tx_o   (uart_tx_o)
  );

`ifdef CM_LEDS
  genvar led;
  generate
    for (led = 0; led < `CM_LEDS; led = led + 1) begin : lamps
      wire lit = (led == 0 && busy) || (led == 1 && well);
      assign led_o[led] = lit == `CM_LED_LIT;
    end
  endgenerate
`else
  wire unused_lamps = busy && well;
`endif
endmodule

`default_nettype wire
