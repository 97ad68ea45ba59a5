#include "plan/preset.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "game/geometry.h"
#include "game/queries.h"

// A move rule as the walker follows it, forwards or backwards.
typedef struct {
    int direction;
    Manner manner;
    int gate_count, gates[MAX_BLOCKERS];
} Way;

typedef struct {
    int count;
    Way *ways;
} Ways;

typedef struct {
    const Game *game;
    Preset preset;
} Builder;

static bool gives_check(const Game *game, const MoveRule *rule) {
    return game->royal && types_have(rule->targets, __builtin_ctzll(game->royal));
}

int preset_head(const Game *game, ListKind list, int side, int type) {
    return ((int)list * SIDES + side) << bits_for(game->type_count + 1) | type;
}

int preset_row_bits(const Preset *preset) {
    return bits_for(preset->row_count) + bits_for(preset->direction_count) +
           bits_for(preset->manner_count);
}

// ---- Directions and manners, each kept once

static bool same_map(const Game *game, const Direction *a, const Direction *b) {
    return memcmp(a->to, b->to, (size_t)game->square_count * sizeof *a->to) == 0;
}

static int share_direction(Builder *builder, const Direction *direction) {
    const Game *game = builder->game;
    Preset *preset = &builder->preset;
    for (int i = 0; i < preset->direction_count; i++)
        if (same_map(game, &preset->directions[i], direction))
            return i;
    for (int i = 0; i < game->direction_count; i++) // for its name
        if (same_map(game, &game->directions[i], direction))
            direction = &game->directions[i];
    preset->directions =
        reallocate(preset->directions, (size_t)preset->direction_count + 1, sizeof *direction);
    preset->directions[preset->direction_count] = *direction;
    return preset->direction_count++;
}

// Back along one of the game's directions, and then along another unless that is NO_DIRECTION.
static int share_way_back(Builder *builder, int back, int then) {
    const Game *game = builder->game;
    Direction direction;
    snprintf(direction.name, sizeof direction.name, "back%d_%.30s", builder->preset.direction_count,
             game->directions[back].name);
    for (int square = 0; square < game->square_count; square++)
        direction.to[square] = NO_SQUARE;
    for (int16_t from = 0; from < game->square_count; from++) {
        int to = game->directions[back].to[from];
        if (to != NO_SQUARE && then == NO_DIRECTION)
            direction.to[to] = from;
        else if (to != NO_SQUARE)
            direction.to[to] = game->directions[then].to[from];
    }
    return share_direction(builder, &direction);
}

static bool alike_but_for_targets(const Manner *a, const Manner *b) {
    return a->screens == b->screens && squares_equal(a->from, b->from) &&
           squares_equal(a->to, b->to) && a->approach == b->approach && a->range == b->range &&
           a->slides == b->slides && a->exact == b->exact && a->gate == b->gate &&
           a->sight == b->sight && a->passant == b->passant;
}

static int share_manner(Builder *builder, Manner manner) {
    Preset *preset = &builder->preset;
    for (int i = 0; i < preset->manner_count; i++)
        if (alike_but_for_targets(&preset->manners[i], &manner) &&
            preset->manners[i].targets == manner.targets &&
            preset->manners[i].near_targets == manner.near_targets)
            return i;
    preset->manners = reallocate(preset->manners, (size_t)preset->manner_count + 1, sizeof manner);
    preset->manners[preset->manner_count] = manner;
    return preset->manner_count++;
}

// ---- Ways

// Whether a lame leap is so many steps along its first blocker's direction, as a pawn's double step
// is.
static bool is_straight(const Game *game, const MoveRule *rule) {
    if (!rule->blocker_count)
        return false;
    const int16_t *step = game->directions[rule->blockers[0]].to;
    for (int from = 0; from < game->square_count; from++) {
        int at = step[from];
        for (int i = 1; i <= rule->blocker_count; i++) {
            at = at == NO_SQUARE ? at : step[at];
            int direction = i < rule->blocker_count ? rule->blockers[i] : rule->direction;
            if (at != game->directions[direction].to[from])
                return false;
        }
    }
    return true;
}

// With the game's own directions.
static Way way_of(const Game *game, const MoveRule *rule) {
    bool slides = rule->screens || rule->range > 1;
    int longest = direction_length(game, rule->direction) - (rule->screens != 0);
    Way way = {
        .direction = rule->direction,
        .manner = {.targets = rule->targets,
                   .screens = rule->screens,
                   .from = rule->from,
                   .to = rule->to,
                   .range = slides && rule->range < longest ? rule->range : 0,
                   .slides = slides,
                   .passant = rule->en_passant},
    };
    if (is_straight(game, rule)) { // a slide spares the memory for a direction
        way.direction = rule->blockers[0];
        way.manner.range = rule->blocker_count + 1;
        way.manner.slides = way.manner.exact = true;
        return way;
    }
    for (; way.gate_count < rule->blocker_count; way.gate_count++)
        way.gates[way.gate_count] = rule->blockers[way.gate_count];
    return way;
}

static Way way_forwards(Builder *builder, const MoveRule *rule) {
    const Direction *directions = builder->game->directions;
    Way way = way_of(builder->game, rule);
    way.direction = share_direction(builder, &directions[way.direction]);
    for (int i = 0; i < way.gate_count; i++)
        way.gates[i] = share_direction(builder, &directions[way.gates[i]]);
    return way;
}

// Only leaps can be lame, so the squares that lame one are at a fixed place from its target too.
static Way way_backwards(Builder *builder, const MoveRule *rule) {
    Way way = way_of(builder->game, rule);
    for (int i = 0; i < way.gate_count; i++)
        way.gates[i] = share_way_back(builder, way.direction, way.gates[i]);
    way.direction = share_way_back(builder, way.direction, NO_DIRECTION);
    way.manner = (Manner){
        .targets = type_bit(rule->type),
        .screens = rule->screens,
        .from = rule->to,
        .to = rule->from,
        .approach = rule->screens ? way.manner.range : 0,
        .range = rule->screens ? 0 : way.manner.range,
        .slides = way.manner.slides,
        .exact = way.manner.exact,
        .sight = true,
    };
    return way;
}

// One that differs from an earlier way only in its targets is merged with it.
static void add_way(Ways *ways, Way way) {
    for (Way *other = ways->ways; other < ways->ways + ways->count; other++) {
        if (other->direction == way.direction &&
            alike_but_for_targets(&other->manner, &way.manner) &&
            other->gate_count == way.gate_count &&
            memcmp(other->gates, way.gates, sizeof way.gates) == 0) {
            other->manner.targets |= way.manner.targets;
            return;
        }
    }
    ways->ways[ways->count++] = way;
}

static void add_moves(Builder *builder, Ways *ways, int side, int type, bool captures_only) {
    const Game *game = builder->game;
    for (const MoveRule *rule = game->move_rules; rule < game->move_rules + game->move_rule_count;
         rule++)
        if (rule->side == side && rule->type == type && (!captures_only || rule_captures(rule)))
            add_way(ways, way_forwards(builder, rule));
}

// Whether the first step of a slide sees all that this leap does.
static bool covers(const Way *slide, const Way *leap) {
    Manner as_slide = leap->manner;
    as_slide.slides = true;
    as_slide.range = slide->manner.range;
    return leap->manner.sight && !leap->manner.slides && !leap->gate_count && !slide->gate_count &&
           slide->direction == leap->direction && alike_but_for_targets(&slide->manner, &as_slide);
}

// Every position is judged by its sights, so each one that is spared counts.
static void fold_leaps_into_slides(Ways *ways) {
    for (int i = ways->count - 1; i >= 0; i--)
        for (Way *slide = ways->ways; slide < ways->ways + ways->count; slide++)
            if (covers(slide, &ways->ways[i])) {
                slide->manner.near_targets |= ways->ways[i].manner.targets;
                ways->ways[i] = ways->ways[--ways->count];
                break;
            }
}

static void add_sights(Builder *builder, Ways *ways, int side) {
    const Game *game = builder->game;
    for (const MoveRule *rule = game->move_rules; rule < game->move_rules + game->move_rule_count;
         rule++)
        if (rule->side != side && gives_check(game, rule))
            add_way(ways, way_backwards(builder, rule));
    fold_leaps_into_slides(ways);
}

// ---- Rows

// A list may be walked in any order. This one lets lists share long ends: what few pieces do comes
// first.
static int compare_ways(const void *first, const void *second) {
    const Way *a = first, *b = second;
    const int differences[] = {
        a->manner.sight - b->manner.sight,
        (a->manner.targets > type_bit(EMPTY)) - (b->manner.targets > type_bit(EMPTY)),
        a->manner.slides - b->manner.slides,
        (a->manner.targets < b->manner.targets) - (a->manner.targets > b->manner.targets),
        a->direction - b->direction,
        a->manner.range - b->manner.range,
        memcmp(a->gates, b->gates, sizeof a->gates),
        memcmp(&a->manner.from, &b->manner.from, sizeof(SquareSet)),
    };
    for (int i = 0; i < COUNT_OF(differences); i++)
        if (differences[i])
            return differences[i];
    return 0;
}

// The places of lists that do not exist are free for other rows.
static bool is_head(const Game *game, int index) {
    int type = index % preset_head(game, LIST_SURVEY, BLACK, EMPTY);
    if (index >= preset_head(game, LISTS, WHITE, EMPTY))
        return false;
    if (index >= preset_head(game, LIST_SIGHTS, WHITE, EMPTY))
        return type == EMPTY;
    return type != EMPTY && type <= game->type_count;
}

static int share_row(Builder *builder, Row row) {
    Preset *preset = &builder->preset;
    int vacant = preset->row_count;
    for (int i = preset->row_count - 1; i > END_OF_LIST; i--) {
        const Row *other = &preset->rows[i];
        if (other->used && other->direction == row.direction && other->manner == row.manner &&
            other->next == row.next)
            return i;
        if (!other->used && !is_head(builder->game, i))
            vacant = i;
    }
    if (vacant == preset->row_count)
        preset->rows = reallocate(preset->rows, (size_t)++preset->row_count, sizeof row);
    preset->rows[vacant] = row;
    return vacant;
}

// Puts a row before `first`, which then moves into the table.
static Row prepend(Builder *builder, int direction, Manner manner, Row first) {
    int next = first.used ? share_row(builder, first) : END_OF_LIST;
    return (Row){true, direction, share_manner(builder, manner), next};
}

static void add_list(Builder *builder, ListKind list, int side, int type) {
    const Game *game = builder->game;
    Ways ways = {.ways = allocate((size_t)game->move_rule_count + 1, sizeof(Way))};
    // Where having no move at all is known to end the game, the survey must see quiet moves too.
    bool captures_only = list == LIST_SURVEY ? !stuck_is_final(game) : list == LIST_CAPTURES;
    add_moves(builder, &ways, side, type, captures_only);
    if (list == LIST_SIGHTS || (list == LIST_SURVEY && types_have(game->royal, type)))
        add_sights(builder, &ways, side);
    qsort(ways.ways, (size_t)ways.count, sizeof(Way), compare_ways);

    Manner gate = {.from = game->squares, .to = game->squares, .gate = true};
    Row first = {0};
    for (int i = ways.count - 1; i >= 0; i--) {
        const Way *way = &ways.ways[i];
        first = prepend(builder, way->direction, way->manner, first);
        for (int j = 0; j < way->gate_count; j++)
            first = prepend(builder, way->gates[j], gate, first);
    }
    first.used = true;
    builder->preset.rows[preset_head(game, list, side, type)] = first;
    free(ways.ways);
}

Preset preset_make(const Game *game) {
    Builder builder = {.game = game};
    builder.preset.row_count = preset_head(game, LISTS, WHITE, EMPTY);
    builder.preset.rows = allocate((size_t)builder.preset.row_count, sizeof(Row));
    share_manner(&builder, (Manner){.from = game->squares, .to = game->squares});
    for (int side = WHITE; side < SIDES; side++) {
        for (ListKind list = LIST_SURVEY; list < LIST_SIGHTS; list++)
            for (int type = 1; type <= game->type_count; type++)
                add_list(&builder, list, side, type);
        add_list(&builder, LIST_SIGHTS, side, EMPTY);
    }
    return builder.preset;
}

void preset_free(Preset *preset) {
    free(preset->directions);
    free(preset->manners);
    free(preset->rows);
}
