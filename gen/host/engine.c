#include "host/engine.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/diag.h"
#include "base/memory.h"
#include "host/chip.h"
#include "host/process.h"
#include "model/moves.h"

struct Engine {
    Searcher *searcher; // null for hardware
    Chip chip;          // the model uses only its design
    pid_t simulator;    // 0 for none
};

EngineKind engine_kind_of(const char *on) {
    static const char *const names[] = {"verilator", "icarus", "model", "netlist"};
    for (int kind = 0; kind < COUNT_OF(names); kind++)
        if (strcmp(on, names[kind]) == 0)
            return (EngineKind)kind;
    return ON_SERIAL;
}

static bool connect_chip(Engine *engine, EngineKind kind, const char *on,
                         const SimulatorExtras *extras) {
    if (kind == ON_SERIAL)
        return link_open_serial(&engine->chip.link, on);
    SimulatorKind simulator = kind == ON_ICARUS    ? SIMULATOR_ICARUS
                              : kind == ON_NETLIST ? SIMULATOR_NETLIST
                                                   : SIMULATOR_VERILATOR;
    engine->simulator =
        simulator_start(simulator, &engine->chip.design, extras, &engine->chip.link);
    return engine->simulator > 0;
}

Engine *engine_open(const Design *design, const char *on) {
    return engine_open_with(design, on, &(SimulatorExtras){0});
}

Engine *engine_open_with(const Design *design, const char *on, const SimulatorExtras *extras) {
    Engine *engine = allocate(1, sizeof *engine);
    engine->chip.design = *design;
    EngineKind kind = engine_kind_of(on);
    if (kind == ON_MODEL) {
        engine->searcher = searcher_new(&engine->chip.design);
    } else if (!connect_chip(engine, kind, on, extras)) {
        free(engine);
        return NULL;
    } else if (!chip_greet(&engine->chip)) {
        engine_close(engine);
        return NULL;
    }
    return engine;
}

void engine_close(Engine *engine) {
    if (!engine)
        return;
    if (engine->simulator)
        process_stop(engine->simulator);
    if (engine->searcher)
        searcher_free(engine->searcher);
    else
        close(engine->chip.link.descriptor);
    free(engine);
}

const Design *engine_design(const Engine *engine) {
    return &engine->chip.design;
}

bool engine_forget(Engine *engine) {
    if (!engine->searcher)
        return chip_forget(&engine->chip);
    searcher_forget(engine->searcher);
    return true;
}

bool engine_perft(Engine *engine, const SearchRequest *request, uint64_t *nodes, uint64_t *cycles) {
    SearchRequest shortened = request_shortened(request, engine->searcher ? 0 : MAX_PLAYED);
    if (!engine->searcher)
        return chip_perft(&engine->chip, &shortened, nodes, cycles);
    *nodes = moves_perft(&shortened.start, request->depth);
    *cycles = 0;
    return true;
}

bool engine_search(Engine *engine, const SearchRequest *request, SearchWatcher *watcher,
                   void *context, SearchReport *report) {
    SearchRequest shortened = request_shortened(request, MAX_PLAYED);
    if (!engine->searcher)
        return chip_search(&engine->chip, &shortened, watcher, context, report);
    if (request->cycles) {
        diag_error((Place){0}, "the model counts no cycles, so they cannot limit its search");
        return false;
    }
    searcher_run(engine->searcher, &shortened, watcher, context, report);
    return true;
}

bool engine_test_dram(Engine *engine, int size_bits, DramReport *report) {
    return chip_test_dram(&engine->chip, size_bits, report);
}

bool engine_read_profile(Engine *engine, uint64_t cycles[PROFILE_STATES]) {
    return simulator_read_profile(&engine->chip.link, cycles);
}
