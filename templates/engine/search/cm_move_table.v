`default_nettype none
`include "cm_game.vh"

// A block RAM with an entry for each side, piece and target, which can be emptied. An entry that is
// read in the cycle of its write is of no use.
module cm_move_table #(
    parameter WIDTH = 8
) (
    input  wire clk_i,
    input  wire forget_i,
    output wire busy_o,  // forgetting

    input  wire             read_side_i,
    input  wire [ `CM_MOVE] read_move_i,
    output reg  [WIDTH-1:0] entry_o,  // a cycle later

    input wire             write_i,
    input wire             write_side_i,
    input wire [ `CM_MOVE] write_move_i,
    input wire [WIDTH-1:0] entry_i
);
  localparam ADDRESS_BITS = 1 + `CM_TYPE_BITS + `CM_SQUARE_BITS;

  (* no_rw_check, ram_style = "block" *)
  reg [WIDTH-1:0] entries[0:(1 << ADDRESS_BITS) - 1];

`ifndef SYNTHESIS
  // A bitstream starts every block RAM at zero.
  integer i;
  initial for (i = 0; i < 1 << ADDRESS_BITS; i = i + 1) entries[i] = 0;
`endif

  wire [ADDRESS_BITS-1:0] swept;
  cm_forgetting #(.ADDRESS_BITS(ADDRESS_BITS)) forgetting (
      .clk_i(clk_i), .forget_i(forget_i), .storing_i(write_i), .sweeping_o(busy_o),
      .address_o(swept)
  );

  wire [ADDRESS_BITS-1:0] written = {write_side_i, write_move_i[`CM_PLACED], write_move_i[`CM_TO]};

  always @(posedge clk_i) begin
    if (write_i || busy_o) entries[busy_o?swept : written] <= busy_o ? {WIDTH{1'b0}} : entry_i;
    entry_o <= entries[{read_side_i, read_move_i[`CM_PLACED], read_move_i[`CM_TO]}];
  end

  wire unused = &{1'b0, read_move_i, write_move_i};
endmodule

`default_nettype wire
