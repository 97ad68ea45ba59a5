// Runs cm_core under Verilator: requests on standard input, replies on standard output.
//
// The clock runs only while a request is served and for a short slice of time after each reply.
// A search's result and cycle count do not depend on where the slices fall. With --profile, the end
// of input is answered with the cycles spent in each value of state_o, one count a line.
#include <array>
#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <cstring>
#include <unistd.h>

#include "Vcm_core.h"
#include "recorder.h"

namespace {

constexpr auto SLICE = std::chrono::milliseconds(5); // the longest that a stop has to wait
constexpr int CYCLES_PER_LOOK = 64;
constexpr int PATIENCE_CYCLES = 1 << 25; // far longer than any command keeps the bus waiting

class Harness {
  public:
    explicit Harness(FILE *replies) : replies(replies) {
        core.in_valid_i = 0;
        core.out_ready_i = 1;
        core.rst_i = 1;
        tick();
        core.rst_i = 0;
    }

    // False if the core never becomes ready for another byte.
    bool feed(int byte) {
        core.in_data_i = static_cast<CData>(byte);
        core.in_valid_i = 1;
        tick();
        core.in_valid_i = 0;
        if (core.in_ready_o)
            return true;

        for (int cycle = 0; !core.in_ready_o; cycle++) {
            if (cycle == PATIENCE_CYCLES)
                return false;
            if (core.out_valid_o)
                fputc(core.out_data_o, replies);
            tick();
        }
        fflush(replies);
        const auto end = std::chrono::steady_clock::now() + SLICE;
        while (core.busy_o && std::chrono::steady_clock::now() < end)
            for (int cycle = 0; cycle < CYCLES_PER_LOOK && core.busy_o; cycle++)
                tick();
        return true;
    }

    void print_profile() const {
        for (const uint64_t cycles : profile)
            fprintf(replies, "%" PRIu64 "\n", cycles);
        fflush(replies);
    }

  private:
    void tick() {
        core.clk_i = 0;
        core.eval();
        recorder.sample(false);
        if (core.busy_o && !core.hold_o)
            profile[core.state_o]++;
        core.clk_i = 1;
        core.eval();
        recorder.sample(true);
    }

    Vcm_core core;
    Recorder recorder{core};
    FILE *replies;
    std::array<uint64_t, 256> profile{};
};

} // namespace

int main(int argc, char **argv) {
    // What the RTL prints with $display goes to standard error, clear of the frames.
    FILE *replies = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);

    Verilated::commandArgs(argc, argv);
    Verilated::defaultContextp()->threads(1);
    Harness harness(replies);
    for (int byte = getchar(); byte != EOF; byte = getchar()) {
        if (!harness.feed(byte)) {
            fputs("the engine keeps its bus waiting for ever\n", stderr);
            return 1;
        }
    }
    if (argc > 1 && strcmp(argv[1], "--profile") == 0)
        harness.print_profile();
    return 0;
}
