`default_nettype none
`include "cm_game.vh"

// The dearest or the cheapest of some piece types, or 0 if there are none.
module cm_choose (
    input  wire [`CM_TYPE_SET] types_i,
    input  wire                dearest_i,
    output reg  [    `CM_TYPE] type_o
);
  localparam [8*(1<<`CM_TYPE_BITS)-1:0] ORDER = `CM_ORDER;

  // The types that go before one of this rank.
  function [`CM_TYPE_SET] rivals(input integer rank, input dearest);
    integer other;
    begin
      rivals = 0;
      for (other = 1; other <= `CM_TYPES; other = other + 1)
        if (dearest ? other > rank : other < rank) rivals[ORDER[8*other+:`CM_TYPE_BITS]] = 1'b1;
    end
  endfunction

  wire [`CM_TYPES:1] wins;
  genvar r;
  generate
    for (r = 1; r <= `CM_TYPES; r = r + 1) begin : each_rank
      localparam [`CM_TYPE_SET] DEARER = rivals(r, 1'b1), CHEAPER = rivals(r, 1'b0);
      assign wins[r] = types_i[ORDER[8*r+:`CM_TYPE_BITS]] &&
          (types_i & (dearest_i ? DEARER : CHEAPER)) == 0;
    end
  endgenerate

  integer i;
  always @* begin
    type_o = 0;
    for (i = 1; i <= `CM_TYPES; i = i + 1)
      type_o = type_o | {`CM_TYPE_BITS{wins[i]}} & ORDER[8*i+:`CM_TYPE_BITS];
  end
endmodule

`default_nettype wire
