`default_nettype none
`include "cm_game.vh"

// The outer loop of move generation: over the squares of a set, one a cycle, with a walk from each
// one that its owner asks for. The set comes from the board, a word at a time.
module cm_sweep (
    input wire              clk_i,
    input wire              run_i,  // low for at least a cycle between sweeps
    input wire [`CM_SQUARE] first_i,
    input wire [  `CM_VIEW] set_i,  // CM_VIEW_PIECE for all squares
    input wire [  `CM_LIST] list_i,
    input wire              side_i,  // while scanning: whose walk it would be

    // The board answers a cycle after it is asked.
    output wire [`CM_SQUARE] look_o,
    output wire [  `CM_VIEW] view_o,
    input  wire [  `CM_TYPE] type_i,
    input  wire              black_i,
    input  wire [      15:0] members_i,

    output reg               scanning_o,  // the board shows from_o itself
    input  wire              walk_i,      // while scanning: walk from there
    input  wire              abandon_i,   // in the cycle after: do not after all
    output reg               done_o,
    output wire [`CM_SQUARE] from_o,
    output reg  [  `CM_TYPE] mover_o,     // these two during a walk
    output reg               side_o,
    output reg  [`CM_SQUARE] to_o,        // the square that the board shows

    // From cm_walker.
    output wire lands_o,
    output wire passes_o,
    output wire attacked_o
);
  localparam BITS = `CM_SQUARE_BITS < 5 ? 5 : `CM_SQUARE_BITS;
  localparam [31:0] LAST = `CM_SQUARES - 1;
  localparam [15:0] ALL = 16'hffff, LAST_SQUARES = ALL >> ~LAST[3:0];
  localparam [`CM_TYPE] NONE = 0;

  reg starting_q, loading_q, walking_q;
  reg [BITS-1:0] from_q;  // while loading, the first square that counts
  reg [15:0] pending_q;  // the rest of from_q's word
  assign from_o = from_q[`CM_SQUARE];

  wire busy, looking;
  wire [`CM_SQUARE] step;
  cm_walker walker (
      .clk_i(clk_i), .run_i(run_i && !abandon_i),
      .start_i(scanning_o && walk_i),
      .head_i({list_i, side_i, list_i == `CM_LIST_SIGHTS ? NONE : type_i}),
      .origin_i(from_o), .busy_o(busy),
      .looking_o(looking), .look_o(step), .seen_i(to_o), .type_i(type_i),
      .enemy_i(black_i != side_o),
      .lands_o(lands_o), .passes_o(passes_o), .attacked_o(attacked_o)
  );

  wire [BITS-1:4] word = from_q[BITS-1:4];
  wire in_last_word = word == LAST[BITS-1:4];
  wire [15:0] loaded = set_i != `CM_VIEW_PIECE ? members_i : in_last_word ? LAST_SQUARES : ALL;
  wire [15:0] members = loading_q ? loaded & ALL << from_q[3:0] : pending_q;
  wire word_done = members == 0;

  reg [3:0] lowest;
  integer i;
  always @* begin
    lowest = 0;
    for (i = 15; i >= 0; i = i - 1) if (members[i]) lowest = i[3:0];
  end

  wire moving_on = loading_q || scanning_o && !walk_i || walking_q && !busy;
  wire [BITS-1:0] ahead = {word_done && !starting_q ? word + 1'b1 : word, lowest};
  assign look_o = looking ? step : ahead[`CM_SQUARE];
  assign view_o = !looking && (starting_q || word_done) ? set_i : `CM_VIEW_PIECE;

  always @(posedge clk_i) begin
    starting_q <= !run_i;
    loading_q <= run_i && (starting_q || moving_on && word_done && !in_last_word);
    scanning_o <= run_i && moving_on && !word_done;
    walking_q <= run_i && (scanning_o && walk_i || walking_q && busy);
    done_o <= run_i && moving_on && word_done && in_last_word;

    if (!run_i) begin
      {from_q, pending_q} <= 0;
      from_q[`CM_SQUARE] <= first_i;
    end else if (moving_on) begin
      {from_q, pending_q} <= {ahead, members & members - 1'b1};
    end
    if (scanning_o) {mover_o, side_o} <= {type_i, side_i};
    to_o <= look_o;
  end
endmodule

`default_nettype wire
