`default_nettype none
`include "cm_game.vh"

// A king that may not run: in check, it may only capture the one piece that gives the check.
module cm_standing_king (
    input wire           clk_i,
    input wire [`CM_PLY] ply_i,
    input wire [    3:0] state_i,
    input wire           make_i,
    input wire           unmake_i,

    input wire [   `CM_SET] checkers_i,  // in JUDGE
    input wire [  `CM_TYPE] mover_i,
    input wire [`CM_SQUARE] to_i,

    output reg forbidden_o  // the last move was
);
  `include "cm_movegen_states.vh"
  localparam [`CM_TYPE_SET] ROYAL = `CM_ROYAL;

  reg [`CM_SET] checkers_q;
  wire [`CM_SET] old_checkers, at_to;

  cm_stack #(.WIDTH(`CM_SQUARES)) stack (
      .clk_i(clk_i), .level_i(ply_i), .pop_i(unmake_i),
      .data_i(checkers_q), .top_o(old_checkers)
  );
  cm_decode target (.enable_i(1'b1), .square_i(to_i), .set_o(at_to));

  always @(posedge clk_i) begin
    if (unmake_i) checkers_q <= old_checkers;
    else if (state_i == JUDGE) checkers_q <= checkers_i;

    if (make_i) forbidden_o <= ROYAL[mover_i] && checkers_q != 0 && checkers_q != at_to;
  end
endmodule

`default_nettype wire
