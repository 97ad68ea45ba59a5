#include "base/progress.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

static const char FULL[] = "########################################";
enum { WIDTH = sizeof FULL - 1 };

static int parts_done(int done, int total, int parts) {
    return (int)((int64_t)done * parts / total);
}

void progress_step(Progress *progress) {
    if (!progress)
        return;
    int done = ++progress->done, total = progress->total;
    bool redraw = isatty(STDERR_FILENO);
    int parts = redraw ? 1000 : 10;
    if (parts_done(done, total, parts) == parts_done(done - 1, total, parts))
        return;
    fprintf(stderr, "%-9s [%-*.*s] %3d%%  %d of %d games%c", progress->label, WIDTH,
            parts_done(done, total, WIDTH), FULL, parts_done(done, total, 100), done, total,
            redraw && done < total ? '\r' : '\n');
}
