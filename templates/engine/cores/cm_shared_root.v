`default_nettype none
`include "cm_game.vh"

// Keeps all cores in one round: an iteration, or its repeat with a wider window. The first core to
// finish the root recalls the others. When all are back, they go on from that core's result.
//
// The leader is the core whose line and score the host is shown.
module cm_shared_root (
    input wire clk_i,
    input wire search_i,
    input wire idle_i,
    input wire pause_i,  // the host is reading, so the leader and the round must stay

    input  wire [`CM_CORES*`CM_ROOT_NEWS_BITS-1:0] news_i,   // from each cm_root_link
    output wire [                  `CM_ROOT_NEWS] orders_o,  // to all of them
    output reg  [                       `CM_CORE] leader_o
);
  `include "cm_scores.vh"

  localparam B = `CM_ROOT_NEWS_BITS;

  // ---- One core is heard at a time. A finished one waits, so it is heard in the end.

  reg [`CM_CORE_SET] waiting, finished;
  reg [`CM_CORE] speaker;
  reg [`CM_ROOT_NEWS] news;
  integer i;
  always @* begin
    {speaker, news} = 0;
    for (i = `CM_CORES - 1; i >= 0; i = i - 1) begin
      waiting[i]  = news_i[B*i+`CM_NEWS_WAITING];
      finished[i] = waiting[i] && news_i[B*i+`CM_NEWS_BOUND+:2] != `CM_BOUND_NONE;
      if (news_i[B*i+`CM_NEWS_IMPROVED] || finished[i] && !pause_i)
        {speaker, news} = {i[`CM_CORE], news_i[B*i+:B]};
    end
  end

  wire finishes, improves;
  wire [`CM_BOUND] bound;
  wire [`CM_SCORE] score;
  wire [`CM_MOVE] move;
  assign {finishes, improves, bound, score, move} = news;

  // ---- The round

  reg released_q, recalled_q;
  reg [`CM_BOUND] bound_q;  // none until a core has a line in this round
  reg [`CM_SCORE] score_q;
  reg [`CM_MOVE] move_q;
  assign orders_o = {released_q, recalled_q, bound_q, score_q, move_q};

  wire better = bound_q == `CM_BOUND_NONE || !at_least(score_q, score);

  initial leader_o = 0;

  always @(posedge clk_i) begin
    if (!recalled_q && (finishes || improves && better)) begin
      {recalled_q, bound_q, score_q} <= {finishes, bound, score};
      if (bound != `CM_BOUND_UPPER) {leader_o, move_q} <= {speaker, move};
    end

    if (&waiting && (recalled_q || finished == 0) && !pause_i) released_q <= 1'b1;
    if (released_q && waiting == 0 || idle_i) {released_q, recalled_q, bound_q} <= 0;

    if (idle_i) move_q <= 0;
    if (search_i) leader_o <= 0;
  end
endmodule

`default_nettype wire
