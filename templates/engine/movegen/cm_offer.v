`default_nettype none
`include "cm_game.vh"
`include "cm_movegen_frames.vh"

// The move in hand, which cm_movegen's states fill in: first the target and its victim, then the
// aggressor. One pair of squares may give several moves, one for each choice of what to place.
// The dearest comes first.
module cm_offer (
    input wire       clk_i,
    input wire [3:0] state_i,
    input wire       busy_i,

    input wire               make_i,
    input wire               skip_i,
    input wire               unmake_i,
    input wire               propose_i,
    input wire [`CM_FROM_TO] proposed_i,
    input wire               propose_null_move_i,

    // The arbiter's pick.
    input wire              in_jumps_i,
    input wire              in_drops_i,
    input wire              in_pass_i,
    input wire [  `CM_TYPE] found_type_i,
    input wire [`CM_SQUARE] found_square_i,

    // What stands on the target, and what cm_proposal makes of that.
    input wire [`CM_TYPE] to_type_i,
    input wire            looks_normal_i,
    input wire            looks_passant_i,
    input wire            looks_jump_i,

    // The position, and cm_move_rules.
    input wire [  `CM_SQUARE] passant_square_i,
    input wire [    `CM_TYPE] king_i,
    input wire [  `CM_SQUARE] king_from_i,
    input wire [  `CM_SQUARE] rook_from_i,
    input wire [`CM_TYPE_SET] drop_choices_i,
    input wire [`CM_TYPE_SET] landing_choices_i,
    input wire [    `CM_TYPE] jump_placed_i,

    // cm_overlap.
    input wire [`CM_SQUARE] next_to_i,
    input wire [`CM_SQUARE] resumed_to_i,
    input wire              peeked_aggressor_i,
    input wire              peeked_victim_i,
    input wire [  `CM_TYPE] peeked_type_i,
    input wire [`CM_SQUARE] peeked_square_i,

    output wire [  `CM_MOVE] move_o,  // what it places is known late in the cycle
    output reg  [`CM_SQUARE] from_o,  // unless it is a drop
    output reg  [  `CM_KIND] kind_o,
    output reg  [  `CM_TYPE] mover_o,
    output reg  [  `CM_TYPE] victim_o,
    output wire              capture_o,
    output wire              dropping_o,
    output wire              castling_o,
    output wire              passant_o,
    output wire              jumping_o,
    output wire              passing_o,  // and not by the null move

    output wire [`CM_TYPE] choice_o,
    output reg             alternative_o,  // it is not the first
    output wire            cannot_land_o,  // there is none
    output wire            more_choices_o,

    output wire [       `CM_MOVE] last_move_o,
    output wire                   last_capture_o,
    output wire [`CM_OFFER_FRAME] frame_o,
    input  wire [`CM_OFFER_FRAME] old_frame_i
);
  `include "cm_movegen_states.vh"
  localparam [`CM_TYPE_SET] FIRST_TYPE = 1, NO_TYPES = 0;
  localparam [`CM_TYPE] NONE = 0;
  localparam ONE_KIND = `CM_HAS_MOVES != `CM_DROP_PHASE && !`CM_HAS_JUMPS &&
      !(`CM_HAS_CASTLING || `CM_HAS_PASSANT || `CM_NULL_MOVE || `CM_HAS_PASSES);

  reg [`CM_SQUARE] to_q;
  reg real_pass_q;  // tells a pass from the null move
  reg [`CM_TYPE_SET] choices_q;  // for a drop, or after the first choice

`ifndef SYNTHESIS
  // Setting up reads the tables' empty entries at these squares: any will do, but not unknown ones.
  initial {from_o, to_q} = 0;
`endif

  assign jumping_o = `CM_HAS_JUMPS && kind_o == `CM_JUMP;
  assign dropping_o = `CM_DROP_PHASE && (kind_o == `CM_DROP || !`CM_HAS_MOVES && !passing_o);
  assign castling_o = `CM_HAS_CASTLING && kind_o == `CM_CASTLE;
  assign passant_o = `CM_HAS_PASSANT && kind_o == `CM_PASSANT;
  assign passing_o = `CM_HAS_PASSES && kind_o == `CM_PASS && real_pass_q;
  wire null_move = `CM_NULL_MOVE && kind_o == `CM_PASS && !passing_o;

  // ---- What it places

  wire [`CM_TYPE_SET] choices = jumping_o ? FIRST_TYPE << jump_placed_i :
                                `CM_ONLY_DROP != 0 ? `CM_ONLY_DROP :
                                alternative_o || dropping_o ? choices_q : landing_choices_i;
  cm_choose choose (.types_i(choices), .dearest_i(1'b1), .type_o(choice_o));

  wire plain_castling = castling_o && !`CM_HAS_GATING;
  wire [`CM_TYPE_SET] other_choices =
      plain_castling || passing_o || !`CM_HAS_CHOICES ? NO_TYPES :
      choices & ~(FIRST_TYPE << choice_o);
  assign more_choices_o = other_choices != 0;
  assign cannot_land_o =
      `CM_LANDING_CAN_FAIL && choices == 0 && !null_move && !castling_o && !passing_o;

  wire [`CM_TYPE] placed = null_move ? NONE : plain_castling ? mover_o : choice_o;
  assign move_o =
      passing_o ? {`CM_PASS_TYPE, `CM_PASS_SQUARES} : {placed, dropping_o ? to_q : from_o, to_q};
  assign capture_o = passant_o || jumping_o || victim_o != NONE && !castling_o &&
      !(`CM_PROMOTES_IN_PLACE && dropping_o);

  // ---- The frame

  wire [`CM_KIND] old_kind;
  wire [`CM_TYPE] old_mover, old_victim;
  wire [`CM_TYPE_SET] old_choices;

  assign frame_o = {kind_o, capture_o, move_o, mover_o, victim_o, other_choices};
  assign {old_kind, last_capture_o, last_move_o, old_mover, old_victim, old_choices} = old_frame_i;

  // ---- The steps

  task take_victim(input [`CM_KIND] as_kind);
    {kind_o, to_q, victim_o} <= {as_kind, found_square_i, found_type_i};
  endtask

  wire proposed_drop = proposed_i[`CM_FROM] == proposed_i[`CM_TO];
  wire proposed_pass = `CM_HAS_PASSES && proposed_i == `CM_PASS_SQUARES;

  always @(posedge clk_i) begin
    if (!busy_i)
      case (state_i)
        JUDGE: take_victim(`CM_NORMAL);

        VICTIM: take_victim(in_drops_i ? `CM_DROP : in_jumps_i ? `CM_JUMP : `CM_NORMAL);

        ANSWER: {mover_o, alternative_o, choices_q} <= {NONE, 1'b0, drop_choices_i};

        PICK: {from_o, mover_o, alternative_o} <= {found_square_i, found_type_i, 1'b0};

        OFFER:
        if (!cannot_land_o && skip_i)
          {alternative_o, choices_q, to_q} <= {1'b1, other_choices, next_to_i};

        DROPS: if (in_pass_i) {kind_o, real_pass_q, mover_o, victim_o} <= {`CM_PASS, 1'b1, NONE, NONE};

        LOOK:
        if (!passing_o) begin
          victim_o <= to_type_i;
          if (looks_normal_i)
            kind_o <= looks_passant_i ? `CM_PASSANT : looks_jump_i ? `CM_JUMP : `CM_NORMAL;
        end

        PASSANT:
        if (`CM_HAS_PASSANT) {kind_o, to_q, victim_o} <= {`CM_PASSANT, passant_square_i, NONE};

        // The king takes its own rook.
        CASTLE:
        if (`CM_HAS_CASTLING) begin
          {kind_o, alternative_o} <= {`CM_CASTLE, 1'b0};
          {mover_o, from_o, to_q} <= {king_i, king_from_i, rook_from_i};
        end

        GUARD: if (`CM_HAS_CASTLING) victim_o <= to_type_i;

        default: ;
      endcase

    if (propose_i || propose_null_move_i) begin
      to_q <= proposed_i[`CM_TO];
      {mover_o, victim_o, alternative_o} <= 0;
      kind_o <= propose_null_move_i || proposed_pass ? `CM_PASS :
                proposed_drop ? `CM_DROP : `CM_NORMAL;
      real_pass_q <= !propose_null_move_i;
    end

    if (make_i) to_q <= next_to_i;

    if (unmake_i) begin
      {from_o, to_q} <= last_move_o[`CM_FROM_TO];
      {kind_o, mover_o, victim_o} <= {old_kind, old_mover, old_victim};
      {alternative_o, choices_q} <= {1'b1, old_choices};

      if (`CM_OVERLAP) to_q <= resumed_to_i;
      if (peeked_aggressor_i)
        {from_o, mover_o, alternative_o} <= {peeked_square_i, peeked_type_i, 1'b0};
      else if (peeked_victim_i) {to_q, victim_o} <= {peeked_square_i, peeked_type_i};
    end

    // What the game does not use stays 0, and so costs no logic.
    if (!`CM_HAS_CHOICES) alternative_o <= 1'b0;
    if (!`CM_HAS_MOVES) {from_o, mover_o} <= 0;
    if (!`CM_HAS_CAPTURES && !`CM_HAS_CASTLING) victim_o <= NONE;
    if (ONE_KIND) kind_o <= `CM_HAS_MOVES ? `CM_NORMAL : `CM_DROP;
  end
endmodule

`default_nettype wire
