// Engine: one interface to whatever runs a design: the model, a simulator or a board.
#pragma once

#include "host/memtest.h"
#include "host/request.h"
#include "host/simulator.h"

typedef enum { ON_VERILATOR, ON_ICARUS, ON_MODEL, ON_NETLIST, ON_SERIAL } EngineKind;

typedef struct Engine Engine;

// `on` is "verilator", "icarus", "model", "netlist", or else the path of a serial port.
EngineKind engine_kind_of(const char *on);

// `on` and the design's game must outlive the engine. Null after error messages.
Engine *engine_open(const Design *design, const char *on);
Engine *engine_open_with(const Design *design, const char *on, const SimulatorExtras *extras);
void engine_close(Engine *engine); // accepts null

// What really runs: a board has the design of its bitstream, whatever was asked for.
const Design *engine_design(const Engine *engine);

// The rest return false after an error message, and the engine may then be tried again. A request's
// history may be of any length: what the engine has no room for is played into its start.

// Empties the hash table. A newly opened engine's is empty.
bool engine_forget(Engine *engine);

// Reads the request's start, moves and depth, which may be 0. The model counts no cycles.
bool engine_perft(Engine *engine, const SearchRequest *request, uint64_t *nodes, uint64_t *cycles);

// `watcher` may be null. Hardware calls it after every poll, some milliseconds apart on Verilator
// or a board. Every move of a report's variation is legal.
bool engine_search(Engine *engine, const SearchRequest *request, SearchWatcher *watcher,
                   void *context, SearchReport *report);

// Not on the model: has the chip test its DRAM's wiring, and the first 2^size_bits slots.
bool engine_test_dram(Engine *engine, int size_bits, DramReport *report);

// On Verilator only: the cycles of all work so far, by the engine's state_o. This ends the
// simulator, so only engine_close may follow.
bool engine_read_profile(Engine *engine, uint64_t cycles[PROFILE_STATES]);
