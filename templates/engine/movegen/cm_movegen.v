`default_nettype none
`include "cm_game.vh"
`include "cm_movegen_frames.vh"

// The cell array's move generator, wired together. A move takes two steps, as in Belle: find a
// victim, then find an aggressor. The victim of a quiet move is an empty square.
//
//   REACH    every piece of the side to move signals: these are the targets. Meanwhile its royal
//            pieces signal backwards, to find checks.
//   JUDGE    a royal target means that the last move was illegal. The arbiter picks a victim.
//   ANSWER   the victim signals backwards as every kind of piece: these are the aggressors.
//   PICK     the arbiter picks an aggressor.
//   OFFER    the search makes or skips the move.
//
// The targets and aggressors not yet tried go on the stack, so after unmake the next move is one
// PICK away, or VICTIM, ANSWER and PICK.
//
//   cm_phases       the state machine: which moves come next
//   cm_array        the cells, the arbiter, and the squares not yet tried
//   cm_judge        check, and whether the last move was legal
//   cm_offer        the move in hand, and its choices of what to place
//   cm_proposal     a move out of turn
//   cm_overlap      steps that are done early, by parts that would be idle
//   cm_move_rules   castling, drops and promotions
//   cm_turn         turns of several steps, and jumps
//   cm_passes       whether the side may pass
//   and, for rarer rules, cm_gating, cm_special_moves, cm_standing_king and cm_legal_drop
//   cm_royal_zone   royal pieces that cannot capture
module cm_movegen (
    `include "cm_movegen_ports.vh"
);
  wire [`CM_SQUARE] from;
  wire [`CM_SQUARE] to = move_o[`CM_TO];
  wire dropping, castling, passant, jumping, passing;  // the kind of the move in hand

  // What the arbiter picks.
  wire found, royal_found;
  wire king_royal;  // the piece that castles is
  wire [`CM_TYPE] found_type;
  wire [`CM_SQUARE] found_square;

  // What is left once the move in hand is gone.
  wire more_choices, more_aggressors, advancing, must_pick;

  wire [`CM_WING] wing;
  wire [`CM_TYPE] choice;
  wire in_jumps, in_drops, in_promotions, cannot_land, attacked, reaches_last;
  wire proposing, refusing, may_castle, looks_normal, looks_passant, looks_jump;
  // The move's target is one of the array's.
  wire in_turn = !proposing && !passant && !castling && !passing;
  wire interrupted = propose_i || propose_null_move_i;

  // ---- The stack

  wire [`CM_PHASES_FRAME] phases_frame, old_phases_frame;
  wire [`CM_JUDGE_FRAME] judge_frame, old_judge_frame;
  wire [`CM_OFFER_FRAME] offer_frame, old_offer_frame;
  wire [`CM_ARRAY_FRAME] array_frame, old_array_frame;
  wire [`CM_OVERLAP_FRAME] overlap_frame, old_overlap_frame;

  cm_stack #(
      .WIDTH(`CM_PHASES_FRAME_BITS + `CM_JUDGE_FRAME_BITS + `CM_ARRAY_FRAME_BITS +
             `CM_OFFER_FRAME_BITS + `CM_OVERLAP_FRAME_BITS)
  ) stack (
      .clk_i(clk_i), .level_i(ply_i), .pop_i(unmake_i),
      .data_i({phases_frame, judge_frame, array_frame, offer_frame, overlap_frame}),
      .top_o({
        old_phases_frame, old_judge_frame, old_array_frame, old_offer_frame, old_overlap_frame
      })
  );

  // ---- The parts

  wire can_castle, must_use_hand;
  wire [`CM_SET] castle_path, hand_targets;
  wire [`CM_TYPE] king;
  wire [`CM_SQUARE] king_from, king_to, rook_from, rook_to;
  wire [`CM_TYPE_SET] hand_choices, promotions;

  cm_move_rules rules (
`ifdef CM_WITH_PAIRS
      .counts_i(counts_i),
`endif
      .clk_i(clk_i), .side_i(side_i), .white_i(white_i), .black_i(black_i), .by_type_i(by_type_i),
      .hand_i(hand_i), .rights_i(rights_i),
      .wing_i(wing[0]), .can_castle_o(can_castle), .castle_path_o(castle_path), .king_o(king),
      .king_from_o(king_from), .king_to_o(king_to), .rook_from_o(rook_from),
      .rook_to_o(rook_to), .drop_targets_o(hand_targets), .must_drop_o(must_use_hand),
      .mover_i(mover_o), .from_i(from), .to_i(to), .capture_i(capture_o),
      .drop_choices_o(hand_choices), .landing_choices_o(promotions)
  );

  `include "cm_rare_moves.vh"

  wire [`CM_STEP] step;
  wire [`CM_SQUARE] asked;
  wire [`CM_SET] step_targets, jump_targets, jumpers;
  wire [`CM_TYPE_SET] step_choices;
  wire [`CM_TYPE] jump_placed;
  wire [`CM_SET] awake, reached;

  // In the middle of a turn, its next step takes the place of the drops, unless it is a jump.
  wire mid_turn = `CM_HAS_TURNS && step != `CM_STEP_FIRST;
  wire in_chain = `CM_AT_STEP(step, `CM_STEP_JUMP);
  wire taking = `CM_AT_STEP(step, `CM_STEP_CROWN) || `CM_AT_STEP(step, `CM_STEP_REMOVE);
  wire must_drop = mid_turn ? !in_chain : must_use_hand;
  wire [`CM_SET] drop_targets = mid_turn ? step_targets : in_promotions ? promoters : hand_targets;
  wire [`CM_TYPE_SET] drop_choices = mid_turn ? step_choices : onto_piece ? in_place_choices : hand_choices;
  wire can_jump = `CM_HAS_JUMPS && jump_targets != 0 && !must_drop;

`ifdef CM_WITH_TURNS
  cm_turn turn (
      .clk_i(clk_i), .clear_i(clear_i), .ply_i(ply_i),
      .make_i(make_i), .unmake_i(unmake_i),
      .side_i(side_i), .white_i(white_i), .black_i(black_i), .by_type_i(by_type_i),
      .step_i(step_i), .step_square_i(step_square_i),
      .kind_i(kind_o), .move_i(move_o), .mover_i(mover_o), .victim_i(victim_o), .asked_i(asked),
      .deciding_o(deciding_o), .next_step_o(next_step_o), .next_square_o(next_square_o),
      .proposing_i(proposing), .awake_o(awake), .reached_i(reached),
      .targets_o(step_targets), .choices_o(step_choices),
      .jump_targets_o(jump_targets), .jumpers_o(jumpers), .jump_placed_o(jump_placed),
      .jumped_square_o(jumped_square_o)
  );

  reg can_jump_q;
  always @(posedge clk_i) can_jump_q <= can_jump;
  assign {step, can_jump_o} = {step_i, can_jump_q};
`else
  assign {step_targets, jump_targets, jumpers} = 0;
  assign awake = ~`CM_NOWHERE;
  wire unused_without_turns = &{1'b0, reached};
  assign {step, step_choices, jump_placed} = 0;
`endif

  wire [`CM_SET] flying_squares, out_of_contact;
`ifdef CM_WITH_FLYING
  cm_flying flying (
      .own_i(side_i ? black_i : white_i), .hand_i(hand_i), .squares_o(flying_squares)
  );
`else
  assign flying_squares = 0;
`endif
`ifdef CM_WITH_CONTACT
  cm_contact contact (
      .white_i(white_i), .black_i(black_i), .by_type_i(by_type_i), .target_i(asked),
      .barred_o(out_of_contact)
  );
`else
  assign out_of_contact = 0;
`endif

  wire may_pass, may_pass_early, owes_reply, in_pass;
`ifdef CM_WITH_PASSES
  cm_passes passes (
      .side_i(side_i), .white_i(white_i), .black_i(black_i), .passes_i(passes_i),
      .must_drop_i(must_drop || mid_turn),
      .may_pass_o(may_pass), .may_pass_early_o(may_pass_early), .owes_reply_o(owes_reply)
  );
`else
  assign {may_pass, may_pass_early, owes_reply} = 0;
`endif

  wire unparted, excused;
`ifdef CM_WITH_BIKJANG
  cm_bikjang bikjang (
      .clk_i(clk_i), .make_i(make_i), .white_i(white_i), .black_i(black_i), .by_type_i(by_type_i),
      .passes_i(passes_i), .unparted_o(unparted), .excused_o(excused)
  );
`else
  assign {unparted, excused} = 0;
`endif

  wire lagging, peeked_aggressor, peeked_victim, reaches_passant, mover_answers, has_following;
  wire [`CM_TYPE] peeked_type;
  wire [`CM_SQUARE] following, next_to, peeked_square, resumed_to;

  cm_phases phases (
      .clk_i(clk_i), .clear_i(clear_i), .busy_i(busy_i),
      .restart_i(restart_i), .make_i(make_i), .skip_i(skip_i), .unmake_i(unmake_i),
      .propose_i(propose_i), .propose_null_move_i(propose_null_move_i),
      .has_rights_i(rights_i != 0), .can_passant_i(can_passant_o), .can_castle_i(can_castle),
      .must_drop_i(must_drop), .can_drop_here_i(drop_choices != 0),
      .may_pass_i(may_pass), .may_pass_early_i(may_pass_early), .passing_i(passing),
      .can_jump_i(can_jump), .must_jump_i(in_chain || `CM_MUST_CAPTURE && `CM_ONLY_JUMPS_CAPTURE),
      .taking_i(taking), .jumping_i(jumping), .in_jumps_o(in_jumps), .in_pass_o(in_pass),
      .has_dropped_i(has_dropped), .passant_twice_i(second_passant != passant_square_i),
      .idle_castle_i(by_rook && entrants == 0), .in_promotions_o(in_promotions),
      .found_i(found), .attacked_i(attacked && king_royal),
      .dropping_i(dropping), .castling_i(castling), .passant_i(passant), .victim_i(victim_o),
      .cannot_land_i(cannot_land), .more_choices_i(more_choices),
      .more_aggressors_i(more_aggressors), .must_pick_i(must_pick),
      .proposing_i(proposing), .refusing_i(refusing), .may_castle_i(may_castle),
      .peeked_aggressor_i(peeked_aggressor), .peeked_victim_i(peeked_victim),
      .state_o(state_o), .wing_o(wing), .in_drops_o(in_drops),
      .offer_o(offer_o), .refused_o(refused_o), .exhausted_o(exhausted_o),
      .capture_next_o(capture_next_o), .quiet_next_o(quiet_next_o),
      .frame_o(phases_frame), .old_frame_i(old_phases_frame)
  );

  wire [`CM_BY_TYPE] seen;
  wire [`CM_SET] guarded_path;
  wire array_attacked, array_royal_found;
`ifdef CM_WITH_ROYAL_ZONE
  cm_royal_zone royal_zone (
      .clk_i(clk_i), .state_i(state_o), .side_i(side_i), .white_i(white_i), .black_i(black_i),
      .mid_turn_i(mid_turn), .by_type_i(by_type_i), .by_type_o(seen),
      .castle_path_i(castle_path), .castle_path_o(guarded_path),
      .attacked_i(array_attacked), .attacked_o(attacked),
      .royal_found_i(array_royal_found), .royal_found_o(royal_found)
  );
`else
  assign seen = by_type_i;
  assign guarded_path = castle_path;
  assign {attacked, royal_found} = {array_attacked, array_royal_found};
`endif

  cm_array array (
`ifdef CM_WITH_HOT_SQUARES
      .hot_i(hot_i),
`endif
`ifdef CM_WITH_SPECIAL_MOVES
      .special_senders_i(special_senders), .special_movers_i(special_movers),
`endif
`ifdef CM_WITH_STANDING_KING
      .checkers_o(checkers),
`endif
`ifdef CM_WITH_GATING
      .takes_royal_o(takes_royal),
`endif
`ifdef CM_WATCHED
      .targets_o(targets_o), .aggressors_o(aggressors_o),
`endif
      .clk_i(clk_i), .ply_i(ply_i), .state_i(state_o), .busy_i(busy_i),
      .restart_i(restart_i), .make_i(make_i), .skip_i(skip_i), .unmake_i(unmake_i),
      .interrupted_i(interrupted),
      .side_i(side_i), .white_i(white_i), .black_i(black_i), .planes_i(planes_i),
      .by_type_i(seen), .passant_square_i(passant_square_i), .second_passant_i(second_passant),
      .castle_path_i(guarded_path), .drop_targets_i(drop_targets),
      .awake_i(awake), .reached_o(reached),
      .can_jump_i(can_jump), .jump_targets_i(jump_targets), .jumpers_i(jumpers),
      .open_targets_i(flying_squares & by_type_i[`CM_SET]), .barred_movers_i(out_of_contact),
      .jumping_i(jumping),
      .from_i(from), .to_i(to), .victim_i(victim_o), .passant_i(passant), .dropping_i(dropping),
      .in_turn_i(in_turn), .cannot_land_i(cannot_land),
      .asked_i(asked), .lagging_i(lagging), .advancing_i(advancing),
      .last_to_i(last_move_o[`CM_TO]), .reaches_last_o(reaches_last),
      .reaches_passant_o(reaches_passant), .attacked_o(array_attacked),
      .more_aggressors_o(more_aggressors), .mover_answers_o(mover_answers),
      .found_o(found), .royal_found_o(array_royal_found), .found_type_o(found_type),
      .found_square_o(found_square), .has_following_o(has_following), .following_o(following),
      .frame_o(array_frame), .old_frame_i(old_array_frame)
  );

  wire in_check, exposed;
`ifdef CM_WITH_PSEUDO_ROYALS
  cm_pseudo_royals pseudo_royals (
      .clk_i(clk_i), .side_i(side_i), .white_i(white_i), .black_i(black_i), .by_type_i(by_type_i),
      .make_i(make_i), .move_i(move_o), .mover_i(mover_o),
      .dropping_i(dropping), .passing_i(passing), .reached_i(reached),
      .in_check_o(in_check), .exposed_o(exposed), .king_i(king), .king_royal_o(king_royal)
  );
  wire unused_with_pseudo_royals = &{1'b0, royal_found};
`else
  assign {in_check, exposed, king_royal} = {attacked, royal_found, 1'b1};
`endif

  cm_judge judge (
      .clk_i(clk_i), .state_i(state_o), .busy_i(busy_i),
      .restart_i(restart_i), .make_i(make_i), .unmake_i(unmake_i),
      .dropping_i(dropping), .choice_i(choice), .owes_reply_i(owes_reply),
      .takes_passant_i(passant_i && reaches_passant && !mid_turn),
      .can_jump_i(can_jump), .mid_turn_i(mid_turn), .attacked_i(in_check), .found_i(found),
      .royal_found_i(exposed && !excused || unparted), .can_drop_i(drop_targets != 0),
      .forbidden_i(king_ran || promotion_attacks || needed_entrant),
      .checked_o(checked_o), .judged_o(judged_o), .in_check_o(in_check_o),
      .can_passant_o(can_passant_o), .illegal_o(illegal_o), .must_escape_o(must_escape_o),
      .reaches_last_i(reaches_last), .can_recapture_o(can_recapture_o),
      .stuck_o(stuck_o), .frame_o(judge_frame), .old_frame_i(old_judge_frame)
  );

  cm_offer offer (
      .clk_i(clk_i), .state_i(state_o), .busy_i(busy_i),
      .make_i(make_i), .skip_i(skip_i), .unmake_i(unmake_i),
      .propose_i(propose_i), .proposed_i(proposed_i), .propose_null_move_i(propose_null_move_i),
      .in_jumps_i(in_jumps), .looks_jump_i(looks_jump), .jump_placed_i(jump_placed),
      .jumping_o(jumping), .in_pass_i(in_pass), .passing_o(passing),
      .in_drops_i(in_drops), .found_type_i(found_type), .found_square_i(found_square),
      .to_type_i(to_type_i), .looks_normal_i(looks_normal), .looks_passant_i(looks_passant),
      .passant_square_i(passant_in_turn),
      .king_i(castler), .king_from_i(castler_from), .rook_from_i(partner_from),
      .drop_choices_i(drop_choices), .landing_choices_i(landing_choices),
      .next_to_i(next_to), .resumed_to_i(resumed_to), .peeked_aggressor_i(peeked_aggressor),
      .peeked_victim_i(peeked_victim), .peeked_type_i(peeked_type), .peeked_square_i(peeked_square),
      .move_o(move_o), .from_o(from), .kind_o(kind_o), .mover_o(mover_o), .victim_o(victim_o),
      .capture_o(capture_o), .dropping_o(dropping), .castling_o(castling), .passant_o(passant),
      .choice_o(choice), .alternative_o(alternative_o), .cannot_land_o(cannot_land),
      .more_choices_o(more_choices), .last_move_o(last_move_o), .last_capture_o(last_capture_o),
      .frame_o(offer_frame), .old_frame_i(old_offer_frame)
  );

  cm_proposal proposal (
      .clk_i(clk_i), .state_i(state_o), .busy_i(busy_i), .begin_i(interrupted), .unmake_i(unmake_i),
      .side_i(side_i), .must_drop_i(must_drop), .can_passant_i(can_passant_o),
      .passant_square_i(passant_proposed), .to_type_i(to_type_i), .to_black_i(to_black_i),
      .to_i(to), .dropping_i(dropping), .passant_i(passant),
      .jump_lands_i(jump_targets[to]), .in_chain_i(in_chain),
      .taking_i(taking || `CM_PROMOTES_IN_PLACE && !must_drop),
      .jumping_i(jumping), .looks_jump_o(looks_jump),
      .proposing_o(proposing), .refusing_o(refusing), .may_castle_o(may_castle),
      .looks_normal_o(looks_normal), .looks_passant_o(looks_passant)
  );

  cm_overlap overlap (
      .clk_i(clk_i), .state_i(state_o), .busy_i(busy_i), .make_i(make_i), .unmake_i(unmake_i),
      .in_check_i(in_check_o), .passant_square_i(passant_in_turn),
      .from_i(from), .to_i(to), .mover_i(mover_o), .victim_i(victim_o), .dropping_i(dropping),
      .in_turn_i(in_turn), .more_choices_i(more_choices), .more_aggressors_i(more_aggressors),
      .found_i(found), .found_type_i(found_type), .found_square_i(found_square),
      .has_following_i(has_following), .following_i(following), .mover_answers_i(mover_answers),
      .asked_o(asked), .advancing_o(advancing), .must_pick_o(must_pick), .next_to_o(next_to),
      .lagging_o(lagging), .resumed_to_o(resumed_to), .peeked_aggressor_o(peeked_aggressor),
      .peeked_victim_o(peeked_victim), .peeked_type_o(peeked_type), .peeked_square_o(peeked_square),
      .frame_o(overlap_frame), .old_frame_i(old_overlap_frame)
  );

  `include "cm_movegen_assertions.vh"
endmodule

`default_nettype wire
