#include "store/held_paths.h"

#include "base/path.h"
#include "format/elf.h"
#include "os/fs.h"

#include <ctype.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    Arena *arena;
    StrList wanted, found;
} PathSearch;

/* Any other byte ends a name, since binary formats put their own bytes right after a text. */
static bool is_in_name(unsigned char byte) {
    return isalnum(byte) || byte == '_' || byte == '-' || byte == '.';
}

/* As /venv is in /old/venv, and is not in -I/venv. */
static bool is_end_of_other_path(const unsigned char *start, const unsigned char *match) {
    const unsigned char *name = match;
    while (name > start && is_in_name(name[-1]))
        name--;
    return name < match && name > start && name[-1] == '/';
}

/* As /venv is in /venv2 and /venv.old, and is not before a full stop. */
static bool is_start_of_other_name(const unsigned char *after, const unsigned char *end) {
    while (after < end && *after == '.')
        after++;
    return after < end && is_in_name(*after);
}

static bool holds_path(const unsigned char *bytes, size_t size, const char *path) {
    const unsigned char *end = bytes + size;
    size_t length = strlen(path);
    for (const unsigned char *at = bytes; (at = memmem(at, (size_t)(end - at), path, length)); at++)
        if (!is_end_of_other_path(bytes, at) && !is_start_of_other_name(at + length, end))
            return true;
    return false;
}

static void search_bytes(void *context, const unsigned char *bytes, size_t size) {
    PathSearch *search = context;
    EACH (path, search->wanted)
        if (**path && !strs_has(search->found, *path) && holds_path(bytes, size, *path))
            PUSH(search->arena, search->found, *path);
}

static void search_file(PathSearch *search, const char *folder, const char *name) {
    const char *path = path_join(search->arena, folder, name);
    size_t size = fs_size(path);
    if (!size || str_ends(name, ".dist-info/RECORD"))
        return;
    if (elf_view_loaded_sections(path, search_bytes, search))
        return;

    int file = open(path, O_RDONLY | O_CLOEXEC);
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    if (file >= 0)
        close(file);
    if (bytes == MAP_FAILED) { /* What cannot be read may hold anything. */
        search->found = strs_concat(search->arena, search->wanted, (StrList){0});
        return;
    }
    search_bytes(search, bytes, size);
    munmap(bytes, size);
}

StrList files_holding_path(Arena *arena, const char *folder, const char *path) {
    StrList names = fs_walk(arena, folder), holding = {0};
    EACH (name, names) {
        PathSearch search = {.arena = arena, .wanted = STRS(arena, path)};
        search_file(&search, folder, *name);
        if (search.found.count)
            PUSH(arena, holding, *name);
    }
    return holding;
}

StrList paths_held_in(Arena *arena, const char *folder, StrList paths) {
    PathSearch search = {.arena = arena, .wanted = paths};
    StrList names = fs_walk(arena, folder);
    EACH (name, names)
        search_file(&search, folder, *name);
    return search.found;
}
