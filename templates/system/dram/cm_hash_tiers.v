`default_nettype none
`include "cm_game.vh"
`include "cm_dram.vh"

// The hash table in two tiers, behind cm_hash_bram's interface. Block RAM takes every store, as it
// does alone. DRAM also takes those of deep nodes, which are few and dear, and is asked for a deep
// node that block RAM has lost.
//
// The search seldom waits: a store is posted, the DRAM's read starts before block RAM has answered,
// and it is abandoned if block RAM has the entry or the search moves on.
module cm_hash_tiers (
    input wire clk_i,
    input wire forget_i,

    input  wire                     valid_i,
    output wire                     ready_o,
    input  wire                     store_i,
    input  wire [`CM_HASH_BITS-1:0] index_i,
    input  wire [   `CM_HASH_ENTRY] entry_i,
    output wire                     response_o,
    output wire [   `CM_HASH_ENTRY] entry_o,

    // The node that is probed, from the cycle after its request is taken.
    input wire           wanted_i,
    input wire [`CM_KEY] key_i,
    input wire [`CM_PLY] depth_i,

    `CM_DRAM_TIER_PORTS
);
  localparam BODY_BITS = `CM_HASH_ENTRY_BITS - `CM_HASH_TAG_BITS;

  reg forgetting_q = 1'b0;
  reg live_q = 1'b0;  // a probe is unanswered, and has been wanted all along
  reg needed_q;  // and it is deep enough for the DRAM
  reg sent_q = 1'b0;  // the DRAM is reading for it
  reg missed_q = 1'b0;  // block RAM did not have it

  wire near_ready, near_response;
  wire [`CM_HASH_ENTRY] near_entry;
  wire deep_store = store_i && entry_i[`CM_HASH_DEPTH] >= `CM_DRAM_DEPTH;
  wire far_ready = !forgetting_q && (!deep_store || dram_ready_i);
  assign ready_o = near_ready && far_ready;

  // Its entry_o goes on following index_i, and so stays right for as long as the probe is wanted.
  cm_hash_bram #(.INDEX_BITS(`CM_HASH_BITS), .ENTRY_BITS(`CM_HASH_ENTRY_BITS)) near (
      .clk_i(clk_i), .forget_i(forget_i), .valid_i(valid_i && far_ready), .ready_o(near_ready),
      .store_i(store_i), .index_i(index_i), .entry_i(entry_i), .response_o(near_response),
      .entry_o(near_entry)
  );

  wire [`CM_KEY] key = store_i ? {entry_i[`CM_HASH_TAG], index_i} : key_i;
  wire needed = live_q && wanted_i && depth_i >= `CM_DRAM_DEPTH;
  wire near_hit = near_response && near_entry[`CM_HASH_TAG] == key_i[`CM_KEY_BITS-1:`CM_HASH_BITS];
  wire finding = needed && !sent_q && !near_hit && !forgetting_q;

  assign dram_valid_o = forgetting_q || finding || valid_i && deep_store && near_ready;
  assign dram_operation_o = forgetting_q ? `CM_DRAM_FORGET :
                            store_i ? `CM_DRAM_STORE : `CM_DRAM_FIND;
  assign dram_index_o = key[`CM_DRAM_INDEX];
  assign dram_entry_o = {key[`CM_KEY_BITS-1:`CM_HASH_BITS], entry_i[BODY_BITS-1:0]};

  wire far_response = sent_q && dram_response_i;
  assign response_o = (near_response || missed_q) && (!needed_q || near_hit || far_response);
  assign entry_o = missed_q && dram_found_i ? dram_entry_i : near_entry;

  always @(posedge clk_i) begin
    forgetting_q <= forget_i || forgetting_q && !dram_ready_i;
    live_q <= valid_i && ready_o && !store_i || live_q && wanted_i && !response_o;
    needed_q <= needed;
    sent_q <= (sent_q || finding && dram_ready_i) && !response_o;
    missed_q <= (near_response || missed_q) && !response_o;
  end
endmodule

`default_nettype wire
