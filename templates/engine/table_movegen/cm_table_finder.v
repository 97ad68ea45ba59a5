`default_nettype none
`include "cm_game.vh"

// One sweep of the board. cm_sweep walks the pieces, this module says which of their moves the
// phase wants, and cm_selector keeps the one that follows the move in hand.
module cm_table_finder (
    input wire       clk_i,
    input wire [2:0] step_i,
    input wire       busy_i,

    // The position.
    input  wire              side_i,
    input  wire              passant_i,
    input  wire [`CM_SQUARE] passant_square_i,
    input  wire [   `CM_SET] castle_path_i,
    output wire [`CM_SQUARE] look_o,
    output wire [  `CM_VIEW] view_o,
    input  wire [  `CM_TYPE] type_i,  // these three answer the last cycle's look_o and view_o
    input  wire              black_i,
    input  wire [      15:0] members_i,

    // What the sweep is for.
    input wire surveying_i,
    input wire glancing_i,  // and only from the royal pieces
    input wire guarding_i,
    input wire placing_i,
    input wire proposing_i,
    input wire for_passant_i,
    input wire for_captures_i,
    input wire for_others_i,
    input wire illegal_i,  // the survey need go no further
    input wire plain_i,  // it follows the move in hand, which changed no squares but its own
    input wire evading_i,  // and was made in check

    // The move in hand.
    input wire              begun_i,
    input wire              castling_i,
    input wire [  `CM_TYPE] last_victim_i,
    input wire [  `CM_TYPE] last_mover_i,
    input wire [`CM_SQUARE] last_from_i,
    input wire [`CM_SQUARE] last_to_i,

    // What it meets in this cycle.
    output wire lands_o,
    output wire takes_passant_o,
    output wire attacked_o,  // the side to move
    output wire exposed_o,   // the other side
    output wire sees_rook_o,
    output wire swept_o,

    // What it has found in the end.
    output reg               unsafe_o,  // the king would castle through an attack
    output wire              found_o,
    output wire              more_o,
    output wire              passant_o,
    output wire [  `CM_TYPE] victim_o,
    output wire [  `CM_TYPE] mover_o,
    output wire [`CM_SQUARE] from_o,
    output wire [`CM_SQUARE] to_o
);
  `include "cm_table_steps.vh"
  localparam [`CM_SET] WHITE_FOCUS = `CM_WHITE_FOCUS, BLACK_FOCUS = `CM_BLACK_FOCUS;
  localparam [`CM_TYPE_SET] ROYAL = `CM_ROYAL;
  localparam [`CM_TYPE] NONE = 0;

  wire sweeping = step_i == STEP_SWEEP;
  wire from_last = proposing_i ? !castling_i : begun_i && !for_captures_i;

  wire scanning, at_end, passes, walker_side, attacked;
  wire [`CM_SQUARE] from, to;
  wire [`CM_TYPE] mover;
  wire empty = type_i == NONE;

  // A royal piece that was safe stays so, unless the move touched what it sees.
  wire own = black_i != side_i;
  wire touched;
  cm_sights sights (
      .royal_i(from), .own_i(own), .from_i(last_from_i), .to_i(last_to_i), .touched_o(touched)
  );

  reg untouched_q;
  always @(posedge clk_i)
    untouched_q <= glancing_i && scanning && plain_i && !touched && !(own && evading_i);

  cm_sweep sweep (
      .clk_i(clk_i), .run_i(sweeping), .side_i(glancing_i ? black_i : side_i),
      .first_i(from_last ? last_from_i : {`CM_SQUARE_BITS{1'b0}}),
      .set_i(glancing_i ? `CM_VIEW_ROYALS : guarding_i || placing_i ? `CM_VIEW_PIECE :
             side_i ? `CM_VIEW_BLACK : `CM_VIEW_WHITE),
      .list_i(glancing_i || guarding_i ? `CM_LIST_SIGHTS : surveying_i ? `CM_LIST_SURVEY :
              for_captures_i ? `CM_LIST_CAPTURES : `CM_LIST_MOVES),
      .look_o(look_o), .view_o(view_o), .type_i(type_i), .black_i(black_i), .members_i(members_i),
      .scanning_o(scanning), .abandon_i(untouched_q),
      .walk_i(`CM_HAS_MOVES && (guarding_i ? castle_path_i[from] : glancing_i ? ROYAL[type_i] :
                                !placing_i && !empty && black_i == side_i)),
      .done_o(at_end), .from_o(from), .mover_o(mover), .side_o(walker_side), .to_o(to),
      .lands_o(lands_o), .passes_o(passes), .attacked_o(attacked)
  );

  assign attacked_o = attacked && walker_side == side_i;
  assign exposed_o = attacked && walker_side != side_i || lands_o && ROYAL[type_i];

  wire on_target = to == last_to_i;
  assign takes_passant_o = `CM_HAS_PASSANT && passes && passant_i && to == passant_square_i;
  wire reaches = placing_i ? scanning && empty : lands_o;
  wire in_focus = side_i ? BLACK_FOCUS[to] : WHITE_FOCUS[to];
  wire wanted = proposing_i ? on_target && (reaches || takes_passant_o) :
                for_captures_i ? lands_o && !empty :
                for_passant_i ? takes_passant_o : reaches && empty && in_focus != for_others_i;

  cm_selector selector (
      .clk_i(clk_i), .run_i(sweeping), .captures_i(for_captures_i),
      .has_last_i(begun_i), .last_victim_i(last_victim_i), .last_mover_i(last_mover_i),
      .last_from_i(last_from_i), .last_to_i(last_to_i),
      .valid_i(wanted), .passant_i(takes_passant_o), .victim_i(type_i),
      .mover_i(placing_i ? NONE : mover), .from_i(from), .to_i(to),
      .found_o(found_o), .more_o(more_o), .passant_o(passant_o), .victim_o(victim_o),
      .mover_o(mover_o), .from_o(from_o), .to_o(to_o)
  );

  wire seen_enough = surveying_i ? illegal_i : guarding_i ? unsafe_o :
                     scanning && (proposing_i ? from != last_from_i : found_o && !for_captures_i);
  assign swept_o = at_end || seen_enough;
  assign sees_rook_o = guarding_i && scanning && on_target;

  always @(posedge clk_i)
    if (!`CM_HAS_CASTLING || step_i == STEP_BEGIN && !busy_i) unsafe_o <= 1'b0;
    else if (sweeping && guarding_i && attacked_o) unsafe_o <= 1'b1;
endmodule

`default_nettype wire
