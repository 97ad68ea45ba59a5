// The engine behind its command port: all that does not depend on a board. Whatever can carry two
// byte streams can drive it, be that a UART, a bus or a simulator.
`default_nettype none

module cm_core (
  input  wire       clk_i,
  input  wire       rst_i,  // synchronous

  // Requests and replies. A byte moves in a cycle in which valid and ready are both high.
  input  wire [7:0] in_data_i,
  input  wire       in_valid_i,
  output wire       in_ready_o,
  output wire [7:0] out_data_o,
  output wire       out_valid_o,
  input  wire       out_ready_i,

  // For lamps and profiles
  output wire       busy_o,  // a command is running
  output wire       hold_o,  // the port has asked the engine to pause
  output wire [7:0] state_o
);
  wire       bus_ready, bus_write;
  wire [7:0] bus_address, bus_write_data, bus_read_data;

  cm_port port (
    .clk_i        (clk_i),
    .rst_i        (rst_i),
    .in_data_i    (in_data_i),
    .in_valid_i   (in_valid_i),
    .in_ready_o   (in_ready_o),
    .out_data_o   (out_data_o),
    .out_valid_o  (out_valid_o),
    .out_ready_i  (out_ready_i),
    .bus_hold_o   (hold_o),
    .bus_ready_i  (bus_ready),
    .bus_address_o(bus_address),
    .bus_write_o  (bus_write),
    .bus_data_o   (bus_write_data),
    .bus_data_i   (bus_read_data)
  );

  cm_engine engine (
    .clk_i        (clk_i),
    .rst_i        (rst_i),
    .bus_hold_i   (hold_o),
    .bus_ready_o  (bus_ready),
    .bus_address_i(bus_address),
    .bus_write_i  (bus_write),
    .bus_data_i   (bus_write_data),
    .bus_data_o   (bus_read_data),
    .busy_o       (busy_o),
    .state_o      (state_o)
  );
endmodule

`default_nettype wire
