// cellmate tune --minutes
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/diag.h"
#include "base/digest.h"
#include "base/disk.h"
#include "base/draft.h"
#include "base/memory.h"
#include "cli/commands.h"
#include "cli/session.h"
#include "cli/standing.h"
#include "cli/weights_output.h"
#include "lab/bold_search.h"
#include "lab/match.h"
#include "lab/network/course.h"
#include "lab/tune.h"
#include "plan/fit.h"
#include "rules/load.h"

enum { USUAL_MINUTES = 10, SELF_PLAY_NODES = 300, TEACHER_DEPTH = 1 };
enum { TABLE_GAMES = 2000, TABLE_ROUNDS = 4, MATCH_NODES = 3000 };
enum { MATCH_GAMES = 400, BOLD_GAMES = 2000 };

// The shares of the time by which each stage ends.
static const double TABLES_UNTIL = 0.15, COURSE_UNTIL = 0.88, MATCHES_UNTIL = 0.98;

typedef struct {
    const Options *options;
    Game *old, *tuned;
    RivalProgram *teacher;
    RivalLimits limits;
    double minutes, began;
    Text earlier; // what the weights file held
    bool new_tables;
    Tally tables_tally;
} Tuning;

static double time_at(const Tuning *t, double share) {
    return t->began + share * t->minutes * 60;
}

// Whose scores the games have: "Stockfish 15.1 at depth 1". The caller frees it.
static char *name_source(const Tuning *t) {
    Text text = {0};
    text_printf(&text, "%.80s", t->teacher ? t->teacher->name : "self-play");
    if (t->limits.depth)
        text_printf(&text, " at depth %d", t->limits.depth);
    if (t->limits.nodes)
        text_printf(&text, " at %" PRIu64 " nodes", t->limits.nodes);
    // It goes into a value of the weights file, where these could start a comment.
    for (char *letter = text.data; (letter = strpbrk(letter, "#;\""));)
        *letter = '_';
    return text.data;
}

// Beside the weights, with a file for each set of rules and each source.
static bool open_corpus(const Tuning *t, const char *source, Corpus *corpus) {
    const char *weights = t->old->weights_path;
    char *path = format_string("%.*s-%08" PRIx32 ".games", (int)(strrchr(weights, '.') - weights),
                               weights, digest_short(source) ^ t->old->rules_hash);
    bool ok = corpus_open(corpus, path, t->old, source);
    if (ok)
        fprintf(stderr, "games     %d so far, kept in %s\n", corpus->games, path);
    free(path);
    return ok;
}

static Tally play_match(const Tuning *t, Design first, Design second, int games, double deadline) {
    const Options *options = t->options;
    Match match = {
        .label = "match",
        .players = {{first, .pace.nodes = MATCH_NODES}, {second, .pace.nodes = MATCH_NODES}},
        .games = options->match_games ? options->match_games : games,
        .threads = options->threads,
        .seed = options->seed,
        .deadline = deadline,
    };
    Outcome outcome;
    match_run(&match, &outcome);
    return outcome.tally;
}

static Game *load_as_asked(const Options *options) {
    return (options->untuned ? game_load_untuned : game_load)(options->operand);
}

static bool has_untuned_tables(const Tuning *t) {
    Game *plain = game_load_untuned(t->options->operand);
    bool same = plain && memcmp(plain->weights.squares, t->old->weights.squares,
                                sizeof plain->weights.squares) == 0;
    game_free(plain);
    return same;
}

// Tables learn from far fewer games than a network, and small boards have nothing else. They are
// kept if they win.
static bool fit_tables(Tuning *t) {
    if (t->old->search_parts & SEARCH_NETWORK || !has_untuned_tables(t))
        return true;
    TuneRequest request = {TABLE_GAMES, TABLE_ROUNDS, SELF_PLAY_NODES, tune_score_bits(t->old),
                           time_at(t, 0.75 * TABLES_UNTIL)};
    uint64_t random = t->options->seed;
    Progress progress = {.label = "tables", .total = request.games};
    tune_weights(t->old, t->tuned, &request, &random, &progress);
    progress_end(&progress);
    Tally tally = play_match(t, fit_design(t->tuned, NULL), fit_design(t->old, NULL), MATCH_GAMES,
                             time_at(t, TABLES_UNTIL));
    t->tables_tally = tally;
    t->new_tables = tally_is_clear_win(&tally);
    if (!t->new_tables) {
        game_free(t->tuned);
        t->tuned = load_as_asked(t->options);
    }
    return t->tuned;
}

static void sign(const Tuning *t, Network *network, const char *source, const Corpus *corpus,
                 const Tally *tally, const char *against) {
    snprintf(network->origin, sizeof network->origin,
             "tune --minutes %g --seed %" PRIu64 ": %" PRId64
             " positions of %d games by %s. Against %s it scored +%d =%d -%d",
             t->minutes, t->options->seed, corpus->quiet_positions, corpus->games, source, against,
             tally->wins, tally->draws, tally->losses);
}

// The widest must clearly beat the game's old network, or else the tables. A narrower one is for a
// board that would otherwise have the tables, and is dropped unless it beats those.
static Tally hold_matches(const Tuning *t, const char *source, const Corpus *corpus) {
    Design design = fit_design(t->tuned, NULL), old = fit_design(t->old, NULL), tables = design;
    tables.search_parts &= ~(unsigned)SEARCH_NETWORK;
    Tally first = {0};
    for (int slot = NETWORK_WIDTHS - 1; slot >= 0; slot--) {
        Network **network = &t->tuned->networks[slot];
        if (!*network)
            continue;
        bool is_widest = !tally_games(&first), replaces = is_widest && design_network(&old);
        double now = seconds_now(), deadline = now + (time_at(t, MATCHES_UNTIL) - now) / (slot + 1);
        design.network_width = (*network)->width;
        Tally tally = play_match(t, design, replaces ? old : tables, MATCH_GAMES, deadline);
        sign(t, *network, source, corpus, &tally, replaces ? "the network before" : "the tables");
        if (is_widest) {
            first = tally;
            if (!tally_is_clear_win(&tally))
                break;
        } else if (!tally_is_clear_win(&tally)) {
            network_free(*network);
            *network = NULL;
        }
    }
    return first;
}

// It takes what time the networks' matches have left. Its gain is small, so it needs more games.
static void try_bold_search(const Tuning *t) {
    Game *bold = allocate(1, sizeof *bold);
    *bold = *t->tuned; // it borrows the networks
    Tally tally = {0};
    if (bold_search_apply(bold))
        tally = play_match(t, fit_design(bold, NULL), fit_design(t->tuned, NULL), BOLD_GAMES,
                           time_at(t, MATCHES_UNTIL));
    if (tally_is_clear_win(&tally)) {
        snprintf(bold->search_origin, sizeof bold->search_origin,
                 "tune --minutes, where it won by +%d =%d -%d", tally.wins, tally.draws,
                 tally.losses);
        *t->tuned = *bold;
    }
    free(bold);
}

static bool save(const Tuning *t) {
    Text text = {0};
    const char *spec = t->options->operand;
    char *old = t->options->untuned ? NULL : weights_old_text(t->old, spec, &t->earlier);
    char *origin = weights_old_origin(old);
    weights_compose(&text, t->tuned, spec,
                    t->new_tables ? FITTED_TABLES " by tune --minutes."
                    : origin      ? origin
                                  : "The tables are those that the game had.");
    free(origin);
    free(old);
    bool ok = weights_save(t->tuned->weights_path, &text, &t->earlier);
    text_free(&text);
    return ok;
}

static void report(const Tuning *t, const Corpus *corpus, const Tally *tally, bool won) {
    int width = fit_design(t->tuned, NULL).network_width;
    if (t->options->json) {
        json_t *result = tally_json(tally);
        json_object_set_new(result, "positions", count_json((uint64_t)corpus->quiet_positions));
        json_object_set_new(result, "network", json_integer(width));
        json_object_set_new(result, "data", json_string(corpus->path));
        json_object_set_new(result, "written",
                            json_pack("s?", won ? t->tuned->weights_path : NULL));
        print_json(result);
        return;
    }
    if (width)
        printf("trained a network of %d units on %" PRId64 " positions\n", width,
               corpus->quiet_positions);
    else
        puts("the network did not beat the new tables: run it again, which adds games");
    print_tally("the new weights against the old", tally);
    if (won)
        printf("wrote %s\n", t->tuned->weights_path);
    else
        puts("kept the old weights, since that is no clear win: run it again, which adds games");
}

static bool train(Tuning *t) {
    const Options *options = t->options;
    char *source = name_source(t);
    Course course = {
        .lessons = {NULL, t->teacher, t->limits, options->seed, options->threads},
        .most_games = options->games ? options->games : INT_MAX,
        .deadline = time_at(t, COURSE_UNTIL),
    };
    Corpus corpus;
    bool ok =
        open_corpus(t, source, &corpus) && fit_tables(t) && course_run(t->tuned, &course, &corpus);
    if (ok) {
        Tally tally = hold_matches(t, source, &corpus);
        if (tally_is_clear_win(&tally)) {
            try_bold_search(t);
        } else if (t->new_tables) {
            game_drop_networks(t->tuned);
            tally = t->tables_tally;
        }
        bool won = tally_is_clear_win(&tally);
        ok = !won || save(t);
        if (ok)
            report(t, &corpus, &tally, won);
    }
    corpus_close(&corpus);
    free(source);
    return ok;
}

static bool prepare(Tuning *t) {
    const Options *options = t->options;
    if (!(t->old = load_as_asked(options)) || !(t->tuned = load_as_asked(options)))
        return false;
    if (!t->old->allows_network) {
        diag_error((Place){0}, "the description of %s switches searchNetwork off", t->old->name);
        return false;
    }
    if (!draft_can_save(t->old->weights_path) ||
        !disk_read_if_any(t->old->weights_path, &t->earlier))
        return false;
    if (!options->teacher)
        return true;
    t->teacher = program_open(options->teacher, t->old, options->operand, &options->rival_options);
    if (t->teacher)
        program_want_all_lines(t->teacher);
    return t->teacher;
}

int command_tune_network(const Options *options) {
    if (options->rounds || options->score_bits)
        return usage_error("--rounds and --score-bits do not go with --minutes or --teacher");
    if (options->rival_options.count && !options->teacher)
        return usage_error("--option is for a --teacher");
    Tuning t = {
        .options = options,
        .limits = {.nodes = options->nodes, .depth = options->depth},
        .minutes = options->minutes > 0 ? options->minutes : USUAL_MINUTES,
        .began = seconds_now(),
    };
    if (!options->nodes && !options->depth)
        t.limits = options->teacher ? (RivalLimits){.depth = TEACHER_DEPTH}
                                    : (RivalLimits){.nodes = SELF_PLAY_NODES};
    bool ok = prepare(&t) && train(&t);
    program_free(t.teacher);
    text_free(&t.earlier);
    game_free(t.old);
    game_free(t.tuned);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
