`default_nettype none
`include "cm_game.vh"
`include "cm_assert.vh"
`include "cm_movegen_frames.vh"

// cm_movegen's state machine. A position's moves come in phases: en passant or jumps, the moves
// on the board, castling, drops, then the pass. The other parts act on the state that they see.
//
// A new kind of move is a phase here. Phases share states: each one after castling starts in DROPS,
// where an output such as in_pass_o tells cm_array which targets to load, and cm_offer the kind.
module cm_phases (
    input wire clk_i,
    input wire clear_i,
    input wire busy_i,

    input wire restart_i,
    input wire make_i,
    input wire skip_i,
    input wire unmake_i,
    input wire propose_i,
    input wire propose_null_move_i,

    // What the position allows.
    input wire has_rights_i,
    input wire can_passant_i,
    input wire can_jump_i,
    input wire must_jump_i,  // if it can
    input wire taking_i,     // the later step that comes as drops captures
    input wire can_castle_i,
    input wire must_drop_i,
    input wire can_drop_here_i,
    input wire has_dropped_i,    // legally, in this position
    input wire passant_twice_i,  // there are two squares for it
    input wire idle_castle_i,    // in GUARD: castling for a gate where nothing can enter
    input wire may_pass_i,
    input wire may_pass_early_i,

    // cm_array.
    input wire found_i,
    input wire attacked_i,

    // The move in hand, and what is left once it is gone.
    input wire            dropping_i,
    input wire            castling_i,
    input wire            passant_i,
    input wire            jumping_i,
    input wire            passing_i,
    input wire [`CM_TYPE] victim_i,
    input wire            cannot_land_i,
    input wire            more_choices_i,
    input wire            more_aggressors_i,
    input wire            must_pick_i,

    // cm_proposal.
    input wire proposing_i,
    input wire refusing_i,
    input wire may_castle_i,

    // cm_overlap, with unmake.
    input wire peeked_aggressor_i,
    input wire peeked_victim_i,

    output reg  [3:0] state_o,
    output reg  [`CM_WING] wing_o,  // or which of two squares for en passant
    output wire       in_promotions_o,
    output wire       in_jumps_o,
    output wire       in_drops_o,
    output wire       in_pass_o,
    output wire       offer_o,
    output wire       refused_o,
    output wire       exhausted_o,
    output wire       capture_next_o,
    output wire       quiet_next_o,

    output wire [`CM_PHASES_FRAME] frame_o,
    input  wire [`CM_PHASES_FRAME] old_frame_i
);
  `include "cm_movegen_states.vh"

  // ---- The phases, in their order

  localparam [2:0] IN_PASSANT = 0, IN_BOARD = 1, IN_CASTLES = 2, IN_DROPS = 3, IN_NONE = 4;

  localparam [2:0] IN_PASS = 5;
  localparam [2:0] IN_JUMPS = IN_PASSANT;  // no game has both

  localparam [2:0] IN_PROMOTIONS = 7;  // in place; they go as drops onto a pawn

  reg [2:0] phase_q;

  // Forced drops come first. If none of them is legal, the other phases follow after all.
  wire in_doubt = `CM_DROPS_LAPSE && must_drop_i;
  wire lapses = in_doubt && phase_q == IN_DROPS && !has_dropped_i;

  wire [2:0] after_promotions = may_pass_i ? IN_PASS : IN_NONE;
  wire [2:0] after_hand = `CM_PROMOTES_IN_PLACE ? IN_PROMOTIONS : after_promotions;
  wire [2:0] after_drops =
      `CM_PROMOTES_IN_PLACE && (must_drop_i || in_promotions_o) ? after_promotions : after_hand;
  wire [2:0] after_castles = `CM_HAS_DROPS && !in_doubt ? IN_DROPS : after_hand;
  wire [2:0] after_board = `CM_HAS_CASTLING && has_rights_i ? IN_CASTLES : after_castles;

  function [3:0] start_of(input [2:0] phase);
    case (phase)
      IN_PASSANT: start_of = `CM_HAS_JUMPS ? VICTIM : PASSANT;
      IN_BOARD: start_of = VICTIM;
      IN_CASTLES: start_of = CASTLE;
      IN_DROPS: start_of = DROPS;
      IN_PROMOTIONS: start_of = `CM_PROMOTES_IN_PLACE ? DROPS : EXHAUSTED;
      IN_PASS: start_of = `CM_HAS_PASSES ? DROPS : EXHAUSTED;
      default: start_of = EXHAUSTED;
    endcase
  endfunction

  localparam [`CM_WING] FIRST_WING = 0, SECOND_WING = 1;

  reg can_castle_q;
  reg drops_listed_q;  // the targets are now the squares for drops
  reg [`CM_WING] proposed_wing_q;  // wing_o from before a proposal

  assign in_jumps_o = `CM_HAS_JUMPS && phase_q == IN_JUMPS;
  assign in_promotions_o = `CM_PROMOTES_IN_PLACE && phase_q == IN_PROMOTIONS;
  assign in_drops_o = `CM_DROP_PHASE && phase_q == IN_DROPS || in_promotions_o;
  assign in_pass_o = `CM_HAS_PASSES && phase_q == IN_PASS;
  assign offer_o = state_o == OFFER && !cannot_land_i;
  assign refused_o = state_o == REFUSE;
  assign exhausted_o = state_o == EXHAUSTED;

  wire on_target = state_o == ANSWER || state_o == PICK || state_o == OFFER;
  assign capture_next_o = on_target && phase_q == IN_BOARD && victim_i != 0;
  assign quiet_next_o = in_doubt || phase_q > IN_BOARD && !(taking_i && in_drops_o) ||
      on_target && phase_q == IN_BOARD && victim_i == 0;

  // ---- What comes next

  wire [3:0] after_proposal = drops_listed_q && phase_q == IN_DROPS ? VICTIM : start_of(phase_q);

  wire last_wing = &wing_o;
  wire second_passant = `CM_HAS_RUNS && passant_twice_i && !wing_o[0];

  // When this target, or this wing, has no more moves.
  reg [3:0] beyond_state;
  reg [2:0] beyond_phase;
  always @* begin
    beyond_phase = phase_q;
    if (castling_i && !last_wing) beyond_state = CASTLE;
    else if (proposing_i) beyond_state = passant_i || jumping_i ? LOOK : REFUSE;
    else if (passing_i) {beyond_phase, beyond_state} = {IN_NONE, EXHAUSTED};
    else if (castling_i) {beyond_phase, beyond_state} = {after_castles, start_of(after_castles)};
    else if (passant_i && second_passant) beyond_state = PASSANT;
    else if (passant_i) {beyond_phase, beyond_state} = {IN_BOARD, VICTIM};
    else beyond_state = VICTIM;
  end

  // When the offered move is gone: at once if it is skipped, and after unmake if it is made.
  wire [3:0] next_state = more_choices_i ? OFFER : must_pick_i && !passing_i ? PICK : beyond_state;
  wire [2:0] next_phase =
      more_choices_i || more_aggressors_i && !passing_i ? phase_q : beyond_phase;
  wire turns_wing =
      castling_i && !last_wing && !(`CM_HAS_GATING && state_o == OFFER && more_choices_i);
  wire leaves_passant = `CM_HAS_RUNS && passant_i && !proposing_i && !more_aggressors_i;
  wire [`CM_WING] next_wing = leaves_passant ? (second_passant ? SECOND_WING : FIRST_WING) :
                              turns_wing ? wing_o + SECOND_WING : wing_o;

  assign frame_o = {
    proposing_i ? {after_proposal, phase_q, proposed_wing_q} : {next_state, next_phase, next_wing},
    drops_listed_q
  };

  // ---- The steps

  // With only one thing to drop, there is nothing to find out about a target.
  localparam [3:0] AFTER_VICTIM = `CM_ONLY_DROP != 0 ? OFFER : ANSWER;

  task begin_phase(input [2:0] phase);
    {phase_q, state_o} <= {phase, start_of(phase)};
  endtask

  task take_victim(input is_drop);
    if (found_i) state_o <= AFTER_VICTIM;
    else if (is_drop && lapses) {phase_q, state_o} <= {can_passant_i ? IN_PASSANT : IN_BOARD, EVADE};
    else begin_phase(is_drop ? after_drops : after_board);
  endtask

  task leave_target;
    {state_o, phase_q, wing_o} <= {beyond_state, beyond_phase, next_wing};
  endtask

  always @(posedge clk_i) begin
    if (!busy_i)
      case (state_o)
        REACH, PEEK: {state_o, wing_o, drops_listed_q} <= {JUDGE, FIRST_WING, 1'b0};

        JUDGE: begin
          phase_q <= IN_BOARD;
          take_victim(1'b0);
          if (must_drop_i || !`CM_HAS_MOVES) begin_phase(IN_DROPS);
          else if (can_jump_i) begin_phase(IN_JUMPS);
          else if (can_passant_i) begin_phase(IN_PASSANT);
          else if (`CM_CHECK_LINES && attacked_i) {phase_q, state_o} <= {IN_BOARD, EVADE};
        end

        EVADE: state_o <= `CM_DROPS_LAPSE ? start_of(phase_q) : VICTIM;

        VICTIM:
        if (found_i || !in_jumps_o) take_victim(in_drops_o);
        else {phase_q, state_o} <= must_jump_i ? {IN_NONE, EXHAUSTED} : {IN_BOARD, EVADE};

        ANSWER: state_o <= !dropping_i ? PICK : can_drop_here_i ? OFFER : REFUSE;

        PICK:
        if (found_i) state_o <= OFFER;
        else leave_target;

        OFFER:
        if (cannot_land_i) state_o <= PICK;
        else if (skip_i) {state_o, phase_q, wing_o} <= {next_state, next_phase, next_wing};

        LOOK:
        if (passing_i) state_o <= may_pass_early_i ? OFFER : REFUSE;
        else if (refusing_i) state_o <= REFUSE;
        else if (may_castle_i) {state_o, wing_o} <= {`CM_HAS_CASTLING ? CASTLE : REFUSE, FIRST_WING};
        else state_o <= ANSWER;

        REFUSE: {state_o, wing_o} <= {after_proposal, proposed_wing_q};

        PASSANT: if (`CM_HAS_PASSANT) state_o <= ANSWER;

        CASTLE: if (`CM_HAS_CASTLING) {state_o, can_castle_q} <= {GUARD, can_castle_i};

        GUARD:
        if (`CM_HAS_CASTLING) begin
          if (can_castle_q && !attacked_i && !idle_castle_i) state_o <= OFFER;
          else leave_target;
        end

        DROPS: {state_o, drops_listed_q} <= {in_pass_o ? OFFER : VICTIM, `CM_DROP_PHASE};

        default: ;
      endcase

    if (propose_i || propose_null_move_i) begin
      {phase_q, wing_o, proposed_wing_q} <= {phase_q, wing_o, wing_o};
      state_o <= propose_null_move_i ? OFFER : LOOK;
    end

    if (make_i || restart_i) state_o <= `CM_OVERLAP && make_i && must_pick_i ? PEEK : REACH;

    if (unmake_i) begin
      {state_o, phase_q, wing_o, drops_listed_q} <= old_frame_i;
      if (peeked_aggressor_i) state_o <= OFFER;
      else if (peeked_victim_i) state_o <= AFTER_VICTIM;
    end

    if (clear_i) state_o <= EXHAUSTED;

    // What the game does not use stays 0, and so costs no logic.
    if (!`CM_HAS_CASTLING && !`CM_HAS_RUNS) wing_o <= FIRST_WING;
    if (!`CM_DROP_PHASE) drops_listed_q <= 1'b0;
  end

  `CM_ASSERT(make_i && !proposing_i, dropping_i == in_drops_o, "drops come in their own phase")
  `CM_ASSERT(make_i && !proposing_i, castling_i == (phase_q == IN_CASTLES),
             "castling comes in its own phase")
endmodule

`default_nettype wire
