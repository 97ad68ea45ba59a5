#include "model/board/attack_tables.h"

#include <stdlib.h>

#include "base/memory.h"
#include "game/queries.h"

typedef struct {
    const Game *game;
    MoveTables *tables;
    int ray_count, step_count, choices_count, route_count;
} Builder;

// Makes room for one more item. The room doubles whenever the count is a power of two.
static void *grow(void *items, int count, size_t size) {
    return count & (count - 1) ? items : reallocate(items, 2 * (size_t)count + 1, size);
}

static uint16_t share_choices(Builder *builder, TypeSet types) {
    MoveTables *tables = builder->tables;
    for (int i = 0; i < builder->choices_count; i++)
        if (tables->choices[i].types == types)
            return (uint16_t)i;
    Choices choices = {.types = types};
    for (int rank = builder->game->type_count; rank >= 1; rank--) {
        int type = builder->game->order[rank];
        if (!types_have(types, type))
            continue;
        choices.placed[choices.count++] = (uint8_t)type;
        choices.limited |= builder->game->types[type].limit > 0;
    }
    tables->choices = grow(tables->choices, builder->choices_count, sizeof choices);
    tables->choices[builder->choices_count] = choices;
    return (uint16_t)builder->choices_count++;
}

static SquareSet blockers_of(const Game *game, const MoveRule *rule, int from) {
    SquareSet blockers = {0};
    for (int i = 0; i < rule->blocker_count; i++)
        squares_add(&blockers, game->directions[rule->blockers[i]].to[from]);
    return blockers;
}

static void add_square(uint64_t **sets, size_t index, int square) {
    sets[square / 64][index] |= (uint64_t)1 << square % 64;
}

// Of the ray that is being added.
static void add_route(Builder *builder, const Ray *ray, Step step, SquareSet between) {
    MoveTables *tables = builder->tables;
    const MoveRule *rule = ray->rule;
    int *first = first_route(tables, rule->side, rule->type, ray->from, step.square);
    tables->routes = grow(tables->routes, builder->route_count, sizeof(Route));
    tables->routes[builder->route_count] =
        (Route){between, rule->targets, builder->ray_count, *first, step.choices, rule->screens};
    *first = builder->route_count++;
    add_square(tables->attacks_from, piece_square(tables, rule->side, rule->type, ray->from),
               step.square);
    add_square(tables->threats_to, piece_square(tables, rule->side, rule->type, step.square),
               ray->from);
}

static void add_ray(Builder *builder, const MoveRule *rule, int from, int mode, SquareSet reach) {
    const Game *game = builder->game;
    MoveTables *tables = builder->tables;
    Ray ray = {
        .rule = rule,
        .reach = fold_of(reach),
        .first_step = builder->step_count,
        .from = (uint8_t)from,
        .mover = (uint8_t)rule->type,
        .unconditional = !rule->blocker_count && !rule->screens && !rule->special,
    };
    SquareSet between = blockers_of(game, rule, from);
    for (int to = from; !squares_empty(reach); ray.length++) {
        to = game->directions[rule->direction].to[to];
        Step step = {.square = (uint8_t)to, .allowed = squares_have(&reach, to)};
        TypeSet types =
            step.allowed ? promotion_choices(game, rule->side, rule->type, from, to, mode) : 0;
        step.choices = share_choices(builder, types);
        if (mode == CAPTURE && step.allowed)
            add_route(builder, &ray, step, between);
        squares_add(&between, to);
        squares_remove(&reach, to);
        tables->steps = grow(tables->steps, builder->step_count, sizeof step);
        tables->steps[builder->step_count++] = step;
    }
    tables->rays = grow(tables->rays, builder->ray_count, sizeof ray);
    tables->rays[builder->ray_count++] = ray;
}

// `first` to `end` are the move rules of one piece of one side.
static void add_rays(Builder *builder, const MoveRule *first, const MoveRule *end, int from,
                     int mode) {
    MoveTables *tables = builder->tables;
    Span *span = &tables->rays_from[first->side][first->type][from][mode];
    span->first = builder->ray_count;
    for (const MoveRule *rule = first; rule < end; rule++) {
        SquareSet reach = rule_reach(builder->game, rule, from);
        if (squares_empty(reach) || !(mode == QUIET ? rule_is_quiet(rule) : rule_captures(rule)))
            continue;
        if (rule->en_passant)
            tables->takes_en_passant[rule->side] |= type_bit(rule->type);
        add_ray(builder, rule, from, mode, reach);
    }
    span->end = builder->ray_count;
}

// Lowering keeps the move rules of one piece and side together.
static void add_all_rays(Builder *builder) {
    const Game *game = builder->game;
    for (int first = 0, end = 0; first < game->move_rule_count; first = end) {
        while (end < game->move_rule_count &&
               game->move_rules[end].side == game->move_rules[first].side &&
               game->move_rules[end].type == game->move_rules[first].type)
            end++;
        for (int from = 0; from < game->square_count; from++)
            for (int mode = QUIET; mode < MODES; mode++)
                add_rays(builder, &game->move_rules[first], &game->move_rules[end], from, mode);
    }
}

static void add_rights(MoveTables *tables, const Game *game) {
    for (int i = 0; i < game->right_count; i++) {
        const Right *right = &game->rights[i];
        for (int square = 0; square < game->square_count; square++)
            if (squares_have(&right->squares, square))
                tables->rights_at[square] |= 1U << i;
        for (int type = 1; type <= game->type_count; type++)
            if (types_have(right->movers, type))
                tables->rights_of_mover[right->side][type] |= 1U << i;
    }
}

MoveTables *move_tables_new(const Game *game) {
    MoveTables *tables = allocate(1, sizeof *tables);
    tables->words = (game->square_count + 63) / 64;
    tables->lowest_royal = game->royal ? __builtin_ctzll(game->royal) : EMPTY;
    for (int rank = game->type_count; rank >= 1; rank--) {
        int type = game->order[rank];
        const SquareSet *squares = game->types[type].drop_squares;
        tables->rank[type] = rank;
        if (!squares_empty(squares_or(squares[WHITE], squares[BLACK])))
            tables->held[tables->held_count++] = (uint8_t)type;
    }
    for (int square = 0; square < game->square_count; square++)
        for (int other = square % game->files; other < game->square_count; other += game->files)
            squares_add(&tables->files[square], other);
    add_rights(tables, game);
    tables->rights_vary = rights_vary(game);
    tables->squares = game->square_count;
    tables->types = game->type_count;
    size_t piece_squares = piece_square(tables, SIDES, 1, 0);
    for (int word = 0; word < tables->words; word++) {
        tables->attacks_from[word] = allocate(piece_squares, sizeof(uint64_t));
        tables->threats_to[word] = allocate(piece_squares, sizeof(uint64_t));
    }
    tables->first_routes = allocate(piece_squares * (size_t)tables->squares, sizeof(int));
    add_all_rays(&(Builder){.game = game, .tables = tables, .route_count = 1});
    return tables;
}

void move_tables_free(MoveTables *tables) {
    if (!tables)
        return;
    free(tables->rays);
    free(tables->steps);
    free(tables->choices);
    for (int word = 0; word < tables->words; word++) {
        free(tables->attacks_from[word]);
        free(tables->threats_to[word]);
    }
    free(tables->first_routes);
    free(tables->routes);
    free(tables);
}
