// A DRAM chip, and the hash table's share of it.
#pragma once

#include "spec/clock.h"

typedef enum { DRAM_NONE, DRAM_SDR, DRAM_DDR3 } DramKind;

// The data sheet's limits, in nanoseconds. TREFI is a maximum.
typedef enum { TRCD, TRP, TRAS, TRC, TRRD, TWR, TRFC, TREFI, DRAM_TIMINGS } DramTiming;

typedef enum {
    DRAM_CLOCK,
    DRAM_CKE,
    DRAM_RESET,
    DRAM_SELECT,
    DRAM_ODT,
    DRAM_RAS,
    DRAM_CAS,
    DRAM_WE,
    DRAM_BANK,
    DRAM_ADDRESS,
    DRAM_MASK,
    DRAM_STROBE,
    DRAM_DATA,
    DRAM_SUPPLY, // soldered to the I/O bank's supply
    DRAM_GROUND,
    DRAM_SIGNALS,
} DramSignal;

// One chip, 16 bits wide.
typedef struct {
    DramKind kind;
    int row_bits, column_bits;
    double mhz;
    double timings[DRAM_TIMINGS];
} DramChip;

// A zeroed DramPlan leaves the DRAM alone.
typedef struct {
    DramChip chip;
    int pin_counts[DRAM_SIGNALS];
    Clock clock;
    int index_bits;    // the hash table has 2^this entries there; 0 for none
    double engine_mhz; // a simulator keeps the two clocks in proportion
} DramPlan;
