`default_nettype none
`include "cm_game.vh"
`include "cm_assert.vh"

// The pieces in hand: a counter for each side and each type that can be held.
module cm_hands (
`ifdef CM_WITH_HAND_JOURNAL
    input wire [`CM_JOURNAL_BITS-1:0] level_i,
    input wire                        undo_i,

`endif
    input wire            clk_i,
    input wire            clear_i,
    input wire            change_i,
    input wire            gain_i,  // or lose one
    input wire            side_i,
    input wire [`CM_TYPE] type_i,

    output wire [      `CM_TYPE_SET] white_o,  // the types that White holds
    output wire [      `CM_TYPE_SET] black_o,
    output wire [2*`CM_HAND_BITS-1:0] counts_o  // all the counters, White's lowest
);
  localparam SLOTS = 1 << `CM_TYPE_BITS;
  localparam [32*SLOTS-1:0] WIDTHS = `CM_HAND_WIDTHS;
  localparam [`CM_TYPE_SET] UNLIMITED = `CM_UNLIMITED;

  function integer offset_of(input integer slot);
    integer below;
    begin
      offset_of = 0;
      for (below = 0; below < slot; below = below + 1) offset_of = offset_of + WIDTHS[32*below+:32];
    end
  endfunction

  // Where a move can change many counters, an undo takes them all from a journal.
  wire [2*`CM_HAND_BITS-1:0] old_counts;
`ifdef CM_WITH_HAND_JOURNAL
  wire restoring = undo_i;
  cm_stack #(.WIDTH(2 * `CM_HAND_BITS), .LEVEL_BITS(`CM_JOURNAL_BITS)) journal (
      .clk_i(clk_i), .level_i(level_i), .pop_i(undo_i),
      .data_i(counts_o), .top_o(old_counts)
  );
`else
  wire restoring = 1'b0;
  assign old_counts = 0;
`endif

  wire [2*SLOTS-1:0] held;
  assign {black_o, white_o} = held;

  genvar i;
  generate
    for (i = 0; i < 2 * SLOTS; i = i + 1) begin : each_hand
      localparam [`CM_TYPE_BITS:0] PIECE = i;
      localparam WIDTH = WIDTHS[32*(i%SLOTS)+:32];
      if (WIDTH > 0) begin : counted
        localparam [WIDTH-1:0] ONE = 1;
        localparam LOW = i / SLOTS * `CM_HAND_BITS + offset_of(i % SLOTS);
        reg [WIDTH-1:0] count_q;
        always @(posedge clk_i)
          if (clear_i) count_q <= 0;
          else if (restoring) count_q <= old_counts[LOW+:WIDTH];
          else if (change_i && {side_i, type_i} == PIECE)
            count_q <= count_q + (gain_i ? ONE : -ONE);
        assign held[i] = count_q != 0;
        assign counts_o[LOW+:WIDTH] = count_q;
      end else begin : fixed
        assign held[i] = UNLIMITED[PIECE[`CM_TYPE]];
      end
    end
    if (WIDTHS == 0) begin : no_counters
      assign counts_o = 0;
      wire unused = &{1'b0, clk_i, clear_i, change_i, gain_i, side_i, type_i, restoring, old_counts};
    end
  endgenerate

  `CM_ASSERT(change_i && !restoring && !gain_i && type_i != 0, held[{side_i, type_i}],
             "only a piece that is held leaves the hand")
endmodule

`default_nettype wire
