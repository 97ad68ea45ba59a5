`default_nettype none
`include "cm_game.vh"

// What a move does around its target. The cells change with the move's first transfer, so the move
// generator goes on at once. The changes then follow as transfers of their own, which have no place
// in the journals: an undo of the move takes them all back.
module cm_area_effect (
    input wire                        clk_i,
    input wire                        clear_i,
    input wire [`CM_JOURNAL_BITS-1:0] level_i,

    input wire               side_i,
    input wire [    `CM_SET] white_i,
    input wire [    `CM_SET] black_i,
    input wire [ `CM_PLANES] planes_i,
    input wire [`CM_BY_TYPE] by_type_i,

    input wire            make_i,
    input wire            undo_i,
    input wire            hold_i,  // the move's own transfers are not done
    input wire            plain_i,  // the move in hand is the first step of a turn
    input wire [`CM_KIND] kind_i,
    input wire [`CM_MOVE] move_i,
    input wire [`CM_TYPE] victim_i,
    input wire            doomed_i,  // the captor is removed

    input  wire [`CM_SQUARE] passed_i,  // where the victim of en passant stands
    output wire [   `CM_SET] crater_o,  // this turn's blast has emptied them, so no wall goes there

    // For cm_state, with make.
    output wire [`CM_RIGHTS] lost_rights_o,
    output wire              captures_o,

    // For cm_cells: the squares that change, and what an undo puts back there.
    output wire [   `CM_SET] written_o,
    output wire [   `CM_SET] old_black_o,
    output wire [`CM_PLANES] old_planes_o,

    // The transfers.
    output wire               telling_o,
    output wire [`CM_ENTRIES] entries_o,
    output wire [   `CM_TYPE] hand_type_o,
    output wire               hand_side_o,
    output reg                settled_o  // the key has followed the last of them
);
  `include "cm_effects.vh"

  wire [`CM_SET] target, squares;
  cm_area area (
      .own_i(side_i ? black_i : white_i), .enemy_i(side_i ? white_i : black_i),
      .by_type_i(by_type_i), .enable_i(plain_i && !hold_i && !passing && !castling),
      .dropping_i(dropping), .capture_i(taking_passant || victim_i != 0),
      .passant_i(taking_passant), .from_i(move_i[`CM_FROM]), .to_i(move_i[`CM_TO]),
      .passed_i(passed_i), .placed_i(move_i[`CM_PLACED]),
      .target_o(target), .squares_o(squares), .lost_rights_o(lost_rights_o)
  );

`ifdef CM_WITH_FLIPS
  cm_flips flips (
      .clk_i(clk_i), .clear_i(clear_i), .level_i(level_i),
      .make_i(make_i), .undo_i(undo_i), .hold_i(hold_i), .squares_i(squares), .side_i(side_i),
      .planes_i(planes_i), .written_o(written_o), .telling_o(telling_o), .entries_o(entries_o)
  );
  assign {captures_o, old_black_o, hand_type_o, hand_side_o} = 0;
  assign old_planes_o = 0;
  wire unused = &{1'b0, doomed_i};
`else
  wire [`CM_TYPE] removed;
  wire removed_black;
  cm_removals removals (
      .clk_i(clk_i), .clear_i(clear_i), .level_i(level_i),
      .make_i(make_i), .undo_i(undo_i), .hold_i(hold_i), .squares_i(squares), .side_i(side_i),
      .black_i(black_i), .planes_i(planes_i),
      .captor_i(move_i[`CM_PLACED] & {`CM_TYPE_BITS{doomed_i}}),
      .written_o(written_o), .old_black_o(old_black_o), .old_planes_o(old_planes_o),
      .telling_o(telling_o), .entries_o(entries_o),
      .removed_o(removed), .removed_black_o(removed_black)
  );
  assign captures_o = !`CM_BLASTS && squares != 0;  // a blast follows a capture anyway
  assign {hand_type_o, hand_side_o} = {captured_as(removed), !removed_black};
`endif

`ifdef CM_WITH_WALLING
  reg [`CM_SET] crater_q;
  wire [`CM_SET] old_crater;
  cm_stack #(.WIDTH(`CM_SQUARES), .LEVEL_BITS(`CM_JOURNAL_BITS)) craters (
      .clk_i(clk_i), .level_i(level_i), .pop_i(undo_i),
      .data_i(crater_q), .top_o(old_crater)
  );
  always @(posedge clk_i)
    if (clear_i) crater_q <= 0;
    else if (undo_i) crater_q <= old_crater;
    else if (make_i) crater_q <= target | squares;
  assign crater_o = crater_q;
`else
  assign crater_o = 0;
  wire unused_without_walling = &{1'b0, target};
`endif

  reg told_q;
  always @(posedge clk_i) begin
    told_q <= telling_o;
    settled_o <= !telling_o && !told_q;
  end
endmodule

`default_nettype wire
