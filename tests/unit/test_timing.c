// The time manager.
#include <math.h>

#include "games.h"
#include "player/timing.h"

static const TimeControl CLOCK = {.has_clock = true, .remaining = 24000};

// Iteration i has the move to square `targets[i]`, and the score `scores[i]`.
static long soft_budget(TimeControl control, const char *targets, const int *scores) {
    Stability stability = {0};
    for (int i = 0; targets[i]; i++) {
        Move move = {.to = (uint8_t)targets[i], .placed = 1, .kind = MOVE_NORMAL};
        SearchReport report = {.depth = i + 1, .score = scores[i], .pv_length = 1, .pv = {move}};
        stability_note(&stability, &report);
    }
    return lround(timing_soft_budget(&control, &stability, 0));
}

static void a_search_is_stopped_at_four_shares_or_half_the_clock(void **state) {
    (void)state;
    TimeControl control = CLOCK;
    assert_int_equal(lround(timing_budget(&control, 30)), 3970);
    control.increment = 1000;
    assert_int_equal(lround(timing_budget(&control, 0)), 7200);
    control.moves_to_go = 4;
    assert_int_equal(lround(timing_budget(&control, 0)), 12000);
}

static void a_move_that_lasts_is_played_sooner(void **state) {
    (void)state;
    const int level[8] = {0};
    assert_int_equal(soft_budget(CLOCK, "aaaaaaab", level), 1104);
    assert_int_equal(soft_budget(CLOCK, "aaaaaabb", level), 736);
    assert_int_equal(soft_budget(CLOCK, "aaaaaaaa", level), 368);
}

static void a_falling_score_gets_more_time(void **state) {
    (void)state;
    assert_int_equal(soft_budget(CLOCK, "aaaa", (int[]){0, 50, 20, 0}), 800);
    assert_int_equal(soft_budget(CLOCK, "aaaa", (int[]){0, -50, 20, 0}), 400);
}

static void time_that_cannot_be_saved_is_used(void **state) {
    (void)state;
    const int level[8] = {0};
    assert_int_equal(soft_budget((TimeControl){.has_clock = true, .byoyomi = 300}, "aaa", level),
                     300);
    assert_int_equal(
        soft_budget((TimeControl){.has_move_time = true, .move_time = 70}, "aaa", level), 70);
    TimeControl last = CLOCK;
    last.moves_to_go = 1;
    assert_int_equal(soft_budget(last, "aaa", level), 19200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_is_stopped_at_four_shares_or_half_the_clock),
        cmocka_unit_test(a_move_that_lasts_is_played_sooner),
        cmocka_unit_test(a_falling_score_gets_more_time),
        cmocka_unit_test(time_that_cannot_be_saved_is_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
