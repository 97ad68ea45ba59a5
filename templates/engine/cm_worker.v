`default_nettype none
`include "cm_game.vh"

// One core: a position, its move generator and evaluator, and the search that drives them.
`ifdef CM_SEVERAL_CORES
(* keep_hierarchy *)  // so that it is synthesized only once
`endif
module cm_worker (
    input wire clk_i,

    // cm_registers: its commands, and what it shows.
    input  wire               clear_i,
    input  wire               put_i,
    input  wire               give_i,
    input  wire [`CM_SETTERS] set_state_i,
    input  wire               play_i,
    input  wire               perft_i,
    input  wire               search_i,
    input  wire               forget_i,
    input  wire               list_i,
    input  wire [        7:0] a_i,
    input  wire [        7:0] b_i,
    input  wire [        7:0] c_i,
    input  wire [  `CM_SCORE] alpha_i,
    input  wire [  `CM_SCORE] beta_i,
    input  wire               stop_i,
    input  wire               pause_i,
    output wire               settling_o,
    output wire               idle_o,
    output wire               paused_o,
    output wire               node_o,
    output wire               refused_o,
    output wire               finished_o,
    output wire [  `CM_SCORE] score_o,
    output wire [    `CM_PLY] completed_o,
    output wire [        7:0] state_o,

    input  wire [`CM_PV_BITS+1:0] address_i,
    output wire [       `CM_MOVE] pv_move_o,
    output wire [            7:0] readout_o,

`ifdef CM_SEVERAL_CORES
    // cm_paths and cm_shared_root.
    input  wire [     `CM_CORE] number_i,
    input  wire                 claimed_i,
    input  wire                 overtaken_i,
    input  wire [      `CM_PLY] overtaken_ply_i,
    output wire [`CM_ROOT_NEWS] news_o,
    input  wire [`CM_ROOT_NEWS] orders_i,

`endif
    // The hash table, and the node that asks it.
    output wire                  hash_valid_o,
    input  wire                  hash_ready_i,
    output wire                  hash_store_o,
    output wire [`CM_HASH_INDEX] hash_index_o,
    output wire [`CM_HASH_ENTRY] hash_entry_o,
    input  wire                  hash_response_i,
    input  wire [`CM_HASH_ENTRY] hash_entry_i,
    output wire                  probing_o,
    output wire [       `CM_KEY] key_o,
    output wire [       `CM_PLY] ply_o,
    output wire [       `CM_PLY] depth_o
);
  // The position.
  wire [`CM_SET] white, black;
  wire [`CM_PLANES] planes;
  wire [`CM_BY_TYPE] by_type;
  wire [`CM_TYPE_SET] white_hand, black_hand;
  wire [2*`CM_HAND_BITS-1:0] hands;
  wire [`CM_STATE] fields;
  wire [`CM_TYPE] to_type;
  wire side = fields[`CM_STATE_SIDE];
  wire transferring, deciding;
  wire busy = transferring || deciding;
  wire to_black, clock_expired, ended, dead, evaluated, sparse;
  wire [`CM_RESULT] ending, result, tie_break, stalemate;
  wire flooded;  // no chain of pieces is still being followed
  wire [`CM_SCORE] eval;

  // Transfers.
  wire transfer, undo, backwards, owner, hand_gain;
  wire [`CM_JOURNAL_BITS-1:0] level;
  wire [`CM_ENTRIES] entries;
  wire [`CM_TYPE] hand_type;
  wire settled;
`ifndef CM_WITH_AREA
  assign settled = 1'b1;
`endif

  // Moves.
  wire restart, may_make, make, skip, unmake, propose, propose_null_move;
  wire [`CM_PLY] ply;  // of the position
  wire search_restart, search_may_make, search_make, search_unmake, probed, saved;  // see cm_last_move
  wire [`CM_FROM_TO] proposed;
  wire [`CM_SQUARE] king_to, rook_to;
  wire judged, checked, in_check, can_passant, illegal, must_escape, stuck, can_recapture;
  wire capture_next, quiet_next, offer, proposal_refused, exhausted, capture, alternative;
  wire [`CM_MOVE] move, last_move;
  wire [`CM_KIND] kind;
  wire [`CM_TYPE] mover, victim;
  wire last_capture, history_busy;
  wire keyed;

  // Turns of several steps. The key tells neither what a chain has taken nor en passant.
  wire [`CM_STEP] step = fields[`CM_STATE_STEP];
  wire mid_turn = `CM_HAS_TURNS && step != `CM_STEP_FIRST;
  wire unkeyed = can_passant || mid_turn && fields[`CM_STATE_HAS_EN_PASSANT] ||
      `CM_AT_STEP(step, `CM_STEP_JUMP) || `CM_AT_STEP(step, `CM_STEP_CROWN);
  wire can_jump;
`ifdef CM_WITH_TURNS
  wire [`CM_STEP] next_step;
  wire [`CM_SQUARE] next_square, jumped_square;
`else
  assign {deciding, can_jump} = 0;
`endif

`ifdef CM_WATCHED
  wire [`CM_TRACE] trace;  // for sim/cm_watch.v
  assign trace[`CM_TRACE_SIDE] = side;
  assign trace[`CM_TRACE_BLACK] = black;
  assign trace[`CM_TRACE_PLANES] = planes;
  assign trace[`CM_TRACE_KEY] = key_o;
  assign trace[`CM_TRACE_EVAL] = eval;
  assign trace[`CM_TRACE_IN_CHECK] = in_check;
  assign trace[`CM_TRACE_DEAD] = dead;
  assign trace[`CM_TRACE_MOVEGEN_STATE] = state_o[3:0];
  assign trace[`CM_TRACE_OFFER] = offer;
  assign trace[`CM_TRACE_MOVE] = move;
  assign trace[`CM_TRACE_KIND] = kind;
  assign trace[`CM_TRACE_MOVER] = mover;
  assign trace[`CM_TRACE_VICTIM] = victim;
`endif

  assign settling_o = busy || history_busy;

  // ---- The position

  // An idle engine with a readout looks at square a, in place of its move's target.
  wire [`CM_SQUARE] looked_at = `CM_READOUT && idle_o ? a_i[`CM_SQUARE] : move[`CM_TO];

  cm_readout position_readout (
      .clk_i(clk_i), .address_i(address_i[3:0]), .a_i(a_i), .data_o(readout_o),
      .type_i(to_type), .black_i(to_black), .hands_i(hands), .state_i(fields),
      .in_check_i(in_check), .can_passant_i(can_passant),
      .dead_i(dead), .search_i(search_i), .root_make_i(make && probed && ply_o == 0), .kind_i(kind),
      .node_i(node_o)
  );

`ifdef CM_TABLE_MOVEGEN
  wire [`CM_SQUARE] look;
  wire [`CM_VIEW] view;
  wire [15:0] members;
  assign backwards = !may_make;
  cm_table_position position (
      .look_i(`CM_READOUT && idle_o ? looked_at : look),
      .view_i(`CM_READOUT && idle_o ? `CM_VIEW_PIECE : view), .members_o(members),
`else
  cm_position position (
      .may_make_i(may_make), .backwards_o(backwards),
`endif
`ifdef CM_WITH_AREA
      .settled_o(settled),
`endif
`ifdef CM_WITH_TURNS
      .jumped_square_i(jumped_square), .next_step_i(next_step), .next_square_i(next_square),
`endif
      .clk_i(clk_i), .ply_i(ply),
      .clear_i(clear_i), .put_i(put_i), .give_i(give_i), .set_state_i(set_state_i),
      .a_i(a_i), .b_i(b_i), .c_i(c_i),
      .make_i(make), .unmake_i(unmake), .busy_o(transferring), .kind_i(kind),
      .move_i({move[`CM_PLACED], move[`CM_FROM], looked_at}),
      .mover_i(mover), .victim_i(victim), .king_to_i(king_to), .rook_to_i(rook_to),
      .checked_i(checked),
      .white_o(white), .black_o(black), .planes_o(planes), .by_type_o(by_type),
      .to_type_o(to_type), .to_black_o(to_black),
      .white_hand_o(white_hand), .black_hand_o(black_hand), .hands_o(hands),
      .state_o(fields), .clock_expired_o(clock_expired),
      .transfer_o(transfer), .undo_o(undo), .level_o(level), .owner_o(owner),
      .entries_o(entries), .hand_type_o(hand_type), .hand_gain_o(hand_gain)
  );

`ifdef CM_WITH_ENDINGS
  wire [1:0] joined;
`ifdef CM_WITH_JOINING
  cm_joining joining (
      .clk_i(clk_i), .clear_i(clear_i), .ply_i(ply), .unmake_i(unmake),
      .white_i(white), .black_i(black), .by_type_i(by_type), .joined_o(joined), .settled_o(flooded)
  );
`else
  assign {joined, flooded} = 3'b001;
`endif

  cm_endings endings (
      .clk_i(clk_i), .side_i(side), .white_i(white), .black_i(black), .by_type_i(by_type),
      .white_hand_i(white_hand), .black_hand_i(black_hand), .hands_i(hands), .state_i(fields),
      .joined_i(joined), .ended_o(ended), .result_o(ending), .dead_o(dead)
  );
`else
  assign {ended, ending, dead, flooded} = {1'b0, `CM_DRAW, 2'b01};
`endif

  wire counted;
`ifdef CM_WITH_MATERIAL
  cm_material material (
      .clk_i(clk_i), .changing_i(make || unmake || busy), .side_i(side), .white_i(white),
      .black_i(black), .by_type_i(by_type), .ending_i(ending),
      .result_o(result), .tie_break_o(tie_break), .stalemate_o(stalemate), .settled_o(counted)
  );
`else
  assign {result, tie_break, stalemate, counted} = {ending, `CM_DRAW, `CM_STALEMATE, 1'b1};
`endif

`ifdef CM_WITH_LAST_MOVE
  cm_last_move race (
      .clk_i(clk_i), .clear_i(clear_i),
      .ply_i(ply_o), .restart_i(search_restart), .make_i(search_make), .unmake_i(search_unmake),
      .ply_o(ply), .restart_o(restart), .make_o(make), .unmake_o(unmake),
      .busy_i(busy), .side_i(side), .judged_i(judged), .evaluated_i(evaluated),
      .illegal_i(illegal), .in_check_i(in_check), .ended_i(ended), .result_i(result),
      .offer_i(offer), .capture_i(capture), .exhausted_i(exhausted),
      .settled_o(probed), .saved_o(saved)
  );
  assign may_make = make;
  wire unused_with_last_move = search_may_make;
`else
  assign {ply, restart, make, unmake} = {ply_o, search_restart, search_make, search_unmake};
  assign {may_make, probed, saved} = {search_may_make, 2'b10};
`endif

`ifdef CM_WITH_KEY
  cm_key keyer (
      .clk_i(clk_i), .clear_i(clear_i),
      .transfer_i(transfer), .undo_i(undo), .level_i(level), .entries_i(entries),
      .state_i(fields), .hands_i(hands), .key_o(key_o)
  );
`else
  assign key_o = 0;
  wire unused_without_key = &{1'b0, hands};
`endif

  // ---- The moves

`ifdef CM_WITH_LAPSE
  wire must_drop;
`endif
`ifdef CM_WITH_HOT_SQUARES
  wire [`CM_SET] hot;
`endif

`ifdef CM_TABLE_MOVEGEN
  cm_table_movegen movegen (
      .look_o(look), .view_o(view), .members_i(members),
`else
  cm_movegen movegen (
`endif
`ifdef CM_WITH_TURNS
      .step_i(step), .step_square_i(fields[`CM_STATE_STEP_SQUARE]), .deciding_o(deciding),
      .next_step_o(next_step), .next_square_o(next_square), .jumped_square_o(jumped_square),
      .can_jump_o(can_jump),
`endif
`ifdef CM_WATCHED
      .targets_o(trace[`CM_TRACE_TARGETS]), .aggressors_o(trace[`CM_TRACE_AGGRESSORS]),
`endif
`ifdef CM_WITH_PASSES
      .passes_i(fields[`CM_STATE_PASSES]),
`endif
      .clk_i(clk_i), .clear_i(clear_i), .ply_i(ply),
      .busy_i(busy), .white_i(white), .black_i(black), .planes_i(planes), .by_type_i(by_type),
      .to_type_i(to_type), .to_black_i(to_black), .hand_i(side ? black_hand : white_hand),
      .side_i(side), .rights_i(fields[`CM_STATE_RIGHTS]),
      .passant_i(fields[`CM_STATE_HAS_EN_PASSANT]), .passant_square_i(fields[`CM_STATE_EN_PASSANT]),
      .checked_o(checked),
`ifdef CM_WITH_RUNS
      .run_i(fields[`CM_STATE_RUN]),
`endif
`ifdef CM_WITH_PAIRS
      .counts_i(hands[side*`CM_HAND_BITS+:`CM_HAND_BITS]),
`endif
`ifdef CM_WITH_LAPSE
      .must_drop_o(must_drop),
`endif
`ifdef CM_WITH_HOT_SQUARES
      .hot_i(hot),
`endif
      .restart_i(restart), .make_i(make), .skip_i(skip), .unmake_i(unmake), .propose_i(propose),
      .proposed_i(proposed), .propose_null_move_i(propose_null_move),
      .judged_o(judged), .in_check_o(in_check), .can_passant_o(can_passant), .illegal_o(illegal),
      .must_escape_o(must_escape), .stuck_o(stuck), .can_recapture_o(can_recapture),
      .capture_next_o(capture_next), .quiet_next_o(quiet_next),
      .offer_o(offer), .refused_o(proposal_refused), .exhausted_o(exhausted), .move_o(move),
      .kind_o(kind), .mover_o(mover), .victim_o(victim), .capture_o(capture),
      .alternative_o(alternative), .king_to_o(king_to), .rook_to_o(rook_to),
      .last_move_o(last_move), .last_capture_o(last_capture), .state_o(state_o[3:0])
  );

`ifdef CM_WITH_EARLY_PROBE
  `include "cm_movegen_states.vh"
  assign keyed = state_o[3:0] == JUDGE && !busy;
`else
  assign keyed = 1'b0;
`endif

  // ---- Evaluation and search

  cm_eval evaluator (
      .clk_i(clk_i), .clear_i(clear_i),
      .transfer_i(transfer), .undo_i(undo), .level_i(level), .entries_i(entries),
      .backwards_i(backwards), .owner_i(owner), .hand_type_i(hand_type), .hand_gain_i(hand_gain),
      .side_i(side), .white_i(white), .black_i(black), .by_type_i(by_type),
      .ready_o(evaluated), .score_o(eval), .sparse_o(sparse)
  );

  cm_search search (
`ifdef CM_WATCHED
      .trace_o(trace[`CM_SEARCH_TRACE]),
`endif
      .clk_i(clk_i), .clear_i(clear_i), .list_i(list_i),
      .search_i(search_i), .perft_i(perft_i), .play_i(play_i), .arguments_i({c_i, b_i, a_i}),
      .forget_i(forget_i), .alpha_i(alpha_i), .beta_i(beta_i), .stop_i(stop_i), .pause_i(pause_i),
      .pv_column_i(address_i[2+:`CM_PV_BITS]), .clearing_o(history_busy), .paused_o(paused_o),
      .idle_o(idle_o), .refused_o(refused_o), .node_o(node_o), .finished_o(finished_o),
      .score_o(score_o), .completed_o(completed_o), .pv_move_o(pv_move_o), .state_o(state_o[7:4]),
      .busy_i(busy), .side_i(side), .key_i(key_o), .keyed_i(keyed),
      .mid_turn_i(mid_turn), .can_jump_i(can_jump), .jumping_i(kind == `CM_JUMP),
      .ended_i(ended && !saved && !mid_turn), .result_i(result),
      .tie_break_i(tie_break), .stalemate_i(stalemate),
      .drawn_i((clock_expired || dead) && !mid_turn),
      .evaluated_i(evaluated), .eval_i(eval), .sparse_i(sparse),
      .ply_o(ply_o), .restart_o(search_restart), .make_o(search_make), .skip_o(skip),
      .may_make_o(search_may_make), .unmake_o(search_unmake),
      .propose_o(propose), .propose_null_move_o(propose_null_move), .proposed_o(proposed),
      .judged_i(judged && flooded && probed && settled),
      .in_check_i(in_check), .unkeyed_i(unkeyed), .illegal_i(illegal),
      .must_escape_i(must_escape), .stuck_i(stuck), .capture_next_i(capture_next),
      .quiet_next_i(quiet_next), .offer_i(offer), .refused_i(proposal_refused),
      .exhausted_i(exhausted && counted), .move_i(move),
      .capture_i(capture), .alternative_i(alternative),
`ifdef CM_WITH_LAPSE
      .must_drop_i(must_drop),
`endif
`ifdef CM_WITH_HOT_SQUARES
      .hot_o(hot),
`endif
      .can_recapture_i(can_recapture), .mover_i(mover),
      .victim_i(victim), .last_move_i(last_move), .last_capture_i(last_capture),
`ifdef CM_SEVERAL_CORES
      .number_i(number_i), .claimed_i(claimed_i), .overtaken_i(overtaken_i),
      .overtaken_ply_i(overtaken_ply_i), .news_o(news_o), .orders_i(orders_i),
`endif
      .hash_valid_o(hash_valid_o), .hash_ready_i(hash_ready_i), .hash_store_o(hash_store_o),
      .hash_index_o(hash_index_o), .hash_entry_o(hash_entry_o), .hash_response_i(hash_response_i),
      .hash_entry_i(hash_entry_i), .probing_o(probing_o), .depth_o(depth_o)
  );
endmodule

`default_nettype wire
