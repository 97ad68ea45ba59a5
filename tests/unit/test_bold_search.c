#include "games.h"
#include "lab/bold_search.h"
#include "spec/search_parameters.h"

static void an_untuned_game_prunes_more(void **state) {
    (void)state;
    Game *game = game_for_test("capablanca");
    int depth = game->search_values[REVERSE_FUTILITY_DEPTH];
    assert_true(bold_search_apply(game));
    assert_true(game->search_parts & SEARCH_LATE_MOVE_PRUNING);
    assert_true(game->search_values[REVERSE_FUTILITY_DEPTH] > depth);
    game_free(game);
}

static void the_description_has_the_last_word(void **state) {
    (void)state;
    Game *game = game_for_test(
        "[mine:capablanca]\nsearchLateMovePruning = false\nreverseFutilityDepth = 2\n");
    assert_true(bold_search_apply(game));
    assert_false(game->search_parts & SEARCH_LATE_MOVE_PRUNING);
    assert_int_equal(game->search_values[REVERSE_FUTILITY_DEPTH], 2);
    game_free(game);
}

static void a_tuned_search_and_a_game_without_pruning_are_left_alone(void **state) {
    (void)state;
    static const char *const names[] = {"shogi", "tictactoe"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        Game *game = game_load(names[i]);
        unsigned parts = game->search_parts;
        int margin = game->search_values[REVERSE_FUTILITY_MARGIN];
        assert_false(bold_search_apply(game));
        assert_int_equal(game->search_parts, parts);
        assert_int_equal(game->search_values[REVERSE_FUTILITY_MARGIN], margin);
        game_free(game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_untuned_game_prunes_more),
        cmocka_unit_test(the_description_has_the_last_word),
        cmocka_unit_test(a_tuned_search_and_a_game_without_pruning_are_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
