// Following a ray or a route over a position's board.
#pragma once

#include "model/board/attack_tables.h"

static inline bool leap_is_blocked(const Position *position, const MoveRule *rule, int from) {
    for (int i = 0; i < rule->blocker_count; i++)
        if (position->board[position->game->directions[rule->blockers[i]].to[from]])
            return true;
    return false;
}

// The steps of a ray on which its piece may stop if the way is clear: those behind a screen, and
// none of a blocked leap.
static inline const Step *open_steps(const Position *position, const Ray *ray, const Step **end) {
    const Step *step = &position->tables->steps[ray->first_step];
    *end = step + ray->length;
    if (ray->unconditional)
        return step;
    const MoveRule *rule = ray->rule;
    if (leap_is_blocked(position, rule, ray->from))
        return *end;
    if (!rule->screens)
        return step;
    while (step < *end && !position->board[step->square])
        step++;
    if (step == *end || !types_have(rule->screens, piece_type(position->board[step->square])))
        return *end;
    step++;
    if (*end - step > rule->range)
        *end = step + rule->range;
    return step;
}

// The ray's step to this square, or null if it does not get there.
static inline const Step *step_to(const Position *position, const Ray *ray, int to) {
    const Step *end = NULL;
    const Step *step = open_steps(position, ray, &end);
    while (step < end && step->square != to && !position->board[step->square])
        step++;
    return step < end && step->square == to && step->allowed ? step : NULL;
}

// Word by word, since a wider load would wait for the words that a move has just stored.
static inline bool is_clear(const Position *position, const SquareSet *squares) {
    uint64_t found = 0;
    for (int word = 0; word < position->tables->words; word++)
        found |= squares->words[word] &
                 (position->occupied[WHITE].words[word] | position->occupied[BLACK].words[word] |
                  position->occupied[NEUTRAL].words[word]);
    return !found;
}

// Whether the piece could capture a `victim` on `to` by this route, or by a later one.
// The usual route is judged without a branch, since the processor could not predict it.
static inline bool route_is_open(const Position *position, const Route *route, int to, int victim) {
    const MoveTables *tables = position->tables;
    for (bool open = false;; route = &tables->routes[route->next]) {
        bool clear = route->screened ? step_to(position, &tables->rays[route->ray], to) != NULL
                                     : is_clear(position, &route->between);
        open |= clear & types_have(route->targets, victim);
        if (!route->next)
            return open;
    }
}
