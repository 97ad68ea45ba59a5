`default_nettype none
`include "cm_dram.vh"
`include "cm_protocol.vh"

// The DRAM's self-test. Each pass writes all of its slots, and then reads them back.
//
//   0, 1   slot 0, with its pattern and the inverse: the data lines
//   2      slots 1, 2, 4, 8 and so on, and last 0: a dead or bridged address line makes two alike
//   3, 4   the first 2^size slots, with each one's pattern and the inverse: the cells
//
// It stops at the first fault, and keeps that until the FPGA is loaded again.
module cm_dram_test (
    input  wire                            clk_i,
    input  wire                            run_i,   // hold high until done_o
    input  wire [                     4:0] size_i,
    input  wire                            uncalibrated_i,
    output wire                            done_o,
    output wire [`CM_DRAM_REPORT_BITS-1:0] report_o,

    output wire                 valid_o,
    input  wire                 ready_i,
    output wire                 write_o,
    output wire [`CM_DRAM_SLOT] address_o,
    output wire [        127:0] data_o,
    input  wire                 response_i,
    input  wire [        127:0] data_i
);
  localparam S = `CM_DRAM_SLOT_BITS;
  localparam [2:0] WRITE = 0, READ = 1, COMPARE = 2, JUDGE = 3, DONE = 4;

  // Any two data lines differ in some word of this, and each changes within the burst.
  localparam [127:0] STRIPES = 128'hff00_00ff_f0f0_0f0f_cccc_3333_aaaa_5555;

  reg [2:0] state_q, pass_q, fault_q = `CM_FAULT_NONE;
  reg [`CM_DRAM_SLOT] slot_q, outside_q;  // outside_q: the address bits that the size leaves out
  reg [15:0] lines_q = 0;

  wire inverse = pass_q == 1 || pass_q == 4;
  wire walking = pass_q == 2;
  wire last = pass_q > 2 ? &(slot_q | outside_q) : slot_q == 0;
  wire [`CM_DRAM_SLOT] next_slot = walking ? slot_q << 1 : slot_q + 1'b1;

  assign done_o = state_q == DONE || fault_q != `CM_FAULT_NONE;
  assign report_o = {fault_q, lines_q, slot_q};
  assign valid_o = !done_o && (state_q == WRITE || state_q == READ);
  assign write_o = state_q == WRITE;
  assign address_o = slot_q;
  assign data_o = STRIPES ^ {4{{32 - S{1'b0}}, slot_q}} ^ {128{inverse}};

  // Written with `if`, so that a simulator's unknown bits count as wrong.
  reg [15:0] wrong, differences;
  integer line, word;
  always @* begin
    differences = 0;
    for (word = 0; word < 8; word = word + 1)
      differences = differences | data_i[16*word+:16] ^ data_o[16*word+:16];
    wrong = 16'hffff;
    for (line = 0; line < 16; line = line + 1) if (!differences[line]) wrong[line] = 1'b0;
  end

  always @(posedge clk_i)
    if (fault_q == `CM_FAULT_NONE) begin
      outside_q <= {S{1'b1}} << size_i;
      if (!run_i) {state_q, pass_q, slot_q} <= 0;
      else if (uncalibrated_i) fault_q <= `CM_FAULT_CALIBRATION;
      else
        case (state_q)
          WRITE:
          if (ready_i) begin
            slot_q <= last ? {{S - 1{1'b0}}, walking} : next_slot;
            if (last) state_q <= READ;
          end
          READ: if (ready_i) state_q <= COMPARE;
          COMPARE: if (response_i) {state_q, lines_q} <= {JUDGE, wrong};
          JUDGE:
          if (lines_q != 0)
            fault_q <= pass_q < 2 ? `CM_FAULT_DATA_LINES :
                       walking ? `CM_FAULT_ADDRESS_LINES : `CM_FAULT_CELLS;
          else if (!last) {state_q, slot_q} <= {READ, next_slot};
          else begin
            pass_q  <= pass_q + 1'b1;
            slot_q  <= {{S - 1{1'b0}}, pass_q == 1};
            state_q <= pass_q == 4 ? DONE : WRITE;
          end
          default: ;
        endcase
    end
endmodule

`default_nettype wire
