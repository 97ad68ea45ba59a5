`default_nettype none
`include "cm_board.vh"

// The cycles in one bit of the link. Each digit is a LUT of its own, which synthesis leaves alone,
// so that retime.sh can change the number together with the clock once the design is routed.
module cm_bit_time #(
    parameter [7:0] CLOCKS_PER_BIT = 50
) (
    output wire [7:0] cycles_o
);
`ifdef SYNTHESIS
  genvar i;
  generate
    for (i = 0; i < 8; i = i + 1) begin : digit
      (* keep *)
`ifdef CM_ICE40
      SB_LUT4 #(.LUT_INIT({16{CLOCKS_PER_BIT[i]}})) lut (
          .I0(1'b0), .I1(1'b0), .I2(1'b0), .I3(1'b0), .O(cycles_o[i])
      );
`else
      LUT4 #(.INIT({16{CLOCKS_PER_BIT[i]}})) lut (
          .A(1'b0), .B(1'b0), .C(1'b0), .D(1'b0), .Z(cycles_o[i])
      );
`endif
    end
  endgenerate
`else
  assign cycles_o = CLOCKS_PER_BIT;
`endif
endmodule

`default_nettype wire
