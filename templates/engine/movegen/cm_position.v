`default_nettype none
`include "cm_game.vh"
`include "cm_assert.vh"

// The position, and make and unmake.
//
// A move is one or more transfers, one a cycle. A transfer lifts a mover from one square and
// replaces the victim on another, and may change a hand. En passant and a jump then lift their
// victim; castling lifts both pieces, then puts down each. Every transfer goes into a journal with
// the state before it, and unmake plays the journal backwards.
module cm_position (
    input wire           clk_i,
    input wire [`CM_PLY] ply_i,

    // Setting up: the commands of docs/reference/registers.md, with their arguments.
    input wire               clear_i,
    input wire               put_i,
    input wire               give_i,
    input wire [`CM_SETTERS] set_state_i,
    input wire [        7:0] a_i,
    input wire [        7:0] b_i,
    input wire [        7:0] c_i,

    input  wire              may_make_i,  // high with make_i, and low with unmake_i
    input  wire              make_i,
    input  wire              unmake_i,
    output wire              busy_o,     // more transfers to come: no new order, please
    input  wire [  `CM_KIND] kind_i,
    input  wire [  `CM_MOVE] move_i,
    input  wire [  `CM_TYPE] mover_i,
    input  wire [  `CM_TYPE] victim_i,   // for castling, the rook
    input  wire [`CM_SQUARE] king_to_i,
    input  wire [`CM_SQUARE] rook_to_i,
    input  wire              checked_i,  // the move just made gives check
`ifdef CM_WITH_TURNS
    input  wire [`CM_SQUARE] jumped_square_i,
    input  wire [  `CM_STEP] next_step_i,
    input  wire [`CM_SQUARE] next_square_i,
`endif

    output wire [            `CM_SET] white_o,
    output wire [            `CM_SET] black_o,
    output wire [         `CM_PLANES] planes_o,
    output wire [        `CM_BY_TYPE] by_type_o,
    output wire [           `CM_TYPE] to_type_o,   // what stands on move_i's target
    output wire                       to_black_o,
    output wire [       `CM_TYPE_SET] white_hand_o,
    output wire [       `CM_TYPE_SET] black_hand_o,
    output wire [2*`CM_HAND_BITS-1:0] hands_o,
    output wire [          `CM_STATE] state_o,
    output wire                       clock_expired_o,

`ifdef CM_WITH_AREA
    output wire settled_o,  // the key has followed all that the last move changed

`endif
    // Each transfer, for the evaluator.
    output wire                        transfer_o,
    output wire                        undo_o,
    output wire                        backwards_o,  // early in the cycle: which it would be
    output wire [`CM_JOURNAL_BITS-1:0] level_o,
    output wire                        owner_o,
    output wire [         `CM_ENTRIES] entries_o,
    output wire [            `CM_TYPE] hand_type_o,  // 0 if no hand changes
    output wire                        hand_gain_o
);
  `include "cm_effects.vh"

  localparam [`CM_TYPE] NONE = 0;
  localparam [`CM_SET] GATES = `CM_GATES;
  localparam COMPOUND = `CM_HAS_GATING || `CM_HAS_CASTLING || `CM_HAS_PASSANT || `CM_HAS_JUMPS;

  // ---- The transfers that follow a move's first, and those that set up a position

  localparam [2:0] DONE = 0, LIFT = 1, PUT_KING = 2, PUT = 3, GIVE = 4, ENTER = 5;
  reg [2:0] step_q;
  reg step_side_q;
  reg [`CM_SQUARE] step_square_q, rook_square_q;
  reg [`CM_TYPE] step_type_q, rook_type_q;
  reg undoing_q;

  // Setting up is all that some games use steps for, and its arguments hold still.
  wire step_side = COMPOUND ? step_side_q : c_i[7];
  wire [`CM_SQUARE] step_square = COMPOUND ? step_square_q : a_i[`CM_SQUARE];
  wire [`CM_TYPE] step_type = COMPOUND ? step_type_q : c_i[`CM_TYPE];

  wire stepping = step_q != DONE;
  wire lifting = (`CM_HAS_PASSANT || `CM_HAS_JUMPS) && step_q == LIFT;
  wire giving = `CM_HAS_DROPS && step_q == GIVE;
  wire side = state_o[`CM_STATE_SIDE];

  // Gating: the mover stays as it is, and a last transfer brings a piece in where it stood.
  wire entering = `CM_HAS_GATING && step_q == ENTER;
  wire gating = `CM_HAS_GATING && mover_i != NONE && move_i[`CM_PLACED] != mover_i &&
      GATES[move_i[`CM_FROM]];
  wire [`CM_TYPE] landing = gating ? mover_i : move_i[`CM_PLACED];
  wire [`CM_TYPE] entrant = move_i[`CM_PLACED] == `CM_GATING_STAND_IN ? mover_i : move_i[`CM_PLACED];
  reg entry_due_q;  // after castling
  reg [`CM_SQUARE] gate_q;
  reg [`CM_TYPE] entrant_q;

  // Where the victim of en passant stands.
`ifdef CM_WITH_RUNS
  wire [`CM_SQUARE] passed =
      state_o[`CM_STATE_EN_PASSANT] + run_entry(`CM_RUN_ENDS, !side, state_o[`CM_STATE_RUN]);
`else
  wire [`CM_SQUARE] passed = move_i[`CM_TO] - forward(side);
`endif

  always @(posedge clk_i) begin
    step_q <= DONE;
    if (`CM_HAS_CASTLING && step_q == PUT_KING) begin
      step_q <= PUT;
      step_square_q <= rook_square_q;
      step_type_q <= rook_type_q;
    end else if (put_i || give_i) begin
      step_q <= give_i ? GIVE : PUT;
      step_side_q <= c_i[7];
      step_square_q <= a_i[`CM_SQUARE];
      step_type_q <= c_i[`CM_TYPE];
    end else if (COMPOUND) begin
      if (make_i && castling) step_q <= PUT_KING;
      if (make_i && (taking_passant || jumping)) step_q <= LIFT;
      step_side_q <= side;
      step_square_q <= castling ? king_to_i : passed;
`ifdef CM_WITH_JUMPS
      if (jumping) step_square_q <= jumped_square_i;
`endif
      step_type_q <= castling ? mover_i : NONE;
      rook_square_q <= rook_to_i;
      rook_type_q <= victim_i;
    end
    if (make_i) {entry_due_q, gate_q, entrant_q} <= {gating && castling, move_i[`CM_FROM], entrant};
    if (make_i && gating && !castling)
      {step_q, step_square_q, step_type_q} <= {ENTER, move_i[`CM_FROM], entrant};
    if (`CM_HAS_GATING && step_q == PUT && entry_due_q) begin
      {step_q, step_square_q, step_type_q} <= {ENTER, gate_q, entrant_q};
      {step_side_q, entry_due_q} <= {step_side_q, 1'b0};
    end

    if (clear_i) {step_q, entry_due_q} <= {DONE, 1'b0};
  end

  // ---- This cycle's transfer

  // Later steps of a turn, which go as drops but take nothing from the hand.
  wire removing = `CM_AT_STEP(state_o[`CM_STATE_STEP], `CM_STEP_REMOVE);
  wire crowning = `CM_AT_STEP(state_o[`CM_STATE_STEP], `CM_STEP_CROWN) ||
      `CM_PROMOTES_IN_PLACE && dropping && victim_i != NONE;

  // A wall is written as White's. The duck leaves the step's square, if it is on the board.
  wire walling = !stepping && `CM_AT_STEP(state_o[`CM_STATE_STEP], `CM_STEP_WALL);
  wire ducking = `CM_DUCK && walling && by_type_o[`CM_SLICE(`CM_TYPES)] != 0;
  wire piece_side = owner_o && !walling;

  // A captor that explodes or turns to stone.
  localparam [`CM_TYPE_SET] DOOMED_MOVERS = `CM_DOOMED_MOVERS, PETRIFIED = `CM_PETRIFIED;
  localparam [`CM_TYPE_SET] DOOMED_LANDINGS = `CM_DOOMED_LANDINGS;
  wire doomed = DOOMED_MOVERS != 0 && DOOMED_MOVERS[mover_i] &&
      DOOMED_LANDINGS[move_i[`CM_PLACED]] && (taking_passant || victim_i != NONE && !castling);

  // The transfers of cm_area_effect only tell of changes that the cells have had.
  wire telling, told_hand_side;
  wire [`CM_ENTRIES] told_entries;
  wire [`CM_TYPE] told_hand_type;

  assign busy_o = stepping || undoing_q || `CM_AREA_TO_HAND && telling;

  wire moving = make_i || stepping;
  assign transfer_o = moving || telling;
  assign owner_o = `CM_AREA_TO_HAND && telling ? told_hand_side : stepping ? step_side : side;
  wire [`CM_SQUARE] from = `CM_DUCK && walling ? state_o[`CM_STATE_STEP_SQUARE] : move_i[`CM_FROM];
  wire [`CM_SQUARE] to = stepping ? step_square : move_i[`CM_TO];
  wire [`CM_TYPE] mover = stepping ? NONE : ducking ? `CM_WALL : mover_i;
  wire [`CM_TYPE] placed = giving ? NONE :
                           stepping ? step_type :
                           castling || removing || `CM_HAS_PASSES && passing ? NONE :
                           doomed ? (PETRIFIED[move_i[`CM_PLACED]] ? `CM_WALL : NONE) :
                           landing;
  wire [`CM_TYPE] victim = lifting ? to_type_o : stepping ? NONE : victim_i;
  wire victim_side = !stepping && (castling || crowning) ? owner_o : !owner_o;
  wire placed_side = piece_side && !(PETRIFIED != 0 && doomed && !stepping);
  wire writes_to = !giving && (stepping || !passing);

  assign entries_o = telling ? told_entries :
      {victim, victim_side, to, placed, placed_side, to, mover, piece_side, from};
  assign hand_gain_o = !entering && (telling || stepping || !dropping || removing || crowning);
  assign hand_type_o = !`CM_HAS_DROPS ? NONE :
                       telling ? told_hand_type :
                       giving || entering ? step_type :
                       !hand_gain_o ? held_as(move_i[`CM_PLACED]) :
                       victim_side == owner_o ? NONE :
                       captured_as(victim);

  // ---- The journal

  wire old_continues, old_owner, old_writes_to, old_victim_side, old_hand_gain;
  wire [`CM_SQUARE] old_from, old_to;
  wire [`CM_TYPE] old_mover, old_victim, old_hand_type;
  wire [`CM_STATE_BUT_SIDE] old_state;

  assign undo_o = unmake_i || undoing_q;

  // An undo is known late in the cycle, so it only enables writes that are ready for it.
  wire backwards = !(stepping || telling || may_make_i && !undoing_q);
  assign backwards_o = backwards;

  cm_stack #(
      .WIDTH(4 + 2 * `CM_SQUARE_BITS + 3 * `CM_TYPE_BITS + `CM_STATE_BITS),
      .LEVEL_BITS(`CM_JOURNAL_BITS)
  ) journal (
      .clk_i(clk_i),
      .level_i(level_o),
      .pop_i(undo_o),
      .data_i({
        COMPOUND && stepping, owner_o, stepping || !passing, victim_side, hand_gain_o,
        from, to, mover, victim, hand_type_o, state_o[`CM_STATE_BUT_SIDE]
      }),
      .top_o({
        old_continues, old_owner, old_writes_to, old_victim_side, old_hand_gain,
        old_from, old_to, old_mover, old_victim, old_hand_type, old_state
      })
  );

  // If every move is one transfer, the ply will do for the level.
  reg [7:0] level_q;
  wire [7:0] level = COMPOUND ? level_q : {2'd0, ply_i};
  assign level_o = level[`CM_JOURNAL_BITS-1:0];

  always @(posedge clk_i) begin
    undoing_q <= COMPOUND && undo_o && old_continues && !clear_i;
    if (clear_i) level_q <= 0;
    else if (undo_o || moving) level_q <= level_q + (backwards ? -8'd1 : 8'd1);
  end

  // ---- The board and the hands

  wire [`CM_BY_TYPE] by_type;
`ifdef CM_WITH_AREA
  wire [`CM_SET] area, area_black, crater;
  wire [`CM_PLANES] area_planes;
  wire [`CM_RIGHTS] area_rights;
  wire area_captures;
  cm_area_effect area_effect (
      .clk_i(clk_i), .clear_i(clear_i), .level_i(level_o),
      .side_i(side), .white_i(white_o), .black_i(black_o), .planes_i(planes_o),
      .by_type_i(by_type_o), .make_i(make_i), .undo_i(undo_o), .hold_i(stepping),
      .plain_i(state_o[`CM_STATE_STEP] == `CM_STEP_FIRST), .kind_i(kind_i), .move_i(move_i),
      .victim_i(victim_i), .passed_i(passed), .doomed_i(doomed), .crater_o(crater),
      .lost_rights_o(area_rights), .captures_o(area_captures),
      .written_o(area), .old_black_o(area_black), .old_planes_o(area_planes),
      .telling_o(telling), .entries_o(told_entries), .hand_type_o(told_hand_type),
      .hand_side_o(told_hand_side), .settled_o(settled_o)
  );
  assign by_type_o = {by_type[`CM_SQUARES+:`CM_TYPES*`CM_SQUARES], by_type[`CM_SET] & ~crater};
`else
  assign by_type_o = by_type;
  assign {telling, told_entries, told_hand_type, told_hand_side} = 0;
`endif

  cm_cells cells (
`ifdef CM_WITH_AREA
      .area_i(area), .restoring_i(backwards), .area_black_i(area_black),
      .area_planes_i(area_planes),
`endif
      .clk_i(clk_i),
      .clear_i(clear_i),
      .to_write_i(undo_o ? old_writes_to : moving && writes_to),
      .to_i(backwards ? old_to : to),
      .to_type_i(backwards ? old_victim : placed),
      .to_black_i(backwards ? old_victim_side : owner_o),
      .from_write_i(`CM_HAS_MOVES && (undo_o ? old_mover != NONE : make_i && (mover_i != NONE || ducking))),
      .from_i(backwards ? old_from : from),
      .from_type_i(backwards ? old_mover : NONE),
      .from_black_i(old_owner),
      .white_o(white_o),
      .black_o(black_o),
      .planes_o(planes_o),
      .by_type_o(by_type),
      .look_i(lifting ? step_square_q : move_i[`CM_TO]),
      .look_type_o(to_type_o),
      .look_black_o(to_black_o)
  );

  cm_hands hands (
`ifdef CM_WITH_HAND_JOURNAL
      .level_i(level_o), .undo_i(undo_o),
`endif
      .clk_i(clk_i),
      .clear_i(clear_i),
      .change_i(undo_o || transfer_o),
      .gain_i(backwards ? !old_hand_gain : hand_gain_o),
      .side_i(backwards ? old_owner : owner_o),
      .type_i(backwards ? old_hand_type : hand_type_o),
      .white_o(white_hand_o),
      .black_o(black_hand_o),
      .counts_o(hands_o)
  );

  // ---- The rest of the state

  `ifdef CM_WITH_RIGHTS
  wire [`CM_RIGHTS] lost_rights, gained_rights;
  cm_rights rights (
      .side_i(side), .own_i(side ? black_o : white_o), .by_type_i(by_type_o),
      .hand_i(hands_o[side*`CM_HAND_BITS+:`CM_HAND_BITS]),
      .kind_i(kind_i), .move_i(move_i), .mover_i(mover_i), .from_hand_i(gating || dropping),
      .lost_o(lost_rights), .gained_o(gained_rights)
  );

`endif
  cm_state rest (
`ifdef CM_WITH_RIGHTS
      .lost_rights_i(lost_rights), .gained_rights_i(gained_rights),
`endif
`ifdef CM_WITH_AREA
      .area_rights_i(area_rights), .area_captures_i(area_captures),
`endif
`ifdef CM_WITH_TURNS
      .next_step_i(next_step_i), .next_square_i(next_square_i),
`endif
      .clk_i(clk_i), .clear_i(clear_i), .set_i(set_state_i), .arguments_i({c_i, b_i, a_i}),
      .make_i(make_i), .kind_i(kind_i), .move_i({landing, move_i[`CM_FROM_TO]}),
      .mover_i(mover_i), .victim_i(victim_i),
      .checked_i(checked_i), .undo_i(undo_o), .old_state_i({old_state, old_owner}),
      .state_o(state_o), .clock_expired_o(clock_expired_o)
  );

  `CM_ASSERT(make_i || unmake_i, !busy_o, "a move waits until the last one's transfers are done")
  `CM_ASSERT(undo_o, old_mover == NONE || old_from != old_to,
             "unmake does not write one square twice")

`ifdef CM_WITH_TURNS
  wire unused_without_jumps = &{1'b0, jumped_square_i};
`endif
  wire unused = &{1'b0, level};
endmodule

`default_nettype wire
