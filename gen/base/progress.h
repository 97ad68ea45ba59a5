// A progress bar on standard error: redrawn on a terminal, and a line for each tenth elsewhere.
#pragma once

typedef struct {
    const char *label;
    int total, done;
} Progress;

// Counts one more step of `total`. A null bar shows nothing.
void progress_step(Progress *progress);
