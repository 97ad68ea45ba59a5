`default_nettype none
`include "cm_game.vh"

// Finds repeated positions, in the game and in the line being searched.
//
// The history is a stack of keys. A filter with one bit for each value of a key's low bits says at
// once that most positions are new; only for the rest is the history read back, an entry a cycle.
module cm_repetition #(
    parameter FILTER_BITS = 12
) (
    input  wire clk_i,
    input  wire clear_i,
    output wire busy_o,  // clearing

    input wire [`CM_KEY] key_i,
    input wire           in_check_i,
    input wire           make_i,
    input wire           barrier_i,  // with make: no earlier position can come back
    input wire           unmake_i,
    input wire           judged_i,   // low until the cycle after key_i is right

    output wire suspect_o,      // worth a scan: with judged_i, or with a network a cycle later
    input  wire scan_i,         // hold high until scanned_o
    output reg  scanned_o,
    output reg  repeated_o,
    output reg  we_checked_o,   // the side to move gave check with each of its moves since
    output reg  they_checked_o
);
  // No reset: clearing takes the history's bits out of the filter, so both must outlive one.
  (* no_rw_check *) reg filter[0:(1 << FILTER_BITS) - 1];
  (* no_rw_check *) reg [`CM_KEY_BITS+2:0] history[0:255];
  reg [7:0] level_q = 0;
  reg clearing_q = 1'b0;

`ifndef SYNTHESIS
  // A bitstream starts every block RAM at zero.
  integer i;
  initial for (i = 0; i < 1 << FILTER_BITS; i = i + 1) filter[i] = 1'b0;
`endif

  reg [`CM_KEY] old_key;
  reg old_marked, old_in_check, old_barrier;
  reg marked_q;  // this position's bit was set before it came
  reg filter_q, judged_q, scanning_q;
  reg [7:0] scan_q;  // the entry that is being read out

  wire popping = unmake_i || clearing_q && level_q != 0;

  // Unmake comes late in the cycle, so it only chooses between two differences.
  wire [7:0] one_below = (scan_i && scanning_q ? scan_q : level_q) - 8'd1;
  wire [7:0] below = popping ? level_q - 8'd2 : one_below;

  assign busy_o = clearing_q;
  wire suspect = judged_q ? marked_q : filter_q;
  assign suspect_o = `CM_NETWORK ? marked_q : suspect;

  always @(posedge clk_i) begin
    if (make_i) history[level_q] <= {key_i, marked_q, in_check_i, barrier_i};
    {old_key, old_marked, old_in_check, old_barrier} <= history[below];

    if (make_i || popping)
      filter[popping?old_key[FILTER_BITS-1:0] : key_i[FILTER_BITS-1:0]] <= !popping || old_marked;
    filter_q <= filter[key_i[FILTER_BITS-1:0]];

    judged_q <= judged_i;
    marked_q <= unmake_i ? old_marked : suspect;
    if (make_i || popping) level_q <= popping ? level_q - 8'd1 : level_q + 8'd1;
    clearing_q <= clear_i || clearing_q && level_q != 0;
  end

  wire theirs = scan_q[0] != level_q[0];  // the other side is to move in that entry
  wire at_end = old_barrier || level_q == 0;
  wire same = !at_end && old_key == key_i;

  always @(posedge clk_i) begin
    scan_q <= below;
    scanning_q <= scan_i && !scanned_o;
    scanned_o <= scan_i && scanning_q && (scanned_o || same || at_end || scan_q == 0);
    if (!scanning_q) begin
      we_checked_o   <= 1'b1;
      they_checked_o <= in_check_i;
    end else if (!scanned_o) begin
      repeated_o <= same;
      if (theirs) we_checked_o <= we_checked_o && old_in_check;
      else they_checked_o <= they_checked_o && old_in_check;
    end
  end
endmodule

`default_nettype wire
