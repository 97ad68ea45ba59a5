// The part of cm_movegen that rarer rules add to what cm_move_rules allows. Without them, each wire
// here is 0 or another's copy.

localparam [`CM_TYPE_SET] FIRST_TYPE = 1;

// ---- En passant after a triple step has two squares, which take turns as the wings do.

`ifdef CM_WITH_RUNS
`include "cm_runs.vh"
wire [`CM_SQUARE] second_passant = passant_square_i + run_entry(`CM_RUN_SECONDS, !side_i, run_i);
`else
wire [`CM_SQUARE] second_passant = passant_square_i;
`endif
wire [`CM_SQUARE] passant_in_turn = `CM_HAS_RUNS && wing[0] ? second_passant : passant_square_i;
wire [`CM_SQUARE] passant_proposed = `CM_HAS_RUNS && to == second_passant ? to : passant_square_i;

// ---- Gating

wire [`CM_TYPE_SET] entrants;
wire [`CM_TYPE] rook;
wire needed_entrant;
`ifdef CM_WITH_GATING
wire takes_royal;
cm_gating gating (
    .clk_i(clk_i), .busy_i(busy_i), .make_i(make_i),
    .side_i(side_i), .rights_i(rights_i), .hand_i(hand_i), .takes_royal_i(takes_royal),
    .from_i(from), .mover_i(mover_o), .choice_i(choice), .choices_o(entrants),
    .rook_o(rook), .forbidden_o(needed_entrant)
);
`else
assign {entrants, rook, needed_entrant} = 0;
`endif

wire by_rook = `CM_HAS_GATING && wing[`CM_WING_BITS-1];
wire [`CM_TYPE] castler = by_rook ? rook : king;
wire [`CM_SQUARE] castler_from = by_rook ? rook_from : king_from;
wire [`CM_SQUARE] partner_from = by_rook ? king_from : rook_from;
assign {king_to_o, rook_to_o} = by_rook ? {rook_to, king_to} : {king_to, rook_to};

wire stays = `CM_PASSANT_STAYS && passant || `CM_HAS_GATING && castling;
wire [`CM_TYPE_SET] landing_choices =
    entrants | (castling && by_rook ? 0 : stays ? FIRST_TYPE << mover_o : promotions);

// ---- Special moves, and promotion in place

wire onto_piece = `CM_PROMOTES_IN_PLACE && to_type_i != 0;
wire [`CM_SET] promoters;
wire [`CM_TYPE_SET] in_place_choices = promoters[to] ? FIRST_TYPE << `CM_PROMOTED_IN_PLACE : 0;
wire promotion_attacks;
`ifdef CM_WITH_SPECIAL_MOVES
wire [`CM_SET] special_senders, special_movers;
cm_special_moves special_moves (
    .clk_i(clk_i), .make_i(make_i), .side_i(side_i),
    .own_i(side_i ? black_i : white_i), .enemy_i(side_i ? white_i : black_i),
    .by_type_i(by_type_i), .rights_i(rights_i), .in_check_i(in_check_o), .attacked_i(attacked),
    .mover_i(mover_o), .choice_i(choice), .to_i(to), .in_place_i(dropping && victim_o != 0),
    .senders_o(special_senders), .movers_o(special_movers), .promoters_o(promoters),
    .forbidden_o(promotion_attacks)
);
`else
assign {promoters, promotion_attacks} = 0;
`endif

// ---- A king that may not run

wire king_ran;
`ifdef CM_WITH_STANDING_KING
wire [`CM_SET] checkers;
cm_standing_king standing_king (
    .clk_i(clk_i), .ply_i(ply_i), .state_i(state_o),
    .make_i(make_i), .unmake_i(unmake_i), .checkers_i(checkers), .mover_i(mover_o), .to_i(to),
    .forbidden_o(king_ran)
);
`else
assign king_ran = 1'b0;
`endif

// ---- Forced drops that may all be illegal

wire has_dropped;
`ifdef CM_WITH_LAPSE
cm_legal_drop legal_drop (
    .clk_i(clk_i), .restart_i(restart_i), .make_i(make_i), .unmake_i(unmake_i),
    .illegal_i(illegal_o), .null_move_i(last_move_o[`CM_PLACED] == 0), .found_o(has_dropped)
);
assign must_drop_o = must_use_hand;
`else
assign has_dropped = 1'b0;
`endif
