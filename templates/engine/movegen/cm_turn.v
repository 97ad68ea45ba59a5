`default_nettype none
`include "cm_game.vh"

// Turns of several steps. Every make flips the side. In the next cycle this module decides whether
// the turn goes on, and if it does, cm_state hands the move back. In the middle of a turn it says
// which steps there are. All but jumps go through the array as drops do: a set of targets, and for
// each a choice of what to place.
module cm_turn (
    input wire           clk_i,
    input wire           clear_i,
    input wire [`CM_PLY] ply_i,
    input wire           make_i,
    input wire           unmake_i,

    // The position.
    input wire               side_i,
    input wire [    `CM_SET] white_i,
    input wire [    `CM_SET] black_i,
    input wire [`CM_BY_TYPE] by_type_i,
    input wire [   `CM_STEP] step_i,
    input wire [ `CM_SQUARE] step_square_i,

    // The move in hand, and the square whose aggressors are wanted.
    input wire [  `CM_KIND] kind_i,
    input wire [  `CM_MOVE] move_i,
    input wire [  `CM_TYPE] mover_i,
    input wire [  `CM_TYPE] victim_i,
    input wire [`CM_SQUARE] asked_i,

    // An arrow goes where cm_array finds that the one piece that is awake can.
    input  wire           proposing_i,
    output wire [`CM_SET] awake_o,
    input  wire [`CM_SET] reached_i,

    // The cycle after a make that may not end the turn. The position counts as busy.
    output reg               deciding_o,
    output reg [   `CM_STEP] next_step_o,
    output reg [ `CM_SQUARE] next_square_o,

    // A step that goes as a drop.
    output reg [     `CM_SET] targets_o,
    output reg [`CM_TYPE_SET] choices_o,

    output wire [   `CM_SET] jump_targets_o,  // they follow the position by a cycle
    output wire [   `CM_SET] jumpers_o,
    output wire [  `CM_TYPE] jump_placed_o,
    output wire [`CM_SQUARE] jumped_square_o
);
  localparam [`CM_TYPE_SET] FIRST_TYPE = 1;

  wire [`CM_SQUARE] to = move_i[`CM_TO];
  wire jumping = `CM_HAS_JUMPS && kind_i == `CM_JUMP;
  wire begins = step_i == `CM_STEP_FIRST && kind_i != `CM_PASS;  // a piece moves first

  // The step just made. By then side_i is the other side.
  reg [`CM_SQUARE] last_to_q;
  reg jumped_q;
  wire wall_follows;

  always @(posedge clk_i) begin
    {last_to_q, jumped_q} <= {to, jumping};
    deciding_o <= make_i && !clear_i && (jumping || step_i == `CM_STEP_FIRST && wall_follows ||
        begins && `CM_HAS_STEP(`CM_STEP_REMOVE));
  end

  // ---- The rules

  wire jumps_on, crowns;
  wire [`CM_TYPE] crowned;
  wire [`CM_SET] at_square;
  cm_decode square (
      .enable_i(1'b1), .square_i(deciding_o ? last_to_q : step_square_i), .set_o(at_square)
  );

`ifdef CM_WITH_JUMPS
  cm_chain chain (
      .clk_i(clk_i), .ply_i(ply_i), .make_i(make_i), .unmake_i(unmake_i),
      .side_i(side_i), .white_i(white_i), .black_i(black_i), .by_type_i(by_type_i),
      .in_chain_i(step_i == `CM_STEP_JUMP), .deciding_i(deciding_o), .jumper_i(at_square),
      .move_i(move_i), .asked_i(asked_i),
      .mover_i(`CM_AT_STEP(step_i, `CM_STEP_CROWN) ? victim_i : mover_i),
      .targets_o(jump_targets_o), .jumpers_o(jumpers_o), .placed_o(jump_placed_o),
      .jumped_square_o(jumped_square_o), .jumps_on_o(jumps_on), .crowns_o(crowns),
      .crowned_o(crowned)
  );
`else
  assign {jump_targets_o, jumpers_o} = 0;
  assign {jump_placed_o, jumped_square_o, jumps_on, crowns, crowned} = 0;
  wire unused_without_jumps = &{1'b0, ply_i, unmake_i, mover_i, victim_i, asked_i};
`endif

  wire closes_mill;
  wire [`CM_SET] removable;
`ifdef CM_WITH_MILLS
  cm_mills mills (
      .pieces_i(side_i ? white_i : black_i), .others_i(side_i ? black_i : white_i),
      .moved_i(at_square), .closed_o(closes_mill), .removable_o(removable)
  );
`else
  assign {closes_mill, removable} = 0;
`endif

  wire walling = `CM_AT_STEP(step_i, `CM_STEP_WALL);
  wire [`CM_SET] wall_targets;
  wire [`CM_SQUARE] wall_square;
  assign awake_o = at_square | `CM_WHEN(!(`CM_ARROWS && walling));
`ifdef CM_WITH_WALLING
  cm_walling wall_rule (
      .clk_i(clk_i), .kind_i(kind_i), .move_i(move_i), .follows_o(wall_follows),
      .square_o(wall_square), .side_i(side_i), .by_type_i(by_type_i), .at_square_i(at_square),
      .reached_i(reached_i), .targets_o(wall_targets)
  );
`else
  assign {wall_follows, wall_square, wall_targets} = 0;
  wire unused_without_walling = &{1'b0, reached_i};
`endif

  // ---- Whether the turn goes on

  always @* begin
    {next_step_o, next_square_o} = {`CM_STEP_FIRST, last_to_q};
    if (jumped_q) next_step_o = jumps_on ? `CM_STEP_JUMP : crowns ? `CM_STEP_CROWN : `CM_STEP_FIRST;
    else if (closes_mill) {next_step_o, next_square_o} = {`CM_STEP_REMOVE, {`CM_SQUARE_BITS{1'b0}}};
    if (`CM_HAS_STEP(`CM_STEP_WALL)) {next_step_o, next_square_o} = {`CM_STEP_WALL, wall_square};
    if (!deciding_o) next_step_o = `CM_STEP_FIRST;
  end

  // ---- The next step

  always @* begin
    {targets_o, choices_o} = 0;
    if (`CM_AT_STEP(step_i, `CM_STEP_CROWN))
      {targets_o, choices_o} = {at_square, FIRST_TYPE << crowned};
    if (`CM_AT_STEP(step_i, `CM_STEP_REMOVE))
      {targets_o, choices_o} = {removable, FIRST_TYPE << `CM_REMOVAL_TYPE};
    if (walling) {targets_o, choices_o} = {wall_targets, FIRST_TYPE << `CM_WALL};

    // Just after unmake an arrow's targets are not ready, but a step in turn is known to be one.
    if (!targets_o[to] && (proposing_i || !`CM_ARROWS)) choices_o = 0;
  end

  wire unused = &{1'b0, move_i, side_i, white_i, black_i, by_type_i};
endmodule

`default_nettype wire
