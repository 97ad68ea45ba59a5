#include "lab/bold_search.h"

#include "base/memory.h"
#include "rules/weights/search.h"
#include "spec/search_parameters.h"

// Much as matches chose them for chess.
static const unsigned BOLD_PARTS = SEARCH_LATE_MOVE_PRUNING | SEARCH_LOSING_CHECKS;
static const struct {
    SearchParameter parameter;
    int value;
} BOLD_VALUES[] = {
    {NULL_MOVE_REDUCTION, 3},
    {REVERSE_FUTILITY_DEPTH, 7},
    {REVERSE_FUTILITY_MARGIN, 80},
    {DELTA_MARGIN, 200},
};

bool bold_search_apply(Game *game) {
    if (search_settings_changed(game))
        return false;
    game->search_parts |= BOLD_PARTS & game->allowed_parts;
    for (int i = 0; i < COUNT_OF(BOLD_VALUES); i++) {
        SearchParameter parameter = BOLD_VALUES[i].parameter;
        if (!game->states_value[parameter] && search_uses(game->search_parts, (int)parameter))
            game->search_values[parameter] = BOLD_VALUES[i].value;
    }
    return search_settings_changed(game);
}
