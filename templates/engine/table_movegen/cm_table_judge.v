`default_nettype none
`include "cm_game.vh"
`include "cm_table_frames.vh"

// Judges a new position from what its first sweep, the survey, meets. Moves are pseudo-legal, so a
// move is found to be illegal only here, once it is made.
module cm_table_judge (
    input wire       clk_i,
    input wire [2:0] step_i,
    input wire       busy_i,
    input wire       restart_i,
    input wire       make_i,
    input wire       unmake_i,

    // The move just made, which is still in hand.
    input wire            dropping_i,
    input wire [`CM_TYPE] placed_i,

    // What the sweep meets in this cycle.
    input wire lands_i,
    input wire takes_passant_i,
    input wire attacked_i,
    input wire exposed_i,
    input wire can_drop_i,

    output reg surveying_o,
    output reg moved_o,    // this position comes from make, not from restart
    output reg evading_o,  // in check

    // As in cm_movegen_ports.vh.
    output wire checked_o,
    output reg  judged_o,
    output reg  in_check_o,
    output reg  can_passant_o,
    output reg  illegal_o,
    output reg  must_escape_o,
    output reg  stuck_o,

    output wire [`CM_JUDGE_FRAME] frame_o,
    input  wire [`CM_JUDGE_FRAME] old_frame_i
);
  `include "cm_table_steps.vh"
  localparam [`CM_TYPE_SET] MATE_BANNED = `CM_DROP_MATE_BANNED;

  wire banned_check = `CM_CHECKS_BANNED || `CM_DROP_CHECKS_BANNED && dropping_i;

  assign checked_o = step_i == STEP_TAKE && surveying_o && moved_o && in_check_o;
  assign frame_o = {in_check_o, can_passant_o};

  always @(posedge clk_i) begin
    if (surveying_o)
      case (step_i)
        STEP_BEGIN: if (!busy_i) {in_check_o, can_passant_o, illegal_o, stuck_o} <= 4'b0001;

        STEP_SWEEP: begin
          if (attacked_i) in_check_o <= 1'b1;
          if (takes_passant_i) can_passant_o <= 1'b1;
          if (exposed_i && moved_o) illegal_o <= 1'b1;
          if (lands_i || takes_passant_i || can_drop_i) stuck_o <= 1'b0;
        end

        STEP_TAKE: begin
          {surveying_o, judged_o} <= 2'b01;
          if (checked_o && banned_check) illegal_o <= 1'b1;
          must_escape_o <= checked_o && dropping_i && MATE_BANNED[placed_i];
        end

        default: ;
      endcase

    if (make_i || restart_i) {surveying_o, judged_o, moved_o} <= {2'b10, make_i};
    if (make_i) evading_o <= in_check_o;
    if (unmake_i) {in_check_o, can_passant_o} <= old_frame_i;

    // What the game does not use stays 0, and so costs no logic.
    if (!`CM_HAS_PASSANT) can_passant_o <= 1'b0;
    if (`CM_ROYAL == 0) {in_check_o, illegal_o} <= 0;
  end
endmodule

`default_nettype wire
