#include "plan/sights.h"

#include <stdlib.h>

static int distance(const Game *game, const Sights *sights, int a, int b) {
    return abs(a / game->files - b / game->files) << sights->file_bits |
           abs(a % game->files - b % game->files);
}

// A slide is followed to the edge, whatever its range. On a graph it may go round.
static void follow(const Game *game, const Direction *direction, const Manner *manner, int royal,
                   Sights *sights) {
    int square = direction->to[royal];
    for (int step = 0; square != NO_SQUARE && step < game->square_count; step++) {
        int next = manner->slides ? direction->to[square] : NO_SQUARE;
        int at = distance(game, sights, royal, square);
        sights->at[SIGHT_OPENS][at] |= manner->gate || next != NO_SQUARE;
        sights->at[SIGHT_CHECKS][at] |= !manner->gate;
        sights->at[SIGHT_EXPOSES][at] |= manner->screens && next != NO_SQUARE;
        square = next;
    }
}

Sights sights_find(const Game *game, const Preset *preset) {
    Sights sights = {.rank_bits = bits_for(game->ranks), .file_bits = bits_for(game->files)};
    sights.at[SIGHT_EXPOSES][0] = true;
    for (int side = WHITE; side < SIDES; side++) {
        int index = preset_head(game, LIST_SIGHTS, side, EMPTY);
        for (; index != END_OF_LIST; index = preset->rows[index].next) {
            const Row *row = &preset->rows[index];
            for (int royal = 0; row->manner && royal < game->square_count; royal++)
                follow(game, &preset->directions[row->direction], &preset->manners[row->manner],
                       royal, &sights);
        }
    }
    return sights;
}
