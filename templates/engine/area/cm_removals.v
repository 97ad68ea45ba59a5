`default_nettype none
`include "cm_game.vh"

// The pieces that a move removes from around its target. The cells lose them all at once, and get
// them back at once with its undo. The key, the evaluator and the hands hear of them afterwards.
//
// The board is tiled with blocks of three by three, and a square's place in its block is its lane.
// No two neighbours of a target share a lane, so nine lanes carry all that is removed.
module cm_removals (
    input wire                        clk_i,
    input wire                        clear_i,
    input wire [`CM_JOURNAL_BITS-1:0] level_i,

    input wire              make_i,
    input wire              undo_i,
    input wire              hold_i,  // the move's own transfers are not done
    input wire [   `CM_SET] squares_i,
    input wire [   `CM_SET] black_i,
    input wire [`CM_PLANES] planes_i,
    input wire [  `CM_TYPE] captor_i,  // if it is removed too, which only a hand must be told
    input wire              side_i,

    output wire [   `CM_SET] written_o,
    output reg  [   `CM_SET] old_black_o,  // with undo, what stood there
    output reg  [`CM_PLANES] old_planes_o,

    output wire               telling_o,
    output reg  [`CM_ENTRIES] entries_o,
    output reg  [   `CM_TYPE] removed_o,  // the type of the first entry, or the captor's
    output reg                removed_black_o
);
  localparam N = `CM_SQUARES, E = `CM_ENTRY_BITS, S = `CM_SQUARE_BITS, P = `CM_TYPE_BITS + 1;
  localparam LANES = 9, SLOTS = LANES + 1;  // the last is the captor's
  localparam [SLOTS-1:0] FIRST_SLOT = 1;

  // A transfer can lift two pieces, but it changes only one hand and puts down only one wall.
  localparam IN_PAIRS = `CM_HAS_CAPTURES && !`CM_AREA_TO_HAND && !`CM_LEAVES_RUBBLE;

  function [LANES*N-1:0] lay_lanes(input integer files);
    integer at;
    begin
      lay_lanes = 0;
      for (at = 0; at < N; at = at + 1) lay_lanes[(at%files%3+at/files%3*3)*N+at] = 1'b1;
    end
  endfunction

  // For each bit of a square's number, the squares that have it.
  function [S*N-1:0] lay_digits(input integer squares);
    integer at;
    for (at = 0; at < S * N; at = at + 1) lay_digits[at] = (at % squares >> at / squares) % 2 == 1;
  endfunction

  localparam [LANES*N-1:0] LANE_SQUARES = lay_lanes(`CM_FILES);
  localparam [S*N-1:0] DIGITS = lay_digits(N);

  // ---- From the cells to the lanes, and back

  // An entry is a type, a side and a square: one bit from each of these sets.
  wire [E*N-1:0] entry_planes = {planes_i, black_i, DIGITS};

  reg [SLOTS-1:0] filled;
  reg [SLOTS*E-1:0] found;
  reg [LANES*P-1:0] pieces;
  reg [`CM_SET] hit;
  integer lane, digit;
  always @* begin
    for (lane = 0; lane < LANES; lane = lane + 1) begin
      hit = squares_i & LANE_SQUARES[lane*N+:N];
      filled[lane] = hit != 0;
      for (digit = 0; digit < E; digit = digit + 1)
        found[lane*E+digit] = (hit & entry_planes[digit*N+:N]) != 0;
      pieces[lane*P+:P] = found[lane*E+S+:P];
    end
    filled[LANES] = `CM_AREA_TO_HAND && captor_i != 0;
    found[LANES*E+:E] = {captor_i, side_i, {S{1'b0}}};
  end

  wire [`CM_SET] old_squares;
  wire [LANES*P-1:0] old_pieces;
  cm_stack #(.WIDTH(N + LANES * P), .LEVEL_BITS(`CM_JOURNAL_BITS)) journal (
      .clk_i(clk_i), .level_i(level_i), .pop_i(undo_i),
      .data_i({squares_i, pieces}), .top_o({old_squares, old_pieces})
  );

  assign written_o = undo_i ? old_squares : squares_i & `CM_WHEN(make_i);

  reg [P*N-1:0] spread;
  integer old_lane, old_digit;
  always @* begin
    spread = 0;
    for (old_lane = 0; old_lane < LANES; old_lane = old_lane + 1)
      for (old_digit = 0; old_digit < P; old_digit = old_digit + 1)
        spread[old_digit*N+:N] = spread[old_digit*N+:N] |
            LANE_SQUARES[old_lane*N+:N] & `CM_WHEN(old_pieces[old_lane*P+old_digit]);
    {old_planes_o, old_black_o} = spread;
  end

  // ---- Telling of them, from both ends of the row of slots

  reg [SLOTS-1:0] untold_q, lowest, highest;
  reg [SLOTS*E-1:0] slots_q;
  reg [E-1:0] first, second;
  integer slot;
  always @* begin
    {lowest, highest, first, second} = 0;
    for (slot = 0; slot < SLOTS; slot = slot + 1) begin
      lowest[slot] = untold_q[slot] && (untold_q & ~(-FIRST_SLOT << slot)) == 0;
      highest[slot] = IN_PAIRS && untold_q >> slot == FIRST_SLOT && !lowest[slot];
      if (lowest[slot]) first = first | slots_q[slot*E+:E];
      if (highest[slot]) second = second | slots_q[slot*E+:E];
    end
    {removed_o, removed_black_o} = first[S+:P];
    entries_o = {second, {E{1'b0}}, lowest[LANES] ? {E{1'b0}} : first};
    if (`CM_LEAVES_RUBBLE) entries_o[E+:E] = {`CM_WALL, 1'b0, first[`CM_SQUARE]};
  end

  assign telling_o = untold_q != 0 && !hold_i;

  always @(posedge clk_i) begin
    if (untold_q == 0) slots_q <= found;
    if (clear_i) untold_q <= 0;
    else if (make_i) untold_q <= filled;
    else if (!hold_i) untold_q <= untold_q & ~lowest & ~highest;
  end
endmodule

`default_nettype wire
