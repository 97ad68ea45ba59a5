`default_nettype none
`include "cm_game.vh"

// The cores beside the first, and the root and the hash table that all share. Every core obeys
// every command, so all hold the same position.
module cm_helpers (
    input wire clk_i,

    // cm_registers' commands.
    input wire               clear_i,
    input wire               put_i,
    input wire               give_i,
    input wire [`CM_SETTERS] set_state_i,
    input wire               play_i,
    input wire               perft_i,
    input wire               search_i,
    input wire               forget_i,
    input wire               list_i,
    input wire [        7:0] a_i,
    input wire [        7:0] b_i,
    input wire [        7:0] c_i,
    input wire [  `CM_SCORE] alpha_i,
    input wire [  `CM_SCORE] beta_i,
    input wire               pause_i,
    input wire               stop_i,

    // The first core's state, and that of all together.
    input  wire                  settling_i,
    input  wire                  idle_i,
    input  wire                  paused_i,
    input  wire                  node_i,
    output wire                  settling_o,
    output wire                  idle_o,
    output wire                  paused_o,
    output reg  [`CM_CORE_COUNT] nodes_o,

    // The first core's share of cm_shared_root, and its result. The leader's comes out.
    input  wire [  `CM_ROOT_NEWS] news_i,
    output wire [  `CM_ROOT_NEWS] orders_o,
    input  wire [      `CM_SCORE] score_i,
    output wire [      `CM_SCORE] score_o,
    input  wire [`CM_PV_BITS+1:0] address_i,
    input  wire [       `CM_MOVE] pv_move_i,
    output wire [       `CM_MOVE] pv_move_o,

`ifdef CM_HASH_IN_DRAM
    `CM_DRAM_TIER_PORTS,
`endif

    // The first core's share of cm_hash_shared.
    input  wire                  valid_i,
    output wire                  ready_o,
    input  wire                  store_i,
    input  wire [`CM_HASH_INDEX] index_i,
    input  wire [`CM_HASH_ENTRY] entry_i,
    output wire                  response_o,
    output wire [`CM_HASH_ENTRY] entry_o,
    input  wire [       `CM_PLY] ply_i,
    input  wire [       `CM_PLY] depth_i,
    output wire                  claimed_o,
    output wire                  overtaken_o,
    output wire [       `CM_PLY] overtaken_ply_o
);
  localparam N = `CM_CORES, I = `CM_HASH_BITS, E = `CM_HASH_ENTRY_BITS;
  localparam B = `CM_ROOT_NEWS_BITS;

  wire [N-1:1] settling, idle, paused;
  wire [N-1:0] node, valid, ready, store, response, claimed, overtaken;
  wire [N*I-1:0] index;
  wire [N*E-1:0] stored;
  wire [6*N-1:0] ply, depth;
  wire forgetting;

  assign {node[0], valid[0], store[0], index[0+:I]} = {node_i, valid_i, store_i, index_i};
  assign {stored[0+:E], ply[0+:6], depth[0+:6]} = {entry_i, ply_i, depth_i};
  assign {ready_o, response_o, claimed_o, overtaken_o} =
      {ready[0], response[0], claimed[0], overtaken[0]};

  wire [N*B-1:0] news;
  wire [`CM_SCORE] scores[0:N-1];
  wire [`CM_MOVE] pv_moves[0:N-1];
  wire [`CM_CORE] leader;
  assign {news[0+:B], scores[0], pv_moves[0]} = {news_i, score_i, pv_move_i};
  assign {score_o, pv_move_o} = {scores[leader], pv_moves[leader]};

  cm_shared_root root (
      .clk_i(clk_i), .search_i(search_i), .idle_i(idle_i), .pause_i(pause_i),
      .news_i(news), .orders_o(orders_o), .leader_o(leader)
  );

  // ---- The cores lie far apart, so what they tell each other takes a cycle.

  reg stop_q, pause_q, settling_q, busy_q, still_q;
  reg [N-1:0] node_q;

  always @(posedge clk_i) begin
    stop_q <= stop_i;
    pause_q <= pause_i;
    settling_q <= settling != 0 || forgetting;
    busy_q <= !(&idle);
    still_q <= &(idle | paused);
    node_q <= node;
  end

  assign settling_o = settling_i || forgetting || settling_q;
  assign idle_o = idle_i && !busy_q;
  assign paused_o = still_q && (paused_i || idle_i && busy_q);

  integer i;
  always @* begin
    nodes_o = 0;
    for (i = 0; i < N; i = i + 1) if (node_q[i]) nodes_o = nodes_o + 1'b1;
  end

  genvar core;
  generate
    for (core = 1; core < N; core = core + 1) begin : cores
      wire unused_refused, unused_finished, unused_probing;
      wire [`CM_PLY] unused_completed;
      wire [7:0] unused_state, unused_readout;
      wire [`CM_KEY] unused_key;

      cm_worker worker (
          .clk_i(clk_i), .clear_i(clear_i), .put_i(put_i), .give_i(give_i),
          .set_state_i(set_state_i), .play_i(play_i), .forget_i(forget_i), .list_i(list_i),
          .perft_i(perft_i), .search_i(search_i), .a_i(a_i), .b_i(b_i), .c_i(c_i),
          .alpha_i(alpha_i), .beta_i(beta_i), .stop_i(stop_q), .pause_i(pause_q),
          .settling_o(settling[core]), .idle_o(idle[core]), .paused_o(paused[core]),
          .node_o(node[core]), .refused_o(unused_refused), .finished_o(unused_finished),
          .score_o(scores[core]), .completed_o(unused_completed), .state_o(unused_state),
          .address_i(address_i), .pv_move_o(pv_moves[core]), .readout_o(unused_readout),
          .number_i(core[`CM_CORE]), .claimed_i(claimed[core]), .overtaken_i(overtaken[core]),
          .overtaken_ply_i(overtaken_ply_o), .news_o(news[B*core+:B]), .orders_i(orders_o),
          .hash_valid_o(valid[core]), .hash_ready_i(ready[core]), .hash_store_o(store[core]),
          .hash_index_o(index[I*core+:I]), .hash_entry_o(stored[E*core+:E]),
          .hash_response_i(response[core]), .hash_entry_i(entry_o),
          .probing_o(unused_probing), .key_o(unused_key), .ply_o(ply[6*core+:6]),
          .depth_o(depth[6*core+:6])
      );
    end
  endgenerate

  cm_hash_shared hash_table (
      .clk_i(clk_i), .clear_i(clear_i), .forget_i(forget_i), .forgetting_o(forgetting),
      .valid_i(valid), .ready_o(ready), .store_i(store), .index_i(index), .entry_i(stored),
      .response_o(response), .entry_o(entry_o),
`ifdef CM_HASH_IN_DRAM
      `CM_DRAM_TIER_PINS,
`endif
      .ply_i(ply), .depth_i(depth), .claimed_o(claimed), .overtaken_o(overtaken),
      .overtaken_ply_o(overtaken_ply_o)
  );
endmodule

`default_nettype wire
