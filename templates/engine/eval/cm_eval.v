`default_nettype none
`include "cm_game.vh"

// The evaluator. Material, square tables and pieces in hand are sums, for White, that follow each
// transfer and come back from a journal on undo. Features are counted afresh.
//
//   cycle 0   the transfer: read the tables
//   cycle 1   add them up; count the features
//   cycle 2   blend opening and endgame by the phase; weigh the features
//   cycle 3   score_o is ready
//
// With a network, its correction takes the features' place, and score_o is ready in cycle 4.
// The search waits for ready_o.
module cm_eval (
    input wire clk_i,
    input wire clear_i,

    input wire                        transfer_i,
    input wire                        undo_i,
    input wire                        backwards_i,  // early in the cycle: which it would be
    input wire [`CM_JOURNAL_BITS-1:0] level_i,
    input wire [         `CM_ENTRIES] entries_i,
    input wire                        owner_i,
    input wire [            `CM_TYPE] hand_type_i,
    input wire                        hand_gain_i,

    input wire               side_i,
    input wire [    `CM_SET] white_i,
    input wire [    `CM_SET] black_i,
    input wire [`CM_BY_TYPE] by_type_i,

    output wire             ready_o,  // low from the cycle after a change, until the rest is right
    output wire [`CM_SCORE] score_o,  // for the side to move
    output wire             sparse_o  // so little material that having to move may hurt
);
  localparam W = `CM_SCORE_BITS, SLOTS = 1 << `CM_TYPE_BITS;
  localparam [16*SLOTS-1:0] HAND_ENDGAME = `CM_HAND_ENDGAME, HAND_SWING = `CM_HAND_SWING;
  localparam [16*SLOTS-1:0] PHASES = `CM_PHASES;
  localparam [`CM_SCORE] TEMPO = `CM_TEMPO;

  // A weight is kept as its endgame value and its swing: what the opening adds to that.
  wire [3*W-1:0] endgames, swings;
  cm_weights weights (
      .clk_i(clk_i),
      .entries_i(entries_i),
      .endgame_o(endgames),
      .swing_o(swings)
  );

  // An entry that this game never touches is not worth an adder.
  localparam TAKES = `CM_HAS_CAPTURES || `CM_HAS_CASTLING;
  localparam [3*W-1:0] USED = {{W{TAKES}}, {W{1'b1}}, {W{`CM_LIFTS}}};
  wire [`CM_SCORE] lifted, placed, taken, lifted_swing, placed_swing, taken_swing;
  assign {taken, placed, lifted} = endgames & USED;
  assign {taken_swing, placed_swing, lifted_swing} = swings & USED;

  wire [`CM_SCORE] hand = HAND_ENDGAME[16*hand_type_i+:W];
  wire [`CM_SCORE] hand_swing = HAND_SWING[16*hand_type_i+:W];
  wire white_gains = hand_gain_i != owner_i;

  reg adding_q;
  reg [`CM_SCORE] hand_q, hand_swing_q, endgame_q, swing_q;
  reg [11:0] material_q;

  wire [`CM_SCORE] old_endgame, old_swing;
  wire [11:0] old_material;

  // The sums lag a cycle, but only a move's first entry is ever used, and that one is right.
  cm_stack #(
      .WIDTH(2 * W + 12),
      .LEVEL_BITS(`CM_JOURNAL_BITS)
  ) journal (
      .clk_i(clk_i),
      .level_i(level_i),
      .pop_i(undo_i),
      .data_i({endgame_q, swing_q, material_q}),
      .top_o({old_endgame, old_swing, old_material})
  );

  function [11:0] phase_of(input integer entry);
    phase_of = PHASES[16*entries_i[`CM_ENTRY_BITS*(entry+1)-1-:`CM_TYPE_BITS]+:12];
  endfunction

  reg [11:0] lifted_phase_q, placed_phase_q, taken_phase_q;
  wire [11:0] material = adding_q ? material_q + placed_phase_q - lifted_phase_q - taken_phase_q :
                                    material_q;
  wire [4:0] phase = material[11:7] != 0 ? 5'd16 : {1'b0, material[6:3]};  // 16 in the opening
  reg [4:0] phase_q;

  always @(posedge clk_i) begin
    adding_q <= transfer_i && !clear_i;
    hand_q <= white_gains ? hand : -hand;
    hand_swing_q <= white_gains ? hand_swing : -hand_swing;
    {taken_phase_q, placed_phase_q, lifted_phase_q} <= {phase_of(2), phase_of(1), phase_of(0)};
    phase_q <= phase;

    if (clear_i) begin
      {endgame_q, swing_q, material_q} <= 0;
    end else if (undo_i) begin
      {endgame_q, swing_q, material_q} <= {old_endgame, old_swing, old_material};
    end else if (adding_q) begin
      endgame_q <= endgame_q + hand_q + placed - lifted - taken;
      swing_q <= swing_q + hand_swing_q + placed_swing - lifted_swing - taken_swing;
      material_q <= material;
    end

    if (!`CM_TAPER) swing_q <= 0;
    if (PHASES == 0 || !(`CM_TAPER || `CM_NULL_MOVE)) material_q <= 0;
  end

  wire [`CM_SCORE] features;
`ifdef CM_WITH_FEATURES
  cm_features counted (
      .clk_i(clk_i),
      .white_i(white_i),
      .black_i(black_i),
      .by_type_i(by_type_i),
      .phase_i(phase),
      .sum_o(features)
  );
`else
  assign features = 0;
  wire unused_without_features = &{1'b0, white_i, black_i, by_type_i};
`endif

  wire signed [W+5:0] blend = $signed(swing_q) * $signed({1'b0, phase_q});

  // For Black, TEMPO - sum is the complement of sum - TEMPO - 1.
  wire [`CM_SCORE] sum = endgame_q + blend[W+3:4] + features + (side_i ? ~TEMPO : TEMPO);
  reg [`CM_SCORE] tables_q;
  always @(posedge clk_i) tables_q <= side_i ? ~sum : sum;

`ifdef CM_WITH_NETWORK
  wire changing = transfer_i || undo_i || clear_i;
  wire summed;
  reg [1:0] changed_q;
  reg steady_q;
  always @(posedge clk_i) begin
    changed_q <= {changed_q[0], changing};
    steady_q  <= !changing && changed_q == 0;
  end

  cm_network network (
      .clk_i(clk_i), .clear_i(clear_i),
      .transfer_i(transfer_i), .undo_i(undo_i), .level_i(level_i), .entries_i(entries_i),
      .backwards_i(backwards_i),
      .owner_i(owner_i), .hand_type_i(hand_type_i), .hand_gain_i(hand_gain_i), .side_i(side_i),
      .tables_i(tables_q), .steady_i(steady_q), .ready_o(summed), .score_o(score_o)
  );
  assign ready_o = steady_q && summed;
`else
  reg changed_q, steady_q;
  always @(posedge clk_i) begin
    changed_q <= transfer_i || undo_i;
    steady_q  <= !(transfer_i || undo_i || changed_q);
  end
  assign {ready_o, score_o} = {steady_q, tables_q};
`endif

  assign sparse_o = PHASES != 0 && phase_q < 2;

  wire unused = &{1'b0, blend, backwards_i};
endmodule

`default_nettype wire
