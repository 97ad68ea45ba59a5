`default_nettype none
`include "cm_game.vh"

// The position's Zobrist key. The squares' part follows each transfer by two cycles. The rest of
// the state is folded in as it stands. En passant is left out, so the search keeps away from the
// hash table while it is possible.
module cm_key (
    input wire clk_i,
    input wire clear_i,

    input wire                        transfer_i,
    input wire                        undo_i,
    input wire [`CM_JOURNAL_BITS-1:0] level_i,
    input wire [         `CM_ENTRIES] entries_i,

    input wire [          `CM_STATE] state_i,
    input wire [2*`CM_HAND_BITS-1:0] hands_i,

    output wire [`CM_KEY] key_o
);
  localparam K = `CM_KEY_BITS, E = `CM_ENTRY_BITS;

`ifdef CM_TABLE_MOVEGEN
  wire [`CM_KEY] squares_q;
  cm_serial_key serial (
      .clk_i(clk_i), .clear_i(clear_i), .toggle_i(transfer_i),
      .entry_i(entries_i[0+:E] | entries_i[E+:E]), .key_o(squares_q)
  );
  wire unused = &{1'b0, undo_i, level_i, entries_i};
`else
  localparam PIECE_ENTRIES = 2 << `CM_SQUARE_BITS;

  // The finalizer of SplitMix64 turns an entry's number into its key.
  function [`CM_KEY] key_of(input [31:0] entry);
    reg [63:0] x;
    begin
      x = {32'd0, entry} * 64'h9e3779b97f4a7c15;
      x = (x ^ x >> 30) * 64'hbf58476d1ce4e5b9;
      x = (x ^ x >> 27) * 64'h94d049bb133111eb;
      x = x ^ x >> 31;
      key_of = entry < PIECE_ENTRIES ? {K{1'b0}} : x[`CM_KEY];
    end
  endfunction

  (* rom_style = "block" *)
  reg [`CM_KEY] keys[0:(1 << E) - 1];
  integer i;
  initial for (i = 0; i < (`CM_TYPES + 1) * PIECE_ENTRIES; i = i + 1) keys[i] = key_of(i);

  reg adding_q;
  reg [`CM_KEY] lifted_q, placed_q, taken_q, squares_q;
  wire [`CM_KEY] old_squares;

  cm_stack #(
      .WIDTH(K),
      .LEVEL_BITS(`CM_JOURNAL_BITS)
  ) journal (
      .clk_i(clk_i),
      .level_i(level_i),
      .pop_i(undo_i),
      .data_i(squares_q),
      .top_o(old_squares)
  );

  always @(posedge clk_i) begin
    // Each read takes a copy of the table, so leave out those that this game never needs.
    lifted_q <= `CM_LIFTS ? keys[entries_i[0+:E]] : {K{1'b0}};
    placed_q <= keys[entries_i[E+:E]];
    taken_q  <= `CM_HAS_CAPTURES || `CM_HAS_CASTLING ? keys[entries_i[2*E+:E]] : {K{1'b0}};
    adding_q <= transfer_i && !clear_i;
    if (clear_i) squares_q <= 0;
    else if (undo_i) squares_q <= old_squares;
    else if (adding_q) squares_q <= squares_q ^ lifted_q ^ placed_q ^ taken_q;
  end
`endif

  // State past the first K bits wraps around, spread a little more on each lap.
  localparam STATE_BITS = `CM_KEYED_LOW_BITS + 2 * `CM_HAND_BITS, LAPS = STATE_BITS / K + 1;
  wire [LAPS*K-1:0] state = {{LAPS * K - STATE_BITS{1'b0}}, hands_i, `CM_KEYED_LOW(state_i)};

  reg [`CM_KEY] folded;
  integer lap;
  always @* begin
    folded = 0;
    for (lap = LAPS - 1; lap >= 0; lap = lap - 1)
      folded = state[lap*K+:K] ^ folded ^ {folded[K-12:0], folded[K-1-:11]} ^
          {folded[K-30:0], folded[K-1-:29]};
  end

  // Fields that settle last stay clear of the bits that cm_repetition reads first.
  assign key_o = squares_q ^ folded ^ `CM_KEYED_HIGH(state_i);

  wire unused_fields = &{1'b0, state_i};
endmodule

`default_nettype wire
