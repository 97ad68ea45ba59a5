`default_nettype none
`include "cm_game.vh"

// Picks the best of some squares: first the piece type, then the lowest square that holds it.
//
// Among victims the dearest type wins. Of empty squares the hot ones come first, then those in the
// focus, then the others. Among aggressors the cheapest type wins.
//
// While the whole board chooses the type, each group of eight squares picks its own best, so the
// type need not travel back to every cell. A group speaks through the lane of its first square. On
// a small chip each square is a group.
module cm_arbiter (
    input wire [ `CM_PLANES] planes_i,
    input wire [`CM_BY_TYPE] by_type_i,
    input wire [    `CM_SET] candidates_i,
    input wire [    `CM_SET] hot_i,
    input wire [    `CM_SET] focus_i,
    input wire               black_i,  // whose pieces are among them
    input wire               victims_i,
    input wire               royal_only_i,

    output wire              found_o,
    output wire              royal_o,  // a royal piece is among the candidates
    output wire [  `CM_TYPE] type_o,
    output wire [`CM_SQUARE] square_o
);
  localparam N = `CM_SQUARES, SLOTS = 1 << `CM_TYPE_BITS, GROUP_BITS = `CM_SMALL ? 0 : 3;
  localparam [`CM_SET] ALL = {N{1'b1}};
  localparam [N/8*8+7:0] EVERY_EIGHTH = {N / 8 + 1{8'd1}};
  localparam [`CM_SET] FIRST_LANES = `CM_SMALL ? ALL : EVERY_EIGHTH[`CM_SET];

  function [`CM_SET] groups_with(input [`CM_SET] set);
    integer round;
    begin
      groups_with = set;
      for (round = 0; round < GROUP_BITS; round = round + 1)
        groups_with = groups_with | groups_with >> (1 << round);
      groups_with = groups_with & FIRST_LANES;
    end
  endfunction

  function [`CM_SET] squares_of(input [`CM_SET] groups);
    integer round;
    begin
      squares_of = groups;
      for (round = 0; round < GROUP_BITS; round = round + 1)
        squares_of = squares_of | squares_of << (1 << round);
    end
  endfunction

  // ---- The type

  // Where each side has one type, all pieces among the candidates are alike, and in a game without
  // captures only aggressors are pieces.
  wire [`CM_TYPE] sole_type = black_i ? `CM_BLACK_TYPE : `CM_WHITE_TYPE;
  wire [`CM_SET] occupied = `CM_HAS_CAPTURES ? ~by_type_i[`CM_SET] : `CM_WHEN(!victims_i);
  wire [`CM_TYPE_SET] allowed = royal_only_i ? `CM_ROYAL : {SLOTS{1'b1}};

  wire [`CM_TYPE_SET] present;
  wire [SLOTS*N-1:0] offers;  // for each type, the groups that have it
  genvar t;
  generate
    for (t = 0; t < SLOTS; t = t + 1) begin : each_type
      localparam [`CM_TYPE] TYPE = t;
      localparam KNOWN = t > 0 && t <= `CM_TYPES;
      wire [`CM_SET] pieces = !KNOWN ? {N{1'b0}} : !`CM_SOLE_TYPES ? by_type_i[(KNOWN?t:0)*N+:N] :
                              occupied & `CM_WHEN(sole_type == TYPE);
      wire [`CM_SET] groups = groups_with(candidates_i & pieces);
      assign present[t] = groups != 0;
      assign offers[t*N+:N] = groups & `CM_WHEN(allowed[t]);
    end
  endgenerate

  cm_choose choose (
      .types_i  (present & allowed),
      .dearest_i(victims_i),
      .type_o   (type_o)
  );

  // ---- Each group's best

  wire [`CM_PLANES] group_types;
  cm_choose #(.LANES(N)) choose_in_groups (
      .types_i  (offers),
      .dearest_i(victims_i),
      .type_o   (group_types)
  );

  wire [`CM_SET] hot_groups = groups_with(candidates_i & hot_i);
  wire [`CM_SET] focus_groups = groups_with(candidates_i & focus_i);
  wire [`CM_SET] best_empty =
      (hot_i | ~squares_of(hot_groups)) & (focus_i | ~squares_of(focus_groups & ~hot_groups));

  reg [`CM_SET] finalists, piece_groups;
  integer i;
  always @* begin
    finalists = candidates_i & (occupied | best_empty);
    piece_groups = 0;
    for (i = 0; i < `CM_TYPE_BITS; i = i + 1) begin
      finalists = finalists & (planes_i[i*N+:N] ~^ squares_of(group_types[i*N+:N]));
      piece_groups = piece_groups | group_types[i*N+:N];
    end
  end

  // ---- The best group

  wire [`CM_SET] of_type;
  cm_match match (
      .planes_i(`CM_SMALL ? planes_i : group_types),
      .type_i  (type_o),
      .set_o   (of_type)
  );

  wire [`CM_SET] with_piece = `CM_SMALL ? occupied : piece_groups;
  wire [`CM_SET] alike = !`CM_SOLE_TYPES ? of_type :
                         `CM_HAS_CAPTURES && present != 0 ? with_piece : ALL;
  wire [`CM_SET] preferred = hot_groups != 0 ? hot_groups : focus_groups != 0 ? focus_groups : ALL;
  cm_first #(.GROUP_BITS(GROUP_BITS)) first (
      .set_i   (finalists),
      .groups_i(alike & groups_with(candidates_i) & (preferred | `CM_WHEN(present != 0))),
      .square_o(square_o)
  );

  assign royal_o = (present & `CM_ROYAL) != 0;
  assign found_o = royal_only_i ? royal_o : candidates_i != 0;
endmodule

`default_nettype wire
