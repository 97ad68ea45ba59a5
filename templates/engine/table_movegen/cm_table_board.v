`default_nettype none
`include "cm_game.vh"

// The table generator's board, in one block RAM: what stands on each square, and the sets of
// White's, Black's and the royal pieces, in words of sixteen squares. A sweep reads a set so that it
// can skip the other squares.
module cm_table_board (
    input  wire clk_i,
    input  wire clear_i,
    output reg  clearing_o,

    // A change holds still for beats 0 to 2, and nothing can be looked at meanwhile.
    input wire              change_i,
    input wire [       3:0] beat_i,
    input wire [`CM_SQUARE] square_i,
    input wire [  `CM_TYPE] type_i,
    input wire              black_i,
    input wire              lifting_i,

    // The answers come a cycle later.
    input  wire [`CM_SQUARE] look_i,
    input  wire [  `CM_VIEW] view_i,
    output wire [  `CM_TYPE] type_o,
    output wire              black_o,
    output reg  [      15:0] members_o  // of a set: the word that has the square
);
  localparam BITS = `CM_SQUARE_BITS < 5 ? 5 : `CM_SQUARE_BITS;
  localparam [`CM_TYPE_SET] ROYAL = `CM_ROYAL;

  function [BITS:0] address(input [`CM_VIEW] view, input [`CM_SQUARE] square);
    begin
      address = 0;
      address[`CM_SQUARE] = square;
      if (view != `CM_VIEW_PIECE) {address[BITS], address[3:0]} = {3'b100, view};
    end
  endfunction

  // Beat 0 writes the piece. The next two each change the word that was read in the one before.
  wire [`CM_VIEW] owners = black_i ? `CM_VIEW_BLACK : `CM_VIEW_WHITE;
  wire [`CM_VIEW] read_view = !change_i ? view_i : beat_i[0] ? `CM_VIEW_ROYALS : owners;
  wire [`CM_VIEW] written_view = beat_i[1] ? `CM_VIEW_ROYALS : beat_i[0] ? owners : `CM_VIEW_PIECE;
  wire writing = change_i && (beat_i < 2 || beat_i == 2 && ROYAL[type_i]);

  wire [BITS:0] place = address(`CM_VIEW_PIECE, square_i);
  wire [15:0] member = 16'd1 << place[3:0];
  reg [15:0] word;
  always @* begin
    word = members_o & ~member | member & {16{!lifting_i}};
    if (written_view == `CM_VIEW_PIECE)
      word[`CM_TYPE_BITS:0] = {black_i, type_i & {`CM_TYPE_BITS{!lifting_i}}};
  end

  (* no_rw_check, ram_style = "block" *)
  reg [15:0] words[0:(2 << BITS) - 1];
  reg [BITS:0] cleared_q;

  always @(posedge clk_i) begin
    if (writing || clearing_o)
      words[clearing_o?cleared_q : address(written_view, square_i)] <= clearing_o ? 16'd0 : word;
    members_o <= words[address(read_view, change_i ? square_i : look_i)];

    cleared_q <= clear_i ? 0 : cleared_q + 1'b1;
    clearing_o <= clear_i || clearing_o && !(&cleared_q);
  end

  assign {black_o, type_o} = members_o[`CM_TYPE_BITS:0];

  wire unused = &{1'b0, place};
endmodule

`default_nettype wire
