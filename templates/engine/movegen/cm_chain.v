`default_nettype none
`include "cm_game.vh"

// What cm_jumps is asked. At the start of a turn, any piece of the side may jump. In the cycle after
// a jump and in the middle of a chain, only the piece that has jumped may.
module cm_chain (
    input wire           clk_i,
    input wire [`CM_PLY] ply_i,
    input wire           make_i,
    input wire           unmake_i,

    input wire               side_i,
    input wire [    `CM_SET] white_i,
    input wire [    `CM_SET] black_i,
    input wire [`CM_BY_TYPE] by_type_i,
    input wire               in_chain_i,
    input wire               deciding_i,  // the side has flipped, and the victim is not yet lifted
    input wire [    `CM_SET] jumper_i,    // with either of those

    // The move in hand, and the square whose jumpers are wanted.
    input wire [  `CM_MOVE] move_i,
    input wire [  `CM_TYPE] mover_i,
    input wire [`CM_SQUARE] asked_i,

    output reg  [   `CM_SET] targets_o,  // they follow the position by a cycle
    output wire [   `CM_SET] jumpers_o,
    output wire [  `CM_TYPE] placed_o,
    output wire [  `CM_TYPE] crowned_o,  // or 0
    output reg  [`CM_SQUARE] jumped_square_o,

    // While deciding.
    output wire jumps_on_o,
    output reg  crowns_o
);
  localparam CHAINS = `CM_HAS_STEP(`CM_STEP_JUMP), CROWNS_AT_REST = `CM_HAS_STEP(`CM_STEP_CROWN);

  reg [`CM_SET] jumped_q;  // the last victim, or all of this chain's if they stay in the way
  reg stops_q;

  wire deciding = CHAINS && deciding_i;
  wire [`CM_SET] jumped = jumped_q & `CM_WHEN(deciding || `CM_CAPTURED_STAY && in_chain_i);
  wire [`CM_SET] empty = by_type_i[`CM_SET];
  wire [`CM_SET] own = side_i ? black_i : white_i, others = side_i ? white_i : black_i;

  wire [`CM_SET] at_asked, at_from, at_to, targets, victim;
  cm_decode asked (.enable_i(1'b1), .square_i(asked_i), .set_o(at_asked));
  cm_decode from (.enable_i(1'b1), .square_i(move_i[`CM_FROM]), .set_o(at_from));
  cm_decode to (.enable_i(1'b1), .square_i(move_i[`CM_TO]), .set_o(at_to));

  wire can_jump, stops;
  cm_jumps jumps (
      .side_i(side_i), .white_i(white_i), .black_i(black_i), .by_type_i(by_type_i),
      .movers_i(deciding || in_chain_i ? jumper_i : own),
      .enemy_i(deciding ? own & ~jumped_q : others),
      .open_i(`CM_CAPTURED_STAY ? empty & ~jumped : empty | jumped),
      .asked_i(at_asked), .from_i(at_from), .to_i(at_to),
      .mover_i(mover_i), .square_i(move_i[`CM_TO]),
      .can_jump_o(can_jump), .targets_o(targets), .jumpers_o(jumpers_o), .victim_o(victim),
      .crowned_o(crowned_o), .stops_o(stops)
  );

  assign placed_o = crowned_o != 0 && !CROWNS_AT_REST ? crowned_o : mover_i;
  assign jumps_on_o = CHAINS && can_jump && !stops_q;

  integer square;
  always @* begin
    jumped_square_o = 0;
    for (square = 0; square < `CM_SQUARES; square = square + 1)
      jumped_square_o = jumped_square_o | square[`CM_SQUARE] & {`CM_SQUARE_BITS{victim[square]}};
  end

  wire [`CM_SET] old_jumped;
  cm_stack #(.WIDTH(`CM_SQUARES)) stack (
      .clk_i(clk_i), .level_i(ply_i), .pop_i(unmake_i),
      .data_i(jumped_q & `CM_WHEN(`CM_CAPTURED_STAY)), .top_o(old_jumped)
  );

  always @(posedge clk_i) begin
    targets_o <= targets;
    {stops_q, crowns_o} <= {stops, CROWNS_AT_REST && crowned_o != 0};
    if (!`CM_CAPTURED_STAY || make_i) jumped_q <= victim | jumped & `CM_WHEN(`CM_CAPTURED_STAY);
    else if (unmake_i) jumped_q <= old_jumped;
  end

  wire unused = &{1'b0, move_i};
endmodule

`default_nettype wire
