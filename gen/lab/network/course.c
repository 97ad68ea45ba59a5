#include "lab/network/course.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "base/diag.h"
#include "lab/network/trainer.h"
#include "plan/fit.h"

// The shares of the time by which each generation of self-play has its games. A teacher's games do
// not get better, so they are all one generation, the last.
static const double GAMES_UNTIL[] = {0.12, 0.3, 0.55, 0.85};
static const double TRAINING_SHARE = 0.03; // of each generation but the last

// A teacher's labels have less noise to learn by heart, so they bear more passes.
enum { EPOCHS = 12, TEACHER_EPOCHS = 32 };

// A wider network needs this many samples a weight, and must lower the loss to this share.
enum { SAMPLES_A_WEIGHT = 10 };
static const double WORTHWHILE = 0.99;

static bool is_buildable(Game *game, int width) {
    game_add_network(game, network_new(game, width));
    bool suits = fit_network_suits_a_board(game, width);
    game_drop_networks(game);
    return suits;
}

static int widest_for(Game *game, const Samples *samples) {
    size_t affordable =
        samples->sample_count / SAMPLES_A_WEIGHT / (size_t)network_input_count(samples->game);
    int width = MIN_NETWORK_WIDTH;
    while (width < MAX_NETWORK_WIDTH && 2 * (size_t)width <= affordable &&
           is_buildable(game, 2 * width))
        width *= 2;
    return width;
}

// The time is shared among the widths in proportion. One that is only to play the next games need
// not have narrower ones beside it.
static void train_widths(Game *game, const Course *course, const Samples *samples, bool all,
                         double deadline) {
    game_drop_networks(game);
    int widest = widest_for(game, samples);
    double best = INFINITY;
    for (int width = all ? MIN_NETWORK_WIDTH : widest; width <= widest; width *= 2) {
        double seconds = (deadline - seconds_now()) * width / (2 * widest - width);
        TrainingPlan plan = {width, course->lessons.teacher ? TEACHER_EPOCHS : EPOCHS,
                             course->lessons.threads, course->lessons.seed, seconds};
        Losses losses;
        Network *network = network_train(samples, &plan, &losses);
        fprintf(stderr, "training  %d units: loss %.5f, and %.5f for the tables alone\n", width,
                losses.network, losses.tables);
        if (losses.network < WORTHWHILE * best) {
            best = losses.network;
            game_add_network(game, network);
        } else {
            network_free(network);
        }
    }
}

static bool learn(Game *game, const Course *course, const Corpus *corpus, bool is_last,
                  double deadline) {
    Samples samples;
    samples_load(&samples, game, corpus, course->lessons.teacher);
    bool enough = samples.training.count && samples.validation.count;
    if (enough)
        train_widths(game, course, &samples, is_last, deadline);
    else if (is_last)
        diag_error((Place){0}, "nothing to learn from: there are too few games, or the search sees "
                               "the end of each; try more --minutes or fewer --nodes");
    samples_free(&samples);
    return enough || !is_last;
}

// In spells, so that there is news.
static bool play(const Game *game, const Course *course, Corpus *corpus, double deadline) {
    enum { SPELL_SECONDS = 30 };
    Design design = fit_design(game, NULL);
    LessonPlan plan = course->lessons;
    plan.design = &design;
    while (seconds_now() < deadline && corpus->games < course->most_games) {
        if (!lessons_play(&plan, corpus, fmin(deadline, seconds_now() + SPELL_SECONDS),
                          course->most_games))
            return false;
        fprintf(stderr, "games     %d, with %" PRId64 " positions; %.1f minutes left\n",
                corpus->games, corpus->quiet_positions, (course->deadline - seconds_now()) / 60);
    }
    return true;
}

bool course_run(Game *game, const Course *course, Corpus *corpus) {
    enum { LAST = sizeof GAMES_UNTIL / sizeof *GAMES_UNTIL - 1 };
    double began = seconds_now(), seconds = course->deadline - began;
    for (int generation = course->lessons.teacher ? LAST : 0;; generation++) {
        if (!play(game, course, corpus, began + seconds * GAMES_UNTIL[generation]))
            return false;
        if (generation == LAST || corpus->games >= course->most_games)
            return learn(game, course, corpus, true, course->deadline);
        learn(game, course, corpus, false, seconds_now() + seconds * TRAINING_SHARE);
    }
}
