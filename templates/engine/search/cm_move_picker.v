`default_nettype none
`include "cm_game.vh"
`include "cm_assert.vh"

// The order in which a node tries its moves: the null move, the hash move, captures, two killers,
// then the rest. It stands between the move generator and the search, proposes the moves that come
// out of turn, and skips them when their turn comes.
//
// A killer is a quiet move that cut off a sibling of this node. A counter move takes the second
// one's place.
module cm_move_picker (
    input wire             clk_i,
    input wire [  `CM_PLY] ply_i,
    input wire [`CM_FRAME] frame_i,

    // Sets up a node.
    input wire            begin_i,
    input wire            null_move_first_i,
    input wire [`CM_MOVE] tt_move_i,
    input wire            excluding_i,  // the hash move is left out
    input wire            take_counter_i,
    input wire [`CM_MOVE] counter_i,
    input wire            searching_i,
    input wire            forget_killers_i,

    input  wire wanted_i,     // the search wants a move
    input  wire skip_move_i,  // but not the next in turn
    input  wire skip_rest_i,  // nor any after that
    output wire ready_o,      // here is one
    output wire null_move_o,
    output wire in_turn_o,
    output wire late_o,       // it comes after the killers
    output wire tt_move_failed_o,
    output wire out_of_moves_o,
    input  wire make_i,
    input  wire unmake_i,
    input  wire killer_i,     // until this node is left: its best move is one

    // cm_movegen.
    input  wire               offer_i,
    input  wire               refused_i,
    input  wire               quiet_next_i,
`ifdef CM_WITH_LAPSE
    input  wire               must_drop_i,  // a killer could be refused, yet be legal in its turn
`endif
    input  wire               exhausted_i,
    input  wire [   `CM_MOVE] move_i,
    input  wire               capture_i,
    output wire               skip_o,
    output wire               propose_o,
    output wire               propose_null_move_o,
    output wire [`CM_FROM_TO] proposed_o
);
  localparam M = `CM_MOVE_BITS;
  localparam [2:0] NULL_MOVE = 0, TT_MOVE = 1, CAPTURES = 2, KILLER_1 = 3, KILLER_2 = 4, REST = 5;

  reg [2:0] stage_q;
  reg proposed_q;
  reg tt_move_made_q;
  reg [`CM_MOVE] tt_move_q, killer_1_q, killer_2_q, child_killer_1_q, child_killer_2_q;

  wire null_move = `CM_NULL_MOVE && stage_q == NULL_MOVE;
  wire at_killer = `CM_KILLERS && (stage_q == KILLER_1 || stage_q == KILLER_2);
  wire out_of_turn = null_move || stage_q == TT_MOVE || at_killer;
  wire [`CM_MOVE] wanted = !at_killer ? tt_move_q : stage_q == KILLER_1 ? killer_1_q : killer_2_q;
  wire absent = !null_move && wanted[`CM_PLACED] == 0;

  // Where captures are forced, only at the root is a quiet move known to be allowed out of turn.
  wire must_capture = `CM_MUST_CAPTURE && frame_i[`CM_FRAME_CAN_CAPTURE];
  wire rest_barred = !out_of_turn && (skip_rest_i || must_capture && quiet_next_i);
  wire rejected = out_of_turn ? `CM_MUST_CAPTURE && ply_i != 0 && !capture_i : skip_move_i;
  wire running = wanted_i && !rest_barred;
  assign out_of_moves_o = rest_barred || !out_of_turn && exhausted_i;

  wire asking = running && out_of_turn && !proposed_q;
  assign propose_null_move_o = asking && null_move;
  assign propose_o = asking && !null_move && !absent;
  assign proposed_o = wanted[`CM_FROM_TO];

  // What a move places is known late in the cycle. So a move whose squares match one of ours waits
  // a cycle for the whole comparison, and the others go at once.
  wire [`CM_FROM_TO] squares = move_i[`CM_FROM_TO];
  wire near_tt_move = squares == tt_move_q[`CM_FROM_TO];
  wire near_killer = squares == killer_1_q[`CM_FROM_TO] || squares == killer_2_q[`CM_FROM_TO];
  wire killers_made = `CM_KILLERS && stage_q == REST;
  wire doubtful =
      out_of_turn ? !null_move : tt_move_made_q && near_tt_move || killers_made && near_killer;
  wire is_tt_move = move_i == tt_move_q;
  wire unwanted = stage_q == TT_MOVE ? !is_tt_move :
                  tt_move_made_q && is_tt_move || (at_killer ? move_i != wanted || capture_i :
                  killers_made && (move_i == killer_1_q || move_i == killer_2_q));

  wire uses_killers = `CM_KILLERS && !`CM_MUST_CAPTURE && searching_i &&
`ifdef CM_WITH_LAPSE
      !must_drop_i &&
`endif
      !frame_i[`CM_FRAME_PROVING] && frame_i[`CM_FRAME_DEPTH] != 0;
  wire [`CM_MOVE] best = frame_i[`CM_FRAME_BEST];

  wire passed = `CM_HAS_PASSES && best[`CM_FROM_TO] == `CM_PASS_SQUARES;
  wire new_killer = killer_i && best != killer_1_q && !passed;

  reg compared_q, unwanted_q;
  wire killers_due = uses_killers && stage_q == CAPTURES &&
      (quiet_next_i || offer_i && !capture_i) &&
      (killer_1_q[`CM_PLACED] != 0 || `CM_COUNTER_MOVE && killer_2_q[`CM_PLACED] != 0);
  wire offered = running && offer_i && (proposed_q || !out_of_turn) && !killers_due;

  assign ready_o = offered && !rejected && (!doubtful || compared_q && !unwanted_q);
  assign skip_o = offered && (rejected || doubtful && compared_q && unwanted_q);
  assign null_move_o = null_move;
  assign in_turn_o = !out_of_turn;
  assign late_o = !out_of_turn && !capture_i;
  assign tt_move_failed_o = stage_q == TT_MOVE && (refused_i && proposed_q || asking && absent);

  wire [2:0] next_stage = out_of_turn ? stage_q + 3'd1 : stage_q;

  wire [2:0] old_stage;
  wire old_tt_move_made;
  wire [`CM_MOVE] old_tt_move, old_killer_1, old_killer_2;

  // With no hash table only the root has a first move, and it can stay in its register.
  localparam STACKS_TT_MOVE = `CM_HASH_BITS > 0;

  cm_stack #(
      .WIDTH(4 + 3 * M)
  ) stack (
      .clk_i(clk_i),
      .level_i(ply_i),
      .pop_i(unmake_i),
      .data_i({
        next_stage, tt_move_made_q || stage_q == TT_MOVE,
        STACKS_TT_MOVE ? tt_move_q : {M{1'b0}}, killer_1_q, killer_2_q
      }),
      .top_o({old_stage, old_tt_move_made, old_tt_move, old_killer_1, old_killer_2})
  );

  always @(posedge clk_i) begin
    compared_q <= offered && !skip_o && !make_i;
    unwanted_q <= unwanted;

    if (propose_o || propose_null_move_o) proposed_q <= 1'b1;
    if (proposed_q && refused_i || asking && absent) begin
      stage_q <= next_stage;
      proposed_q <= 1'b0;
    end
    if (running && killers_due) stage_q <= KILLER_1;

    if (begin_i) begin
      stage_q <= null_move_first_i ? NULL_MOVE : tt_move_i[`CM_PLACED] != 0 ? TT_MOVE : CAPTURES;
      {proposed_q, tt_move_made_q} <= 0;
      if (excluding_i) {stage_q, tt_move_made_q} <= {CAPTURES, 1'b1};
      if (STACKS_TT_MOVE || ply_i == 0) tt_move_q <= tt_move_i;
    end

    // A cut-off in the middle of a turn may be followed by a second search, and not by unmake.
    if (`CM_HAS_TURNS && new_killer && ply_i != 0) {killer_1_q, killer_2_q} <= {best, killer_1_q};

    if (make_i || forget_killers_i) begin
      {killer_1_q, killer_2_q} <= {child_killer_1_q, child_killer_2_q};
      if (forget_killers_i) {killer_1_q, killer_2_q} <= 0;
      {child_killer_1_q, child_killer_2_q} <= 0;
    end

    if (take_counter_i && counter_i[`CM_PLACED] != 0 && counter_i != killer_1_q)
      killer_2_q <= counter_i;

    if (unmake_i) begin
      {stage_q, tt_move_made_q, proposed_q} <= {old_stage, old_tt_move_made, 1'b0};
      if (STACKS_TT_MOVE) tt_move_q <= old_tt_move;
      {killer_1_q, killer_2_q} <= {old_killer_1, old_killer_2};
      {child_killer_1_q, child_killer_2_q} <=
          new_killer ? {best, killer_1_q} : {killer_1_q, killer_2_q};
    end

    if (!`CM_KILLERS) {killer_1_q, killer_2_q} <= 0;
  end

  `CM_ASSERT(make_i && stage_q == TT_MOVE, is_tt_move, "the hash move's turn is for no other")
  `CM_ASSERT(make_i && tt_move_made_q, !is_tt_move, "the hash move is not made twice")
  `CM_ASSERT(make_i && at_killer, !capture_i, "a killer is a quiet move")

  wire unused = &{1'b0, frame_i};
endmodule

`default_nettype wire
