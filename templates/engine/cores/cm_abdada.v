`default_nettype none
`include "cm_game.vh"

// What a core must remember because it is one of several: whose turn it is in a perft, which of its
// open nodes have put off a move, and which of them another core has finished.
module cm_abdada (
    input wire            clk_i,
    input wire [`CM_CORE] number_i,
    input wire            idle_i,
    input wire [ `CM_PLY] ply_i,
    input wire [ `CM_PLY] turn_i,
    input wire            mid_turn_i,
    input wire [ `CM_PLY] depth_i,
    input wire            make_i,
    input wire            unmake_i,
    input wire            restart_i,

    input  wire perft_i,
    input  wire arrived_i,  // at a legal position
    output wire foreign_o,  // another core counts what lies below it

    input  wire            first_move_i,  // with make: no move has come before this one
    input  wire            claimed_i,     // another core is at work on this node
    output wire            claimed_o,     // and it can wait
    input  wire            put_off_i,
    input  wire [`CM_MOVE] last_move_i,
    output wire            owing_o,       // this node has put off a move
    input  wire            resuming_i,    // with restart: it goes through its moves again
    output wire            second_round_o,
    input  wire [`CM_MOVE] move_i,
    output wire            searched_o,    // that move was, in the first round

    input  wire           overtaken_i,
    input  wire [`CM_PLY] overtaken_ply_i,
    input  wire           answered_i,   // by the hash table
    output reg            retreat_o,    // this node lies below a finished one
    output wire           rejoin_o,     // its parent does not, and should ask the hash table again
    input  wire           retreated_i   // with unmake: the search is back at that parent
);
  localparam [31:0] LAST_CORE = `CM_CORES - 1;
  localparam PLIES = 1 << `CM_PATH_BITS;
  localparam [PLIES-1:0] ROOT = 1;

  wire [PLIES-1:0] this_ply = ROOT << ply_i;

  // ---- Perft deals out the positions of the second ply, in turn.

  reg [`CM_CORE] turn_q;
  wire dealing = perft_i && !mid_turn_i && (turn_i == 2 || turn_i == 1 && depth_i == 0);
  assign foreign_o = dealing && turn_q != number_i;

  always @(posedge clk_i)
    if (idle_i) turn_q <= 0;
    else if (dealing && arrived_i) turn_q <= turn_q == LAST_CORE[`CM_CORE] ? 0 : turn_q + 1'b1;

  // ---- News may be late or mistaken, and then a node starts its moves again for nothing. A node
  // heeds it only once, or cores could send each other back for ever.

  reg [PLIES-1:0] listening_q;
  reg pending_q, rejoined_q;
  reg [`CM_PLY] finished_ply_q;

  wire rejoining = pending_q && restart_i && ply_i == finished_ply_q;
  wire heard = overtaken_i && listening_q[overtaken_ply_i[`CM_PATH_BITS-1:0]];
  assign rejoin_o = ply_i <= finished_ply_q + 1'b1;

  always @(posedge clk_i) begin
    if (rejoining || unmake_i) listening_q <= listening_q & ~this_ply;
    else if (answered_i && !rejoined_q) listening_q <= listening_q | this_ply;
    rejoined_q <= rejoining || rejoined_q && !make_i && !unmake_i;

    if (ply_i < finished_ply_q || rejoining) pending_q <= 1'b0;
    if (heard && (!pending_q || overtaken_ply_i < finished_ply_q))
      {pending_q, finished_ply_q} <= {1'b1, overtaken_ply_i};
    retreat_o <= pending_q && ply_i > finished_ply_q;

    if (idle_i) {listening_q, rejoined_q, pending_q, finished_ply_q} <= 0;
  end

  // ---- All cores walk the same tree. A node puts off any move but its first if another core is at
  // work there, and comes back to such moves in a second round.

  reg [PLIES-1:0] owing_q, second_round_q;
  reg can_wait_q;

  assign claimed_o = claimed_i && can_wait_q;
  assign owing_o = (owing_q & this_ply) != 0;
  assign second_round_o = (second_round_q & this_ply) != 0;

  cm_deferred_moves deferred_moves (
      .clk_i(clk_i), .ply_i(ply_i), .put_off_i(put_off_i),
      .parent_owing_i((owing_q & this_ply >> 1) != 0), .last_move_i(last_move_i),
      .second_round_i(second_round_o), .move_i(move_i), .searched_o(searched_o)
  );

  // A ply's bits are cleared as soon as the search is above it.
  wire [PLIES-1:0] above = ~({PLIES{1'b1}} << ply_i), open_plies = above | this_ply;
  wire [PLIES-1:0] kept = restart_i ? above : open_plies;

  always @(posedge clk_i) begin
    if (make_i || restart_i) can_wait_q <= make_i && !first_move_i && !second_round_o;
    owing_q <= owing_q & kept | (put_off_i ? this_ply >> 1 : 0);
    if (retreated_i) owing_q <= owing_q & above >> 1;  // the parent's first round begins again
    if (!restart_i || !resuming_i) second_round_q <= second_round_q & kept;
    else if (!rejoining) second_round_q <= (second_round_q | owing_q & this_ply) & open_plies;
  end
endmodule

`default_nettype wire
