#include "report/timing.h"

#include <stdlib.h>
#include <string.h>

#include "base/diag.h"
#include "base/memory.h"

static const char *string_at(const json_t *object, const char *key) {
    const char *string = json_string_value(json_object_get(object, key));
    return string ? string : "";
}

static double delay_of(const json_t *segment) {
    return json_number_value(json_object_get(segment, "delay"));
}

static json_t *longest_path(json_t *report) {
    json_t *longest = NULL, *path, *segment;
    double most = 0;
    size_t i, j;
    json_array_foreach(json_object_get(report, "critical_paths"), i, path) {
        double total = 0;
        json_array_foreach(json_object_get(path, "path"), j, segment) {
            total += delay_of(segment);
        }
        const char *clock = string_at(path, "from");
        if (strstr(clock, "edge") && strcmp(clock, string_at(path, "to")) == 0 && total > most) {
            longest = json_object_get(path, "path");
            most = total;
        }
    }
    return longest;
}

static void add_point(CriticalPath *path, const json_t *end) {
    const json_t *place = json_object_get(end, "loc");
    path->points = reallocate(path->points, (size_t)path->point_count + 1, sizeof(PathPoint));
    path->points[path->point_count++] =
        (PathPoint){(int)json_integer_value(json_array_get(place, 0)),
                    (int)json_integer_value(json_array_get(place, 1))};
}

// Takes over `name`, which is empty for a nameless net; then `cell` tells the module.
static void add_step(CriticalPath *path, Text name, const Netlist *netlist, int cell) {
    bool is_signal = name.length > 0;
    if (!is_signal)
        text_printf(&name, "%s",
                    cell == NOT_FOUND
                        ? "nextpnr's own cells"
                        : instance_title(&netlist->instances[netlist->cells[cell].instance]));
    PathStep *last = path->step_count ? &path->steps[path->step_count - 1] : NULL;
    if (last && !is_signal && !last->is_signal && strcmp(last->name, name.data) == 0) {
        last->nets++;
        last->arrival_ns = path->total_ns;
        text_free(&name);
        return;
    }
    path->steps = reallocate(path->steps, (size_t)path->step_count + 1, sizeof(PathStep));
    path->steps[path->step_count++] = (PathStep){name.data, is_signal, 1, path->total_ns};
}

static void follow(CriticalPath *path, const Netlist *netlist, json_t *segments) {
    json_t *segment;
    const char *last_cell = "";
    size_t i;
    json_array_foreach(segments, i, segment) {
        path->total_ns += delay_of(segment);
        if (strcmp(string_at(segment, "type"), "routing") != 0)
            continue;
        path->routing_ns += delay_of(segment);
        json_t *from = json_object_get(segment, "from"), *to = json_object_get(segment, "to");
        if (!path->point_count)
            add_point(path, from);
        add_point(path, to);
        last_cell = string_at(to, "cell");

        Text name = {0};
        int net = netlist_find_net(netlist, string_at(segment, "net"));
        if (net != NOT_FOUND)
            netlist_name_net(netlist, net, &name);
        add_step(path, name, netlist, netlist_find_cell(netlist, string_at(from, "cell")));
    }
    Text name = {0};
    int cell = netlist_find_cell(netlist, last_cell);
    if (cell != NOT_FOUND)
        netlist_name_endpoint(netlist, cell, &name);
    add_step(path, name, netlist, cell);
}

bool critical_path_read(CriticalPath *path, const Netlist *netlist, const char *file) {
    *path = (CriticalPath){0};
    json_t *report = read_json(file), *segments = longest_path(report);
    if (segments)
        follow(path, netlist, segments);
    else if (report)
        diag_error((Place){.file = file}, "there is no path from a clock to itself here");
    json_decref(report);
    return path->step_count > 0;
}

void critical_path_free(CriticalPath *path) {
    for (int i = 0; i < path->step_count; i++)
        free(path->steps[i].name);
    free(path->steps);
    free(path->points);
}
