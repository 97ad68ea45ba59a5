#include "base/disk.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/diag.h"
#include "base/memory.h"

static bool failed(const char *path, const char *action) {
    diag_error((Place){.file = path}, "cannot %s: %s", action, strerror(errno));
    return false;
}

bool disk_make_folder(const char *path) {
    char *partial = format_string("%s/", path);
    bool ok = true;
    for (char *slash = strchr(partial + 1, '/'); ok && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        struct stat status;
        if (mkdir(partial, 0777) != 0 && (stat(partial, &status) != 0 || !S_ISDIR(status.st_mode)))
            ok = failed(partial, "make this folder");
        *slash = '/';
    }
    free(partial);
    return ok;
}

bool disk_make_parent(const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash)
        return true;
    char *parent = format_string("%.*s", (int)(slash - path), path);
    bool ok = disk_make_folder(parent);
    free(parent);
    return ok;
}

bool disk_write(const char *path, const Text *text) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return failed(path, "write");
    bool written = fwrite(text_string(text), 1, text->length, file) == text->length;
    return (fclose(file) == 0 && written) || failed(path, "write");
}

bool disk_write_files(const char *folder, const FileSet *files) {
    bool ok = true;
    for (int i = 0; ok && i < files->count; i++) {
        char *path = format_string("%s/%s", folder, files->files[i]->path);
        ok = disk_make_parent(path) && disk_write(path, &files->files[i]->text);
        free(path);
    }
    return ok;
}

bool disk_rename(const char *from, const char *to) {
    return rename(from, to) == 0 || failed(to, "write");
}

// Writes beside `path`, since a rename is atomic only within one file system.
static bool write_draft(const char *path, const Text *text, bool keep) {
    char *draft = format_string("%s.%ld.tmp", path, (long)getpid());
    bool ok =
        disk_make_parent(path) && disk_write(draft, text) && (!keep || disk_rename(draft, path));
    remove(draft);
    free(draft);
    return ok;
}

bool disk_replace(const char *path, const Text *text) {
    return write_draft(path, text, true);
}

bool disk_can_replace(const char *path) {
    return write_draft(path, &(Text){0}, false);
}

bool disk_read(const char *path, Text *text) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    char block[BUFSIZ];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;)
        text_append(text, block, size);
    bool ok = !ferror(file);
    fclose(file);
    return ok;
}

char *disk_make_scratch(const char *parent) {
    if (!disk_make_folder(parent))
        return NULL;
    char *path = format_string("%s/.scratch-XXXXXX", parent);
    if (mkdtemp(path))
        return path;
    failed(parent, "write in this folder");
    free(path);
    return NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void disk_remove_tree(const char *path) {
    enum { OPEN_FOLDERS = 8 };
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
