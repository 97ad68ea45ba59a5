#include "emit/project/clocks.h"

#include "plan/forecast.h"

// Of the planned clock. A route that is slower than the least has gone wrong, and gets a new seed.
static const double LEAST_SHARE = 0.75, STEP = 1.005;

void emit_clocks(const Plan *plan, Text *text) {
    text_printf(
        text,
        "# The clocks that retime.sh can give the routed design, slowest first: MHz, the\n"
        "# PLL's reference, loop and output dividers, and the cycles in a bit of the link.\n");
    double last = 0, mhz = plan->clock.mhz * LEAST_SHARE;
    while (mhz < fastest_clock_mhz(plan)) {
        Clock clock;
        if (clock_choose_retimable(&clock, &plan->board, mhz) && clock.mhz > last) {
            int loop =
                plan->board.family == FAMILY_ECP5 ? clock.loop_divider : clock.feedback_divider;
            text_printf(text, "%.6g %d %d %d %d\n", clock.mhz, clock.reference_divider, loop,
                        clock.output_divider, clock.clocks_per_bit);
            last = clock.mhz;
        }
        mhz *= STEP;
    }
}
