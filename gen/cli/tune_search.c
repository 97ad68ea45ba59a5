// cellmate tune --search
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/disk.h"
#include "base/draft.h"
#include "base/memory.h"
#include "cli/commands.h"
#include "cli/session.h"
#include "cli/standing.h"
#include "cli/weights_output.h"
#include "lab/match.h"
#include "lab/spsa.h"
#include "plan/fit.h"
#include "rules/load.h"
#include "rules/weights/search.h"

enum { SEARCH_GAMES = 4000, CLOSING_GAMES = 1000, SEARCH_NODES = 3000 };

// The rest of the file stays as it is, with its word on how the weights were made.
static void compose(Text *text, const Game *game, const char *spec, const Text *earlier) {
    char *kept = weights_old_text(game, spec, earlier);
    if (kept)
        search_section_replace(text, kept, game);
    else
        weights_compose(text, game, spec,
                        "Only the search is tuned. The weights are those that the game had.");
    free(kept);
}

static bool save(const Options *options, Game *tuned, const SpsaRequest *request,
                 const Tally *tally, const Text *earlier) {
    snprintf(tuned->search_origin, sizeof tuned->search_origin,
             "tune --search --games %d --nodes %" PRIu64 " --seed %" PRIu64
             " --match-games %d, which won by +%d =%d -%d",
             request->games, request->nodes, request->seed, tally_games(tally), tally->wins,
             tally->draws, tally->losses);
    Text text = {0};
    compose(&text, tuned, options->operand, earlier);
    bool ok = weights_save(tuned->weights_path, &text, earlier);
    text_free(&text);
    return ok;
}

static void report(const Options *options, const Game *tuned, const Tally *tally, bool won) {
    if (options->json) {
        json_t *result = tally_json(tally);
        json_object_set_new(result, "written", json_pack("s?", won ? tuned->weights_path : NULL));
        print_json(result);
        return;
    }
    print_tally("the new search against the old", tally);
    if (won)
        printf("wrote %s\n", tuned->weights_path);
    else
        puts("kept the old search, since that is no clear win: try more --games");
}

static bool tune_search(const Options *options, const Game *old, Game *tuned, const Text *earlier) {
    Journal journal;
    SpsaRequest request = {
        .games = options->games ? options->games : SEARCH_GAMES,
        .nodes = options->nodes ? options->nodes : SEARCH_NODES,
        .seed = options->seed,
        .threads = options->threads,
        .journal = &journal,
    };
    Entrant player = {.design = fit_design(old, NULL), .pace.nodes = request.nodes};
    Match closing = {
        .label = "match",
        .players = {player, player},
        .games = options->match_games ? options->match_games : CLOSING_GAMES,
        .threads = request.threads,
        .seed = request.seed,
        .journal = &journal,
    };
    json_t *settings = match_settings(&closing);
    json_object_set_new(settings, "tuning games", json_integer(request.games));
    Outcome outcome;
    bool ok = journal_open(&journal, NULL, settings) && spsa_tune(tuned, &request);
    closing.players[0].design = fit_design(tuned, NULL);
    ok = ok && match_run(&closing, &outcome);
    bool won = ok && tally_is_clear_win(&outcome.tally);
    ok = ok && (!won || save(options, tuned, &request, &outcome.tally, earlier));
    if (ok)
        report(options, tuned, &outcome.tally, won);
    journal_close(&journal, ok);
    return ok;
}

int command_tune_search(const Options *options) {
    static const char *const taken[] = {"--search", "--games",   "--match-games", "--nodes",
                                        "--seed",   "--threads", "--json"};
    for (char **argument = options->arguments; *argument && strcmp(*argument, "--") != 0;
         argument++) {
        bool is_taken = **argument != '-';
        for (int i = 0; i < COUNT_OF(taken); i++)
            is_taken |= strncmp(*argument, taken[i], strlen(taken[i])) == 0;
        if (!is_taken) {
            diag_error((Place){0}, "tune --search does not take %s", *argument);
            return EXIT_USAGE;
        }
    }
    Game *old = game_load(options->operand), *tuned = old ? game_load(options->operand) : NULL;
    Text earlier = {0};
    bool ok = tuned && draft_can_save(old->weights_path) &&
              disk_read_if_any(old->weights_path, &earlier) &&
              tune_search(options, old, tuned, &earlier);
    text_free(&earlier);
    game_free(old);
    game_free(tuned);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
