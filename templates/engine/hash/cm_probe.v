`default_nettype none
`include "cm_game.vh"

// The search's side of the hash table: it packs entries, and says what one means for this node.
// Mates are kept as distances from the node, not from the root.
module cm_probe (
    input wire             clk_i,
    input wire             clear_i,
    input wire [  `CM_KEY] key_i,
    input wire [  `CM_PLY] ply_i,
    input wire [`CM_FRAME] frame_i,

    input  wire             probe_i,  // the answer lasts for as long as this is high
    input  wire [  `CM_PLY] depth_i,  // the node's, by the time of the answer
    output wire             answered_o,
    output wire [`CM_BOUND] bound_o,  // if the entry decides the node
    output wire [ `CM_MOVE] move_o,
    output wire [`CM_SCORE] score_o,
    output wire             promising_o,  // it has a move, and a lower bound that is nearly as deep
    output wire             protected_o,  // the entry is another position's, and worth more

    output wire             can_store_o,
    input  wire             store_i,  // the frame's bound
    input  wire             soft_i,   // with score_i as its score, and not alpha
    input  wire [`CM_SCORE] score_i,

    output wire                  valid_o,
    input  wire                  ready_i,
    output reg                   store_o,
    output wire [`CM_HASH_INDEX] index_o,
    output reg  [`CM_HASH_ENTRY] entry_o,
    input  wire                  response_i,
    input  wire [`CM_HASH_ENTRY] entry_i
);
  `include "cm_scores.vh"
  localparam W = `CM_SCORE_BITS;

  wire [`CM_SCORE] alpha = frame_i[`CM_FRAME_ALPHA];
  wire [6:0] minus_ply = -{1'b0, ply_i};

  // Moves a mate `ply_i` plies nearer to its end of the scale, or further from it.
  function [`CM_SCORE] shift_mate(input [`CM_SCORE] score, input outwards);
    reg [6:0] change;
    begin
      change = !is_mate(score) ? 7'd0 : score[W-1] == outwards ? minus_ply : {1'b0, ply_i};
      shift_mate = score + {{W - 7{change[6]}}, change};
    end
  endfunction

  reg [`CM_HASH_INDEX] store_index_q;
  reg asked_q;  // for this probe
  reg waiting_q;  // for this probe, or one that was given up

  wire asking = probe_i && !asked_q && !waiting_q && !store_o;
  assign valid_o = store_o || asking;
  assign index_o = store_o ? store_index_q : key_i[`CM_HASH_INDEX];
  assign can_store_o = !store_o;  // unmake hangs on this, so it cannot wait to hear ready_i

  // ---- The answer. A large core that is alone has it as the entry comes, unless a mate's score
  // must be adjusted, and then keeps the entry. Others have it a cycle later, and keep the answer.

  localparam AT_ONCE = `CM_OVERLAP && `CM_CORES == 1;
  wire [`CM_KEY_BITS-1:`CM_HASH_BITS] new_key;
  wire [`CM_BOUND] new_bound, found_bound;
  wire [`CM_PLY] new_depth, found_depth;
  wire [`CM_SCORE] new_score, found_score;
  wire [`CM_MOVE] new_move, found_move;
  assign {new_key, new_bound, new_depth, new_score, new_move} = entry_i;
  wire new_hit = new_key == key_i[`CM_KEY_BITS-1:`CM_HASH_BITS];

  localparam FOUND_BITS = 1 + `CM_HASH_ENTRY_BITS - `CM_HASH_TAG_BITS;
  wire [FOUND_BITS-1:0] raw = {new_hit, new_bound, new_depth, new_score, new_move};
  wire [FOUND_BITS-1:0] adjusted =
      {new_hit, new_bound, new_depth, shift_mate(new_score, 1'b0), new_move};

  reg answered_q;
  reg [FOUND_BITS-1:0] found_q;
  wire hit;
  assign {hit, found_bound, found_depth, found_score, found_move} =
      !AT_ONCE ? adjusted : answered_q ? found_q : raw;

  // An exact score has the bits of both bounds.
  wire [`CM_BOUND] passed =
      {reaches(found_score, frame_i[`CM_FRAME_MINUS_BETA]), at_least(alpha, found_score)};
  wire decisive = hit && found_depth >= depth_i && !frame_i[`CM_FRAME_PV_NODE];
  wire [`CM_BOUND] bound = decisive ? found_bound & passed : `CM_BOUND_NONE;
  wire [`CM_MOVE] move = hit ? found_move : {`CM_MOVE_BITS{1'b0}};
  wire promising = move[`CM_PLACED] != 0 && (found_bound & `CM_BOUND_LOWER) != 0 &&
      {1'b0, found_depth} + `CM_SINGULAR_SLACK >= {1'b0, depth_i};

  // One position in eight replaces even a far deeper entry, so that old ones go in the end.
  wire precious = !hit && found_depth >= depth_i + `CM_TT_PROTECTION_PLIES &&
      key_i[`CM_KEY_BITS-1-:3] != 0;

  localparam ANSWER_BITS = 2 + `CM_MOVE_BITS + W + 2;
  wire [ANSWER_BITS-1:0] answer = {bound, move, found_score, promising, precious};
  reg [ANSWER_BITS-1:0] answer_q;
  assign {bound_o, move_o, score_o, promising_o, protected_o} = AT_ONCE ? answer : answer_q;
  assign answered_o = answered_q || AT_ONCE && asked_q && response_i && !is_mate(new_score);

  always @(posedge clk_i) begin
    store_o <= store_o ? !ready_i : store_i;
    if (can_store_o) begin
      store_index_q <= key_i[`CM_HASH_INDEX];
      entry_o <= {
        key_i[`CM_KEY_BITS-1:`CM_HASH_BITS],
        frame_i[`CM_FRAME_BOUND],
        frame_i[`CM_FRAME_DEPTH],
        soft_i ? score_i : shift_mate(alpha, 1'b1),
        frame_i[`CM_FRAME_BEST]
      };
    end

    asked_q <= probe_i && (asked_q || asking && ready_i);
    waiting_q <= asking && ready_i || waiting_q && !response_i;
    answered_q <= probe_i && (answered_q || asked_q && response_i);
    if (!answered_q) {found_q, answer_q} <= {adjusted, answer};

    if (clear_i) {store_o, waiting_q} <= 0;
  end

  wire unused = &{1'b0, frame_i};
endmodule

`default_nettype wire
