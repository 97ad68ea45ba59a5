#include "emit/project/banner.h"

#include <string.h>

#include "base/memory.h"

#define NOTICE "Written by cellmate. To make this design again:"

typedef struct {
    const char *ending, *open, *close;
    bool keeps_first_line; // which tells a tool what the file is
} Syntax;

static const Syntax SYNTAXES[] = {
    {".v", "// ", "", false},      {".vh", "// ", "", false},  {".c", "// ", "", false},
    {".h", "// ", "", false},      {".vlt", "// ", "", true},  {".ld", "/* ", " */", false},
    {"Makefile", "# ", "", false}, {".mk", "# ", "", false},   {".pcf", "# ", "", false},
    {".lpf", "# ", "", false},     {".sh", "# ", "", true},    {".core", "# ", "", true},
    {".gtkw", "[*] ", "", false},  {".md", "    ", "", false}, {".txt", "# ", "", false},
};

// Null for what is not cellmate's own, such as the SoC's processor.
static const Syntax *syntax_of(const char *path) {
    const char *dot = strrchr(path, '.');
    for (int i = 0; i < COUNT_OF(SYNTAXES) && strncmp(path, "cpu/", strlen("cpu/")) != 0; i++)
        if (strcmp(dot ? dot : path, SYNTAXES[i].ending) == 0)
            return &SYNTAXES[i];
    return NULL;
}

void banners_add(FileSet *files, const char *command) {
    for (int i = 0; i < files->count; i++) {
        const Syntax *syntax = syntax_of(files->files[i]->path);
        if (!syntax)
            continue;
        Text *text = &files->files[i]->text, headed = {0};
        const char *old = text_string(text), *line_end = strchr(old, '\n');
        int kept = syntax->keeps_first_line && line_end ? (int)(line_end + 1 - old) : 0;
        text_printf(&headed, "%.*s%s" NOTICE "%s\n%s  %s%s\n\n%s", kept, old, syntax->open,
                    syntax->close, syntax->open, command, syntax->close, old + kept);
        text_free(text);
        *text = headed;
    }
}

bool banner_aside_equal(const Text *file, const Text *source) {
    static const char START[] = "// " NOTICE "\n//   ";
    const char *body = text_string(file), *end = body + file->length;
    if (strncmp(body, START, strlen(START)) == 0) {
        body += strlen(START);
        body += strcspn(body, "\r\n");
        body += strspn(body, "\n");
    }
    return (size_t)(end - body) == source->length &&
           memcmp(body, text_string(source), source->length) == 0;
}
