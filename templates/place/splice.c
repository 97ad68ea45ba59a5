#include "splice.h"

#include <stdio.h>
#include <stdlib.h>

// An object's members in the order of their keys.
typedef struct {
    Json **members;
    size_t count;
} Index;

typedef struct {
    const Layout *layout;
    Index cells, names;
    long first_free_bit;
} Splicer;

static int compare_keys(const void *a, const void *b) {
    return strcmp((*(Json *const *)a)->key, (*(Json *const *)b)->key);
}

static Index index_of(const Json *object) {
    Index index = {0};
    JSON_EACH(member, object) {
        index.count++;
    }
    Json **next = index.members = ALLOCATE(Json *, index.count);
    JSON_EACH(member, object) {
        *next++ = member;
    }
    qsort(index.members, index.count, sizeof(Json *), compare_keys);
    return index;
}

static Json *look_up(Index index, const char *key) {
    const Json *wanted = &(Json){.key = key};
    Json **found = bsearch(&wanted, index.members, index.count, sizeof(Json *), compare_keys);
    return found ? *found : NULL;
}

static const char *bel_of(const Layout *layout, int cell) {
    enum { SIZE = 32 };
    char *bel = ALLOCATE(char, SIZE);
    Tile tile = layout->tiles[cell];
    int slot = layout->slots[cell], number = layout->device->numbers[tile.y][tile.x];
    CellKind kind = layout->netlist->cells[cell].kind;
    if (kind == CELL_RAM || kind == CELL_MULTIPLIER)
        snprintf(bel, SIZE, "X%d/Y%d/%s%d", tile.x, tile.y, kind == CELL_RAM ? "EBR" : "MULT18_",
                 number);
    else if (kind == CELL_WRITE_PORT)
        snprintf(bel, SIZE, "X%d/Y%d/SLICE%c.RAMW", tile.x, tile.y, 'A' + slot / 2);
    else
        snprintf(bel, SIZE, "X%d/Y%d/SLICE%c.%s%d", tile.x, tile.y, 'A' + slot / 2,
                 kind == CELL_LUT ? "K" : "FF", slot % 2);
    return bel;
}

static char *start_of(const char *text, const char *end) {
    return memcpy(ALLOCATE(char, end - text), text, (size_t)(end - text));
}

// nextpnr names a net after one of Yosys's, and a bit of a vector like name[3]. NULL if it made the
// net itself.
static const Json *yosys_bit(const Splicer *splicer, const char *name) {
    const Json *vector = look_up(splicer->names, name);
    const char *bracket = strrchr(name, '[');
    if (vector && !json_get(vector, "bits")->first->next)
        return json_get(vector, "bits")->first;
    if (!bracket || name[strlen(name) - 1] != ']')
        return NULL;
    char *stem = start_of(name, bracket);
    vector = look_up(splicer->names, stem);
    free(stem);
    if (!vector)
        return NULL;
    long position = strtol(bracket + 1, NULL, 10) - json_get(vector, "offset")->number, width = 0;
    JSON_EACH(bit, json_get(vector, "bits")) {
        width++;
    }
    if (json_get(vector, "upto")->number)
        position = width - 1 - position;
    const Json *bit = json_get(vector, "bits")->first;
    for (; bit && position != 0; position--)
        bit = bit->next;
    return bit;
}

static bool is_spliced(const Layout *layout, int cell) {
    int block = layout->blocks.of_cell[cell];
    return block != NONE && layout->blocks.list[block].aligned &&
           layout->netlist->cells[cell].kind != CELL_FLOP;
}

static bool joins_only_spliced_cells(const Layout *layout, const Net *net) {
    bool only = !net->driver || is_spliced(layout, net->driver->cell);
    for (int i = 0; i < net->sink_count; i++)
        only &= is_spliced(layout, net->sinks[i]->cell);
    return only;
}

// Without what nextpnr adds to the name of a clock, or of a net at a pin.
static char *plain_name(const char *name) {
    name += starts_with(name, "$glbnet$") ? strlen("$glbnet$") : 0;
    const char *ending = strstr(name, "$TRELLIS_IO_");
    return start_of(name, ending ? ending : name + strlen(name));
}

static void renumber(const Splicer *splicer, Json *bit) {
    const Net *net = &splicer->layout->netlist->nets[bit->number];
    if (starts_with(net->name, "$PACKER_")) {
        *bit = (Json){JSON_STRING, "", .text = starts_with(net->name, "$PACKER_GND") ? "0" : "1"};
        return;
    }
    char *name = plain_name(net->name);
    const Json *known = yosys_bit(splicer, name);
    free(name);
    if (known && known->kind == JSON_NUMBER)
        bit->number = known->number;
    else if (joins_only_spliced_cells(splicer->layout, net))
        bit->number += splicer->first_free_bit;
    else
        fail("Yosys's netlist lacks the net ", net->name);
}

static Json *add_packed_cell(const Splicer *splicer, Json *cells, const Cell *cell) {
    Json *copy = json_add(cells, cell->name, JSON_OBJECT);
    copy->first = cell->json->first;
    JSON_EACH(port, json_get(copy, "connections")) {
        if (port->first)
            renumber(splicer, port->first);
    }
    return copy;
}

// M is the input that any wire can reach. With DI, nextpnr might pair the flip-flop with its LUT.
static void keep_single(Json *flop) {
    static const char *const LISTS[] = {"port_directions", "connections"};
    for (int i = 0; i < 2; i++) {
        for (Json **port = &json_get(flop, LISTS[i])->first; *port;) {
            if (strcmp((*port)->key, "M") == 0) {
                *port = (*port)->next;
                continue;
            }
            if (strcmp((*port)->key, "DI") == 0)
                (*port)->key = "M";
            port = &(*port)->next;
        }
    }
}

static void remove_unpacked_cells(Json *cells) {
    for (Json **cell = &cells->first; *cell;) {
        const char *type = json_get(*cell, "type")->text;
        if (strcmp(type, "CCU2C") == 0 || strcmp(type, "TRELLIS_DPR16X4") == 0)
            *cell = (*cell)->next;
        else
            cell = &(*cell)->next;
    }
}

void splice(const Layout *layout, const char *netlist_path, const char *placed_path) {
    Json *file = json_read(netlist_path), *top = netlist_top(file, netlist_path);
    Json *cells = json_get(top, "cells"), *names = json_get(top, "netnames");
    remove_unpacked_cells(cells);
    Splicer splicer = {layout, index_of(cells), index_of(names), 0};
    JSON_EACH(name, names) {
        JSON_EACH(bit, json_get(name, "bits")) {
            if (bit->number >= splicer.first_free_bit)
                splicer.first_free_bit = bit->number + 1;
        }
    }

    for (int i = 0; i < layout->netlist->cell_count; i++) {
        const Cell *cell = &layout->netlist->cells[i];
        if (!is_movable(cell))
            continue;
        Json *json = is_spliced(layout, i) ? add_packed_cell(&splicer, cells, cell)
                                           : look_up(splicer.cells, cell->name);
        if (!json)
            fail("Yosys's netlist lacks the cell ", cell->name);
        json_add(json_get(json, "attributes"), "BEL", JSON_STRING)->text = bel_of(layout, i);
        if (cell->kind == CELL_FLOP && net_at(cell, "M") != NONE)
            keep_single(json);
    }
    json_write(file, placed_path);
}
