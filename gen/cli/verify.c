#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/diag.h"
#include "cli/commands.h"
#include "cli/session.h"
#include "verify/compare.h"

enum { DEFAULT_GAMES = 4, DEFAULT_NODES = 2000 };

// Icarus and a netlist are far slower than the RTL in Verilator, and get less to do.
enum { SLOW_GAMES = 1, SLOW_NODES = 100 };

static bool run_comparison(const Session *session, Comparison comparison, bool is_slow,
                           const Position *start, json_t *checks) {
    const Options *options = session->options;
    comparison.games = options->games ? options->games : is_slow ? SLOW_GAMES : DEFAULT_GAMES;
    comparison.nodes = options->nodes ? options->nodes : is_slow ? SLOW_NODES : DEFAULT_NODES;
    comparison.seed = options->seed;
    Progress progress = {.label = comparison.tested.name, .total = comparison.games};
    comparison.progress = isatty(STDERR_FILENO) ? &progress : NULL;

    Compared compared;
    if (!compare_engines(&comparison, start, &compared))
        return false;
    json_array_append_new(checks,
                          json_pack("{ss ss si so}", "tested", comparison.tested.name, "reference",
                                    comparison.reference.name, "positions", compared.positions,
                                    "nodes", count_json(compared.nodes)));
    if (!options->json)
        printf("%s agrees with %s on %d positions, over %" PRIu64 " nodes\n",
               comparison.tested.name, comparison.reference.name, compared.positions,
               compared.nodes);
    return true;
}

static bool check_against_model(const Session *session, const Position *start, json_t *checks) {
    bool on_board = session->kind == ON_SERIAL;
    Design one_core = *engine_design(session->engine);
    one_core.helper_cores = 0;
    Comparison comparison = {
        .tested = {session->engine, on_board ? "the board" : "the RTL"},
        .reference = {engine_open(&one_core, "model"), "the model"},
    };
    bool ok = run_comparison(session, comparison, session->kind == ON_ICARUS, start, checks);
    if (!ok && on_board)
        diag_note((Place){0}, "searches differ too if the bitstream has other weights or hardware "
                              "options than this command");
    engine_close(comparison.reference.engine);
    return ok;
}

static bool check_netlist(const Session *session, const Position *start, json_t *checks) {
    Comparison comparison = {
        .tested = {engine_open_with(&session->plan.design, "netlist", &session->extras),
                   "the netlist"},
        .reference = {session->engine, "the RTL"},
        .same_cycles = !session->plan.design.helper_cores,
    };
    bool ok = comparison.tested.engine && run_comparison(session, comparison, true, start, checks);
    engine_close(comparison.tested.engine);
    return ok;
}

static bool verify(Session *session) {
    SearchRequest request;
    MoveList history = {0};
    json_t *checks = json_array();
    bool ok = session_read_position(session, &request, &history) && session_start_engine(session);
    if (ok) {
        Position start = request_position(&request);
        bool has_netlist = session->kind != ON_SERIAL && !session->options->no_netlist;
        ok = check_against_model(session, &start, checks) &&
             (!has_netlist || check_netlist(session, &start, checks));
    }
    if (ok && session->options->json)
        print_json(
            json_pack("{sO so}", "checks", checks, "hardware", session_hardware_json(session)));
    json_decref(checks);
    move_list_free(&history);
    return ok;
}

int command_verify(const Options *options) {
    EngineKind kind = engine_kind_of(options->on);
    if (kind == ON_MODEL || kind == ON_NETLIST)
        return usage_error(
            "verify checks the RTL or a board: give --on verilator, icarus or a port");
    return session_run(options, verify);
}
