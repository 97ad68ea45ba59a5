#include "cli/gen_command.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/diag.h"
#include "base/digest.h"
#include "base/disk.h"
#include "base/memory.h"
#include "emit/project/project.h"
#include "plan/planner.h"
#include "rules/load.h"

// The hardware options that were given, in the order of --help, as "--name=value".
typedef struct {
    char **words; // null where one has been left out
    int count;
} Given;

// Quotes a word if a shell would read anything into it. Nothing in it may end a comment, either.
static void append_word(Text *command, const char *word) {
    bool is_plain = true;
    for (const char *letter = word; *letter; letter++)
        is_plain &= isalnum((unsigned char)*letter) || strchr("+,-./:_", *letter);
    text_printf(command, is_plain ? " " : " '");
    for (const char *letter = word; *letter; letter++) {
        if (*letter == '\'')
            text_printf(command, "'\\''");
        else if (letter[0] == '*' && letter[1] == '/')
            text_printf(command, "*''");
        else
            text_printf(command, "%c", iscntrl((unsigned char)*letter) ? '?' : *letter);
    }
    if (!is_plain)
        text_printf(command, "'");
}

// As it would be typed in its own folder, where it must look like neither an option nor a name.
static void append_file(Text *command, const char *path, const char *section) {
    const char *name = disk_base_name(path);
    char *word = format_string("%s%s%s%s", *name == '-' || !strchr(name, '.') ? "./" : "", name,
                               section ? ":" : "", section ? section : "");
    append_word(command, word);
    free(word);
}

static void add_given(Given *given, char **arguments, const char *name) {
    size_t length = strlen(name);
    for (; *arguments && strcmp(*arguments, "--") != 0; arguments++) {
        const char *value = NULL;
        if (strcmp(*arguments, name) == 0 && arguments[1])
            value = *++arguments;
        else if (strncmp(*arguments, name, length) == 0 && (*arguments)[length] == '=')
            value = *arguments + length + 1;
        if (!value)
            continue;
        given->words = reallocate(given->words, (size_t)given->count + 1, sizeof(char *));
        given->words[given->count++] = format_string("%s=%s", name, value);
    }
}

static Given find_given(char **arguments) {
    Given given = {0};
    OptionFacts option;
    for (int i = 0; options_facts(i, &option); i++)
        if (option.group & TAKES_HARDWARE)
            add_given(&given, arguments, option.name);
    return given;
}

static uint64_t core_digest(const Plan *plan) {
    FileSet files = {0};
    emit_core(&plan->design, &files);
    uint64_t digest = digest_files(DIGEST_START, &files);
    files_free(&files);
    return digest;
}

static bool same_hardware(const Plan *a, const Plan *b) {
    return strcmp(a->hardware_name, b->hardware_name) == 0 && a->clock.mhz == b->clock.mhz &&
           a->retimed == b->retimed && core_digest(a) == core_digest(b);
}

static bool is_file(const char *board) {
    return board && strpbrk(board, "./");
}

// Plans the design again without that option, unless the board came from a pipe.
static bool is_idle(const Session *session, const Given *given, int index) {
    const char *board = session->options->hardware.board;
    struct stat status;
    if (is_file(board) && (stat(board, &status) != 0 || !S_ISREG(status.st_mode)))
        return false;

    char **arguments = allocate((size_t)given->count, sizeof(char *));
    for (int i = 0, count = 0; i < given->count; i++)
        if (i != index && given->words[i])
            arguments[count++] = given->words[i];
    Options options;
    Plan plan;
    Text messages = {0};
    Text *before = diag_capture(&messages);
    bool idle = options_parse(&options, "gen", TAKES_HARDWARE, arguments) &&
                plan_make(&plan, session->game, &options.hardware) &&
                same_hardware(&plan, &session->plan);
    diag_capture(before);
    text_free(&messages);
    free(arguments);
    return idle;
}

char *gen_command(const Session *session) {
    Text command = {0};
    text_printf(&command, "cellmate gen");
    char *description = game_description_path(session->options->operand);
    if (description)
        append_file(&command, description, session->game->name);
    else
        append_word(&command, session->game->name);
    free(description);

    Given given = find_given(session->options->arguments);
    for (int i = 0; i < given.count; i++) {
        const char *word = given.words[i], *value = strchr(word, '=') + 1;
        bool is_board = strncmp(word, "--board=", strlen("--board=")) == 0;
        if (!is_board && is_idle(session, &given, i)) {
            free(given.words[i]);
            given.words[i] = NULL;
            continue;
        }
        text_printf(&command, " %.*s", (int)(value - 1 - word), word);
        if (is_board && is_file(value))
            append_file(&command, value, NULL);
        else
            append_word(&command, value);
    }
    for (int i = 0; i < given.count; i++)
        free(given.words[i]);
    free(given.words);
    return command.data;
}
