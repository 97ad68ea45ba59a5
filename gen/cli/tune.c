// cellmate tune
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/diag.h"
#include "base/disk.h"
#include "base/draft.h"
#include "base/progress.h"
#include "cli/commands.h"
#include "cli/session.h"
#include "cli/standing.h"
#include "cli/weights_output.h"
#include "lab/match.h"
#include "lab/tune.h"
#include "plan/fit.h"
#include "plan/planner.h"
#include "rules/load.h"
#include "rules/weights/file.h"
#include "rules/weights/tuned.h"

enum { TUNE_GAMES = 2000, TUNE_ROUNDS = 4, TUNE_NODES = 1000 };
enum { MATCH_GAMES = 200 };

static int given_or(int given, int usual) {
    return given ? given : usual;
}

static Game *load_as_asked(const Options *options) {
    return (options->untuned ? game_load_untuned : game_load)(options->operand);
}

// `earlier` is what the file held as the tuning began.
static bool save_weights(const Game *game, const Options *options, const TuneRequest *request,
                         const Text *earlier) {
    Text origin = {0}, text = {0};
    text_printf(&origin,
                FITTED_TABLES ": tune --games %d --rounds %d --nodes %" PRIu64 " --seed %" PRIu64
                              " --score-bits %d%s",
                request->games, request->rounds, request->nodes, options->seed, request->score_bits,
                options->untuned ? " --untuned" : "");
    weights_compose(&text, game, options->operand, origin.data);
    bool ok = weights_save(game->weights_path, &text, earlier);
    text_free(&origin);
    text_free(&text);
    return ok;
}

static void report_tuning(const Options *options, const Tally *tally, uint64_t positions,
                          const char *written) {
    if (options->json) {
        json_t *result = tally_json(tally);
        json_object_set_new(result, "positions", count_json(positions));
        json_object_set_new(result, "written", json_pack("s?", written));
        print_json(result);
        return;
    }
    printf("fitted to %" PRIu64 " positions\n", positions);
    print_tally("the new weights against the old", tally);
    if (written)
        printf("wrote %s\n", written);
    else
        puts("kept the old weights: try more --games");
}

static bool tune_game(const Options *options, const Game *old, Game *tuned, const Text *earlier) {
    TuneRequest request = {
        .games = given_or(options->games, TUNE_GAMES),
        .rounds = given_or(options->rounds, TUNE_ROUNDS),
        .nodes = options->nodes ? options->nodes : TUNE_NODES,
        .score_bits = given_or(options->score_bits, tune_score_bits(old)),
    };
    uint64_t random = options->seed;
    Progress progress = {.label = "self-play", .total = request.games};
    uint64_t positions = tune_weights(old, tuned, &request, &random, &progress);
    if (positions == 0) {
        diag_error((Place){0}, "nothing to tune: the search sees the end of every game, or no "
                               "position is quiet; try fewer --nodes");
        return false;
    }
    Tally tally =
        match_designs(fit_design(tuned, NULL), fit_design(old, NULL), request.nodes,
                      given_or(options->match_games, MATCH_GAMES), options->seed, options->threads);
    bool no_worse = tally.wins >= tally.losses;
    if (no_worse && !save_weights(tuned, options, &request, earlier))
        return false;
    report_tuning(options, &tally, positions, no_worse ? tuned->weights_path : NULL);
    return true;
}

int command_tune(const Options *options) {
    if (options->minutes > 0 || options->teacher)
        return command_tune_network(options);
    if (options->depth)
        return usage_error("--depth goes only with --minutes or --teacher");
    Game *old = load_as_asked(options), *tuned = old ? load_as_asked(options) : NULL;
    Text earlier = {0};
    bool ok = tuned && draft_can_save(old->weights_path) &&
              disk_read_if_any(old->weights_path, &earlier) &&
              tune_game(options, old, tuned, &earlier);
    text_free(&earlier);
    game_free(old);
    game_free(tuned);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
