#include <stdio.h>
#include <stdlib.h>

#include "base/diag.h"
#include "cli/commands.h"
#include "cli/session.h"

enum { SLOTS_A_KIB_BITS = 6, ALL_SLOTS = 31 };

// The cells under test are the first 2^this slots. A simulator would take too long over all.
static int size_bits(const Session *session) {
    enum { VERILATOR_KIB = 1024, ICARUS_KIB = 1 };
    uint64_t kib = session->options->kib;
    if (!kib && session->kind == ON_SERIAL)
        return ALL_SLOTS;
    if (!kib)
        kib = session->kind == ON_VERILATOR ? VERILATOR_KIB : ICARUS_KIB;
    int bits = SLOTS_A_KIB_BITS;
    while (bits < ALL_SLOTS && UINT64_C(1) << (bits - SLOTS_A_KIB_BITS) < kib)
        bits++;
    return bits;
}

static uint64_t kib_of(int slot_bits) {
    return (UINT64_C(1) << slot_bits) >> SLOTS_A_KIB_BITS;
}

static void print_as_json(const Session *session, const DramReport *report, int tested_bits) {
    enum { SLOT_BYTES = 16 };
    bool located = report->fault > FAULT_CALIBRATION;
    json_t *lines = json_array();
    for (int line = 0; report->lines >> line; line++)
        if (report->lines >> line & 1)
            json_array_append_new(lines, json_integer(line));
    print_json(json_pack(
        "{sb ss? so so so so sb so}", "passed", report->fault == FAULT_NONE, "fault",
        report->fault == FAULT_NONE ? NULL : dram_fault_name(report->fault), "address",
        located ? count_json((uint64_t)report->slot * SLOT_BYTES) : json_null(), "lines", lines,
        "kib", count_json(kib_of(report->slot_bits)), "tested_kib", count_json(kib_of(tested_bits)),
        "simulated", session->kind != ON_SERIAL, "hardware", session_hardware_json(session)));
}

static void print_pass(const Session *session, const DramReport *report, int tested_bits) {
    printf("passed: the data lines, the address lines of all %llu KiB, and the cells of %llu KiB\n",
           (unsigned long long)kib_of(report->slot_bits), (unsigned long long)kib_of(tested_bits));
    if (session->kind != ON_SERIAL)
        puts("The chip and its DRAM were simulated. No board was involved.");
}

static bool test(Session *session) {
    if (session->kind != ON_SERIAL && !session->plan.design.dram.index_bits) {
        diag_error((Place){0}, "this design uses no DRAM: name a --board that has one");
        return false;
    }
    DramReport report;
    int bits = size_bits(session);
    if (!session_start_engine(session) || !engine_test_dram(session->engine, bits, &report))
        return false;
    bits = bits < report.slot_bits ? bits : report.slot_bits;
    if (session->options->json)
        print_as_json(session, &report, bits);
    else if (report.fault == FAULT_NONE)
        print_pass(session, &report, bits);
    if (report.fault == FAULT_NONE)
        return true;

    Text cause = {0};
    dram_report_explain(&report, &cause);
    diag_error((Place){0}, "the DRAM failed its test: %s", text_string(&cause));
    text_free(&cause);
    return false;
}

int command_memtest(const Options *options) {
    if (engine_kind_of(options->on) == ON_MODEL)
        return usage_error("memtest is run by the chip, so it does not go with --on model");
    Options with_dram = *options;
    if (options->hardware.board && options->hardware.hash == HASH_BEST)
        with_dram.hardware.hash = HASH_DRAM;
    return session_run(&with_dram, test);
}
