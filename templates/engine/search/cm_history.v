`default_nettype none
`include "cm_game.vh"

// The history heuristic: a moving average, for each side, piece and target, of how often such a
// quiet move has succeeded. It is read at make and written at unmake, so it costs no cycles. In
// between, the value waits in the child's frame.
module cm_history (
    input  wire clk_i,
    input  wire forget_i,
    output wire busy_o,  // forgetting

    input  wire               side_i,
    input  wire [   `CM_MOVE] move_i,
    output reg  [`CM_HISTORY] history_o,  // of that move, a cycle later

    input wire               learn_i,  // with unmake
    input wire               succeeded_i,
    input wire               mid_turn_i,  // the move kept the side
    input wire [   `CM_MOVE] last_move_i,
    input wire [`CM_HISTORY] history_i,

    output wire [`CM_HISTORY] learnt_o  // what that becomes
);
  localparam ADDRESS_BITS = 1 + `CM_TYPE_BITS + `CM_SQUARE_BITS;
  localparam signed [8:0] BEST = 127, WORST = -128;

  // Make and unmake never come in one cycle.
  (* no_rw_check, ram_style = "block" *)
  reg [`CM_HISTORY] entries[0:(1 << ADDRESS_BITS) - 1];

`ifndef SYNTHESIS
  // A bitstream starts every block RAM at zero.
  integer i;
  initial for (i = 0; i < 1 << ADDRESS_BITS; i = i + 1) entries[i] = 0;
`endif

  wire [ADDRESS_BITS-1:0] swept;
  cm_forgetting #(.ADDRESS_BITS(ADDRESS_BITS)) forgetting (
      .clk_i(clk_i), .forget_i(forget_i), .storing_i(learn_i), .sweeping_o(busy_o),
      .address_o(swept)
  );

  wire signed [8:0] old = {history_i[7], history_i};
  wire signed [8:0] raised = old + (BEST - old >>> `CM_HISTORY_GAIN_SHIFT);
  wire signed [8:0] lowered = old + (WORST - old >>> `CM_HISTORY_LOSS_SHIFT);
  assign learnt_o = succeeded_i ? raised[7:0] : lowered[7:0];
  wire [ADDRESS_BITS-1:0] taught =
      {side_i == mid_turn_i, last_move_i[`CM_PLACED], last_move_i[`CM_TO]};

  always @(posedge clk_i) begin
    if (learn_i || busy_o) entries[busy_o?swept : taught] <= busy_o ? 8'd0 : learnt_o;
    history_o <= entries[{side_i, move_i[`CM_PLACED], move_i[`CM_TO]}];
  end

  wire unused = &{1'b0, move_i, last_move_i, raised, lowered};
endmodule

`default_nettype wire
