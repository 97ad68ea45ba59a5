`default_nettype none
`include "cm_assert.vh"

// A stack in block RAM. Its owner keeps the level, so several stacks can share one.
//
// The entry at `level_i` follows data_i in every cycle, so to push is just to raise the level.
// top_o is the entry below. It is right two cycles after a push, and in the cycle after a pop, so
// pops may follow each other. Bits of data_i that are constant take no memory.
module cm_stack #(
    parameter WIDTH = 16,
    parameter LEVEL_BITS = 6
) (
    input  wire                  clk_i,
    input  wire [LEVEL_BITS-1:0] level_i,
    input  wire                  pop_i,
    input  wire [     WIDTH-1:0] data_i,
    output reg  [     WIDTH-1:0] top_o
);
  localparam [LEVEL_BITS-1:0] ONE = 1, TWO = 2;

  // The entry being written is never the one being read.
  (* no_rw_check, ram_style = "block" *)
  reg [WIDTH-1:0] entries[0:(1 << LEVEL_BITS) - 1];

  // pop_i comes late in the cycle, so it only chooses between two differences.
  wire [LEVEL_BITS-1:0] one_below = level_i - ONE, two_below = level_i - TWO;
  wire [LEVEL_BITS-1:0] below = pop_i ? two_below : one_below;

  always @(posedge clk_i) begin
    entries[level_i] <= data_i;
    top_o <= entries[below];
  end

`ifdef CM_ASSERTIONS
  reg [LEVEL_BITS-1:0] last_level_q;
  always @(posedge clk_i) last_level_q <= level_i;
  `CM_ASSERT(pop_i, one_below != last_level_q, "the top is not read in the cycle after a push")
`endif
endmodule

`default_nettype wire
