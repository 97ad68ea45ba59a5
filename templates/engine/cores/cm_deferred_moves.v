`default_nettype none
`include "cm_game.vh"

// Which moves each open node has put off, so that its second round can pass over the others. A move
// is known only by four bits of its squares. One that shares them is searched again, to no harm.
module cm_deferred_moves (
    input wire           clk_i,
    input wire [`CM_PLY] ply_i,

    input wire            put_off_i,       // the move that led to this node
    input wire            parent_owing_i,  // and it is not the first
    input wire [`CM_MOVE] last_move_i,

    input  wire            second_round_i,
    input  wire [`CM_MOVE] move_i,
    output wire            searched_o  // in the first round
);
  function [3:0] mark(input [`CM_FROM_TO] squares);
    integer i;
    begin
      mark = 0;
      for (i = 0; i < 2 * `CM_SQUARE_BITS; i = i + 1) mark[i%4] = mark[i%4] ^ squares[i];
    end
  endfunction

  reg [15:0] marks[0:(1 << `CM_PATH_BITS) - 1];
  wire [`CM_PATH_BITS-1:0] row = ply_i[`CM_PATH_BITS-1:0], parent_row = row - 1'b1;

  // put_off_i comes late in its cycle. The node is still there in the next, in LEAVE.
  reg noting_q;
  reg [15:0] kept_q;

  always @(posedge clk_i) begin
    noting_q <= put_off_i;
    kept_q <= parent_owing_i ? marks[parent_row] : 16'd0;
    if (noting_q) marks[parent_row] <= kept_q | 16'd1 << mark(last_move_i[`CM_FROM_TO]);
  end

  assign searched_o = second_round_i && !marks[row][mark(move_i[`CM_FROM_TO])];

  wire unused = &{1'b0, ply_i, last_move_i, move_i};
endmodule

`default_nettype wire
