#include "host/simulator.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/diag.h"
#include "base/digest.h"
#include "base/disk.h"
#include "base/memory.h"
#include "base/process.h"
#include "base/scratch.h"
#include "emit/project/project.h"
#include "emit/sim/watch.h"
#include "emit/sim/watch_array.h"
#include "emit/system/dram.h"
#include "emit/verilog/templates.h"
#include "host/edits.h"
#include "host/netlist.h"

static const Tool VERILATOR = {"verilator", "VERILATOR", "verilator"};
static const Tool COMPILER = {"g++", "CXX", "g++"};
static const Tool IVERILOG = {"iverilog", "IVERILOG", "iverilog"};
static const Tool VVP = {"vvp", "VVP", "iverilog"};
static const Tool YOSYS = {"yosys", "YOSYS", "yosys"};

// A loop over a large board's squares runs faster as a loop than unrolled.
#define VERILATOR_FLAGS                                                                            \
    "--cc", "-O3", "--x-assign", "fast", "--x-initial", "fast", "--output-split", "0",             \
        "--unroll-count", "40", "-Wno-fatal", "-Wno-lint", "-Wno-style", "--no-timing"
// -O2 takes half as long again to compile, and simulates no faster.
#define COMPILER_FLAGS "-std=gnu++17", "-O1", "-w", "-pipe", "-pthread", "-fcf-protection=none"

// Each build leaves this file in its scratch folder.
#define PRODUCT "product"

// GCC takes HEADERS.gch in its place if the flags allow, which saves a fifth of a small build.
#define HEADERS "precompiled.h"

typedef struct {
    char *cache;
    char *translator;  // verilator or iverilog
    char *back_end;    // the C++ compiler or vvp
    char *synthesizer; // only for a netlist
    uint64_t tools_digest;
    FileSet sources;
    SimulatorExtras extras;
    bool is_terminal;  // the top is cm_terminal, and not cm_core
    bool has_dram;     // Verilator's is then cm_core_dram
    char *includes[2]; // -I for Verilator's headers
    char *runtime;     // Verilator's library, which all designs share
    char *headers;     // and its headers, precompiled
} Build;

static bool is_watched(const Build *build) {
    return build->extras.plusargs[0] != NULL;
}

// A netlist has none.
static bool has_assertions(const Build *build) {
    const char *wanted = getenv("CELLMATE_ASSERTIONS");
    return wanted && *wanted && !build->synthesizer;
}

static uint64_t digest_build(const Build *build) {
    return digest_files(
        digest_string(build->tools_digest, has_assertions(build) ? "assertions" : ""),
        &build->sources);
}

typedef bool Recipe(Build *build, const char *scratch);

// The folder's absolute path, since tools run elsewhere.
char *simulator_open_cache(void) {
    const char *chosen = getenv("CELLMATE_CACHE"), *xdg = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    char *path = chosen && *chosen    ? copy_string(chosen)
                 : xdg && *xdg == '/' ? format_string("%s/cellmate", xdg)
                 : home && *home      ? format_string("%s/.cache/cellmate", home)
                                      : NULL;
    char *absolute = path && disk_make_folder(path) ? realpath(path, NULL) : NULL;
    if (!absolute)
        diag_error((Place){0}, "no folder to keep simulators in: set CELLMATE_CACHE");
    else
        scratch_tidy(absolute);
    free(path);
    return absolute;
}

// The path of what the recipe makes, or null. It enters the cache by a rename, so it is never seen
// half-built, and two runs that build it at once do each other no harm.
static char *cached(Build *build, const char *kind, uint64_t digest, Recipe *recipe) {
    char *path = format_string("%s/%s-%016" PRIx64, build->cache, kind, digest);
    if (access(path, F_OK) == 0)
        return path;

    process_defer_signals();
    Scratch scratch;
    bool ok = scratch_open(&scratch, build->cache);
    if (ok) {
        char *product = format_string("%s/" PRODUCT, scratch.path);
        ok = recipe(build, scratch.path) && disk_rename(product, path);
        free(product);
    }
    scratch_close(&scratch);
    process_resume_signals();
    if (ok)
        return path;
    free(path);
    return NULL;
}

static bool digest_version(Build *build, const char *tool, const char *flag) {
    Text version = {0};
    bool ok = process_run((const char *[]){tool, flag, NULL}, ".", &version);
    build->tools_digest = digest_bytes(build->tools_digest, text_string(&version),
                                       strcspn(text_string(&version), "\n"));
    text_free(&version);
    return ok;
}

static bool write_text(const char *scratch, const char *name, const Text *text) {
    char *path = format_string("%s/%s", scratch, name);
    bool ok = disk_write(path, text);
    free(path);
    return ok;
}

// Writes the sources, and their Verilog files' names in sources.txt.
static bool write_sources(const Build *build, const char *scratch) {
    if (isatty(STDERR_FILENO))
        fputs("cellmate: building the simulator, once for this design\n", stderr);
    Text list = {0};
    for (int i = 0; i < build->sources.count; i++) {
        const char *path = build->sources.files[i]->path;
        if (ends_with(path, ".v"))
            text_printf(&list, "%s\n", path);
    }
    if (is_watched(build))
        text_printf(&list, "+incdir+sim\n+define+CM_WATCHED\n");
    if (has_assertions(build))
        text_printf(&list, "+define+CM_ASSERTIONS\n");
    bool ok =
        disk_write_files(scratch, &build->sources) && write_text(scratch, "sources.txt", &list);
    text_free(&list);
    return ok;
}

static bool make_icarus(Build *build, const char *scratch) {
    const char *top = build->is_terminal ? "cm_terminal" : "cm_core_harness";
    const char *watch = build->extras.watches_array ? "-scm_watch_array"
                        : is_watched(build)         ? "-scm_watch"
                                                    : NULL;
    const char *compile[] = {build->translator, "-g2005", "-Irtl", "-s",  top, "-c",
                             "sources.txt",     "-o",     PRODUCT, watch, NULL};
    return write_sources(build, scratch) && process_run(compile, scratch, NULL);
}

static bool find_verilator_headers(Build *build) {
    if (build->includes[0])
        return true;
    Text root = {0};
    bool ok = process_run((const char *[]){build->translator, "--getenv", "VERILATOR_ROOT", NULL},
                          ".", &root);
    int length = (int)strcspn(text_string(&root), "\n");
    build->includes[0] = format_string("-I%.*s/include", length, text_string(&root));
    build->includes[1] = format_string("%s/vltstd", build->includes[0]);
    text_free(&root);
    return ok;
}

static bool compile_shared(Build *build, const char *scratch, const char *source) {
    if (!find_verilator_headers(build))
        return false;
    const char *compile[] = {build->back_end,
                             COMPILER_FLAGS,
                             build->includes[0],
                             build->includes[1],
                             "-c",
                             source,
                             "-o",
                             PRODUCT,
                             NULL};
    return process_run(compile, scratch, NULL);
}

static bool make_runtime(Build *build, const char *scratch) {
    Text unit = {0};
    text_printf(&unit, "#include \"verilated.cpp\"\n#include \"verilated_threads.cpp\"\n");
    if (is_watched(build))
        text_printf(&unit, "#include \"verilated_vcd_c.cpp\"\n");
    bool ok = write_text(scratch, "runtime.cpp", &unit);
    text_free(&unit);
    return ok && compile_shared(build, scratch, "runtime.cpp");
}

static bool write_headers(const char *scratch) {
    Text headers = {0};
    text_printf(&headers, "#include \"verilated.h\"\n");
    bool ok = write_text(scratch, HEADERS, &headers);
    text_free(&headers);
    return ok;
}

static bool make_headers(Build *build, const char *scratch) {
    return write_headers(scratch) && compile_shared(build, scratch, HEADERS);
}

static bool link_headers(const Build *build, const char *scratch) {
    char *path = format_string("%s/" HEADERS ".gch", scratch);
    bool ok = symlink(build->headers, path) == 0 || disk_failed(path, "write");
    free(path);
    return ok;
}

// One translation unit, so that Verilator's headers are read once. What runs only at the start, or
// only for a waveform, is not worth optimizing, and comes last.
static bool write_unit(const char *scratch) {
    struct dirent **entries = NULL;
    int count = scandir(scratch, &entries, NULL, alphasort);
    Text unit = {0}, slow = {0};
    text_printf(&unit, "#include \"" HEADERS "\"\n#include \"wide_shifts.h\"\n");
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (ends_with(name, ".cpp"))
            text_printf(ends_with(name, "Slow.cpp") || strstr(name, "__Trace") ? &slow : &unit,
                        "#include \"%s\"\n", name);
        free(entries[i]);
    }
    free(entries);
    text_printf(&unit, "#pragma GCC optimize(\"O0\")\n%s", text_string(&slow));
    bool ok = write_text(scratch, "unit.cpp", &unit);
    text_free(&unit);
    text_free(&slow);
    return ok;
}

static bool make_verilator(Build *build, const char *scratch) {
    const char *translate[] = {build->translator,
                               VERILATOR_FLAGS,
                               "-Irtl",
                               "--top-module",
                               build->is_terminal ? "cm_terminal"
                               : build->has_dram  ? "cm_core_dram"
                                                  : "cm_core",
                               "--Mdir",
                               ".",
                               "-f",
                               "sources.txt",
                               is_watched(build) ? "--trace" : NULL,
                               "--trace-max-width",
                               "4096",
                               NULL};
    bool ok = find_verilator_headers(build) && write_sources(build, scratch) &&
              (!build->synthesizer || netlist_synthesize(build->synthesizer, scratch)) &&
              process_run(translate, scratch, NULL) && write_unit(scratch) &&
              write_headers(scratch) && (!build->headers || link_headers(build, scratch));
    const char *compile[] = {build->back_end,
                             COMPILER_FLAGS,
                             build->synthesizer ? "-O0"
                                                : "-O1", // a netlist is too large to optimize
                             build->includes[0],
                             build->includes[1],
                             "unit.cpp",
                             build->runtime,
                             "-latomic",
                             "-o",
                             PRODUCT,
                             NULL};
    return ok && process_run(compile, scratch, NULL);
}

static char *build_verilator(Build *build) {
    static const char *const flags[] = {VERILATOR_FLAGS, COMPILER_FLAGS};
    for (int i = 0; i < COUNT_OF(flags); i++)
        build->tools_digest = digest_string(build->tools_digest, flags[i]);
    build->translator = process_find(&VERILATOR);
    build->back_end = process_find(&COMPILER);
    if (!build->translator || !build->back_end ||
        !digest_version(build, build->translator, "--version") ||
        !digest_version(build, build->back_end, "--version"))
        return NULL;

    build->runtime = cached(build, is_watched(build) ? "tracing-runtime" : "runtime",
                            build->tools_digest, make_runtime);
    if (!build->runtime)
        return NULL;
    // A netlist is compiled with other flags, so the precompiled headers are of no use to it.
    if (!build->synthesizer)
        build->headers = cached(build, "headers", build->tools_digest, make_headers);
    if (build->synthesizer ? !digest_version(build, build->synthesizer, "-V") : !build->headers)
        return NULL;
    emit_copy(&build->sources, "",
              build->is_terminal ? "sim/harness/terminal_harness.cpp"
                                 : "sim/harness/core_harness.cpp");
    emit_copy(&build->sources, "", "sim/harness/wide_shifts.h");
    emit_copy(&build->sources, "", "sim/trace/recorder.h");
    return cached(build, "verilator", digest_build(build), make_verilator);
}

static char *build_icarus(Build *build) {
    build->translator = process_find(&IVERILOG);
    build->back_end = process_find(&VVP);
    if (!build->translator || !build->back_end || !digest_version(build, build->back_end, "-V"))
        return NULL;
    emit_copy(&build->sources, "", "sim/harness/cm_core_harness.v");
    return cached(build, "icarus", digest_build(build), make_icarus);
}

static pid_t build_and_start(SimulatorKind kind, Build build, Connection *link) {
    build.cache = simulator_open_cache();
    build.tools_digest = DIGEST_START;
    bool is_icarus = kind == SIMULATOR_ICARUS;
    char *program = !build.cache ? NULL
                    : is_icarus  ? build_icarus(&build)
                                 : build_verilator(&build);
    const char *icarus[4 + MAX_PLUSARGS] = {build.back_end, "-n", program};
    const char *verilator[3 + MAX_PLUSARGS] = {program, "--profile"};
    for (int i = 0; i < MAX_PLUSARGS; i++)
        icarus[3 + i] = verilator[2 + i] = build.extras.plusargs[i];
    *link = (Connection){.name = is_icarus ? "icarus" : "verilator"};
    pid_t process = program ? process_start(is_icarus ? icarus : verilator, &link->descriptor) : -1;

    free(program);
    free(build.cache);
    free(build.translator);
    free(build.back_end);
    free(build.synthesizer);
    free(build.includes[0]);
    free(build.includes[1]);
    free(build.runtime);
    free(build.headers);
    files_free(&build.sources);
    return process;
}

pid_t simulator_start(SimulatorKind kind, const Design *design, const SimulatorExtras *extras,
                      Connection *link) {
    Build build = {.extras = *extras, .has_dram = design->dram.index_bits};
    if (kind == SIMULATOR_NETLIST && !(build.synthesizer = process_find(&YOSYS)))
        return -1;
    emit_core(design, &build.sources);
    if (is_watched(&build))
        emit_watch(design, &build.sources);
    if (extras->watches_array)
        emit_watch_array(design, &build.sources);
    if (extras->folder && !edits_apply(extras->folder, &build.sources)) {
        files_free(&build.sources);
        free(build.synthesizer);
        return -1;
    }
    if (build.synthesizer)
        netlist_add_script(design, &build.sources);
    emit_dram_pace(&design->dram, &build.sources);
    if (kind == SIMULATOR_ICARUS) {
        emit_dram_chip(&design->dram, &build.sources, "rtl/");
    } else if (build.has_dram) {
        emit_dram_fast_model(&build.sources);
        emit_copy(&build.sources, "", "sim/harness/cm_core_dram.v");
    }
    return build_and_start(kind, build, link);
}

pid_t simulator_start_terminal(SimulatorKind kind, FileSet sources, Connection *link) {
    emit_copy(&sources, "", "sim/harness/cm_terminal.v");
    return build_and_start(kind, (Build){.sources = sources, .is_terminal = true}, link);
}

bool simulator_read_profile(const Connection *link, uint64_t cycles[PROFILE_STATES]) {
    Text counts = {0};
    process_drain(link->descriptor, &counts);

    bool ok = true;
    const char *line = text_string(&counts);
    for (int state = 0; ok && state < PROFILE_STATES; state++) {
        char *end;
        cycles[state] = strtoull(line, &end, 10);
        ok = end != line;
        line = end;
    }
    text_free(&counts);
    if (!ok)
        diag_error((Place){.file = link->name}, "the simulator gave no profile");
    return ok;
}
