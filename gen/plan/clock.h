// The engine's clock: what a board's PLL can make, and the serial line can keep time by.
#pragma once

#include "plan/fpga_board.h"
#include "spec/clock.h"

enum { LINK_BAUD = 1000000 };

// What an iCE40's internal oscillator may be off by, at commercial temperatures.
#define OWN_OSCILLATOR_TOLERANCE 0.1

// Timing must be met at this multiple of the board's clocks.
double clock_spread(const FpgaBoard *board);

// A clock that comes straight from an oscillator.
Clock clock_direct(double mhz);

// The fastest usable clock that is not above `mhz`. If there is none, false and the slowest.
bool clock_choose(Clock *clock, const FpgaBoard *board, double mhz);

// The same, among the clocks that differ only in their dividers, so that one can take
// another's place in a routed design.
bool clock_choose_retimable(Clock *clock, const FpgaBoard *board, double mhz);

// False, after an error message, if clock_choose has found no clock at all.
bool clock_exists(const Clock *clock, const FpgaBoard *board);

// The fastest clock for the board's DRAM, from a PLL that can shift it by a third of a cycle.
bool clock_choose_for_dram(Clock *clock, const FpgaBoard *board);

// An iCE40 is held in reset for 2^this cycles after it is loaded, until its block RAM works.
int clock_ram_wake_bits(double mhz, const FpgaBoard *board);
