#include "model/board/piece_moves.h"

#include <stdlib.h>

#include "base/memory.h"
#include "model/board/promotions.h"
#include "model/board/rays.h"
#include "model/board/special_moves.h"

enum { NO_REACH = -1, LOCAL_REACHES = 1024, BATCH_RAYS = 256 };

// A piece that can get to a square, before the choice of what to place there.
typedef struct {
    uint8_t from, mover;
    uint16_t choices;
    int next; // for the same square
} Reach;

// The reaches of one side, chained by target. Movers are visited dearest first and each is put at
// the head of its chain, so that the chains come out in order with no sorting.
typedef struct {
    SquareSet targets;
    int heads[MAX_SQUARES]; // valid for the targets
    int count, capacity;
    Reach *reaches;
    Reach local[LOCAL_REACHES];
} Reaches;

static inline bool is_barred(const Position *position, const Ray *ray) {
    return !ray->unconditional && ray->rule->special && !special_is_open(position, ray->from);
}

static inline const Step *usable_steps(const Position *position, const Ray *ray, const Step **end) {
    const Step *first = open_steps(position, ray, end);
    return is_barred(position, ray) ? *end : first;
}

static inline bool is_prey(const Position *position, const Ray *ray, int piece) {
    return piece_side(piece) != position->side && types_have(ray->rule->targets, piece_type(piece));
}

static void grow_reaches(Reaches *found) {
    Reach *larger = allocate(2 * (size_t)found->capacity, sizeof *larger);
    for (int i = 0; i < found->count; i++)
        larger[i] = found->reaches[i];
    if (found->reaches != found->local)
        free(found->reaches);
    found->reaches = larger;
    found->capacity *= 2;
}

static inline void add_reach(Reaches *found, const Ray *ray, const Step *step) {
    int next = squares_have(&found->targets, step->square) ? found->heads[step->square] : NO_REACH;
    // Two move rules of one piece may make the same move.
    if (next != NO_REACH && found->reaches[next].from == ray->from)
        return;
    if (found->count == found->capacity)
        grow_reaches(found);
    found->reaches[found->count] = (Reach){ray->from, ray->mover, step->choices, next};
    found->heads[step->square] = found->count++;
    squares_add(&found->targets, step->square);
}

static void follow_rays(const Position *position, const int *rays, int count, Reaches *found) {
    for (int i = 0; i < count; i++) {
        const Ray *ray = &position->tables->rays[rays[i]];
        const Step *end = NULL;
        const Step *step = usable_steps(position, ray, &end);
        for (; step < end && !position->board[step->square]; step++)
            if (step->allowed)
                add_reach(found, ray, step);
    }
}

// Rays that may meet an empty square are first gathered without branching, which the processor
// could not predict.
static void find_reaches(const Position *position, Reaches *found) {
    Fold wanted = fold_of(position_empty_squares(position));
    const MoveTables *tables = position->tables;
    found->targets = (SquareSet){0};
    found->count = 0;
    found->capacity = LOCAL_REACHES;
    found->reaches = found->local;
    const SquareSet *own = &position->occupied[position->side];
    int promising[BATCH_RAYS + MAX_MOVE_RULES];
    int count = 0;
    for (int rank = position->game->type_count; rank >= 1; rank--) {
        int mover = position->game->order[rank];
        for (int word = tables->words - 1; word >= 0; word--)
            for (uint64_t bits = position->of_type[mover].words[word] & own->words[word]; bits;) {
                int bit = 63 - __builtin_clzll(bits);
                bits ^= (uint64_t)1 << bit;
                Span span = tables->rays_from[position->side][mover][64 * word + bit][QUIET];
                for (int i = span.first; i < span.end; i++) {
                    promising[count] = i;
                    count += (tables->rays[i].reach & wanted) != 0;
                }
                if (count >= BATCH_RAYS) {
                    follow_rays(position, promising, count, found);
                    count = 0;
                }
            }
    }
    follow_rays(position, promising, count, found);
}

static void release(Reaches *found) {
    if (found->reaches != found->local)
        free(found->reaches);
}

// Appends the moves to the targets that are among `squares`, or with `invert` are not.
static inline void append_reaches(const Position *position, const Reaches *found,
                                  const SquareSet *squares, bool invert, MoveList *list) {
    for (int word = 0; word < position->tables->words; word++) {
        uint64_t wanted = invert ? ~squares->words[word] : squares->words[word];
        for (uint64_t bits = found->targets.words[word] & wanted; bits; bits &= bits - 1) {
            int to = 64 * word + __builtin_ctzll(bits);
            Move move = {.to = (uint8_t)to, .kind = MOVE_NORMAL};
            for (int i = found->heads[to]; i != NO_REACH; i = found->reaches[i].next) {
                move.from = found->reaches[i].from;
                move.mover = found->reaches[i].mover;
                promotions_append(position, list, move, found->reaches[i].choices);
            }
        }
    }
}

void piece_moves_add_quiet(const Position *position, MoveList *list) {
    const SquareSet *focus = &position->game->focus[position->side];
    Reaches found;
    find_reaches(position, &found);
    append_reaches(position, &found, focus, false, list);
    append_reaches(position, &found, focus, true, list);
    release(&found);
}

const Step *piece_moves_find(const Position *position, int from, int to, MoveKind kind) {
    const MoveTables *tables = position->tables;
    int victim = position->board[to];
    int mode = victim || kind == MOVE_EN_PASSANT ? CAPTURE : QUIET;
    Span span = tables->rays_from[position->side][piece_type(position->board[from])][from][mode];
    for (int i = span.first; i < span.end; i++) {
        const Ray *ray = &tables->rays[i];
        if (kind == MOVE_EN_PASSANT ? !ray->rule->en_passant
                                    : victim && !is_prey(position, ray, victim))
            continue;
        const Step *step = step_to(position, ray, to);
        if (step && !is_barred(position, ray))
            return step;
    }
    return NULL;
}

SquareSet piece_moves_quiet_targets(const Position *position, int from) {
    const MoveTables *tables = position->tables;
    Span span = tables->rays_from[position->side][piece_type(position->board[from])][from][QUIET];
    SquareSet targets = {0};
    for (int i = span.first; i < span.end; i++) {
        const Step *end = NULL;
        for (const Step *step = usable_steps(position, &tables->rays[i], &end);
             step < end && !position->board[step->square]; step++)
            if (step->allowed)
                squares_add(&targets, step->square);
    }
    return targets;
}

static bool has_target(const Position *position, int from, int mode) {
    const MoveTables *tables = position->tables;
    Span span = tables->rays_from[position->side][piece_type(position->board[from])][from][mode];
    for (int i = span.first; i < span.end; i++) {
        const Ray *ray = &tables->rays[i];
        const Step *end = NULL;
        const Step *step = usable_steps(position, ray, &end);
        for (; step < end && !position->board[step->square]; step++)
            if (mode == QUIET && step->allowed)
                return true;
        if (mode == CAPTURE && step < end && step->allowed &&
            is_prey(position, ray, position->board[step->square]))
            return true;
    }
    return false;
}

bool piece_moves_exist(const Position *position) {
    for (int word = 0; word < position->tables->words; word++)
        for (uint64_t bits = position->occupied[position->side].words[word]; bits;
             bits &= bits - 1) {
            int from = 64 * word + __builtin_ctzll(bits);
            if (has_target(position, from, QUIET) || has_target(position, from, CAPTURE))
                return true;
        }
    return false;
}
