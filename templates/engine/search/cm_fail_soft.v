`default_nettype none
`include "cm_game.vh"

// A node's best score, even outside its window. It only makes the hash table's bounds tighter. An
// extreme score stands for the window's own end, so that no mate is claimed beyond the window, where
// moves may have been pruned.
module cm_fail_soft (
    input wire           clk_i,
    input wire [`CM_PLY] ply_i,
    input wire [    3:0] state_i,

    input wire [`CM_SCORE] value_i,       // the evaluation, or in SCORE the final score
    input wire             evaluated_i,   // in ENTER or PLAN: that is the node's score so far
    input wire             tt_decides_i,
    input wire [`CM_SCORE] tt_score_i,
    input wire             unknown_i,     // some moves will not be heard from

    input wire unmake_i,
    input wire heeded_i,    // with unmake: the parent takes this node's score
    input wire improves_i,  // in place of its own
    input wire mid_turn_i,

    output wire [`CM_SCORE] score_o,
    output wire             known_o
);
  `include "cm_node_states.vh"
  `include "cm_scores.vh"

  localparam [`CM_SCORE] NONE = -`CM_MATE, UNKNOWN = `CM_MATE;

  // Unmake comes late in its cycle, so a child's score joins its parent's in the next.
  reg [`CM_SCORE] score_q, returned_q;
  reg returning_q, improves_q;
  assign score_o = returning_q && (improves_q || at_least(returned_q, score_q)) ? returned_q : score_q;

  assign known_o = !is_extreme(score_o);

  wire [`CM_SCORE] old_score;
  cm_stack #(.WIDTH(`CM_SCORE_BITS)) stack (
      .clk_i(clk_i), .level_i(ply_i), .pop_i(unmake_i),
      .data_i(score_o), .top_o(old_score)
  );

  wire [`CM_SCORE] score = tt_decides_i ? tt_score_i :
                           state_i == SCORE || evaluated_i ? value_i :
                           unknown_i ? UNKNOWN :
                           state_i == ENTER ? NONE : score_o;

  // Only ENTER ends a node in the cycle that finds its score.
  wire [`CM_SCORE] last = state_i != ENTER ? score_o : evaluated_i ? value_i : NONE;

  always @(posedge clk_i) begin
    score_q <= unmake_i ? old_score : score;
    returned_q <= is_extreme(last) ? UNKNOWN : mid_turn_i ? last : -last;
    returning_q <= unmake_i && heeded_i;
    improves_q <= improves_i;
  end
endmodule

`default_nettype wire
