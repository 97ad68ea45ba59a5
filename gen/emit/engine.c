#include "emit/engine.h"

#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "base/memory.h"
#include "emit/parts.h"
#include "emit/table.h"

static const char *const FOLDERS[] = {"templates/movegen/", "templates/eval/",  "templates/search/",
                                      "templates/memory/",  "templates/table/", "templates/cores/"};

static bool is_under(const char *path, const char *folder) {
    return strncmp(path, folder, strlen(folder)) == 0;
}

static bool is_needed(const Design *design, const char *path) {
    static const char *const CELLS_ONLY[] = {"cm_arbiter.v", "cm_array.v", "cm_first_empty.v",
                                             "cm_movegen.v", "cm_peek.v",  "cm_position.v"};
    if (is_under(path, "templates/cores/"))
        return design->helper_cores > 0;
    if (is_under(path, "templates/table/"))
        return design->table_movegen;
    for (int i = 0; i < COUNT_OF(CELLS_ONLY); i++)
        if (strcmp(strrchr(path, '/') + 1, CELLS_ONLY[i]) == 0)
            return !design->table_movegen;
    return true;
}

static void copy_templates(const Design *design, FileSet *files) {
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        for (int i = 0; i < COUNT_OF(FOLDERS); i++) {
            if (is_under(file->path, FOLDERS[i]) && is_needed(design, file->path)) {
                char *path = format_string("rtl/%s", file->path + strlen(FOLDERS[i]));
                text_append(files_add(files, path), file->text, file->size);
                free(path);
            }
        }
    }
}

void emit_engine(const Design *design, FileSet *files) {
    emit_game_header(design, files);
    if (design->table_movegen) {
        emit_preset(design, files);
    } else {
        emit_reach(design, files);
        emit_answer(design, files);
    }
    emit_castles(design, files);
    emit_drops(design, files);
    emit_landings(design, files);
    emit_effects(design, files);
    emit_endings(design, files);
    emit_weights(design, files);
    emit_features(design, files);
    copy_templates(design, files);
}

const char *engine_search_state_name(int state) {
    static const char *const NAMES[] = {"idle", "iterate", "enter", "scan", "score",
                                        "plan", "moves",   "leave", "line", "again"};
    return state < COUNT_OF(NAMES) ? NAMES[state] : NULL;
}

const char *engine_movegen_state_name(int state) {
    static const char *const NAMES[] = {
        "reach",  "peek", "judge", "guard",  "castle",  "evade", "victim",    "look",
        "answer", "pick", "offer", "refuse", "passant", "drops", "exhausted", "transfer"};
    return state < COUNT_OF(NAMES) ? NAMES[state] : NULL;
}
