`default_nettype none
`include "cm_game.vh"
`include "cm_table_frames.vh"

// The table move generator, wired together. It has no list of moves and no set of squares: for each
// move it sweeps the board, and selects the move that follows the last one. Only the move in hand
// goes on the stack. cm_table_steps.vh lists the steps.
//
// A position's first sweep is a survey. It finds checks, and whether the last move was illegal. A
// glance from the royal pieces that the move came near is enough for that, and most positions need
// no more. Without royal pieces, or where en passant is in question, it walks all the mover's and
// finds the first capture.
//
//   cm_table_phases   the state machine: which moves come next
//   cm_table_finder   one sweep, and the move that it selects
//   cm_table_judge    check, and whether the last move was legal
//   cm_table_offer    the move in hand, and its choices of what to place
//   cm_move_rules     castling, drops and promotions
module cm_table_movegen (
    `include "cm_movegen_ports.vh"
);
  localparam PAIR = 2 * `CM_SQUARE_BITS;
  localparam [2*PAIR-1:0] KING_TO = `CM_KING_TO, ROOK_TO = `CM_ROOK_TO;

  wire [2:0] step;
  wire [`CM_SQUARE] from = move_o[`CM_FROM], to = move_o[`CM_TO];
  wire surveying, moved, evading, proposing, begun, wing, has_choice;
  wire for_passant, for_captures, for_others, for_castles, for_drops;
  wire takes_castle, takes_found, tries_castling;

  // The kind of the move in hand. During a survey that is the move just made.
  wire dropping, castling;
  wire glancing = `CM_ROYAL != 0 && surveying && !(`CM_HAS_PASSANT && passant_i);
  wire guarding = castling && !surveying;  // the sweep looks for attacks on castling's path
  wire placing = dropping && !surveying;  // it looks for a square to drop on

  // The position needs these while the board changes, and after the side has.
  wire [PAIR-1:0] kings = side_i ^ surveying ? KING_TO[PAIR+:PAIR] : KING_TO[0+:PAIR];
  wire [PAIR-1:0] rooks = side_i ^ surveying ? ROOK_TO[PAIR+:PAIR] : ROOK_TO[0+:PAIR];
  assign king_to_o = wing ? kings[`CM_SQUARE_BITS+:`CM_SQUARE_BITS] : kings[`CM_SQUARE];
  assign rook_to_o = wing ? rooks[`CM_SQUARE_BITS+:`CM_SQUARE_BITS] : rooks[`CM_SQUARE];

  // ---- The stack

  wire [`CM_PHASES_FRAME] phases_frame, old_phases_frame;
  wire [`CM_JUDGE_FRAME] judge_frame, old_judge_frame;
  wire [`CM_OFFER_FRAME] offer_frame, old_offer_frame;

  cm_stack #(.WIDTH(`CM_PHASES_FRAME_BITS + `CM_JUDGE_FRAME_BITS + `CM_OFFER_FRAME_BITS)) stack (
      .clk_i(clk_i), .level_i(ply_i), .pop_i(unmake_i),
      .data_i({phases_frame, judge_frame, offer_frame}),
      .top_o({old_phases_frame, old_judge_frame, old_offer_frame})
  );

  // ---- The parts

  wire can_castle, must_drop;
  wire [`CM_SET] castle_path, drop_targets;
  wire [`CM_TYPE] king;
  wire [`CM_SQUARE] king_from, rook_from, unused_king_to, unused_rook_to;
  wire [`CM_TYPE_SET] drop_choices, landing_choices;

  cm_move_rules rules (
      .clk_i(clk_i), .side_i(side_i), .white_i(white_i), .black_i(black_i), .by_type_i(by_type_i),
      .hand_i(hand_i), .rights_i(rights_i),
      .wing_i(wing), .can_castle_o(can_castle), .castle_path_o(castle_path), .king_o(king),
      .king_from_o(king_from), .king_to_o(unused_king_to), .rook_from_o(rook_from),
      .rook_to_o(unused_rook_to), .drop_targets_o(drop_targets), .must_drop_o(must_drop),
      .mover_i(mover_o), .from_i(from), .to_i(to), .capture_i(capture_o),
      .drop_choices_o(drop_choices), .landing_choices_o(landing_choices)
  );

  wire lands, takes_passant, attacked, exposed, sees_rook, swept, unsafe;
  wire found, more, found_passant;
  wire [`CM_TYPE] found_victim, found_mover;
  wire [`CM_SQUARE] found_from, found_to;

  cm_table_phases phases (
      .clk_i(clk_i), .clear_i(clear_i), .busy_i(busy_i),
      .restart_i(restart_i), .make_i(make_i), .skip_i(skip_i), .unmake_i(unmake_i),
      .propose_i(propose_i), .propose_null_move_i(propose_null_move_i),
      .can_passant_i(can_passant_o), .can_castle_i(can_castle), .at_rook_i(rook_from == to),
      .holds_any_i(hand_i != 0), .must_drop_i(must_drop),
      .surveying_i(surveying), .glancing_i(glancing), .guarding_i(guarding), .placing_i(placing),
      .swept_i(swept), .unsafe_i(unsafe), .found_i(found), .more_i(more),
      .normal_i(kind_o == `CM_NORMAL), .dropping_i(dropping), .castling_i(castling),
      .has_choice_i(has_choice),
      .step_o(step), .proposing_o(proposing), .begun_o(begun), .wing_o(wing),
      .for_passant_o(for_passant), .for_captures_o(for_captures), .for_others_o(for_others),
      .for_castles_o(for_castles), .for_drops_o(for_drops),
      .takes_castle_o(takes_castle), .takes_found_o(takes_found), .tries_castling_o(tries_castling),
      .offer_o(offer_o), .refused_o(refused_o), .exhausted_o(exhausted_o),
      .capture_next_o(capture_next_o), .quiet_next_o(quiet_next_o), .state_o(state_o),
      .frame_o(phases_frame), .old_frame_i(old_phases_frame)
  );

  cm_table_finder finder (
      .clk_i(clk_i), .step_i(step), .busy_i(busy_i),
      .side_i(side_i), .passant_i(passant_i), .passant_square_i(passant_square_i),
      .castle_path_i(castle_path), .look_o(look_o), .view_o(view_o),
      .type_i(to_type_i), .black_i(to_black_i), .members_i(members_i),
      .surveying_i(surveying), .glancing_i(glancing), .guarding_i(guarding), .placing_i(placing),
      .proposing_i(proposing),
      .for_passant_i(for_passant), .for_captures_i(for_captures), .for_others_i(for_others),
      .illegal_i(illegal_o), .evading_i(evading),
      .plain_i(moved && !castling && !(`CM_HAS_PASSANT && kind_o == `CM_PASSANT)),
      .begun_i(begun), .castling_i(castling), .last_victim_i(victim_o), .last_mover_i(mover_o),
      .last_from_i(from), .last_to_i(to),
      .lands_o(lands), .takes_passant_o(takes_passant), .attacked_o(attacked), .exposed_o(exposed),
      .sees_rook_o(sees_rook), .swept_o(swept),
      .unsafe_o(unsafe), .found_o(found), .more_o(more), .passant_o(found_passant),
      .victim_o(found_victim), .mover_o(found_mover), .from_o(found_from), .to_o(found_to)
  );

  cm_table_judge judge (
      .clk_i(clk_i), .step_i(step), .busy_i(busy_i),
      .restart_i(restart_i), .make_i(make_i), .unmake_i(unmake_i),
      .dropping_i(dropping), .placed_i(move_o[`CM_PLACED]),
      .lands_i(lands), .exposed_i(exposed), .takes_passant_i(takes_passant),
      .attacked_i(attacked), .can_drop_i(drop_targets != 0), .surveying_o(surveying),
      .moved_o(moved), .evading_o(evading),
      .checked_o(checked_o), .judged_o(judged_o), .in_check_o(in_check_o),
      .can_passant_o(can_passant_o), .illegal_o(illegal_o), .must_escape_o(must_escape_o),
      .stuck_o(stuck_o), .frame_o(judge_frame), .old_frame_i(old_judge_frame)
  );

  cm_table_offer offer (
      .clk_i(clk_i), .step_i(step), .busy_i(busy_i), .skip_i(skip_i), .unmake_i(unmake_i),
      .propose_i(propose_i), .proposed_i(proposed_i), .propose_null_move_i(propose_null_move_i),
      .surveying_i(surveying), .placing_i(placing), .for_castles_i(for_castles),
      .for_drops_i(for_drops), .takes_castle_i(takes_castle), .takes_found_i(takes_found),
      .tries_castling_i(tries_castling),
      .sees_rook_i(sees_rook), .to_type_i(to_type_i), .found_passant_i(found_passant),
      .found_victim_i(found_victim), .found_mover_i(found_mover), .found_from_i(found_from),
      .found_to_i(found_to),
      .king_i(king), .king_from_i(king_from), .rook_from_i(rook_from),
      .drop_choices_i(drop_choices), .landing_choices_i(landing_choices),
      .move_o(move_o), .kind_o(kind_o), .mover_o(mover_o), .victim_o(victim_o),
      .capture_o(capture_o), .dropping_o(dropping), .castling_o(castling),
      .alternative_o(alternative_o), .has_choice_o(has_choice),
      .last_move_o(last_move_o), .last_capture_o(last_capture_o),
      .frame_o(offer_frame), .old_frame_i(old_offer_frame)
  );

`ifdef CM_WATCHED
  assign {targets_o, aggressors_o} = 0;
`endif

  `include "cm_movegen_assertions.vh"

  wire unused = &{1'b0, planes_i, unused_king_to, unused_rook_to};

  assign can_recapture_o = 1'b0;
endmodule

`default_nettype wire
