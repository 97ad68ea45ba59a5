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
//   cycle 4   score_o is right
module cm_network (
    input wire       clk_i,
    input wire       clear_i,
    input wire [7:0] context_i,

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
      .context_i(context_i),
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

  // ---- Cycles 1 and 2

  localparam PAIRS = WIDTH / 2;
  wire [2*7*PAIRS-1:0] products;

  localparam COUNT_BITS = `CM_SQUARE_BITS + 4, SUMS_BITS = 2 * WIDTH * ACCUMULATOR_BITS;
  reg [COUNT_BITS-1:0] pieces_q;
  wire [COUNT_BITS-1:0] old_pieces;
  wire [SUMS_BITS-1:0] sums, old_sums;
`ifdef CM_WITH_AREA
  cm_stack #(.WIDTH(COUNT_BITS + SUMS_BITS), .LEVEL_BITS(`CM_JOURNAL_BITS)) stack (
      .clk_i(clk_i), .context_i(context_i), .level_i(level_i), .pop_i(undo_i),
      .data_i({pieces_q, sums}), .top_o({old_pieces, old_sums})
  );
`else
  assign {old_pieces, old_sums} = 0;
  wire unused_without_stack = &{1'b0, sums};
`endif

  genvar side, i;
  generate
    for (side = 0; side < 2; side = side + 1) begin : each_side
      wire [6:0] active[0:WIDTH-1];

      for (i = 0; i < WIDTH; i = i + 1) begin : each_unit
        localparam UNIT = side * WIDTH + i;
        cm_network_unit #(
            .BITS(ACCUMULATOR_BITS),
            .BIAS(BIASES[16*(2*WIDTH-1-UNIT)+:ACCUMULATOR_BITS])
        ) unit (
            .clk_i(clk_i), .clear_i(clear_i), .change_i(changing_q),
            .added_i(added_rows[8*UNIT+:8]), .removed_i(removed_rows[8*UNIT+:8]),
            .third_i(third_rows[8*UNIT+:8]), .third_removed_i(undoing_q != `CM_LIFTS),
            .hand_i(hand_rows[8*UNIT+:8]), .hand_removed_i(HAS_HANDS && hand_removed_q),
            .restore_i(restoring), .old_sum_i(old_sums[ACCUMULATOR_BITS*UNIT+:ACCUMULATOR_BITS]),
            .sum_o(sums[ACCUMULATOR_BITS*UNIT+:ACCUMULATOR_BITS]),
            .active_o(active[i])
        );
      end

      for (i = 0; i < PAIRS; i = i + 1) begin : each_pair
        wire [13:0] product = active[i] * active[PAIRS+i];
        assign products[7*(side*PAIRS+i)+:7] = product[13:7];
        wire unused = &{1'b0, product[6:0]};
      end
    end
  endgenerate

  // The number of pieces chooses a bucket of output weights.
  wire [COUNT_BITS-1:0] gained = {{(COUNT_BITS - 2) {gained_q[1]}}, gained_q};
  wire [COUNT_BITS-1:0] fullness = pieces_q >> BUCKET_SHIFT;
  wire [2:0] bucket = fullness > 7 ? 3'd7 : fullness[2:0];

  always @(posedge clk_i)
    if (clear_i) pieces_q <= 0;
    else if (restoring) pieces_q <= old_pieces;
    else if (changing_q) pieces_q <= undoing_q ? pieces_q - gained : pieces_q + gained;

  wire [15:0] offset = OFFSETS[{~bucket, 4'd0}+:16];

  // ---- Cycles 2 and 3

  localparam GROUPS = 8, MEMBERS = PAIRS / GROUPS, GROUP_BITS = 7 + $clog2(MEMBERS);
  localparam TERM_BITS = GROUP_BITS + 8, SUM_BITS = 22;
  wire [2*GROUPS*TERM_BITS-1:0] terms;

  generate
    for (i = 0; i < GROUPS; i = i + 1) begin : each_group
      localparam [2*8*8-1:0] WEIGHTS = OUTPUTS[2*8*8*(GROUPS-1-i)+:2*8*8];
      reg signed [7:0] white_weight_q, black_weight_q;
      always @(posedge clk_i) begin
        white_weight_q <= WEIGHTS[{!side_i, ~bucket, 3'd0}+:8];
        black_weight_q <= WEIGHTS[{side_i, ~bucket, 3'd0}+:8];
      end

      reg [GROUP_BITS:0] white, black;
      integer member;
      always @* begin
        {white, black} = 0;
        for (member = i; member < PAIRS; member = member + GROUPS) begin
          white = white + {{(GROUP_BITS - 6) {1'b0}}, products[7*member+:7]};
          black = black + {{(GROUP_BITS - 6) {1'b0}}, products[7*(PAIRS+member)+:7]};
        end
      end

      reg signed [GROUP_BITS:0] white_q, black_q;
      always @(posedge clk_i) {white_q, black_q} <= {white, black};

      wire signed [TERM_BITS-1:0] white_term = white_q * white_weight_q;
      wire signed [TERM_BITS-1:0] black_term = black_q * black_weight_q;
      assign terms[2*TERM_BITS*i+:2*TERM_BITS] = {white_term, black_term};
    end
  endgenerate

  // In sixteenths of a centipawn. To spare the adders the terms' signs, each is raised by SIGN, and
  // the base is lowered by all sixteen.
  localparam [TERM_BITS-1:0] SIGN = 1 << TERM_BITS - 1;
  reg [17:0] offset_q;
  always @(posedge clk_i) offset_q <= {{2{offset[15]}}, offset} - {{18 - TERM_BITS{1'b0}}, SIGN};
  wire [17:0] base = {{2{tables_i[15]}}, tables_i} + offset_q;
  reg [SUM_BITS-1:0] sum;
  integer term;
  always @* begin
    sum = {base, 4'd0};
    for (term = 0; term < 2 * GROUPS; term = term + 1)
      sum = sum + {{SUM_BITS - TERM_BITS{1'b0}}, terms[TERM_BITS*term+:TERM_BITS] ^ SIGN};
  end

  // ---- Cycle 4: the score is held within 15 bits, far from those of mates.

  reg [17:0] score_q;
  always @(posedge clk_i) score_q <= sum[SUM_BITS-1:4];

  wire negative = score_q[17];
  wire fits = score_q[16:14] == {3{negative}};
  assign score_o = {{2{negative}}, fits ? score_q[13:0] : {14{!negative}}};

  wire unused = &{1'b0, lifted, placed, taken, sum[3:0]};
endmodule

`default_nettype wire
