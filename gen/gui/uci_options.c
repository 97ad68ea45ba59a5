// `option` and `setoption`.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/diag.h"
#include "base/memory.h"
#include "gui/uci.h"

static const char *truth(bool value) {
    return value ? "true" : "false";
}

void uci_list_options(const Uci *uci) {
    const Player *player = uci->player;
    bool is_ucci = uci->dialect == DIALECT_UCCI;
    const char *option = is_ucci ? "option" : "option name";
    const char *family = uci->dialect == DIALECT_USI ? "USI" : "UCI";
    if (is_ucci)
        printf("option usemillisec type check default %s\n", truth(uci->in_milliseconds));
    else
        printf("%s %s type check default false\n", option,
               uci->dialect == DIALECT_USI ? "USI_Ponder" : "Ponder");
    printf("%s MoveOverhead type spin default %" PRId64 " min 0 max %d\n", option,
           player->overhead_ms, MOST_OVERHEAD_MS);
    printf("%s NodesPerSecond type spin default %" PRId64 " min 0 max %d\n", option,
           player->nodes_per_second, MOST_NODES_PER_SECOND);
    printf("%s %s type button\n", option, is_ucci ? "newgame" : "ClearHash");
    if (uci->dialect == DIALECT_UCI)
        printf("%s UCI_Chess960 type check default %s\n", option,
               truth(player->game->shuffled_castling));

    const Variants *variants = &uci->gui->variants;
    if (is_ucci || !variant_can_be_listed(uci->gui->variant))
        return;
    printf("%s %s_Variant type combo default %s", option, family, uci->gui->variant->name);
    for (int i = 0; i < variants->count; i++)
        if (variant_can_be_listed(&variants->all[i]))
            printf(" var %s", variants->all[i].name);
    putchar('\n');
}

static void read_spin(const char *name, const char *value, int most, int64_t *setting) {
    if (!parse_within(value, 0, most, setting))
        diag_error((Place){0}, "%s takes a whole number from 0 to %d", name, most);
}

static bool read_check(const char *name, const char *value, bool *setting) {
    bool on = strcasecmp(value, "true") == 0 || strcasecmp(value, "on") == 0;
    if (!on && strcasecmp(value, "false") != 0 && strcasecmp(value, "off") != 0) {
        diag_error((Place){0}, "%s takes true or false", name);
        return false;
    }
    *setting = on;
    return true;
}

// UCI_Chess960 and UCI_Variant may come in either order.
static void apply_shuffle(Uci *uci) {
    const Game *game = uci->player->game;
    if (uci->shuffle_chosen && game->castle_count && game->shuffled_castling != uci->shuffled &&
        player_set_game(uci->player, variant_load_shuffled(uci->gui->variant, uci->shuffled)))
        uci_forget_position(uci);
}

static void choose_variant(Uci *uci, const char *name) {
    const Variants *variants = &uci->gui->variants;
    const Variant *variant = variants_find(variants, name);
    if (!variant) {
        Nearest nearest = {.word = name};
        for (int i = 0; i < variants->count; i++)
            nearest_offer(&nearest, variants->all[i].name);
        diag_unknown((Place){0}, "variant", &nearest);
    } else if (variant != uci->gui->variant && gui_choose_variant(uci->gui, variant)) {
        uci_forget_position(uci);
        // A game that is shuffled by its own description stays so, whatever was set for another.
        uci->shuffle_chosen &= uci->shuffled;
        apply_shuffle(uci);
    }
}

// GUIs send these unasked. The hash table and the cores are the hardware's, and pondering needs no
// preparation.
static bool is_ignored(const char *name) {
    static const char *const names[] = {"Ponder",       "USI_Ponder",     "Hash",
                                        "USI_Hash",     "hashsize",       "Threads",
                                        "UCI_Opponent", "UCI_AnalyseMode"};
    for (int i = 0; i < COUNT_OF(names); i++)
        if (strcasecmp(name, names[i]) == 0)
            return true;
    return false;
}

// `name NAME value VALUE`, or in UCCI `NAME VALUE`. Names may have spaces, which are left out.
static void read_name(Text *name, char **rest) {
    if (!line_is(*rest, "name")) {
        text_printf(name, "%s", next_word(rest));
        return;
    }
    next_word(rest);
    for (const char *word; *(word = next_word(rest)) && strcmp(word, "value") != 0;)
        text_printf(name, "%s", word);
}

void uci_set_option(Uci *uci, char *arguments) {
    Text joined = {0};
    read_name(&joined, &arguments);
    const char *name = text_string(&joined), *value = arguments;
    if (strcasecmp(name, "MoveOverhead") == 0) {
        read_spin(name, value, MOST_OVERHEAD_MS, &uci->player->overhead_ms);
    } else if (strcasecmp(name, "NodesPerSecond") == 0) {
        read_spin(name, value, MOST_NODES_PER_SECOND, &uci->player->nodes_per_second);
    } else if (strcasecmp(name, "ClearHash") == 0 || strcasecmp(name, "newgame") == 0) {
        player_forget(uci->player);
    } else if (strcasecmp(name, "usemillisec") == 0) {
        read_check(name, value, &uci->in_milliseconds);
    } else if (strcasecmp(name, "UCI_Chess960") == 0) {
        uci->shuffle_chosen |= read_check(name, value, &uci->shuffled);
        apply_shuffle(uci);
    } else if (strcasecmp(name, "UCI_Variant") == 0 || strcasecmp(name, "USI_Variant") == 0) {
        choose_variant(uci, value);
    } else if (!is_ignored(name)) {
        diag_unknown((Place){0}, "option", &(Nearest){.word = name});
    }
    text_free(&joined);
}
