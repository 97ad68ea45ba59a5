`default_nettype none
`include "cm_game.vh"

// The network, which corrects the square tables' score. Each side has an accumulator for each unit.
// A transfer adds its rows to them, and an undo subtracts the same rows again, so there is no stack
// of accumulators and no queue. Only where a move can change many squares is there such a stack.
//
//   cycle 0   the transfer or the undo: read the rows
//   cycle 1   accumulate them
//   cycle 2   clip the units, multiply them in pairs, and add the products up in groups
//   cycle 3   weigh the groups, and add them to the tables' score
//   cycle 4   add the two sides' sums: score_o is right
module cm_network (
    input wire clk_i,
    input wire clear_i,

    input wire                        transfer_i,
    input wire                        undo_i,
    input wire                        backwards_i,
    input wire [`CM_JOURNAL_BITS-1:0] level_i,
    input wire [         `CM_ENTRIES] entries_i,
    input wire                        owner_i,
    input wire [            `CM_TYPE] hand_type_i,
    input wire                        hand_gain_i,
    input wire                        side_i,

    // For the side to move.
    input  wire [`CM_SCORE] tables_i,  // in cycle 3
    input  wire             steady_i,  // from cycle 4
    output wire             ready_o,   // with steady_i
    output wire [`CM_SCORE] score_o
);
  `include "cm_network.vh"

  localparam E = `CM_ENTRY_BITS, ROW = 8 * WIDTH;

  // ---- Cycle 0

  localparam STACKED = `CM_HAS_AREA;
  wire forwards = STACKED || !backwards_i;
  wire restoring = STACKED && undo_i;

  wire [`CM_ENTRIES] old_entries;
  wire [`CM_TYPE] old_hand_type;
  wire old_owner, old_hand_gain;

  // What no move of this game touches is not worth remembering.
  localparam TAKES = `CM_HAS_CAPTURES || `CM_HAS_CASTLING;
  localparam [`CM_ENTRIES] USED = {{E{TAKES}}, {E{1'b1}}, {E{`CM_LIFTS}}};
  localparam [`CM_TYPE_BITS+1:0] HAND_USED = {(`CM_TYPE_BITS + 2) {HAS_HANDS}};

  cm_stack #(
      .WIDTH(3 * E + `CM_TYPE_BITS + 2),
      .LEVEL_BITS(`CM_JOURNAL_BITS)
  ) journal (
      .clk_i(clk_i),
      .level_i(level_i),
      .pop_i(undo_i),
      .data_i({entries_i & USED, {hand_type_i, owner_i, hand_gain_i} & HAND_USED}),
      .top_o({old_entries, old_hand_type, old_owner, old_hand_gain})
  );

  // An undo adds what its transfer removed. The third row goes either way: it is the victim's, or
  // in a game where pieces never move, that of the piece placed.
  wire [`CM_ENTRIES] entries = USED & (forwards ? entries_i : old_entries);
  wire [E-1:0] lifted = entries[0+:E], placed = entries[E+:E], taken = entries[2*E+:E];

  function [1:0] count(input [`CM_TYPE] piece_type);
    count = {1'b0, piece_type != 0};
  endfunction

  reg changing_q, undoing_q, hand_owner_q, hand_removed_q;
  reg [`CM_TYPE] hand_type_q;
  reg [1:0] gained_q;  // pieces on the board, signed

  always @(posedge clk_i) begin
    changing_q <= (transfer_i || undo_i && !STACKED) && !clear_i;
    undoing_q <= !forwards;
    hand_type_q <= forwards ? hand_type_i : old_hand_type;
    hand_owner_q <= forwards ? owner_i : old_owner;
    hand_removed_q <= forwards ? !hand_gain_i : old_hand_gain;
    gained_q <= count(placed[E-1-:`CM_TYPE_BITS]) - count(lifted[E-1-:`CM_TYPE_BITS]) -
        count(taken[E-1-:`CM_TYPE_BITS]);
  end

  wire [2*ROW-1:0] added_rows, removed_rows, third_rows, hand_rows;
  cm_network_rows weights (
      .clk_i(clk_i),
      .added_i(forwards ? entries_i[E+:E] : old_entries[0+:E]),
      .removed_i(forwards ? entries_i[0+:E] : old_entries[E+:E]),
      .third_i(`CM_LIFTS ? taken : placed),
      .hand_i({hand_type_q, hand_owner_q}),
      .added_o(added_rows),
      .removed_o(removed_rows),
      .third_o(third_rows),
      .hand_o(hand_rows)
  );

  // ---- Cycles 1 to 3

  localparam COUNT_BITS = `CM_SQUARE_BITS + 4, SUMS_BITS = 2 * WIDTH * ACCUMULATOR_BITS;
  reg [COUNT_BITS-1:0] pieces_q;
  wire [COUNT_BITS-1:0] old_pieces;
  wire [SUMS_BITS-1:0] sums, old_sums;
`ifdef CM_WITH_AREA
  cm_stack #(.WIDTH(COUNT_BITS + SUMS_BITS), .LEVEL_BITS(`CM_JOURNAL_BITS)) stack (
      .clk_i(clk_i), .level_i(level_i), .pop_i(undo_i),
      .data_i({pieces_q, sums}), .top_o({old_pieces, old_sums})
  );
`else
  assign {old_pieces, old_sums} = 0;
  wire unused_without_stack = &{1'b0, sums};
`endif

  // The number of pieces chooses a bucket of output weights.
  wire [COUNT_BITS-1:0] gained = {{(COUNT_BITS - 2) {gained_q[1]}}, gained_q};
  wire [COUNT_BITS-1:0] fullness = pieces_q >> BUCKET_SHIFT;
  wire [2:0] bucket = fullness > 7 ? 3'd7 : fullness[2:0];

  always @(posedge clk_i)
    if (clear_i) pieces_q <= 0;
    else if (restoring) pieces_q <= old_pieces;
    else if (changing_q) pieces_q <= undoing_q ? pieces_q - gained : pieces_q + gained;

  reg changed_q;
  always @(posedge clk_i) changed_q <= clear_i || restoring || changing_q;

  // Each side's groups give a term each, in sixteenths of a centipawn.
  localparam TERMS = 16, UNITS = 2 * WIDTH / TERMS, TOTAL_BITS = 6 + $clog2(UNITS);
  localparam TERM_BITS = TOTAL_BITS + 8;
  wire [TERMS*TERM_BITS-1:0] terms;

  genvar i;
  generate
    for (i = 0; i < TERMS; i = i + 1) begin : each_group
      localparam ROW_AT = 8 * UNITS * i, ROW_BITS = 8 * UNITS, BITS = ACCUMULATOR_BITS * UNITS;
      wire [TOTAL_BITS-1:0] products;

      cm_network_group #(
          .UNITS(UNITS), .BITS(ACCUMULATOR_BITS), .TOTAL_BITS(TOTAL_BITS),
          .BIASES(BIASES[16*UNITS*(TERMS-1-i)+:16*UNITS])
      ) group (
          .clk_i(clk_i), .clear_i(clear_i), .change_i(changing_q),
          .added_i(added_rows[ROW_AT+:ROW_BITS]), .removed_i(removed_rows[ROW_AT+:ROW_BITS]),
          .third_i(third_rows[ROW_AT+:ROW_BITS]), .third_removed_i(undoing_q != `CM_LIFTS),
          .hand_i(hand_rows[ROW_AT+:ROW_BITS]), .hand_removed_i(HAS_HANDS && hand_removed_q),
          .restore_i(restoring), .old_sums_i(old_sums[BITS*i+:BITS]), .sums_o(sums[BITS*i+:BITS]),
          .changed_i(changed_q), .total_o(products)
      );

      localparam [0:0] BLACK = i >= TERMS / 2;
      localparam [2*8*8-1:0] WEIGHTS = OUTPUTS[2*8*8*(7-i%8)+:2*8*8];
      reg signed [7:0] weight_q;
      always @(posedge clk_i) weight_q <= WEIGHTS[{side_i == BLACK, ~bucket, 3'd0}+:8];
      assign terms[TERM_BITS*i+:TERM_BITS] = $signed({1'b0, products}) * weight_q;
    end
  endgenerate

  wire [15:0] offset = OFFSETS[{~bucket, 4'd0}+:16];
  reg [15:0] offset_q;
  always @(posedge clk_i) offset_q <= offset;
  wire [17:0] base = {{2{tables_i[15]}}, tables_i} + {{2{offset_q[15]}}, offset_q};

  // ---- Cycles 3 and 4

  // The side to move may also change without a transfer.
  reg [1:0] sides_q;
  always @(posedge clk_i) sides_q <= {sides_q[0], side_i};

  cm_network_sum #(.TERM_BITS(TERM_BITS)) total (
      .clk_i(clk_i), .white_i(terms[0+:8*TERM_BITS]), .black_i(terms[8*TERM_BITS+:8*TERM_BITS]),
      .base_i(base), .steady_i(steady_i && sides_q == {2{side_i}}),
      .ready_o(ready_o), .score_o(score_o)
  );

  wire unused = &{1'b0, lifted, placed, taken};
endmodule

`default_nettype wire
