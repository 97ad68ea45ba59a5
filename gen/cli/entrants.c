#include "cli/entrants.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/diag.h"
#include "base/disk.h"
#include "cli/bench.h"
#include "plan/planner.h"
#include "player/player.h"
#include "rules/load.h"
#include "rules/weights/file.h"
#include "rules/weights/search.h"

enum { FIRST, SECOND };
enum { USUAL_NODES = 5000 };

static bool has_clock(const Options *options) {
    return options->time_ms || options->clock.base_ms;
}

// By its first bytes, since on some disks every file is executable.
static bool names_weights(const char *against) {
    struct stat status;
    if (stat(against, &status) != 0)
        return !strchr(against, ' ') &&
               (ends_with(against, ".weights") || ends_with(against, ".ini"));
    if (!S_ISREG(status.st_mode))
        return S_ISFIFO(status.st_mode);
    char start[4] = "";
    FILE *file = fopen(against, "rb");
    bool is_program = file && fread(start, sizeof start, 1, file) == 1 &&
                      (memcmp(start, "#!", 2) == 0 || memcmp(start, "\177ELF", 4) == 0);
    if (file)
        fclose(file);
    return !is_program;
}

static bool faces_program(const Options *options) {
    return options->against && !names_weights(options->against);
}

static const char *limits_contradiction(const Options *options) {
    const HardwareRequest *hardware = &options->hardware;
    if (hardware->cores && hardware->cores != 1)
        return "match is played on the model, which is one core: leave out --cores";
    if (options->time_ms && options->clock.base_ms)
        return "--time does not go with --tc";
    if (!has_clock(options) && hardware->clock_mhz)
        return "match is played at equal --nodes, so it has no use for --clock";
    if (!has_clock(options) &&
        (options->players[FIRST].rate || options->players[SECOND].rate || options->wall_clock))
        return "--rate, --against-rate and --wall-clock need a clock: give --tc or --time";
    if (has_clock(options) && !options->players[FIRST].rate && !hardware->board)
        return "a clock needs the chip's speed: give --board or --rate";
    if (hardware->clock_mhz && options->players[FIRST].rate)
        return "--clock does not go with --rate";
    return NULL;
}

const char *entrants_contradiction(const Options *options) {
    bool changes_second = options->players[SECOND].settings.count || options->players[SECOND].rate;
    if (options->split &&
        (options->against || changes_second || options->against_nodes || options->against_depth))
        return "--split plays one engine against itself: leave out the --against options";
    if (faces_program(options) && changes_second)
        return "--against-set and --against-rate are for the model: a program takes --option";
    if (!faces_program(options) && (options->rival_options.count || options->wall_clock))
        return "--option and --wall-clock are for a program: name one with --against";
    bool untunes_first = options->split || faces_program(options);
    if (options->untuned && (untunes_first ? options->weights : options->against))
        return "--untuned does not go with a weights file for the same player";
    return limits_contradiction(options);
}

// If nothing else tells the players apart, the hardware options describe the second alone. Under a
// clock, both still need the board.
static HardwareRequest hardware_of(const Options *options, int player) {
    const HardwareRequest *given = &options->hardware;
    if (player == SECOND || options->against || options->split || options->weights ||
        options->players[FIRST].settings.count || options->players[SECOND].settings.count)
        return *given;
    return has_clock(options)
               ? (HardwareRequest){.board = given->board, .clock_mhz = given->clock_mhz}
               : (HardwareRequest){0};
}

static Pace pace_of(const Options *options, int player) {
    if (player == SECOND && (options->against_nodes || options->against_depth))
        return (Pace){.nodes = options->against_nodes, .depth = options->against_depth};
    bool is_limited = options->nodes || options->depth || has_clock(options);
    uint64_t rate = options->players[player].rate;
    return (Pace){
        .nodes = is_limited ? options->nodes : USUAL_NODES,
        .depth = options->depth,
        .move_ms = (int64_t)options->time_ms,
        .base_ms = options->clock.base_ms,
        .increment_ms = options->clock.increment_ms,
        .rate = (int64_t)(rate ? rate : options->players[FIRST].rate),
        .wall_clock = options->wall_clock,
    };
}

static Game *load_with(const char *spec, const char *weights) {
    Game *game = game_load_untuned(spec);
    Ini *ini = game ? ini_read(weights) : NULL;
    bool ok = ini && weights_file_read(game, ini);
    ini_free(ini);
    if (ok)
        return game;
    game_free(game);
    return NULL;
}

static bool load_model(Entrants *entrants, const Options *options, int player) {
    int role = options->split ? FIRST : player;
    const char *weights = role == FIRST ? options->weights : options->against;
    bool untuned =
        options->untuned && (player == SECOND || options->split || faces_program(options));
    Game *game = entrants->games[player] = weights   ? load_with(options->operand, weights)
                                           : untuned ? game_load_untuned(options->operand)
                                                     : game_load(options->operand);
    Text *name = &entrants->names[player];
    text_printf(name, PLAYER_NAME "%s%s", weights || untuned ? " " : "",
                weights   ? disk_base_name(weights)
                : untuned ? "untuned"
                          : "");
    const Settings *settings = &options->players[role].settings;
    bool ok = game;
    for (int i = 0; ok && i < settings->count; i++) {
        ok = search_settings_change(game, settings->all[i]);
        text_printf(name, " %s", settings->all[i]);
    }
    HardwareRequest hardware = hardware_of(options, player);
    Plan plan;
    if (!ok || !plan_make(&plan, game, &hardware))
        return false;
    entrants->players[player] = (Entrant){.design = plan.design, .pace = pace_of(options, player)};
    return true;
}

static bool load_program(Entrants *entrants, const Options *options) {
    const Game *game = entrants->games[FIRST];
    entrants->program =
        program_open(options->against, game, options->operand, &options->rival_options);
    if (!entrants->program)
        return false;
    entrants->players[SECOND] =
        (Entrant){{.game = game}, entrants->program, pace_of(options, SECOND)};
    entrants->players[SECOND].pace.rate = 0;
    text_printf(&entrants->names[SECOND], "%s", entrants->program->name);
    return true;
}

bool entrants_load(Entrants *entrants, const Options *options) {
    *entrants = (Entrants){0};
    if (!load_model(entrants, options, FIRST) ||
        !(faces_program(options) ? load_program(entrants, options)
                                 : load_model(entrants, options, SECOND)))
        return false;
    if (strcmp(entrants->names[FIRST].data, entrants->names[SECOND].data) == 0)
        text_printf(&entrants->names[SECOND], " (second)");
    return true;
}

bool entrants_are_twins(const Entrants *entrants, const Options *options) {
    const Design *first = &entrants->players[FIRST].design,
                 *second = &entrants->players[SECOND].design;
    const PlayerOptions *players = options->players;
    return !options->against && !options->weights && !options->untuned && !options->split &&
           !options->against_nodes && !options->against_depth && !players[SECOND].rate &&
           !players[FIRST].settings.count && !players[SECOND].settings.count &&
           !options->hardware.board && first->search_parts == second->search_parts &&
           first->hash_index_bits == second->hash_index_bits &&
           first->table_movegen == second->table_movegen;
}

void entrants_free(Entrants *entrants) {
    for (int player = FIRST; player <= SECOND; player++) {
        text_free(&entrants->names[player]);
        game_free(entrants->games[player]);
    }
    program_free(entrants->program);
}

// As `cellmate bench` does with the same options.
static bool measure_rate(Entrants *entrants, const Options *options, int player) {
    Options bench = {
        .operand = options->operand, .hardware = hardware_of(options, player), .json = true};
    on_list_settle(&bench.all_on);
    bench.on = bench.all_on.leader;
    Session session = {
        .options = &bench,
        .game = entrants->games[player],
        .tables = move_tables_new(entrants->games[player]),
        .kind = engine_kind_of(bench.on),
    };
    diag_note((Place){0}, "measuring the rate of %s in the simulator; --rate saves that",
              entrants->names[player].data);
    int64_t rate =
        plan_make(&session.plan, session.game, &bench.hardware) ? bench_rate(&session) : 0;
    if (rate)
        diag_note((Place){0}, "it is %" PRId64 " nodes a second, at %.4g MHz", rate,
                  session.plan.clock.mhz);
    engine_close(session.engine);
    move_tables_free(session.tables);
    entrants->players[player].pace.rate = rate;
    return rate;
}

bool entrants_find_rates(Entrants *entrants, const Options *options) {
    for (int player = FIRST; player <= SECOND; player++) {
        Entrant *entrant = &entrants->players[player];
        if (entrant->program || !pace_is_timed(&entrant->pace) || entrant->pace.rate)
            continue;
        if (player == SECOND && options->split)
            entrant->pace.rate = entrants->players[FIRST].pace.rate;
        else if (!measure_rate(entrants, options, player))
            return false;
    }
    return true;
}
