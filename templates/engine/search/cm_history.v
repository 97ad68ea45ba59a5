`default_nettype none
`include "cm_game.vh"

// What earlier nodes have taught about quiet moves: their history, the hot squares that follow from
// it, and counter moves. None of it costs a cycle.
module cm_history (
    input  wire clk_i,
    input  wire forget_i,
    output wire busy_o,  // forgetting

    input wire             side_i,
    input wire [`CM_FRAME] frame_i,
    input wire [ `CM_MOVE] last_move_i,  // that led to this node

    input  wire [   `CM_MOVE] move_i,
    output wire [`CM_HISTORY] history_o,  // of that move, a cycle later
    input  wire               learn_i,    // with unmake: the last move was a quiet one
    input  wire               succeeded_i,
`ifdef CM_WITH_HOT_SQUARES
    output wire [    `CM_SET] hot_o,
`endif

    output wire [`CM_MOVE] counter_o,  // to the last move, a cycle later; all zeros for none
    input  wire            refuted_i   // the frame's best move has cut the node off
);
  wire last_mover = side_i == (`CM_HAS_TURNS && frame_i[`CM_FRAME_MID_TURN]);
  wire forgetting_history, forgetting_counters;
  assign busy_o = forgetting_history || forgetting_counters;

  // ---- The history heuristic: a moving average of how often such a move has succeeded. It is read
  // at make and written at unmake. In between, the value waits in the child's frame.

`ifdef CM_WITH_HISTORY
  localparam signed [8:0] BEST = 127, WORST = -128;
  wire [`CM_HISTORY] history = frame_i[`CM_FRAME_HISTORY];
  wire signed [8:0] old = {history[7], history};
  wire signed [8:0] raised = old + (BEST - old >>> `CM_HISTORY_GAIN_SHIFT);
  wire signed [8:0] lowered = old + (WORST - old >>> `CM_HISTORY_LOSS_SHIFT);
  wire [`CM_HISTORY] learnt = succeeded_i ? raised[7:0] : lowered[7:0];

  cm_move_table #(.WIDTH(8)) histories (
      .clk_i(clk_i), .forget_i(forget_i), .busy_o(forgetting_history),
      .read_side_i(side_i), .read_move_i(move_i), .entry_o(history_o),
      .write_i(learn_i), .write_side_i(last_mover), .write_move_i(last_move_i), .entry_i(learnt)
  );
  wire unused_with_history = &{1'b0, raised, lowered};
`else
  assign {history_o, forgetting_history} = 0;
  wire unused_without_history = &{1'b0, move_i, learn_i, succeeded_i};
`endif

`ifdef CM_WITH_HOT_SQUARES
  cm_hot_squares hot_squares (
      .clk_i(clk_i), .forget_i(forget_i), .learn_i(learn_i), .mover_i(!side_i),
      .to_i(last_move_i[`CM_TO]), .history_i(learnt), .side_i(side_i), .hot_o(hot_o)
  );
`endif

  // ---- Counter moves: the quiet move that last refuted such a move.

`ifdef CM_WITH_COUNTER_MOVES
  wire [`CM_MOVE] best = frame_i[`CM_FRAME_BEST];
  wire passed = `CM_HAS_PASSES && best[`CM_FROM_TO] == `CM_PASS_SQUARES;

  cm_move_table #(.WIDTH(`CM_MOVE_BITS)) counters (
      .clk_i(clk_i), .forget_i(forget_i), .busy_o(forgetting_counters),
      .read_side_i(last_mover), .read_move_i(last_move_i), .entry_o(counter_o),
      .write_i(refuted_i && !passed), .write_side_i(last_mover), .write_move_i(last_move_i),
      .entry_i(best)
  );
`else
  assign {counter_o, forgetting_counters} = 0;
  wire unused_without_counter_moves = refuted_i;
`endif

  wire unused = &{1'b0, clk_i, forget_i, frame_i, last_move_i, last_mover};
endmodule

`default_nettype wire
