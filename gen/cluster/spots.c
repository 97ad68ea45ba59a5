#include "cluster/spots.h"

#include <stdlib.h>

#include "base/digest.h"
#include "base/memory.h"

enum { BUCKET_BITS = 14, BUCKETS = 1 << BUCKET_BITS };

struct Spots {
    Spot *buckets[BUCKETS];
};

Spots *spots_new(void) {
    return allocate(1, sizeof(Spots));
}

void spots_free(Spots *spots) {
    for (int i = 0; i < BUCKETS; i++) {
        for (Spot *spot = spots->buckets[i], *next; spot; spot = next) {
            next = spot->next;
            move_list_free(&spot->moves);
            free(spot->facts);
            free(spot);
        }
    }
    free(spots);
}

// Wider than the chip's key, and with all that the legal moves depend on, since a spot keeps them.
static uint64_t key_of(const Position *position) {
    const int state[] = {
        position->side,
        (int)position->rights,
        position->en_passant,
        position->checks_left[WHITE],
        position->checks_left[BLACK],
        position->game->move_clock_plies ? position->clock : 0,
    };
    uint64_t key = digest_bytes(DIGEST_START, (const char *)position->board,
                                (size_t)position->game->square_count);
    key = digest_bytes(key, (const char *)position->hands, sizeof position->hands);
    return digest_bytes(key, (const char *)state, sizeof state);
}

Spot *spots_find(Spots *spots, Position *position) {
    uint64_t key = key_of(position);
    Spot **link = &spots->buckets[key >> (64 - BUCKET_BITS)];
    while (*link && (*link)->key != key)
        link = &(*link)->next;
    if (!*link) {
        *link = allocate(1, sizeof(Spot));
        **link = (Spot){.key = key, .member = NO_MEMBER};
        moves_add_legal(position, &(*link)->moves);
    }
    return *link;
}

void spot_learn(Spot *spot, Question question, const Answer *answer) {
    spot->facts = reallocate(spot->facts, (size_t)spot->fact_count + 1, sizeof(Fact));
    spot->facts[spot->fact_count++] = (Fact){question, *answer};
}

// Selective searches can contradict each other. The oldest fact wins, so that the walk settles.
bool spot_recall(const Spot *spot, Question question, Answer *answer) {
    for (int i = 0; i < spot->fact_count; i++) {
        const Fact *fact = &spot->facts[i];
        int score = fact->answer.score;
        bool at_least = score > fact->question.alpha, at_most = score < fact->question.beta;
        if (fact->question.depth >= question.depth && (at_least || score <= question.alpha) &&
            (at_most || score >= question.beta)) {
            *answer = fact->answer;
            return true;
        }
    }
    return false;
}
