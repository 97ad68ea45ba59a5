#include "spec/search_tables.h"

#include <math.h>

#include "game/queries.h"
#include "spec/search_parameters.h"

SearchTables search_tables(const Game *game) {
    const int *values = game->search_values;
    SearchTables tables = {0};
    for (int depth = 1; depth < REDUCTION_DEPTHS; depth++)
        for (int count = 0; count < MOVE_COUNTS; count++) {
            double hundredths =
                values[REDUCTION_BASE] + values[REDUCTION_SLOPE] * log(depth) * log(count + 1);
            tables.reductions[depth][count] = (uint8_t)fmin(hundredths / 100, MAX_REDUCTION);
        }
    for (int depth = 0; depth < PRUNING_DEPTHS; depth++) {
        int moves = (values[LATE_MOVE_BASE] + values[LATE_MOVE_SLOPE] * depth * depth) / 100;
        tables.last_quiet_move[depth] = (uint8_t)((moves < MOVE_COUNTS ? moves : MOVE_COUNTS) - 1);
    }
    for (int band = -HISTORY_BANDS / 2; band < HISTORY_BANDS / 2; band++) {
        int middle = (2 * band + 1) * (1 << HISTORY_BAND_SHIFT) / 2, step = values[HISTORY_STEP];
        int bad = -values[BAD_HISTORY], good = values[GOOD_HISTORY];
        tables.history_plies[band & (HISTORY_BANDS - 1)] =
            (int8_t)((middle < bad) + (middle < bad - step) - (middle > good) -
                     (middle > good + step));
    }
    if (game_returns_captures(game) && !game->later_steps && !has_passes(game) &&
        !game->promotion_move.pawn)
        tables.drop_relief = values[DROP_RELIEF];
    return tables;
}

// Without quiescence, a shallow node is searched again in little more time than the DRAM takes.
int dram_depth(const Game *game) {
    return has_captures(game) ? 3 : 5;
}
