`default_nettype none
`include "cm_game.vh"

// When a node asks the hash table, and what it makes of the answer. Its plan ends a node that is
// pruned, that the table decides, or that another core has claimed.
module cm_plan (
    input wire             searching_i,
    input wire             at_root_i,
    input wire [  `CM_PLY] turn_i,
    input wire             unkeyed_i,
    input wire [`CM_FRAME] frame_i,

    // cm_node.
    input  wire             wants_probe_i,
    input  wire             wants_store_i,
    input  wire             planned_i,
    input  wire [  `CM_PLY] depth_i,       // with planned_i
    output wire             asks_table_o,  // in quiescence too
    output wire [`CM_BOUND] cutoff_o,
    output wire [ `CM_MOVE] best_o,        // until a move does better

    // cm_probe.
    output wire             probing_o,
    output wire             storing_o,
    input  wire             answered_i,
    input  wire [`CM_BOUND] tt_bound_i,
    input  wire [ `CM_MOVE] tt_move_i,
    input  wire             promising_i,

    // cm_abdada.
    input  wire claimed_i,
    input  wire second_round_i,
    output wire put_off_o,

    input  wire [`CM_BOUND] pruned_i,
    output wire             tt_decides_o,
    output wire             no_tt_move_o,
    output wire             promising_o,
    output wire [ `CM_MOVE] first_move_o
);
  wire mid_turn = `CM_HAS_TURNS && frame_i[`CM_FRAME_MID_TURN];
  wire keyable = `CM_HASH_BITS > 0 && searching_i && !at_root_i && !unkeyed_i;
  wire has_depth = frame_i[`CM_FRAME_DEPTH] != 0;

  assign asks_table_o = `CM_QUIESCENCE_HASH && keyable && !frame_i[`CM_FRAME_PV_NODE];
  assign probing_o = wants_probe_i && (keyable && has_depth || asks_table_o);
  assign storing_o = wants_store_i && keyable && has_depth;

  // The root's turn is searched to its end, so that the best move is whole.
  wire consulted = answered_i && pruned_i == `CM_BOUND_NONE;
  assign tt_decides_o = consulted && tt_bound_i != `CM_BOUND_NONE && !(mid_turn && turn_i == 0);
  assign put_off_o = planned_i && consulted && claimed_i && !tt_decides_o;
  assign cutoff_o = tt_decides_o ? tt_bound_i :
                    !put_off_o ? pruned_i : mid_turn ? `CM_BOUND_UPPER : `CM_BOUND_LOWER;

  // The root begins with the last iteration's best move, and quiescence with none.
  wire hashing = keyable && depth_i != 0;
  assign best_o = hashing ? tt_move_i : frame_i[`CM_FRAME_BEST];
  assign first_move_o = planned_i && (hashing || at_root_i) ? best_o : {`CM_MOVE_BITS{1'b0}};
  assign no_tt_move_o = hashing && tt_move_i[`CM_PLACED] == 0 && !second_round_i;
  assign promising_o = hashing && promising_i;

  wire unused = &{1'b0, frame_i};
endmodule

`default_nettype wire
