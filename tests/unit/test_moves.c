// Properties of the model's moves over seeded random play, and the counts of tests/perft.
#include <stdlib.h>
#include <string.h>

#include "base/textfile.h"
#include "games.h"

enum { PLIES = 100, PERFT_LIMIT = 10000 };

static int rank_of(const Game *game, int type) {
    int rank = 1;
    while (rank <= game->type_count && game->order[rank] != type)
        rank++;
    return rank;
}

static int phase_of(Move move) {
    switch (move.kind) {
    case MOVE_EN_PASSANT:
    case MOVE_JUMP:
        return 0;
    case MOVE_NORMAL:
        return move.from == move.to ? 5 : 1 + !move.captured;
    case MOVE_CASTLE:
        return 3;
    default:
        return move.kind == MOVE_DROP ? 4 : 6;
    }
}

static int group_of(const Position *position, Move move) {
    if (move.kind == MOVE_CASTLE) {
        const Castle *castle = position_castle(position, move);
        return castle->wing + WINGS * (move.from != castle->king_from);
    }
    return phase_of(move) == 1 ? MAX_TYPES - rank_of(position->game, move.captured)
                               : !squares_have(&position->game->focus[position->side], move.to);
}

// The order that moves.h states, as one number.
static int64_t order_key(const Position *position, Move move) {
    const Game *game = position->game;
    const int digits[] = {phase_of(move), group_of(position, move),
                          move.to,        rank_of(game, move.mover),
                          move.from,      MAX_TYPES - rank_of(game, move.placed)};
    int64_t key = 0;
    for (int i = 0; i < COUNT_OF(digits); i++)
        key = key * MAX_SQUARES + digits[i];
    return key;
}

static void check_order(const Position *position, const MoveList *list) {
    for (int i = 1; i < list->count; i++) {
        Move before = list->moves[i - 1];
        Move move = list->moves[i];
        bool same_squares = before.to == move.to && before.from == move.from;
        bool lost_its_gating = !same_squares && position->game->gating.stand_in; // to a ban
        if (order_key(position, before) >= order_key(position, move) ||
            (move.alternative != same_squares && !lost_its_gating))
            fail_msg("%s: the move from %d to %d is out of order", position->game->name, move.from,
                     move.to);
    }
}

static void check_unmake(Position *position, Move move) {
    Position before;
    memcpy(&before, position, sizeof before);
    Undo undo;
    position_make(position, move, &undo);
    assert_int_equal(position->side == before.side, position->step != STEP_FIRST);
    position_unmake(position, &undo);
    assert_memory_equal(position, &before, sizeof before);
}

static void check_completion(const Position *position, const MoveList *list, Move named) {
    const Move *listed = NULL;
    for (int i = 0; i < list->count; i++)
        if (same_move(list->moves[i], named))
            listed = &list->moves[i];
    Move move = {named.to, named.from, named.placed, 0xff, 0xff, 0xff, true, 0};
    assert_int_equal(moves_complete(position, &move), listed != NULL);
    if (listed)
        assert_memory_equal(&move, listed, sizeof move);
}

// Attacks come from other tables than captures, so each checks the other.
static void check_attacks(const Position *position, const MoveList *list) {
    for (int i = 0; i < list->count; i++)
        if (list->moves[i].kind == MOVE_NORMAL && list->moves[i].captured)
            assert_true(position_attacks(position, position->side, list->moves[i].to,
                                         list->moves[i].captured));
    assert_false(position_in_check(position, !position->side));
}

static int count_unexposed(Position *position, const MoveList *list) {
    int count = 0, side = position->side;
    for (int i = 0; i < list->count; i++) {
        Undo undo;
        position_make(position, list->moves[i], &undo);
        count += !position_in_check(position, side);
        position_unmake(position, &undo);
    }
    return count;
}

static void check_evasions(Position *position) {
    MoveList quiet = {0};
    moves_add_quiet(position, &quiet);
    int evasions = count_unexposed(position, &quiet);
    moves_keep_evasions(position, &quiet);
    assert_int_equal(count_unexposed(position, &quiet), evasions);
    move_list_free(&quiet);
}

static void check_fen(const Table *table) {
    Text fen = {0};
    fen_write(&fen, &table->position);
    Table again = *table;
    FenError error;
    if (!fen_read(&again.position, table->game, table->tables, fen.data, &error))
        fail_msg("%s: %s", fen.data, error.cause);
    assert_memory_equal(again.position.board, table->position.board, MAX_SQUARES);
    assert_memory_equal(again.position.hands, table->position.hands, sizeof again.position.hands);
    assert_int_equal(again.position.rights, table->position.rights);
    assert_fen(&again, fen.data);
    text_free(&fen);
}

// `earlier` holds the moves of two plies ago, which are just what killers would be.
static void check_position(Table *table, MoveList *earlier, uint64_t *seed) {
    Position *position = &table->position;
    MoveList list = {0};
    moves_add_captures(position, &list);
    moves_add_quiet(position, &list);
    check_order(position, &list);
    check_attacks(position, &list);
    if (position_in_check(position, position->side))
        check_evasions(position);
    check_fen(table);
    check_unmake(position, (Move){.kind = MOVE_NULL});
    check_unmake(position, (Move){.kind = MOVE_PASS});
    if (list.count && list.moves[0].kind != MOVE_PASS)
        assert_false(moves_stuck(position));
    for (int i = 0; i < list.count; i++) {
        Move move = list.moves[i];
        check_unmake(position, move);
        check_completion(position, &list, move);
        uint8_t *fields[] = {&move.to, &move.from, &move.placed};
        *fields[next_random(seed) % 3] = (uint8_t)(next_random(seed) >> next_random(seed) % 31);
        check_completion(position, &list, move);
    }
    for (int i = 0; i < earlier->count; i++)
        check_completion(position, &list, earlier->moves[i]);
    move_list_free(earlier);
    *earlier = list;
}

static void play_at_random(const char *name, uint64_t seed) {
    Table table = table_open(name, NULL);
    MoveList earlier[SIDES] = {{0}, {0}};
    MoveList legal = {0};
    for (int ply = 0; ply < PLIES; ply++) {
        check_position(&table, &earlier[table.position.side], &seed);
        legal.count = 0;
        moves_add_legal(&table.position, &legal);
        if (!legal.count)
            break;
        Undo undo;
        position_make(&table.position, legal.moves[next_random(&seed) % (uint32_t)legal.count],
                      &undo);
    }
    move_list_free(&legal);
    move_list_free(&earlier[WHITE]);
    move_list_free(&earlier[BLACK]);
    table_close(&table);
}

static void random_play_keeps_every_promise(void **state) {
    (void)state;
    GameList games;
    game_list_shipped(&games);
    assert_true(games.count > 20);
    for (int i = 0; i < games.count; i++)
        play_at_random(games.names[i], (uint64_t)i);
    game_list_free(&games);
}

// line = fen {";D" depth count}
static void check_perft_line(Table *table, char *line) {
    char *counts = strchr(line, ';');
    *counts = '\0';
    FenError error;
    if (!fen_read(&table->position, table->game, table->tables, line, &error))
        fail_msg("%s: %s", line, error.cause);
    MoveList earlier = {0};
    uint64_t seed = 1;
    check_position(table, &earlier, &seed);
    move_list_free(&earlier);
    for (; counts; counts = strchr(counts, ';')) {
        int depth = (int)strtol(counts + 2, &counts, 10);
        uint64_t expected = strtoull(counts, &counts, 10);
        if (expected <= PERFT_LIMIT && moves_perft(&table->position, depth) != expected)
            fail_msg("%s: %s: wrong count at depth %d", table->game->name, line, depth);
    }
}

static void every_shipped_game_matches_its_perft_file(void **state) {
    (void)state;
    GameList games;
    game_list_shipped(&games);
    for (int i = 0; i < games.count; i++) {
        char *path = format_string("tests/perft/%s.epd", games.names[i]);
        char *text = textfile_read(path);
        assert_non_null(text);
        Table table = table_open(games.names[i], NULL);
        for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n"))
            check_perft_line(&table, line);
        table_close(&table);
        free(text);
        free(path);
    }
    game_list_free(&games);
}

static void stuck_means_no_target_rather_than_no_legal_move(void **state) {
    (void)state;
    const struct {
        const char *game, *fen;
        bool stuck;
    } cases[] = {
        {"chess", "k7/8/1Q6/8/8/8/8/K7 b", false},
        {"antichess", "8/8/4p3/3pP3/8/8/8/8 w - -", true},
        {"antichess", "8/8/4p3/3pP3/8/8/8/8 w - d6", false},
        {"oxhorn", "Rbb9 w", true},
        {"tictactoe", "PpP/PpP/pPp[p] b", true},
        {"tictactoe", "PpP/PpP/pP1[p] b", false},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Table table = table_open(cases[i].game, cases[i].fen);
        assert_int_equal(moves_stuck(&table.position), cases[i].stuck);
        table_close(&table);
    }
}

static void a_check_is_blocked_only_on_its_way(void **state) {
    (void)state;
    Table table = table_open("crazyhouse", "k7/8/8/4r3/8/8/8/1N2K3[Q] w - - 0 1");
    MoveList quiet = {0};
    moves_add_quiet(&table.position, &quiet);
    moves_keep_evasions(&table.position, &quiet);
    assert_int_equal(quiet.count, 5 + 3); // the king's moves, and drops on e2 to e4
    move_list_free(&quiet);
    table_close(&table);
}

static void a_position_may_have_thousands_of_moves(void **state) {
    (void)state;
    Text game = {0};
    text_printf(&game, "[x]\nmaxFile = 16\nmaxRank = 16\ncustomPiece1 = a:mWmDmHmNmCmZmAmG\n"
                       "startFen = ");
    for (int rank = 0; rank < 16; rank++)
        text_printf(&game, "%s%s", rank ? "/" : "", rank % 2 ? "AAAAAAAAAAAAAAAA" : "16");
    Table table = table_open(game.data, NULL);
    MoveList list = {0};
    moves_add_quiet(&table.position, &list);
    assert_true(list.count > 2048);
    check_order(&table.position, &list);
    move_list_free(&list);
    table_close(&table);
    text_free(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_play_keeps_every_promise),
        cmocka_unit_test(every_shipped_game_matches_its_perft_file),
        cmocka_unit_test(stuck_means_no_target_rather_than_no_legal_move),
        cmocka_unit_test(a_check_is_blocked_only_on_its_way),
        cmocka_unit_test(a_position_may_have_thousands_of_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
