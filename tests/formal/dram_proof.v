`default_nettype none
`include "cm_dram.vh"

// Once started, a controller keeps the data sheet's gaps between commands, and refreshes soon after
// each tick of a timer whose period is at most tREFI. That holds from any state and under any
// requests, and every gap is shorter than this window, so it holds for ever.
module dram_proof (
    input wire                 clk_i,
    input wire                 valid_i,
    input wire                 write_i,
    input wire [`CM_DRAM_SLOT] address_i
);
  localparam CLOCK = `CM_DRAM_CLOCK_PS, PERIOD = `CM_DRAM_TREFI_PS / CLOCK, DEADLINE = 52;

  wire running;
  wire [`CM_DRAM_COMMAND] command;
  wire [`CM_DRAM_BANK] bank;
  wire [`CM_DRAM_ROW] address;
  wire [$clog2(PERIOD)-1:0] timer;

  // In picoseconds after a READ or WRITE: the start of its auto-precharge.
`ifdef CM_DRAM_SDR
  localparam AFTER_READ = 8 * CLOCK, AFTER_WRITE = 7 * CLOCK + `CM_DRAM_TWR_PS;
  cm_sdram controller (
`else
  localparam AFTER_READ = 4 * CLOCK, AFTER_WRITE = (6 + 4 + 5) * CLOCK;  // tRTP; CWL, burst, WR
  cm_ddr3 controller (
`endif
      .clk_i(clk_i), .rst_i(1'b0), .valid_i(valid_i), .write_i(write_i), .address_i(address_i),
      .command_o(command), .bank_o(bank), .address_o(address), .running(running),
      .\schedule.timer_q (timer)
  );

  // Bit n: that command came n + 1 cycles ago.
  reg [DEADLINE:0] activates_q = 0, reads_q = 0, writes_q = 0, refreshes_q = 0, cycles_q = 0;
  reg [`CM_DRAM_COMMAND] last_q = `CM_DRAM_NOP;
  reg [`CM_DRAM_BANK] bank_q;
  reg [$clog2(PERIOD)-1:0] timer_q;

  always @(posedge clk_i) begin
    activates_q <= {activates_q, command == `CM_DRAM_ACTIVATE};
    reads_q <= {reads_q, command == `CM_DRAM_READ};
    writes_q <= {writes_q, command == `CM_DRAM_WRITE};
    refreshes_q <= {refreshes_q, command == `CM_DRAM_REFRESH};
    cycles_q <= {cycles_q, 1'b1};
    if (command != `CM_DRAM_NOP) {last_q, bank_q} <= {command, bank};
    timer_q <= timer;
  end

  function none_within(input [DEADLINE:0] history, input integer picoseconds);
    integer n;
    begin
      none_within = 1'b1;
      for (n = 0; n <= DEADLINE; n = n + 1)
        if ((n + 1) * CLOCK < picoseconds && history[n]) none_within = 1'b0;
    end
  endfunction

  wire bursting = command == `CM_DRAM_READ || command == `CM_DRAM_WRITE;
  wire opening = command == `CM_DRAM_ACTIVATE || command == `CM_DRAM_REFRESH;

  always @* begin
    assume (running);
    if (!cycles_q[0]) assume (timer < PERIOD);
    if (cycles_q[DEADLINE]) begin
      assert (bursting || opening || command == `CM_DRAM_NOP);
      if (bursting) begin
        assert (last_q == `CM_DRAM_ACTIVATE && bank == bank_q && address[10]);
        assert (none_within(activates_q, `CM_DRAM_TRCD_PS));
      end
      if (opening) begin
        assert (last_q != `CM_DRAM_ACTIVATE);
        assert (none_within(activates_q, `CM_DRAM_TRC_PS));
        assert (none_within(activates_q, `CM_DRAM_TRRD_PS));
        assert (none_within(activates_q, `CM_DRAM_TRAS_PS + `CM_DRAM_TRP_PS));
        assert (none_within(reads_q, AFTER_READ + `CM_DRAM_TRP_PS));
        assert (none_within(writes_q, AFTER_WRITE + `CM_DRAM_TRP_PS));
        assert (none_within(refreshes_q, `CM_DRAM_TRFC_PS));
      end
      assert (timer == (timer_q == PERIOD - 1 ? 0 : timer_q + 1));
      if (timer == DEADLINE) assert (refreshes_q != 0);
      cover (command == `CM_DRAM_REFRESH && last_q == `CM_DRAM_WRITE);
      cover (command == `CM_DRAM_ACTIVATE && last_q == `CM_DRAM_READ);
    end
  end
endmodule

`default_nettype wire
