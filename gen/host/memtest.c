#include "host/memtest.h"

#include <inttypes.h>

enum { DATA_LINES = 16, SLOT_BYTES_BITS = 4 };

DramReport dram_report_read(const uint8_t bytes[DRAM_TEST_BYTES]) {
    DramReport report = {
        .fault = bytes[0] < FAULT_KINDS ? bytes[0] : FAULT_CELLS,
        .slot_bits = bytes[1] & DRAM_INDEX_BITS,
        .lines = bytes[2] | (unsigned)bytes[3] << 8,
    };
    for (int i = DRAM_TEST_BYTES - 1; i >= 4; i--)
        report.slot = report.slot << 8 | bytes[i];
    return report;
}

const char *dram_fault_name(DramFault fault) {
    static const char *const names[FAULT_KINDS] = {"none", "calibration", "data-lines",
                                                   "address-lines", "cells"};
    return names[fault];
}

void dram_report_explain(const DramReport *report, Text *text) {
    uint64_t address = (uint64_t)report->slot << SLOT_BYTES_BITS;
    if (report->fault == FAULT_CALIBRATION) {
        text_printf(text, "read calibration found no timing that gives its pattern back");
    } else if (report->fault == FAULT_ADDRESS_LINES) {
        text_printf(text,
                    "a write elsewhere changed address 0x%" PRIx64
                    ": an address line is faulty, or the chip is smaller than described",
                    address);
    } else {
        text_printf(text, "address 0x%" PRIx64 " reads back wrong on", address);
        for (int line = 0; line < DATA_LINES; line++)
            if (report->lines >> line & 1)
                text_printf(text, " DQ%d", line);
    }
}
