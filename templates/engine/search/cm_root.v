`default_nettype none
`include "cm_game.vh"

// The root of the search: iterative deepening, stopping, and the result so far.
module cm_root (
    input wire clk_i,

    // The command, whose arguments hold still until it ends.
    input wire           search_i,
    input wire           searching_i,
    input wire [`CM_PLY] last_depth_i,
    input wire           full_width_i,
    input wire           stop_i,
    input wire           retreat_i,  // another core has finished a node above this one
    input wire           rejoin_i,
    input wire           recalled_i,  // some core has finished the root, for all of them
    input wire           cramped_i,  // long turns have filled the stacks short of the depth

    // What cm_node is doing.
    input wire [      3:0] state_i,
    input wire             at_root_i,
    input wire [`CM_SCORE] alpha_i,
    input wire             arrived_i,  // at a position that counts as a node
    input wire             halted_i,   // instead of arriving at one
    input wire             closed_i,   // the root is done
    input wire             failed_i,   // but outside a window of cm_aspiration's
    input wire             unmake_i,
    input wire             line_done_i,

    output reg  [`CM_PLY] iteration_o,
    output wire [`CM_PLY] next_depth_o,
    output reg            deep_o,        // this iteration may prune and reduce
    output wire           deepen_o,      // another will follow
    output wire           halt_o,        // count no more nodes
    output reg            stopping_o,    // the search is on its way back to the root
    output wire           rejoining_o,   // with unmake: it goes on after all
    output wire           needs_move_o,  // the root has no move to show yet

    output reg             finished_o,  // the game is over at the root
    output reg [`CM_SCORE] score_o,
    output reg [  `CM_PLY] completed_o
);
  `include "cm_node_states.vh"

  // The link reads these before the first search too.
  initial {finished_o, score_o, completed_o} = 0;

  reg begun_q;  // a node has been counted, so a stop leaves a move to show
  reg has_move_q;
  reg cramped_q;
  reg repeating_q;  // the iteration

  wire cut_short = `CM_CORES > 1 ? !recalled_i : stopping_o;
  wire on_course = searching_i && !cut_short;

  assign next_depth_o = iteration_o + {5'd0, !repeating_q};
  assign deepen_o = on_course && (iteration_o != last_depth_i || failed_i);
  assign halt_o = (stop_i || recalled_i || retreat_i || cramped_i) && begun_q;
  assign rejoining_o = stopping_o && !stop_i && !recalled_i && !cramped_q && rejoin_i;
  assign needs_move_o = searching_i && !has_move_q;

  always @(posedge clk_i) begin
    if (state_i == ITERATE) begin
      iteration_o <= next_depth_o;
      if (!repeating_q) deep_o <= iteration_o >= `CM_SELECTIVE_ITERATION - 6'd1 && !full_width_i;
    end

    if (arrived_i) begun_q <= 1'b1;
    if (halted_i) {stopping_o, cramped_q} <= {1'b1, cramped_i};
    if (unmake_i && rejoining_o) stopping_o <= 1'b0;
    if (closed_i && recalled_i) {stopping_o, cramped_q} <= 0;

    if (at_root_i) begin
      if (state_i == SCORE) {finished_o, stopping_o} <= 2'b11;
      if (state_i == LINE) has_move_q <= 1'b1;
      if (state_i == LINE && line_done_i && !stopping_o) score_o <= alpha_i;
    end

    repeating_q <= closed_i && failed_i;
    if (closed_i && on_course && !failed_i) completed_o <= iteration_o;
    if (closed_i && searching_i && (!cut_short && !failed_i || finished_o)) score_o <= alpha_i;

    if (state_i == IDLE) begin
      {iteration_o, has_move_q, begun_q, stopping_o, cramped_q} <= 0;
      if (search_i) {finished_o, score_o, completed_o} <= 0;
    end
  end
endmodule

`default_nettype wire
