#include "netlist.h"

#include <stdlib.h>
#include <string.h>

#include "support.h"

enum { MAX_NETS = 1 << 24 };

static CellKind kind_of(const char *type) {
    static const char *const TYPES[CELL_FIXED] = {"TRELLIS_COMB", "TRELLIS_FF", "TRELLIS_RAMW",
                                                  "DP16KD", "MULT18X18D"};
    if (strcmp(type, "ALU54B") == 0)
        fail("cannot place cells of type ", type);
    for (CellKind kind = 0; kind < CELL_FIXED; kind++)
        if (strcmp(type, TYPES[kind]) == 0)
            return kind;
    return CELL_OTHER;
}

// A BEL is named like X12/Y3/PIOA.
static void read_place(Cell *cell, const Json *attributes, const Device *device) {
    const char *bel = json_get(attributes, "BEL")->text;
    if (!*bel)
        bel = json_get(attributes, "NEXTPNR_BEL")->text;
    if (starts_with(cell->name, "$PACKER_")) // the source of a constant
        cell->kind = CELL_OTHER;
    if (*bel != 'X')
        return;
    if (is_movable(cell))
        fail("this cell has a place already: ", cell->name);
    char *end;
    long x = strtol(bel + 1, &end, 10), y = starts_with(end, "/Y") ? strtol(end + 2, NULL, 10) : -1;
    if (x < 0 || x >= device->columns || y < 0 || y >= device->rows)
        fail("this place is not on the chip: ", bel);
    cell->fixed_tile = (Tile){(int16_t)x, (int16_t)y};
    cell->kind = CELL_FIXED;
}

static void read_cells(Netlist *netlist, const Json *cells) {
    int most_pins = 0;
    JSON_EACH(json, cells) {
        netlist->cell_count++;
        JSON_EACH(port, json_get(json, "connections")) {
            most_pins++;
        }
    }
    Cell *cell = netlist->cells = ALLOCATE(Cell, netlist->cell_count);
    Pin *pins = ALLOCATE(Pin, most_pins);
    JSON_EACH(json, cells) {
        *cell = (Cell){
            .name = json->key,
            .json = json,
            .kind = kind_of(json_get(json, "type")->text),
            .pins = pins + netlist->pin_count,
        };
        read_place(cell, json_get(json, "attributes"), netlist->device);
        JSON_EACH(port, json_get(json, "connections")) {
            if (!port->first)
                continue;
            const char *direction = json_get(json_get(json, "port_directions"), port->key)->text;
            pins[netlist->pin_count++] = (Pin){port->key, (int)(cell - netlist->cells),
                                               (int)port->first->number, *direction == 'o'};
            cell->pin_count++;
        }
        cell++;
    }

    // nextpnr's numbers for nets have gaps.
    for (int i = 0; i < netlist->pin_count; i++) {
        if (pins[i].net < 0 || pins[i].net >= MAX_NETS)
            fail("this pin has no proper net: ", pins[i].name);
        netlist->net_count = most(netlist->net_count, pins[i].net + 1);
    }
}

static void connect_nets(Netlist *netlist, const Json *names) {
    Net *nets = netlist->nets = ALLOCATE(Net, netlist->net_count);
    const Pin *pins = netlist->cells[0].pins;
    for (int i = 0; i < netlist->pin_count; i++)
        nets[pins[i].net].sink_count += !pins[i].output;
    const Pin **room = ALLOCATE(const Pin *, netlist->pin_count);
    for (int i = 0; i < netlist->net_count; i++) {
        int count = nets[i].sink_count;
        nets[i] = (Net){.name = "", .sinks = room};
        room += count;
    }
    for (int i = 0; i < netlist->pin_count; i++) {
        Net *net = &nets[pins[i].net];
        if (pins[i].output)
            net->driver = &pins[i];
        else
            net->sinks[net->sink_count++] = &pins[i];
    }
    JSON_EACH(name, names) {
        const Json *bit = json_get(name, "bits")->first;
        if (bit && bit->number >= 0 && bit->number < netlist->net_count) {
            nets[bit->number].name = name->key;
            nets[bit->number].everywhere |=
                starts_with(name->key, "$glbnet$") || starts_with(name->key, "$PACKER_");
        }
    }
}

Json *netlist_top(const Json *file, const char *path) {
    for (Json *module = json_get(file, "modules")->first; module; module = module->next)
        if (*json_get(json_get(module, "attributes"), "top")->text &&
            json_get(module, "cells")->first)
            return module;
    fail("there is no design in ", path);
}

Netlist netlist_read(const char *path) {
    const Json *module = netlist_top(json_read(path), path);
    const char *device = json_get(json_get(module, "settings"), "arch.type")->text;
    Netlist netlist = {.device = device_named(device)};
    read_cells(&netlist, json_get(module, "cells"));
    connect_nets(&netlist, json_get(module, "netnames"));
    return netlist;
}

int net_at(const Cell *cell, const char *pin) {
    for (int i = 0; i < cell->pin_count; i++)
        if (strcmp(cell->pins[i].name, pin) == 0)
            return cell->pins[i].net;
    return NONE;
}

bool parameter_is(const Cell *cell, const char *name, const char *value) {
    // nextpnr puts a space after a string that could be read as a number.
    const char *text = json_get(json_get(cell->json, "parameters"), name)->text;
    size_t length = strlen(value);
    return strncmp(text, value, length) == 0 && (!text[length] || text[length] == ' ');
}

bool is_routed(const Netlist *netlist, const Pin *sink) {
    const Net *net = &netlist->nets[sink->net];
    if (!net->driver || net->everywhere)
        return false;
    CellKind from = netlist->cells[net->driver->cell].kind, to = netlist->cells[sink->cell].kind;
    if (from == CELL_OTHER || to == CELL_OTHER || from == CELL_WRITE_PORT)
        return false;
    return strcmp(sink->name, to == CELL_FLOP ? "DI" : "FCI") != 0;
}
