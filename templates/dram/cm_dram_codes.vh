// Codes and widths that are the same for every DRAM.
`ifndef CM_DRAM_CODES_VH
`define CM_DRAM_CODES_VH

// Ranges, from the sizes in cm_dram.vh. A slot is 128 bits: eight words of the 16-bit bus.
`define CM_DRAM_BANK      `CM_DRAM_BANK_BITS-1:0
`define CM_DRAM_ROW       `CM_DRAM_ROW_BITS-1:0
`define CM_DRAM_WORD_BITS (`CM_DRAM_ROW_BITS+`CM_DRAM_BANK_BITS+`CM_DRAM_COLUMN_BITS)
`define CM_DRAM_SLOT_BITS (`CM_DRAM_WORD_BITS-3)
`define CM_DRAM_SLOT      `CM_DRAM_SLOT_BITS-1:0

// A command is {RAS#, CAS#, WE#}.
`define CM_DRAM_COMMAND   2:0
`define CM_DRAM_SET_MODE  3'b000
`define CM_DRAM_REFRESH   3'b001
`define CM_DRAM_PRECHARGE 3'b010
`define CM_DRAM_ACTIVATE  3'b011
`define CM_DRAM_WRITE     3'b100
`define CM_DRAM_READ      3'b101
`define CM_DRAM_CALIBRATE 3'b110
`define CM_DRAM_NOP       3'b111

// With a READ or WRITE, A10 means auto-precharge; with PRECHARGE, all banks; with CALIBRATE, long.
`define CM_DRAM_A10 `CM_DRAM_ROW_BITS'h400

// What the hash table asks of the DRAM's clock domain.
`define CM_DRAM_OPERATION 1:0
`define CM_DRAM_FIND      2'd0
`define CM_DRAM_STORE     2'd1
`define CM_DRAM_FORGET    2'd2
`define CM_DRAM_TEST      2'd3

// An entry is cm_probe's: {the key above the block RAM's index, outcome, depth, score, move}.
`define CM_DRAM_INDEX      `CM_DRAM_INDEX_BITS-1:0

// Between the domains go {toggle, operation, index, entry}, and {toggle, found, entry, report}. A
// report is {fault, data lines, slot}.
`define CM_DRAM_REPORT_BITS (3+16+`CM_DRAM_SLOT_BITS)
`define CM_DRAM_REQUEST     3+`CM_DRAM_INDEX_BITS+`CM_HASH_ENTRY_BITS-1:0
`define CM_DRAM_REPLY       2+`CM_HASH_ENTRY_BITS+`CM_DRAM_REPORT_BITS-1:0

`endif
