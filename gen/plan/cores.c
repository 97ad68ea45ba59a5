#include "plan/cores.h"

#include "base/diag.h"
#include "plan/fit.h"
#include "plan/network.h"
#include "plan/system.h"

// With a smaller table, `--cores max` would add cores that only repeat each other's work.
enum { USEFUL_HASH_BITS = 10 };

// These go, after the network, if the cores that are asked for need their block RAM.
static const unsigned PARTS_WITH_MEMORIES =
    SEARCH_HISTORY_HEURISTIC | SEARCH_COUNTER_MOVE | SEARCH_HOT_SQUARES | SEARCH_FAIL_SOFT;

static const char *obstacle(const HardwareRequest *request) {
    if (system_has_terminal(request->system))
        return "several cores go only with --system link";
    if (request->hash == HASH_NONE || request->hash == HASH_SPRAM)
        return "several cores share their work through a hash table in block RAM or DRAM: "
               "leave out --hash";
    return NULL;
}

// A shared table answers too late for quiescence. A node that leaves out its hash move could not
// start again when another core has finished it.
static Design with_cores(Design design, int cores, int hash_bits) {
    design.search_parts &= ~(unsigned)(SEARCH_QUIESCENCE_HASH | SEARCH_SINGULAR);
    design.helper_cores = cores - 1;
    design.hash_in_spram = false;
    design.hash_index_bits = hash_bits;
    return design;
}

// The largest table that fits beside the cores, unless its size was asked for.
static bool find_room(Design *design, int cores, int least_bits, const HardwareRequest *request,
                      const FpgaBoard *room) {
    int most_bits = request->hash_bits ? request->hash_bits : DEFAULT_HASH_BITS;
    for (int bits = most_bits; bits >= (request->hash_bits ? most_bits : least_bits); bits--) {
        Design trial = with_cores(*design, cores, bits);
        if (!room || fit_is_sure(&trial, room)) {
            *design = trial;
            return true;
        }
    }
    return false;
}

// With the widest network that leaves the cores a useful table, and the device easy to route.
static bool find_room_with_network(Design *design, int cores, const HardwareRequest *request,
                                   const FpgaBoard *room) {
    for (Design wide = *design; design_network(&wide); network_narrow(&wide)) {
        Design trial = wide;
        if (find_room(&trial, cores, USEFUL_HASH_BITS, request, room) &&
            (!room || fit_is_routable(&trial, room))) {
            *design = trial;
            return true;
        }
    }
    return false;
}

// What `max` means: fewer than fit, if more would be of little use, take hours to route, or leave
// no room for a network.
static Design filling(const Design *design, const HardwareRequest *request, const FpgaBoard *room) {
    Design full = *design;
    for (int cores = MOST_CORES; cores > 1; cores--)
        if (design_network(design) ? find_room_with_network(&full, cores, request, room)
                                   : find_room(&full, cores, USEFUL_HASH_BITS, request, room) &&
                                         fit_is_routable(&full, room))
            return full;
    return *design;
}

bool cores_add(Design *design, const HardwareRequest *request, const FpgaBoard *room) {
    if (request->cores == CORES_MAX && !room) {
        diag_error((Place){0}, "--cores max needs a --board to fill");
        return false;
    }
    if (request->cores == CORES_MAX && !obstacle(request))
        *design = filling(design, request, room);
    if (request->cores <= 1)
        return true;

    if (obstacle(request)) {
        diag_error((Place){0}, "%s", obstacle(request));
        return false;
    }
    if (find_room_with_network(design, request->cores, request, room))
        return true;
    design->search_parts &= ~(unsigned)SEARCH_NETWORK;
    if (find_room(design, request->cores, USEFUL_HASH_BITS, request, room))
        return true;
    design->search_parts &= ~PARTS_WITH_MEMORIES;
    if (!find_room(design, request->cores, MIN_HASH_BITS, request, room))
        *design = with_cores(*design, request->cores,
                             request->hash_bits ? request->hash_bits : MIN_HASH_BITS);
    return true;
}
