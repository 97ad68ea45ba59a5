// The PLLs' limits are those that IceStorm's icepll and Project Trellis's ecppll keep to.
#include "plan/clock.h"

#include <math.h>

#include "base/memory.h"

// Frequencies nearer than this are the same, so that 45.83 names 45.8333.
static const double SAME_MHZ = 0.005;

// A UART copes with about 4% between the two ends; the rest is left to the other end.
static const double BAUD_TOLERANCE = 0.015;
enum { MIN_CLOCKS_PER_BIT = 8 };

typedef struct {
    double target_mhz;
    bool for_dram; // and so not for the serial line
    Clock best, slowest;
} Choice;

static bool within(double value, double low, double high) {
    return value >= low && value <= high;
}

Clock clock_direct(double mhz) {
    return (Clock){mhz, "none", 1, 1, 1, 1, (int)lround(mhz * 1e6 / LINK_BAUD)};
}

// Of equals the first offer wins: no PLL, or else the smallest reference divider, with least
// jitter.
static void offer(Choice *choice, Clock clock) {
    double baud = clock.mhz * 1e6 / clock.clocks_per_bit;
    bool keeps_time =
        clock.clocks_per_bit >= MIN_CLOCKS_PER_BIT && fabs(baud / LINK_BAUD - 1) <= BAUD_TOLERANCE;
    if (choice->for_dram ? clock.mhz < MIN_DRAM_MHZ : !keeps_time)
        return;
    if (clock.mhz <= choice->target_mhz + SAME_MHZ && clock.mhz > choice->best.mhz + SAME_MHZ)
        choice->best = clock;
    if (!choice->slowest.pll || clock.mhz < choice->slowest.mhz - SAME_MHZ)
        choice->slowest = clock;
}

static Clock pll_clock(const char *pll, double mhz, int reference, int feedback, int output) {
    Clock clock = clock_direct(mhz);
    clock.pll = pll;
    clock.reference_divider = reference;
    clock.feedback_divider = feedback;
    clock.output_divider = output;
    return clock;
}

static int ice40_filter_range(double detector_mhz) {
    static const double steps[] = {17, 26, 44, 66, 101};
    int range = 1;
    for (int i = 0; i < COUNT_OF(steps); i++)
        range += detector_mhz >= steps[i];
    return range;
}

static void offer_ice40(Choice *choice, const Board *board) {
    const char *pll = board->oscillator_on_pll_pad ? "ice40_pad" : "ice40_core";
    for (int reference = 1; reference <= 16; reference++) {
        double detector = board->oscillator_mhz / reference;
        for (int feedback = 1; within(detector, 10, 133) && feedback <= 128; feedback++) {
            double vco = detector * feedback;
            for (int output = 2; within(vco, 533, 1066) && output <= 64; output *= 2) {
                Clock clock = pll_clock(pll, vco / output, reference, feedback, output);
                clock.filter_range = ice40_filter_range(detector);
                if (within(clock.mhz, 16, 275))
                    offer(choice, clock);
            }
        }
    }
}

static void offer_ecp5(Choice *choice, const Board *board) {
    enum { MID_VCO_MHZ = 600 }; // of 400 to 800
    int step = choice->for_dram ? 3 : 1;
    for (int reference = 1; reference <= 128; reference++) {
        double detector = board->oscillator_mhz / reference;
        for (int feedback = 1; within(detector, 3.125, 400) && feedback <= 80; feedback++) {
            double mhz = detector * feedback;
            int output = step * (int)lround(MID_VCO_MHZ / mhz / step);
            if (within(mhz, 10, 400))
                offer(choice, pll_clock("ecp5", mhz, reference, feedback, output));
        }
    }
}

bool clock_choose(Clock *clock, const Board *board, double mhz) {
    Choice choice = {.target_mhz = mhz};
    offer(&choice, clock_direct(board->oscillator_mhz));
    if (board->family == FAMILY_ICE40)
        offer_ice40(&choice, board);
    else
        offer_ecp5(&choice, board);
    *clock = choice.best.pll ? choice.best : choice.slowest;
    return choice.best.pll != NULL;
}

bool clock_choose_for_dram(Clock *clock, const Board *board) {
    Choice choice = {.target_mhz = board->dram.mhz, .for_dram = true};
    offer_ecp5(&choice, board);
    *clock = choice.best;
    return choice.best.pll != NULL;
}
