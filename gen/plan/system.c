#include "plan/system.h"

const char *system_name(SystemKind system) {
    return system == SYSTEM_CONSOLE ? "console" : system == SYSTEM_SOC ? "soc" : "link";
}

Board system_room(SystemKind system, const Game *game, const Board *board) {
    enum { CONSOLE_RAMS = 4, REFEREE_LUTS = 150, REFEREE_RAMS = 2, SQUARES_PER_RAM = 32 };
    Board room = *board;
    if (system == SYSTEM_CONSOLE) {
        room.block_rams -= CONSOLE_RAMS + game->square_count / SQUARES_PER_RAM;
        if (game->repetition_count) {
            room.luts -= REFEREE_LUTS;
            room.block_rams -= REFEREE_RAMS;
        }
    }
    return room;
}
