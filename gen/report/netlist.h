// Yosys's flat netlist, traced back to the Verilog: which signal a net is, and whose a cell is.
//
// Synthesis merges logic across modules and renames most of it. A cell belongs to the module that
// declares the signal it drives; one that drives no named signal goes with the nearest that it
// feeds.
#pragma once

#include <jansson.h>
#include <stdbool.h>

#include "base/text.h"

enum { TOP_INSTANCE = 0, NOT_FOUND = -1 };

typedef struct {
    char *path; // "core.engine.worker"; empty for the top
    int parent;
} Instance;

typedef struct {
    const char *name, *type;
    json_t *json;
    int instance;
} NetlistCell;

typedef struct {
    const char *signal; // the best of its names in the Verilog, or null
    int index;          // within that signal, or NOT_FOUND if it has one bit
    int merit;
    int driver; // a cell, or NOT_FOUND
} Net;

typedef struct {
    json_t *document, *netnames;
    json_t *instance_numbers, *cell_numbers; // by name
    Instance *instances;
    NetlistCell *cells;
    Net *nets;
    int instance_count, cell_count, net_count;
} Netlist;

// A JSON file, or null after an error message.
json_t *read_json(const char *path);

// The module that is marked as the top in a file of Yosys or nextpnr, or null.
json_t *top_module_of(json_t *document);

// False after an error message. Free it in any case.
bool netlist_read(Netlist *netlist, const char *path);
void netlist_free(Netlist *netlist);

// These take nextpnr's names, and give NOT_FOUND for what it has added itself.
int netlist_find_cell(const Netlist *netlist, const char *name);
int netlist_find_net(const Netlist *netlist, const char *name);

bool cell_is_flip_flop(const NetlistCell *cell);

// Each appends a name from the Verilog, or returns false if there is none. A net that a memory
// drives has the memory's name. A cell at which a path ends has that of its register or memory.
bool netlist_name_net(const Netlist *netlist, int net, Text *name);
bool netlist_name_endpoint(const Netlist *netlist, int cell, Text *name);

const char *instance_title(const Instance *instance);
