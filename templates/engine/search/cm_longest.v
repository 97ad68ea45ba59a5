`default_nettype none
`include "cm_game.vh"

// The rule of the longest capture. A node that can jump first measures its chains: it plays them
// all, and each counts as illegal. From then on, only a chain that takes fewer than the most is.
module cm_longest (
    input wire           clk_i,
    input wire           clear_i,
    input wire [`CM_PLY] ply_i,

    input wire measure_i,
    input wire restart_i,  // ends the measuring
    input wire make_i,
    input wire unmake_i,
    input wire jumping_i,  // with make
    input wire mid_turn_i,

    output reg measuring_o,
    output reg too_short_o  // the turn just made; known before its position is judged
);
  reg [4:0] taken_q, longest_q;  // in this turn
  reg moved_q;
  wire [4:0] old_taken, old_longest;

  cm_stack #(.WIDTH(10)) stack (
      .clk_i(clk_i), .level_i(ply_i), .pop_i(unmake_i),
      .data_i({taken_q, longest_q}), .top_o({old_taken, old_longest})
  );

  always @(posedge clk_i) begin
    if (make_i) taken_q <= (mid_turn_i ? taken_q : 5'd0) + {4'd0, jumping_i};
    else if (unmake_i) taken_q <= old_taken;

    if (measure_i) longest_q <= 0;
    else if (!measuring_o && unmake_i) longest_q <= old_longest;
    else if (too_short_o && measuring_o && taken_q > longest_q) longest_q <= taken_q;

    moved_q <= make_i || moved_q && !(restart_i || unmake_i || measure_i || clear_i);
    measuring_o <= (measure_i || measuring_o) && !restart_i && !clear_i;
    too_short_o <= moved_q && !unmake_i && !mid_turn_i && taken_q != 0 &&
        (measuring_o || taken_q < longest_q);
  end
endmodule

`default_nettype wire
