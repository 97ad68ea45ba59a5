`default_nettype none
`include "cm_game.vh"

// Picks the best of some squares: first the piece type, then the lowest square that holds it.
//
// Among victims the dearest type wins, then empty squares in the focus, then other empty squares.
// Among aggressors the cheapest type wins.
module cm_arbiter (
    input wire [ `CM_PLANES] planes_i,
    input wire [`CM_BY_TYPE] by_type_i,
    input wire [    `CM_SET] candidates_i,
    input wire [    `CM_SET] focus_i,
    input wire               black_i,  // whose pieces are among them
    input wire               victims_i,
    input wire               royal_only_i,

    output wire              found_o,
    output wire              royal_o,  // a royal piece is among the candidates
    output wire [  `CM_TYPE] type_o,
    output wire [`CM_SQUARE] square_o
);
  localparam N = `CM_SQUARES;

  // Where each side has one type, all pieces among the candidates are alike, and in a game without
  // captures only aggressors are pieces.
  wire [`CM_TYPE] sole_type = black_i ? `CM_BLACK_TYPE : `CM_WHITE_TYPE;
  wire [`CM_SET] occupied = `CM_HAS_CAPTURES ? ~by_type_i[`CM_SET] : `CM_WHEN(!victims_i);
  wire [`CM_SET] pieces = candidates_i & occupied;

  reg [`CM_TYPE_SET] present;
  integer t;
  always @* begin
    present = 0;
    if (`CM_SOLE_TYPES) present[sole_type] = pieces != 0;
    else
      for (t = 1; t <= `CM_TYPES; t = t + 1) present[t] = (candidates_i & by_type_i[t*N+:N]) != 0;
  end

  cm_choose choose (
      .types_i  (royal_only_i ? present & `CM_ROYAL : present),
      .dearest_i(victims_i),
      .type_o   (type_o)
  );

  wire [`CM_SET] of_type;
  cm_match match (
      .planes_i(planes_i),
      .type_i  (type_o),
      .set_o   (of_type)
  );

  wire [`CM_SET] alike = !`CM_SOLE_TYPES ? of_type :
                         `CM_HAS_CAPTURES && present != 0 ? occupied : {N{1'b1}};
  wire focused = present == 0 && (candidates_i & focus_i) != 0;
  cm_first first (
      .set_i   (candidates_i & alike & (focused ? focus_i : {N{1'b1}})),
      .square_o(square_o)
  );

  assign royal_o = (present & `CM_ROYAL) != 0;
  assign found_o = royal_only_i ? royal_o : candidates_i != 0;
endmodule

`default_nettype wire
