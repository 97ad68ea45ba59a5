#include "player/player.h"

#include "base/diag.h"
#include "cluster/cluster.h"
#include "host/edits.h"
#include "notation/fen.h"
#include "plan/planner.h"
#include "rules/load.h"

// Stopping the search and reading its result take a few frames, and a pipe to the GUI follows.
static const int usual_overhead_ms[] = {
    [ON_VERILATOR] = 50, [ON_ICARUS] = 2000, [ON_NETLIST] = 2000,
    [ON_MODEL] = 30,     [ON_SERIAL] = 100,
};

Player player_new(const OnList *on, const HardwareRequest *hardware) {
    return (Player){
        .on = on,
        .hardware = *hardware,
        .hash_is_free = on->count == 1 && engine_kind_of(on->leader) == ON_MODEL &&
                        !hardware->board && hardware->hash == HASH_BEST && !hardware->hash_bits,
        .overhead_ms = usual_overhead_ms[engine_kind_of(on->leader)],
    };
}

void player_drop_engine(Player *player) {
    engine_close(player->engine);
    engine_close(player->pacer);
    player->engine = player->pacer = NULL;
}

static void drop_game(Player *player) {
    player_drop_engine(player);
    if (player->game) {
        move_tables_free(player->tables);
        game_free(player->game);
    }
}

void player_free(Player *player) {
    drop_game(player);
    record_free(&player->record);
}

bool player_set_game(Player *player, Game *game) {
    if (!game)
        return false;
    Plan plan;
    bool leaves_folder = player->game && player->design_folder;
    if ((leaves_folder && !edits_refuse(player->design_folder, "that plays only its own game")) ||
        !plan_make(&plan, game, &player->hardware)) {
        game_free(game);
        return false;
    }
    if (leaves_folder)
        player->design_folder = NULL;
    drop_game(player);
    player->game = game;
    player->tables = move_tables_new(game);
    player->plan = plan;
    return player_set_position(player, NULL);
}

bool player_set_position(Player *player, const char *fen) {
    Position start;
    FenError error;
    if (!fen) {
        fen_read_start(&start, player->game, player->tables);
    } else if (!fen_read(&start, player->game, player->tables, fen, &error)) {
        diag_error((Place){0}, "invalid FEN: column %d: %s", error.column, error.cause);
        return false;
    }
    record_begin(&player->record, &start);
    return true;
}

bool player_play_null_move(Player *player) {
    Position position = *record_position(&player->record);
    Result result;
    if (position_in_check(&position, position.side) || moves_game_over(&position, &result))
        return false;
    Undo undo;
    position_make(&position, (Move){.kind = MOVE_PASS}, &undo);
    record_begin(&player->record, &position);
    return true;
}

void player_set_hash_bits(Player *player, int bits) {
    HardwareRequest hardware = player->hardware;
    hardware.hash_bits = bits;
    Plan plan;
    if (bits == player->plan.design.hash_index_bits || !plan_make(&plan, player->game, &hardware))
        return;
    player_drop_engine(player);
    player->hardware = hardware;
    player->plan = plan;
}

bool player_wake(Player *player) {
    if (!player->engine)
        player->engine = cluster_open(&player->plan, player->on,
                                      &(SimulatorExtras){.folder = player->design_folder});
    if (player->engine && !engine_meets(player->engine, &player->hardware))
        player_drop_engine(player);
    return player->engine != NULL;
}

void player_forget(Player *player) {
    if (player->pacer)
        engine_forget(player->pacer);
    if (player->engine && !engine_forget(player->engine))
        player_drop_engine(player);
}

SearchRequest player_request(const Player *player) {
    SearchRequest request = request_from(&player->record.positions[0]);
    request.moves = player->record.moves;
    request.move_count = player->record.count;
    return request;
}
