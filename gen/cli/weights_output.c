#include "cli/weights_output.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/digest.h"
#include "base/disk.h"
#include "base/draft.h"
#include "base/memory.h"
#include "base/textfile.h"
#include "rules/load.h"
#include "rules/weights/file.h"
#include "rules/weights/tuned.h"

void weights_compose(Text *text, const Game *game, const char *spec, const char *origin) {
    char *description = game_description_path(spec);
    char *signature = description ? tuned_signature(description, game->name) : NULL;
    char *lines =
        format_string("%s%s%s", origin, signature ? "\n# " : "", signature ? signature : "");
    weights_file_write(text, game, lines);
    free(lines);
    free(signature);
    free(description);
}

char *weights_old_text(const Game *game, const char *spec, const Text *earlier) {
    if (earlier->length)
        return textfile_decode(game->weights_path, earlier->data, earlier->length);
    char *description = game_description_path(spec);
    const EmbeddedFile *shipped = description ? NULL : tuned_shipped(game->name);
    free(description);
    return shipped ? copy_string(shipped->text) : NULL;
}

char *weights_old_origin(const char *old_text) {
    const char *line = old_text ? strstr(old_text, "\n# " FITTED_TABLES) : NULL;
    if (!line)
        return NULL;
    line += strlen("\n# ");
    return format_string("%.*s", (int)strcspn(line, "\r\n"), line);
}

static void save_aside(const char *path, const Text *text) {
    char *aside = format_string("%s.%08" PRIx32, path, digest_short(text->data));
    if (draft_save(aside, text))
        diag_error((Place){.file = path},
                   "it has changed during the tuning, so it is kept: the new weights are in %s",
                   aside);
    free(aside);
}

bool weights_save(const char *path, const Text *text, const Text *earlier) {
    Text now = {0};
    Draft draft;
    bool ok = draft_open(&draft, path) && disk_read_if_any(path, &now);
    if (ok && strcmp(text_string(&now), text_string(earlier)) != 0) {
        save_aside(path, text);
        ok = false;
    }
    ok = ok && draft_write(&draft, text) && draft_keep(&draft);
    draft_close(&draft);
    text_free(&now);
    return ok;
}
