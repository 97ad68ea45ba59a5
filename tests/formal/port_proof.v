`default_nettype none

// The command port answers every good frame. From any state at all, one cycle shows that:
//   - it keeps the CRC of what it receives, and takes up each frame that this proves good;
//   - it then takes each step of its work in turn, and the last is to close the reply;
//   - while the engine and the line are ready, the work that is left shrinks, so it ends.
module port_proof (
    input wire       clk_i,
    input wire [7:0] in_data_i,
    input wire       in_valid_i,
    input wire       out_ready_i,
    input wire       bus_ready_i,
    input wire [7:0] bus_data_i
);
  localparam [7:0] FLAG = 8'h7e, ESCAPE = 8'h7d;
  localparam [3:0] RECEIVE = 0, WRITE = 3, READ = 5, SEND = 8, CLOSE = 9;

  wire in_ready, out_valid, escaped;
  wire [7:0] out_data, address, fetched;
  wire [3:0] state;
  wire [8:0] index, last_index;
  wire [1:0] settled;
  wire [15:0] crc;

  // The ports that end in _q are its registers, which the proof's script brings out.
  cm_port port (
      .clk_i(clk_i), .rst_i(1'b0), .in_data_i(in_data_i), .in_valid_i(in_valid_i),
      .in_ready_o(in_ready), .out_data_o(out_data), .out_valid_o(out_valid),
      .out_ready_i(out_ready_i), .bus_ready_i(bus_ready_i), .bus_address_o(address),
      .bus_data_i(bus_data_i), .state_q(state), .index_q(index), .end_q(last_index),
      .settled_q(settled), .fetched_q(fetched), .escaped_q(escaped), .crc_q(crc)
  );

  function [15:0] crc_after(input [15:0] earlier, input [7:0] data);
    integer i;
    begin
      crc_after = earlier ^ data;
      for (i = 0; i < 8; i = i + 1) crc_after = crc_after >> 1 ^ (crc_after[0] ? 16'h8408 : 16'h0);
    end
  endfunction

  wire [8:0] bytes_left = state == WRITE || state == SEND ? last_index - index :
                          state == READ ? {1'b0, fetched - address} : 9'd0;
  wire [1:0] waits_left = state == READ ? ~settled : {!settled[0], !escaped};
  wire [14:0] work_left = state == RECEIVE ? 15'd0 : {4'd15 - state, bytes_left, waits_left};

  wire [15:0] next_crc = crc_after(crc, in_data_i ^ (escaped ? 8'h20 : 8'h00));
  wire receives = in_ready && in_valid_i;
  wire closes = out_valid && out_ready_i && out_data == FLAG;

  reg begun_q = 1'b0;
  always @(posedge clk_i) begin
    begun_q <= 1'b1;
    if (!begun_q) assume (state <= CLOSE);
    if (begun_q) begin
      assert (state == $past(state) || state == $past(state == CLOSE ? RECEIVE : state + 4'd1));
      if ($past(receives && in_data_i != FLAG && in_data_i != ESCAPE))
        assert (crc == $past(next_crc));
      if ($past(in_ready))
        assert (in_ready != $past(receives && in_data_i == FLAG && index >= 5 && crc == 16'hf0b8));
      if ($past(!in_ready) && in_ready) assert ($past(closes));
      if ($past(!in_ready && bus_ready_i && out_ready_i)) assert (work_left < $past(work_left));

      cover ($past(in_ready) && !in_ready);
      cover ($past(!in_ready) && in_ready);
    end
  end
endmodule

`default_nettype wire
