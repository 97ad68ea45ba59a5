// The critical path of nextpnr's report, in the Verilog's own names.
#pragma once

#include "report/netlist.h"

// A named signal, or a run of nets that synthesis has left nameless within one module.
typedef struct {
    char *name; // the signal's, or the module's
    bool is_signal;
    int nets;
    double arrival_ns; // at its far end
} PathStep;

typedef struct {
    int x, y;
} PathPoint;

typedef struct {
    PathStep *steps; // the first and the last are registers or memories
    PathPoint *points;
    int step_count, point_count;
    double total_ns, routing_ns;
} CriticalPath;

// The longest path within one clock. False after an error message. Free it in any case.
bool critical_path_read(CriticalPath *path, const Netlist *netlist, const char *file);
void critical_path_free(CriticalPath *path);
