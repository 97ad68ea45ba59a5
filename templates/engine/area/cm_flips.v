`default_nettype none
`include "cm_game.vh"

// The pieces that a move turns over. The cells turn them all at once, with the move and again with
// its undo. The key and the evaluator hear of them afterwards, one a cycle.
module cm_flips (
    input wire                        clk_i,
    input wire                        clear_i,
    input wire [`CM_JOURNAL_BITS-1:0] level_i,

    input wire              make_i,
    input wire              undo_i,
    input wire              hold_i,  // the move's own transfers are not done
    input wire [   `CM_SET] squares_i,
    input wire              side_i,
    input wire [`CM_PLANES] planes_i,

    output wire [    `CM_SET] written_o,
    output wire               telling_o,
    output wire [`CM_ENTRIES] entries_o
);
  wire [`CM_SET] old_squares;
  cm_stack #(.WIDTH(`CM_SQUARES), .LEVEL_BITS(`CM_JOURNAL_BITS)) journal (
      .clk_i(clk_i), .level_i(level_i), .pop_i(undo_i),
      .data_i(squares_i), .top_o(old_squares)
  );

  assign written_o = undo_i ? old_squares : squares_i & `CM_WHEN(make_i);

  reg [`CM_SET] untold_q;
  reg owner_q;

  wire [`CM_SQUARE] square;
  wire [`CM_SET] told;
  cm_first first (.set_i(untold_q), .groups_i(untold_q), .square_o(square));
  cm_decode decode (.enable_i(!hold_i), .square_i(square), .set_o(told));

  always @(posedge clk_i) begin
    untold_q <= clear_i ? 0 : make_i ? squares_i : untold_q & ~told;
    if (make_i) owner_q <= side_i;
  end

  wire [`CM_TYPE] looked_up;
  genvar i;
  generate
    for (i = 0; i < `CM_TYPE_BITS; i = i + 1) begin : each_plane
      wire [`CM_SET] plane = planes_i[i*`CM_SQUARES+:`CM_SQUARES];
      assign looked_up[i] = plane[square];
    end
  endgenerate
  wire [`CM_TYPE] piece_type = `CM_SOLE_TYPES ? `CM_WHITE_TYPE : looked_up;

  assign telling_o = untold_q != 0 && !hold_i;
  assign entries_o = {
    {`CM_ENTRY_BITS{1'b0}}, piece_type, owner_q, square, piece_type, !owner_q, square
  };
endmodule

`default_nettype wire
