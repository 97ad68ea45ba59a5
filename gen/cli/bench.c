#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "cli/bench.h"
#include "cli/commands.h"
#include "cli/middle_games.h"
#include "cli/routed_clock.h"
#include "host/guard.h"
#include "plan/forecast.h"
#include "spec/states.h"

enum { BENCH_NODES = 200000 };

typedef enum { CLOCK_ROUTED, CLOCK_PLANNED, CLOCK_NOMINAL } ClockSource;

typedef struct {
    uint64_t nodes, cycles;
    int64_t milliseconds;
    double mean_depth;
    ClockSource clock_source;
    double mhz;
    uint64_t profile[PROFILE_STATES];
} Measurement;

static bool search_all(Session *session, const Suite *suite, Measurement *total, json_t *rows) {
    const Options *options = session->options;
    int64_t began = milliseconds_now();
    for (int i = 0; i < suite->count; i++) {
        Position start = suite_position(suite, i);
        SearchRequest request = request_from(&start);
        if (options->depth)
            request.depth = options->depth;
        request.nodes = options->nodes || options->depth ? options->nodes : BENCH_NODES;
        SearchReport report;
        if (!engine_forget(session->engine) ||
            !engine_search(session->engine, &request, NULL, NULL, &report))
            return false;
        total->nodes += report.nodes;
        total->cycles += report.cycles;
        total->mean_depth += (double)report.depth / suite->count;
        json_array_append_new(rows,
                              json_pack("{ss si so so}", "fen", suite->lines[i].fen, "depth",
                                        report.depth, "nodes", count_json(report.nodes), "cycles",
                                        session_cycles_json(session, report.cycles)));
        if (options->json)
            continue;
        printf("position %2d: depth %2d, %8" PRIu64 " nodes", i + 1, report.depth, report.nodes);
        if (session->kind != ON_MODEL)
            printf(", %9" PRIu64 " cycles", report.cycles);
        putchar('\n');
    }
    total->milliseconds = milliseconds_now() - began;
    return true;
}

static double ratio(uint64_t above, uint64_t below) {
    return below ? (double)above / (double)below : 0;
}

static double per_second(uint64_t count, const Measurement *total) {
    return 1e3 * ratio(count, total->milliseconds ? (uint64_t)total->milliseconds : 1);
}

static double nodes_per_second(const Session *session, const Measurement *total) {
    if (session->kind == ON_MODEL)
        return per_second(total->nodes, total);
    return ratio(total->nodes, total->cycles) * total->mhz * 1e6;
}

// The cycles in each state of one machine, whose state is four bits of state_o from `shift` up.
static json_t *machine_profile(const Measurement *total, int shift, const State *machine) {
    uint64_t cycles[STATE_COUNT] = {0};
    for (int state = 0; state < PROFILE_STATES; state++)
        cycles[(state >> shift) % STATE_COUNT] += total->profile[state];
    json_t *states = json_object();
    for (int code = 0; code < STATE_COUNT; code++)
        if (machine[code].name && cycles[code])
            json_object_set_new(states, machine[code].name, count_json(cycles[code]));
    return states;
}

static json_t *profile_json(const Measurement *total) {
    return json_pack("{so so}", "search", machine_profile(total, 4, node_states), "movegen",
                     machine_profile(total, 0, movegen_states));
}

static void print_profile(const Measurement *total) {
    json_t *profile = profile_json(total), *states, *count;
    const char *machine, *state;
    json_object_foreach(profile, machine, states) {
        printf("\n%-20s %12s %7s %7s\n", machine, "cycles", "share", "a node");
        json_object_foreach(states, state, count) {
            uint64_t cycles = (uint64_t)json_integer_value(count);
            printf("  %-18s %12" PRIu64 " %6.1f%% %7.2f\n", state, cycles,
                   100 * ratio(cycles, total->cycles), ratio(cycles, total->nodes));
        }
    }
    json_decref(profile);
}

static void print_as_text(const Session *session, const Measurement *total) {
    static const char *const clock_notes[] = {
        [CLOCK_ROUTED] = "the bitstream's, with timing met after routing",
        [CLOCK_PLANNED] = "planned only: `make bitstream` has not met timing for this design",
        [CLOCK_NOMINAL] = "nominal, since no --board was named",
    };
    printf("\nnodes   %" PRIu64 ", to a mean depth of %.1f\n", total->nodes, total->mean_depth);
    double millions = nodes_per_second(session, total) / 1e6;
    if (session->kind == ON_MODEL) {
        printf("rate    %.2f M nodes/s: the C model on this computer, not the chip\n", millions);
        return;
    }
    printf("cycles  %" PRIu64 ", %.2f a node\n", total->cycles, ratio(total->cycles, total->nodes));
    printf("clock   %.4g MHz, %s\n", total->mhz, clock_notes[total->clock_source]);
    printf("rate    %.2f M nodes/s at that clock\n", millions);
    if (session->kind != ON_SERIAL)
        printf("The cycles were simulated, at %.3g M a second. No board was involved.\n",
               per_second(total->cycles, total) / 1e6);
    if (session->options->profile)
        print_profile(total);
}

static void print_as_json(const Session *session, const Measurement *total, json_t *rows) {
    static const char *const clock_sources[] = {"routed", "planned", "nominal"};
    json_t *result = json_object();
    json_object_set_new(result, "nodes", count_json(total->nodes));
    json_object_set_new(result, "cycles", session_cycles_json(session, total->cycles));
    json_object_set_new(result, "nodes_per_second",
                        count_json((uint64_t)nodes_per_second(session, total)));
    json_object_set_new(result, "mean_depth", json_real(total->mean_depth));
    json_object_set_new(result, "seconds", json_real((double)total->milliseconds / 1e3));
    if (session->kind != ON_MODEL) {
        json_object_set_new(result, "cycles_per_node",
                            json_real(ratio(total->cycles, total->nodes)));
        json_object_set_new(result, "clock_mhz", json_real(total->mhz));
        json_object_set_new(result, "clock_source",
                            json_string(clock_sources[total->clock_source]));
    }
    json_object_set_new(result, "simulated", json_boolean(session->kind != ON_SERIAL));
    if (session->options->profile)
        json_object_set_new(result, "profile", profile_json(total));
    json_object_set(result, "positions", rows);
    json_object_set_new(result, "hardware", session_hardware_json(session));
    print_json(result);
}

static Measurement begin_measuring(Session *session) {
    if (take_routed_clock(session))
        return (Measurement){.clock_source = CLOCK_ROUTED, .mhz = session->plan.clock.mhz};
    return (Measurement){.clock_source = session->plan.has_board ? CLOCK_PLANNED : CLOCK_NOMINAL,
                         .mhz = forecast_mhz(&session->plan)};
}

static bool measure(Session *session, const Suite *suite) {
    Measurement total = begin_measuring(session);
    json_t *rows = json_array();
    bool ok = session_start_engine(session) && search_all(session, suite, &total, rows) &&
              (!session->options->profile || engine_read_profile(session->engine, total.profile));
    if (ok && session->options->json)
        print_as_json(session, &total, rows);
    else if (ok)
        print_as_text(session, &total);
    json_decref(rows);
    return ok;
}

int64_t bench_rate(Session *session) {
    Suite suite;
    Measurement total = begin_measuring(session);
    json_t *rows = json_array();
    bool ok = middle_games_load(&suite, session) && session_start_engine(session) &&
              search_all(session, &suite, &total, rows);
    json_decref(rows);
    suite_free(&suite);
    return ok ? (int64_t)fmax(nodes_per_second(session, &total), 1) : 0;
}

static bool bench(Session *session) {
    Suite suite;
    bool ok = middle_games_load(&suite, session);
    if (ok && session->options->list_positions)
        for (int i = 0; i < suite.count; i++)
            puts(suite.lines[i].fen);
    else if (ok)
        ok = measure(session, &suite);
    suite_free(&suite);
    return ok;
}

int command_bench(const Options *options) {
    if (options->profile && engine_kind_of(options->on) != ON_VERILATOR)
        return usage_error("--profile needs --on verilator");
    if (options->list_positions &&
        (options->json || options->profile || options->depth || options->nodes))
        return usage_error("--positions does not go with --json, --profile, --depth or --nodes");
    if (options->output && !options->design_folder && !options->hardware.board)
        return usage_error("-o names the folder of a bitstream, so it needs --board");
    return session_run(options, bench);
}
