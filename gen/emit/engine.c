#include "emit/engine.h"

#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "base/memory.h"
#include "emit/parts.h"
#include "emit/table.h"

static const char *const FOLDERS[] = {"templates/movegen/", "templates/eval/",  "templates/search/",
                                      "templates/memory/",  "templates/table/", "templates/cores/"};

static bool is_needed(const Design *design, const char *path) {
    if (strncmp(path, "templates/cores/", strlen("templates/cores/")) == 0)
        return design->helper_cores > 0;
    return !is_foreign_template(design, path);
}

static void copy_templates(const Design *design, FileSet *files) {
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        for (int i = 0; i < COUNT_OF(FOLDERS); i++) {
            size_t length = strlen(FOLDERS[i]);
            if (strncmp(file->path, FOLDERS[i], length) == 0 && is_needed(design, file->path)) {
                char *path = format_string("rtl/%s", file->path + length);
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
    static const char *const NAMES[] = {"exhausted", "reach",  "judge",   "victim", "castle",
                                        "evade",     "guard",  "look",    "answer", "pick",
                                        "offer",     "refuse", "passant", "drops",  "transfer"};
    return state < COUNT_OF(NAMES) ? NAMES[state] : NULL;
}
