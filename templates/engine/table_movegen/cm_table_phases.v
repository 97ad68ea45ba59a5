`default_nettype none
`include "cm_game.vh"
`include "cm_assert.vh"
`include "cm_table_frames.vh"

// cm_table_movegen's state machine. A position's moves come in phases, in the cell array's order.
// After a proposal, the phase begins anew.
//
// A new kind of move is a phase here, what cm_table_finder wants in it, and its kind in
// cm_table_offer.
module cm_table_phases (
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
    input wire can_passant_i,
    input wire can_castle_i,
    input wire at_rook_i,  // this wing's rook stands on the target in hand
    input wire holds_any_i,
    input wire must_drop_i,

    // The sweep.
    input wire surveying_i,
    input wire glancing_i,
    input wire guarding_i,
    input wire placing_i,
    input wire swept_i,
    input wire unsafe_i,
    input wire found_i,
    input wire more_i,

    // The move in hand.
    input wire normal_i,
    input wire dropping_i,
    input wire castling_i,
    input wire has_choice_i,

    output wire [2:0] step_o,
    output reg        proposing_o,
    output reg        begun_o,  // the move in hand is one of this phase's
    output reg        wing_o,

    // What the sweep is for.
    output wire for_passant_o,
    output wire for_captures_o,
    output wire for_others_o,  // squares outside the focus
    output wire for_castles_o,
    output wire for_drops_o,

    // The move in hand becomes this wing's castling, or what the sweep found. Or it is a proposal
    // that is no other move, and so may castle.
    output wire takes_castle_o,
    output wire takes_found_o,
    output wire tries_castling_o,

    output wire       offer_o,
    output wire       refused_o,
    output wire       exhausted_o,
    output wire       capture_next_o,
    output wire       quiet_next_o,
    output wire [3:0] state_o,

    output wire [`CM_PHASES_FRAME] frame_o,
    input  wire [`CM_PHASES_FRAME] old_frame_i
);
  `include "cm_table_steps.vh"
  `include "cm_movegen_states.vh"

  // The phases, in their order. Quiet moves and drops go first to the focus.
  localparam [2:0] IN_PASSANT = 0, IN_CAPTURES = 1, IN_FOCUS = 2, IN_OTHERS = 3, IN_CASTLES = 4;
  localparam [2:0] IN_FOCUS_DROPS = 5, IN_OTHER_DROPS = 6, IN_NONE = 7;

  (* fsm_encoding = "none" *) reg [2:0] step_q;
  reg [2:0] phase_q;
  reg more_q;  // captures follow the move in hand

  assign for_passant_o = `CM_HAS_PASSANT && phase_q == IN_PASSANT;
  assign for_captures_o = phase_q == IN_CAPTURES && !proposing_o;
  assign for_others_o = phase_q == IN_OTHERS || phase_q == IN_OTHER_DROPS;
  assign for_castles_o = proposing_o ? castling_i : phase_q == IN_CASTLES;
  assign for_drops_o = proposing_o ? dropping_i : phase_q > IN_CASTLES;

  assign step_o = step_q;
  assign offer_o = step_q == STEP_OFFER;
  assign refused_o = step_q == STEP_REFUSE;
  assign exhausted_o = step_q == STEP_EXHAUSTED;
  assign capture_next_o = phase_q == IN_CAPTURES && begun_o;
  assign quiet_next_o = phase_q >= IN_FOCUS;

  // Profiles and waveforms show the cell array's nearest state.
  wire [3:0] sweep_state = surveying_i ? REACH : guarding_i ? GUARD : proposing_o ? LOOK :
                           for_captures_o ? VICTIM : placing_i ? DROPS : PICK;
  assign state_o =
      busy_i ? TRANSFER : step_q == STEP_SWEEP ? sweep_state : exhausted_o ? EXHAUSTED : OFFER;

  wire [2:0] old_phase;
  wire old_proposing, old_more, old_wing;
  assign frame_o = {phase_q, proposing_o, more_q, wing_o};
  assign {old_phase, old_proposing, old_more, old_wing} = old_frame_i;

  // ---- The steps

  wire all_done = phase_q == IN_NONE && !proposing_o;
  wire may_castle = can_castle_i && (!proposing_o || at_rook_i);
  wire worth_sweeping = for_drops_o ? holds_any_i : !must_drop_i && `CM_HAS_MOVES &&
      (!for_castles_o || `CM_HAS_CASTLING && may_castle);
  wire fruitless = guarding_i ? unsafe_i : !found_i;
  wire has_other_wing = `CM_HAS_CASTLING && for_castles_o && !wing_o;
  wire may_be_castling = `CM_HAS_CASTLING && proposing_o && normal_i;

  wire setting_up = step_q == STEP_BEGIN && !busy_i && !surveying_i && !all_done;
  assign takes_castle_o = setting_up && worth_sweeping && for_castles_o;
  assign takes_found_o = step_q == STEP_TAKE && !fruitless && !guarding_i;
  assign tries_castling_o =
      may_be_castling && (setting_up && !worth_sweeping || step_q == STEP_TAKE && fruitless);

  task begin_phase(input [2:0] phase);
    {phase_q, begun_o, wing_o, step_q} <= {phase, 2'b00, STEP_BEGIN};
  endtask

  // For when a sweep, or a wing, has no more moves.
  task go_on;
    begin
      step_q <= STEP_BEGIN;
      if (has_other_wing) wing_o <= 1'b1;
      else if (!proposing_o) begin_phase(phase_q + 3'd1);
      else if (!may_be_castling) step_q <= STEP_REFUSE;
    end
  endtask

  always @(posedge clk_i) begin
    case (step_q)
      STEP_BEGIN:
      if (!busy_i) begin
        step_q <= STEP_SWEEP;
        if (!surveying_i) begin
          if (all_done) step_q <= STEP_EXHAUSTED;
          else if (!worth_sweeping) go_on;
        end
      end

      STEP_SWEEP: if (swept_i) step_q <= STEP_TAKE;

      STEP_TAKE: begin
        {more_q, begun_o, step_q} <= {more_i, !proposing_o && !guarding_i, STEP_CHOOSE};
        if (fruitless) go_on;
        if (surveying_i) begin
          wing_o <= 1'b0;
          if (must_drop_i) begin_phase(IN_FOCUS_DROPS);
          else if (can_passant_i) begin_phase(IN_PASSANT);
          else if (glancing_i) begin_phase(IN_CAPTURES);
        end
      end

      STEP_CHOOSE:
      if (!busy_i) begin
        if (has_choice_i) step_q <= STEP_OFFER;
        else if (proposing_o) step_q <= STEP_REFUSE;
        else if (castling_i || for_captures_o && !more_q) go_on;
        else step_q <= STEP_BEGIN;
      end

      STEP_OFFER: if (skip_i) step_q <= STEP_CHOOSE;

      STEP_REFUSE:
      if (!busy_i) begin
        proposing_o <= 1'b0;
        begin_phase(phase_q);
      end

      default: ;
    endcase

    if (propose_i || propose_null_move_i) begin
      {proposing_o, begun_o, wing_o} <= 3'b100;
      step_q <= propose_null_move_i ? STEP_OFFER : STEP_BEGIN;
    end

    if (make_i || restart_i)
      {step_q, phase_q, proposing_o, begun_o} <= {STEP_BEGIN, IN_CAPTURES, 2'b00};

    if (unmake_i) begin
      step_q <= old_proposing ? STEP_REFUSE : STEP_CHOOSE;
      {phase_q, more_q, wing_o, proposing_o} <= {old_phase, old_more, old_wing, 1'b0};
      begun_o <= !old_proposing && old_phase != IN_CASTLES;
    end

    if (clear_i) step_q <= STEP_EXHAUSTED;

    // What the game does not use stays 0, and so costs no logic.
    if (!`CM_HAS_CASTLING) wing_o <= 1'b0;
    if (!`CM_HAS_CAPTURES && !`CM_HAS_CASTLING) more_q <= 1'b0;
  end

  `CM_ASSERT(make_i && !proposing_o, dropping_i == for_drops_o, "drops come in their own phases")
  `CM_ASSERT(make_i && !proposing_o, castling_i == for_castles_o, "castling comes in its own phase")
endmodule

`default_nettype wire
