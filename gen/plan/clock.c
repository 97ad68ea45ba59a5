// The iCE40 PLL's limits are those that IceStorm's icepll keeps to; the ECP5's are its data
// sheet's.
#include "plan/clock.h"

#include <math.h>

#include "base/diag.h"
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
    return (Clock){mhz, "none", 1, 1, 1, 1, 1, (int)lround(mhz * 1e6 / LINK_BAUD)};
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
    clock.output_divider = clock.loop_divider = output;
    return clock;
}

enum { ICE40_MAX_REFERENCE = 16 };

static int ice40_filter_range(double detector_mhz) {
    static const double steps[] = {17, 26, 44, 66, 101};
    int range = 1;
    for (int i = 0; i < COUNT_OF(steps); i++)
        range += detector_mhz >= steps[i];
    return range;
}

static void offer_ice40(Choice *choice, const FpgaBoard *board, int most_reference) {
    const char *pll = board->oscillator_on_pll_pad ? "ice40_pad" : "ice40_core";
    for (int reference = 1; reference <= most_reference; reference++) {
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

// The oscillator's own divider. No PLL: with the tolerance, its range would leave few clocks more.
static void offer_own_oscillator(Choice *choice, const FpgaBoard *board) {
    for (int divider = 1; divider <= 8; divider *= 2)
        offer(choice, pll_clock("ice40_own", board->oscillator_mhz / divider, 1, 1, divider));
}

double clock_spread(const FpgaBoard *board) {
    return fpga_board_has_own_oscillator(board) ? 1 + OWN_OSCILLATOR_TOLERANCE : 1;
}

// Below 10 MHz at its phase detector the PLL may never report a lock, though ecppll goes that low.
static const double ECP5_MIN_DETECTOR_MHZ = 10, ECP5_MAX_DETECTOR_MHZ = 400;
enum { ECP5_MIN_VCO_MHZ = 400, ECP5_MID_VCO_MHZ = 600, ECP5_MAX_VCO_MHZ = 800 };
enum { ECP5_MAX_DIVIDER = 128, ECP5_MAX_FEEDBACK = 80 };

// Offers oscillator * times / parts, where dividing by `parts` first would starve the detector. A
// second output then closes the loop, at the detector's own rate.
static void offer_ecp5_fraction(Choice *choice, double oscillator, int times, int parts, int step) {
    double mhz = oscillator * times / parts;
    for (int reference = 1; oscillator / reference >= ECP5_MIN_DETECTOR_MHZ; reference++) {
        Clock best = {0};
        for (int output = step; output <= ECP5_MAX_DIVIDER; output += step) {
            double vco = mhz * output;
            if (!within(vco, ECP5_MIN_VCO_MHZ, ECP5_MAX_VCO_MHZ) ||
                reference * times * output % parts != 0 ||
                fabs(vco - ECP5_MID_VCO_MHZ) >= fabs(mhz * best.output_divider - ECP5_MID_VCO_MHZ))
                continue;
            best = pll_clock("ecp5", mhz, reference, 1, output);
            best.loop_divider = reference * times * output / parts;
        }
        if (best.pll)
            offer(choice, best);
    }
}

static void offer_ecp5(Choice *choice, const FpgaBoard *board) {
    const double finest_step_mhz = 3.125;
    double oscillator = board->oscillator_mhz;
    int step = choice->for_dram ? 3 : 1;
    for (int parts = 1; oscillator / parts >= finest_step_mhz; parts++) {
        double part = oscillator / parts;
        for (int times = 1; times <= ECP5_MAX_FEEDBACK; times++) {
            double mhz = part * times;
            if (!within(mhz, 10, 400))
                continue;
            int output = step * (int)lround(ECP5_MID_VCO_MHZ / mhz / step);
            if (within(part, ECP5_MIN_DETECTOR_MHZ, ECP5_MAX_DETECTOR_MHZ))
                offer(choice, pll_clock("ecp5", mhz, parts, times, output));
            else
                offer_ecp5_fraction(choice, oscillator, times, parts, step);
        }
    }
}

bool clock_choose(Clock *clock, const FpgaBoard *board, double mhz) {
    Choice choice = {.target_mhz = mhz};
    if (fpga_board_has_own_oscillator(board)) {
        offer_own_oscillator(&choice, board);
    } else {
        offer(&choice, clock_direct(board->oscillator_mhz));
        if (board->family == FAMILY_ICE40)
            offer_ice40(&choice, board, ICE40_MAX_REFERENCE);
        else
            offer_ecp5(&choice, board);
    }
    *clock = choice.best.pll ? choice.best : choice.slowest;
    return choice.best.pll != NULL;
}

// The link needs 16 ticks a bit, and cm_bit_time has eight digits.
enum { LEAST_RETIMED_MHZ = 16, MOST_RETIMED_MHZ = 255 };

// The second output always closes the loop.
static void offer_ecp5_retimable(Choice *choice, const FpgaBoard *board) {
    for (int reference = 1; board->oscillator_mhz / reference >= ECP5_MIN_DETECTOR_MHZ;
         reference++) {
        double detector = board->oscillator_mhz / reference;
        for (int loop = (int)(ECP5_MAX_VCO_MHZ / detector); detector * loop >= ECP5_MIN_VCO_MHZ;
             loop--) {
            for (int output = 1; detector * loop / output >= LEAST_RETIMED_MHZ; output++) {
                Clock offered = pll_clock("ecp5", detector * loop / output, reference, 1, output);
                offered.loop_divider = loop;
                if (loop != output)
                    offer(choice, offered);
            }
        }
    }
}

// An iCE40's reference is never divided, so that its loop filter stays the same.
bool clock_choose_retimable(Clock *clock, const FpgaBoard *board, double mhz) {
    Choice choice = {.target_mhz = fmin(mhz, MOST_RETIMED_MHZ)};
    if (board->family == FAMILY_ECP5)
        offer_ecp5_retimable(&choice, board);
    else if (!fpga_board_has_own_oscillator(board))
        offer_ice40(&choice, board, 1);
    *clock = choice.best;
    return choice.best.pll != NULL;
}

bool clock_exists(const Clock *clock, const FpgaBoard *board) {
    if (!clock->pll)
        diag_error((Place){0}, "no clock that suits the serial line can be made from %g MHz",
                   board->oscillator_mhz);
    return clock->pll != NULL;
}

bool clock_choose_for_dram(Clock *clock, const FpgaBoard *board) {
    Choice choice = {.target_mhz = board->dram.mhz, .for_dram = true};
    offer_ecp5(&choice, board);
    *clock = choice.best;
    return choice.best.pll != NULL;
}

// The RAM reads as zero for about 3 microseconds. Lattice states no figure, hence the margin. An
// internal oscillator takes 100 microseconds to settle.
int clock_ram_wake_bits(double mhz, const FpgaBoard *board) {
    double microseconds = fpga_board_has_own_oscillator(board) ? 100 * clock_spread(board) : 15;
    return (int)ceil(log2(microseconds * mhz));
}
