#include "plan/cores.h"

#include <math.h>

#include "base/diag.h"
#include "plan/fit.h"
#include "plan/network.h"
#include "plan/system.h"

// With a smaller table, more cores would only repeat each other's work.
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

// How soon a design reaches a depth, beside others of its game. The cores queue for the DRAM, and
// the smaller the table in block RAM is, the more often they go there. The routed clock hardly
// depends on their number.
static double expected_pace(const Design *design) {
    const double gain_of_a_doubled_table = 1.1;
    return sqrt(design_cores(design)) * pow(gain_of_a_doubled_table, design->hash_index_bits);
}

// What `max` means: the quickest to a depth of those that are easy to route, and keep the network.
static Design quickest(const Design *design, const HardwareRequest *request,
                       const FpgaBoard *room) {
    Design best = *design;
    for (int cores = 2; cores <= MOST_CORES; cores++) {
        Design trial = *design;
        bool fits = design_network(design)
                        ? find_room_with_network(&trial, cores, request, room)
                        : find_room(&trial, cores, USEFUL_HASH_BITS, request, room) &&
                              fit_is_routable(&trial, room);
        if (!fits)
            break;
        if (expected_pace(&trial) > expected_pace(&best))
            best = trial;
    }
    return best;
}

bool cores_add(Design *design, const HardwareRequest *request, const FpgaBoard *room) {
    if (request->cores == CORES_MAX && !room) {
        diag_error((Place){0}, "--cores max needs a --board to fill");
        return false;
    }
    if (request->cores == CORES_MAX && !obstacle(request))
        *design = quickest(design, request, room);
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
