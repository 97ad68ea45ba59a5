`default_nettype none
`include "cm_game.vh"

// The engine: a core and a hash table, behind a byte-wide register bus. Any further cores are in
// cm_helpers.
module cm_engine #(
    parameter HAS_LIMIT = 1  // or else only STOP cuts a search short
) (
    input wire clk_i,
    input wire rst_i,

    input  wire       bus_hold_i,
    output wire       bus_ready_o,
    input  wire [7:0] bus_address_i,
    input  wire       bus_write_i,
    input  wire [7:0] bus_data_i,
    output wire [7:0] bus_data_o,

`ifdef CM_HASH_IN_DRAM
    `CM_DRAM_TIER_PORTS,
`endif

    output wire       busy_o,
    output wire [7:0] state_o
);
  wire clear, put, give, play, perft, search, forget, list, stop;
  wire [`CM_SETTERS] set_state;
  wire [7:0] a, b, c, register, readout;
  wire [`CM_SCORE] alpha, beta, score;
  wire [`CM_PLY] completed;
  wire [`CM_MOVE] pv_move;
  wire settling, idle, paused, node, refused, finished;

  // The same, of all cores together.
  wire all_settling, all_idle, all_paused;
  wire [`CM_CORE_COUNT] all_nodes;
  wire [`CM_SCORE] all_score;
  wire [`CM_MOVE] all_pv_move;

  wire valid, ready, store, response, probing;
  wire [`CM_HASH_INDEX] index;
  wire [`CM_HASH_ENTRY] stored, found;
  wire [`CM_KEY] key;
  wire [`CM_PLY] ply, depth;
`ifdef CM_SEVERAL_CORES
  wire claimed, overtaken;
  wire [`CM_PLY] overtaken_ply;
  wire [`CM_ROOT_NEWS] news, orders;
`endif

  assign bus_data_o = `CM_READOUT && bus_address_i[7:6] == 1 ? readout : register;

  cm_registers #(.HAS_LIMIT(HAS_LIMIT)) registers (
      .clk_i(clk_i), .rst_i(rst_i),
      .bus_ready_o(bus_ready_o), .bus_address_i(bus_address_i), .bus_write_i(bus_write_i),
      .bus_data_i(bus_data_i), .bus_data_o(register), .busy_o(busy_o),
      .clear_o(clear), .put_o(put), .give_o(give), .set_state_o(set_state),
      .play_o(play), .perft_o(perft),
      .search_o(search), .forget_o(forget), .list_o(list), .a_o(a), .b_o(b), .c_o(c),
      .alpha_o(alpha), .beta_o(beta), .stop_o(stop),
      .settling_i(all_settling), .idle_i(all_idle), .paused_i(all_paused), .nodes_i(all_nodes),
      .refused_i(refused), .finished_i(finished), .score_i(all_score), .depth_i(completed),
      .pv_move_i(all_pv_move)
  );

  cm_worker worker (
      .clk_i(clk_i), .forget_i(forget), .list_i(list),
      .clear_i(clear), .put_i(put), .give_i(give), .set_state_i(set_state),
      .play_i(play), .perft_i(perft),
      .search_i(search), .a_i(a), .b_i(b), .c_i(c), .alpha_i(alpha), .beta_i(beta),
      .stop_i(stop), .pause_i(bus_hold_i), .settling_o(settling), .idle_o(idle), .paused_o(paused),
      .node_o(node), .refused_o(refused), .finished_o(finished), .score_o(score),
      .completed_o(completed), .state_o(state_o),
      .address_i(bus_address_i[`CM_PV_BITS+1:0]), .pv_move_o(pv_move), .readout_o(readout),
`ifdef CM_SEVERAL_CORES
      .number_i({`CM_CORE_BITS{1'b0}}), .claimed_i(claimed), .overtaken_i(overtaken),
      .overtaken_ply_i(overtaken_ply), .news_o(news), .orders_i(orders),
`endif
      .hash_valid_o(valid), .hash_ready_i(ready), .hash_store_o(store), .hash_index_o(index),
      .hash_entry_o(stored), .hash_response_i(response), .hash_entry_i(found),
      .probing_o(probing), .key_o(key), .ply_o(ply), .depth_o(depth)
  );

`ifdef CM_SEVERAL_CORES
  cm_helpers helpers (
      .clk_i(clk_i), .clear_i(clear), .put_i(put), .give_i(give), .set_state_i(set_state),
      .play_i(play), .perft_i(perft), .list_i(list),
      .search_i(search), .forget_i(forget), .a_i(a), .b_i(b), .c_i(c), .alpha_i(alpha),
      .beta_i(beta), .pause_i(bus_hold_i), .stop_i(stop),
      .settling_i(settling), .idle_i(idle), .paused_i(paused), .node_i(node),
      .settling_o(all_settling), .idle_o(all_idle), .paused_o(all_paused), .nodes_o(all_nodes),
      .news_i(news), .orders_o(orders), .score_i(score), .score_o(all_score),
      .address_i(bus_address_i[`CM_PV_BITS+1:0]), .pv_move_i(pv_move), .pv_move_o(all_pv_move),
`ifdef CM_HASH_IN_DRAM
      `CM_DRAM_TIER_PINS,
`endif
      .valid_i(valid), .ready_o(ready), .store_i(store), .index_i(index), .entry_i(stored),
      .response_o(response), .entry_o(found), .ply_i(ply), .depth_i(depth),
      .claimed_o(claimed), .overtaken_o(overtaken), .overtaken_ply_o(overtaken_ply)
  );
`else
  wire table_busy;
  assign {all_settling, all_idle, all_paused} = {settling || table_busy, idle, paused};
  assign {all_nodes, all_score, all_pv_move} = {node, score, pv_move};

`ifdef CM_HASH_IN_DRAM
  // The way from the DRAM to the registers is too long for one cycle.
  reg table_busy_q = 1'b0;
  always @(posedge clk_i) table_busy_q <= !ready || forget;
  assign table_busy = table_busy_q;
`else
  assign table_busy = !ready;
`endif

`ifdef CM_HASH_IN_DRAM
  cm_hash_tiers hash_table (
      .clk_i(clk_i), .forget_i(forget), .valid_i(valid), .ready_o(ready), .store_i(store),
      .index_i(index), .entry_i(stored), .response_o(response), .entry_o(found),
      .wanted_i(probing), .key_i(key), .depth_i(depth),
      `CM_DRAM_TIER_PINS
  );
`elsif CM_WITH_SPRAM
  cm_hash_spram #(.INDEX_BITS(`CM_HASH_BITS), .ENTRY_BITS(`CM_HASH_ENTRY_BITS)) hash_table (
      .clk_i(clk_i), .forget_i(forget), .valid_i(valid), .ready_o(ready), .store_i(store),
      .index_i(index), .entry_i(stored), .response_o(response), .entry_o(found)
  );
`elsif CM_WITH_HASH
  cm_hash_bram #(.INDEX_BITS(`CM_HASH_BITS), .ENTRY_BITS(`CM_HASH_ENTRY_BITS)) hash_table (
      .clk_i(clk_i), .forget_i(forget), .valid_i(valid), .ready_o(ready), .store_i(store),
      .index_i(index), .entry_i(stored), .response_o(response), .entry_o(found)
  );
`else
  assign {ready, response, found} = {2'b10, {`CM_HASH_ENTRY_BITS{1'b0}}};
  wire unused_without_hash = &{1'b0, forget, valid, store, index, stored};
`endif
`endif

  wire unused_node = &{1'b0, probing, key, ply, depth};  // by some kinds of table
endmodule

`default_nettype wire
