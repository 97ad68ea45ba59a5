#include "cli/routed_clock.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cli/default_folder.h"
#include "emit/project/project.h"
#include "host/edits.h"

static bool reports_on(const json_t *report, const Plan *plan) {
    const char *digest = json_string_value(json_object_get(report, "digest"));
    FileSet files = {0};
    bool same = digest && strtoull(digest, NULL, 16) == emit_project(plan, &files);
    files_free(&files);
    return same;
}

bool take_routed_clock(Session *session) {
    Plan *plan = &session->plan;
    if (!plan->has_board)
        return false;
    const char *chosen = session->options->output, *running = session->options->design_folder;
    char *folder = chosen ? copy_string(chosen) : default_folder_find(session);
    char *path = format_string("%s/report.json", folder);
    json_t *report = json_load_file(path, 0, NULL);
    double mhz =
        plan->retimed ? json_number_value(json_object_get(report, "clock_mhz")) : plan->clock.mhz;

    bool met = reports_on(report, plan) && mhz > 0 &&
               json_number_value(json_object_get(report, "fmax_mhz")) >= mhz;
    if (running && strcmp(running, folder) == 0)
        met = met && edits_precede(folder, path);
    else
        met = met && !edits_exist(folder) && !(running && edits_exist(running));
    // A faster engine waits more of its cycles for the DRAM.
    if (met)
        plan->clock.mhz = plan->design.dram.engine_mhz = mhz;
    json_decref(report);
    free(path);
    free(folder);
    return met;
}
