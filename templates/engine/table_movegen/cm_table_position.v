`default_nettype none
`include "cm_game.vh"
`include "cm_assert.vh"

// The position for the table move generator, with the board in block RAM.
//
// A move is four steps, of which it needs two or more: lift the mover, lift the victim or the
// castling rook, put down what is placed, put down the rook. Unmake lifts the last two and puts
// back the first two. The evaluator and the key follow either way, so they need one table port each
// and no journal. The generator holds the move still until busy_o falls.
module cm_table_position (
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

    input  wire              make_i,
    input  wire              unmake_i,
    output reg               busy_o,
    input  wire [  `CM_KIND] kind_i,
    input  wire [  `CM_MOVE] move_i,
    input  wire [  `CM_TYPE] mover_i,
    input  wire [  `CM_TYPE] victim_i,  // for castling, the rook
    input  wire [`CM_SQUARE] king_to_i,
    input  wire [`CM_SQUARE] rook_to_i,
    input  wire              checked_i,

    input  wire [`CM_SQUARE] look_i,
    input  wire [  `CM_VIEW] view_i,
    output wire [  `CM_TYPE] to_type_o,  // these three as in cm_table_board
    output wire              to_black_o,
    output wire [      15:0] members_o,

    // The board again, for rules that watch some of it. Synthesis keeps only what they read.
    output wire [    `CM_SET] white_o,
    output wire [    `CM_SET] black_o,
    output wire [ `CM_PLANES] planes_o,
    output wire [`CM_BY_TYPE] by_type_o,

    output wire [       `CM_TYPE_SET] white_hand_o,
    output wire [       `CM_TYPE_SET] black_hand_o,
    output wire [2*`CM_HAND_BITS-1:0] hands_o,
    output wire [          `CM_STATE] state_o,
    output wire                       clock_expired_o,

    // Each step, for the evaluator. Its one entry holds still for as long as the key needs.
    output wire                        transfer_o,
    output wire                        undo_o,
    output wire [`CM_JOURNAL_BITS-1:0] level_o,
    output wire                        owner_o,
    output wire [         `CM_ENTRIES] entries_o,
    output wire [            `CM_TYPE] hand_type_o,
    output wire                        hand_gain_o
);
  `include "cm_effects.vh"

  localparam [`CM_TYPE_SET] DOUBLE_STEPPERS = `CM_DOUBLE_STEPPERS;
  localparam SEVERAL = (DOUBLE_STEPPERS & DOUBLE_STEPPERS - 1'b1) != 0;
  localparam [`CM_TYPE] NONE = 0;
  localparam KEYED = `CM_REPETITION || `CM_HASH_BITS > 0;
  localparam [31:0] LAST_BEAT = KEYED ? `CM_KEY_DIGITS - 1 : 2;

  // Every move ends a turn, so the journal need not say who made it.
  wire side = state_o[`CM_STATE_SIDE];
  wire last_mover = !side;

  // ---- The steps

  localparam [1:0] MOVER = 0, VICTIM = 1, PLACED = 2, ROOK = 3;
  reg stepping_q, undoing_q, setting_q, giving_q;
  reg [1:0] count_q;
  reg [3:0] beat_q;
  reg [`CM_TYPE] passed_q;  // what en passant takes

  wire clearing;
  wire lifting = !count_q[1];
  wire [1:0] step = count_q ^ {undoing_q, 1'b0};
  assign owner_o = setting_q ? c_i[7] : undoing_q ? side : last_mover;
  wire [`CM_SQUARE] passed_square = move_i[`CM_TO] - forward(owner_o);

  reg [`CM_TYPE] piece;
  reg [`CM_SQUARE] square;
  always @* begin
    case (step)
      MOVER: {piece, square} = {mover_i, move_i[`CM_FROM]};
      VICTIM:
      {piece, square} = taking_passant ? {passed_q, passed_square} : {victim_i, move_i[`CM_TO]};
      PLACED: {piece, square} = {move_i[`CM_PLACED], castling ? king_to_i : move_i[`CM_TO]};
      ROOK: {piece, square} = {castling ? victim_i : NONE, rook_to_i};
    endcase
    if (setting_q) {piece, square} = {giving_q ? NONE : c_i[`CM_TYPE], a_i[`CM_SQUARE]};
  end

  wire taking = step == VICTIM && !castling;
  wire black = owner_o ^ taking;
  wire touching = stepping_q && piece != NONE;
  wire step_done = !touching || beat_q == LAST_BEAT[3:0];
  wire half_done =
      count_q[0] || !castling && (step == PLACED || victim_i == NONE && !taking_passant);

  always @(posedge clk_i) begin
    beat_q <= step_done || clear_i ? 4'd0 : beat_q + 1'b1;
    if (step_done) begin
      count_q <= half_done ? {!count_q[1], 1'b0} : {count_q[1], 1'b1};
      if (half_done && count_q[1]) stepping_q <= 1'b0;
    end
    if (make_i || unmake_i || put_i || give_i) begin
      {stepping_q, undoing_q, setting_q, giving_q} <= {1'b1, unmake_i, put_i || give_i, give_i};
      count_q <= {2{put_i || give_i}};
    end

    if (clear_i) stepping_q <= 1'b0;

    // The key is a cycle behind the last step.
    busy_o <= make_i || unmake_i || put_i || give_i || clear_i || stepping_q || clearing;
  end

  assign transfer_o = (touching || stepping_q && giving_q) && beat_q == 0;
  assign entries_o = {
    NONE, black, square,
    lifting ? NONE : piece, black, square,
    lifting ? piece : NONE, black, square
  };
  assign {undo_o, level_o} = 0;
  assign hand_gain_o = lifting || giving_q;
  assign hand_type_o = !`CM_HAS_DROPS ? NONE :
                       giving_q ? c_i[`CM_TYPE] :
                       taking ? captured_as(piece) :
                       dropping && !setting_q ? piece : NONE;

  // ---- The board and the hands

  cm_table_board board (
      .clk_i(clk_i), .clear_i(clear_i), .clearing_o(clearing),
      .change_i(touching), .beat_i(beat_q), .square_i(square), .type_i(piece), .black_i(black),
      .lifting_i(lifting), .look_i(look_i), .view_i(view_i),
      .type_o(to_type_o), .black_o(to_black_o), .members_o(members_o)
  );

  wire [`CM_TYPE] written = lifting ? NONE : piece;
  wire [`CM_TYPE] unused_type;
  wire unused_black;
  cm_cells cells (
      .clk_i(clk_i), .clear_i(clear_i),
      .to_write_i(touching && step_done), .to_i(square), .to_type_i(written), .to_black_i(black),
      .from_write_i(1'b0), .from_i(square), .from_type_i(written), .from_black_i(black),
      .white_o(white_o), .black_o(black_o), .planes_o(planes_o), .by_type_o(by_type_o),
      .look_i({`CM_SQUARE_BITS{1'b0}}), .look_type_o(unused_type), .look_black_o(unused_black)
  );

  cm_hands hands (
      .clk_i(clk_i), .clear_i(clear_i),
      .change_i(transfer_o), .gain_i(hand_gain_o), .side_i(owner_o), .type_i(hand_type_o),
      .white_o(white_hand_o), .black_o(black_hand_o), .counts_o(hands_o)
  );

  // ---- The rest of the state

  // Only where several types make double steps do the cells have to tell them apart.
  wire [`CM_SQUARE] victim_square = state_o[`CM_STATE_EN_PASSANT] - forward(side);
  reg [`CM_TYPE] passed;
  reg [`CM_SET] of_type;
  integer i;
  always @* begin
    passed = NONE;
    for (i = 1; i <= `CM_TYPES; i = i + 1) begin
      of_type = by_type_o[`CM_SLICE(i)];
      if (DOUBLE_STEPPERS[i] && (passed == NONE || of_type[victim_square])) passed = i[`CM_TYPE];
    end
  end

  wire [`CM_STATE_BUT_SIDE] old_state;
  wire [`CM_TYPE] old_passed;

  cm_stack #(
      .WIDTH(`CM_STATE_BITS - 1 + `CM_TYPE_BITS)
  ) journal (
      .clk_i(clk_i),
      .level_i(ply_i),
      .pop_i(unmake_i),
      .data_i({state_o[`CM_STATE_BUT_SIDE], passed}),
      .top_o({old_state, old_passed})
  );

  always @(posedge clk_i) if (!busy_o) passed_q <= SEVERAL && unmake_i ? old_passed : passed;

  cm_state rest (
      .clk_i(clk_i), .clear_i(clear_i), .set_i(set_state_i), .arguments_i({c_i, b_i, a_i}),
      .make_i(make_i), .kind_i(kind_i), .move_i(move_i), .mover_i(mover_i), .victim_i(victim_i),
      .checked_i(checked_i), .undo_i(unmake_i), .old_state_i({old_state, last_mover}),
      .state_o(state_o), .clock_expired_o(clock_expired_o)
  );

  `CM_ASSERT(make_i || unmake_i, !busy_o, "a move waits until the last one's steps are done")

  wire unused = &{1'b0, unused_type, unused_black};
endmodule

`default_nettype wire
