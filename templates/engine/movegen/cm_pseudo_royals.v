`default_nettype none
`include "cm_game.vh"

// Check and legality, where pieces are royal only while their side has few of their kind. What a
// move must keep safe is decided by the counts before it, so these are noted as it is made.
module cm_pseudo_royals (
    input wire               clk_i,
    input wire               side_i,
    input wire [    `CM_SET] white_i,
    input wire [    `CM_SET] black_i,
    input wire [`CM_BY_TYPE] by_type_i,

    // The move in hand.
    input wire            make_i,
    input wire [`CM_MOVE] move_i,
    input wire [`CM_TYPE] mover_i,
    input wire            dropping_i,
    input wire            passing_i,

    input wire [`CM_SET] reached_i,  // in REACH: the targets of the side to move

    // In JUDGE.
    output wire in_check_o,
    output wire exposed_o,  // the last move was illegal

    // In GUARD.
    input  wire [`CM_TYPE] king_i,
    output wire            king_royal_o
);
  localparam [`CM_TYPE_SET] TYPES = `CM_PSEUDO_ROYAL, PLAIN = `CM_ROYAL & ~TYPES;
  localparam [`CM_TYPE_SET] RAISED = `CM_PSEUDO_RAISED;

  function [`CM_SET] squares_of(input [`CM_TYPE_SET] types, input [`CM_BY_TYPE] by_type);
    integer t;
    begin
      squares_of = 0;
      for (t = 1; t <= `CM_TYPES; t = t + 1)
        squares_of = squares_of | by_type[t*`CM_SQUARES+:`CM_SQUARES] & `CM_WHEN(types[t]);
    end
  endfunction

  function is_check(input [`CM_SET] attacked, input [`CM_SET] royals, input [`CM_SET] candidates);
    is_check = (royals & attacked) != 0 ||
        `CM_DUPLE_CHECK && candidates != 0 && (candidates & ~attacked) == 0;
  endfunction

  wire [`CM_SET] own = side_i ? black_i : white_i, other = side_i ? white_i : black_i;
  wire [`CM_TYPE] placed = move_i[`CM_PLACED];
  wire [`CM_TYPE_SET] own_few, crowded;
  cm_few own_kinds (
      .side_set_i(own), .by_type_i(by_type_i), .added_i(placed), .few_o(own_few),
      .crowded_o(crowded)
  );

  // ---- The side to move

  wire [`CM_SET] threatened;
  cm_threats threats (
      .clk_i(clk_i), .side_i(side_i), .white_i(white_i), .black_i(black_i), .by_type_i(by_type_i),
      .threatened_o(threatened)
  );

  reg [`CM_TYPE_SET] royal_types_q;
  always @(posedge clk_i) royal_types_q <= own_few | PLAIN;

  wire [`CM_SET] candidates = squares_of(TYPES, by_type_i);
  assign in_check_o = is_check(threatened, squares_of(royal_types_q, by_type_i), own & candidates);
  assign king_royal_o = royal_types_q[king_i];

  // ---- The side that has moved. A piece that has changed its type stays what it was, unless it
  // was a pawn.

  wire raising = !dropping_i && placed != mover_i && RAISED[placed];

  reg [`CM_TYPE_SET] guarded_types_q;
  reg [`CM_SQUARE] to_q;
  reg changed_q, lands_royal_q, lands_candidate_q;
  always @(posedge clk_i)
    if (make_i) begin
      guarded_types_q <= PLAIN | (raising ? own_few & ~crowded : own_few);
      to_q <= move_i[`CM_TO];
      changed_q <= !passing_i && placed != mover_i && !PLAIN[placed];
      lands_royal_q <= own_few[mover_i] || TYPES[placed] && dropping_i || raising && !crowded[placed];
      lands_candidate_q <= TYPES[mover_i] || raising;
    end

  wire [`CM_SET] landed;
  cm_decode landing (.enable_i(changed_q), .square_i(to_q), .set_o(landed));

  reg [`CM_SET] reached_q, guarded_q, candidates_q;
  always @(posedge clk_i) begin
    reached_q <= reached_i;
    guarded_q <= other & squares_of(guarded_types_q, by_type_i) & ~landed |
        landed & `CM_WHEN(lands_royal_q);
    candidates_q <= other & candidates & ~landed | landed & `CM_WHEN(lands_candidate_q);
  end

  assign exposed_o = is_check(reached_q, guarded_q, candidates_q);

  wire unused = &{1'b0, move_i};
endmodule

`default_nettype wire
