// Which symmetries the trainer uses, and for how long.
#include "games.h"
#include "lab/network/lenses.h"

enum { PICKS = 1000 };

// In chess whose samples have only kings on these two squares.
static int mirrored_picks(const char *one, const char *other, double done) {
    Game *game = game_for_test("chess");
    int king = type_named(game, "king");
    uint16_t inputs[] = {(uint16_t)network_input(game, WHITE, king, square_named(game, one)),
                         (uint16_t)network_input(game, WHITE, king, square_named(game, other))};
    Samples samples = {.game = game, .inputs = inputs, .input_count = COUNT_OF(inputs)};
    Lenses lenses = lenses_new(&samples, REFLECT_RANKS);
    uint64_t random = 1;
    int mirrored = 0;
    for (int i = 0; i < PICKS; i++)
        mirrored += lenses_pick(&lenses, done, &random)->inputs[WHITE][inputs[0]] != inputs[0];
    lenses_free(&lenses);
    game_free(game);
    return mirrored;
}

static void a_mirror_that_is_like_the_games_stays(void **state) {
    (void)state;
    assert_in_range(mirrored_picks("g1", "b1", 1), 450, 550);
}

static void one_that_is_unlike_them_fades(void **state) {
    (void)state;
    assert_in_range(mirrored_picks("g1", "h1", 0), 200, 300);
    assert_int_equal(mirrored_picks("g1", "h1", 1), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mirror_that_is_like_the_games_stays),
        cmocka_unit_test(one_that_is_unlike_them_fades),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
