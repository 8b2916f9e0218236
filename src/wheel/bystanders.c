#include "wheel/bystanders.h"

#include "base/path.h"
#include "os/fs.h"

#include <stdlib.h>

enum { SHORTEST_WORD = 3, MEGABYTE = 1 << 20 };

typedef struct {
    size_t files;
    uint64_t bytes;
    bool is_spent;
} Allowance;

typedef struct {
    const char *dist_info;
    uint64_t record_size;
} Bystander;

static bool holds_first_word_of(Arena *arena, const char *name, const char *other) {
    const char *word = str_until(arena, other, "-");
    return strlen(word) >= SHORTEST_WORD && str_has(name, word);
}

static bool is_related(Arena *arena, const char *name, StrList arriving) {
    EACH (other, arriving)
        if (holds_first_word_of(arena, name, *other) || holds_first_word_of(arena, *other, name))
            return true;
    return false;
}

/* Adds all the package's files, or none. */
static void add_if_allowed(Arena *arena, const char *dist_info, Allowance *left, StrList *paths) {
    if (left->is_spent)
        return;

    StrList files = installed_files(arena, dist_info);
    left->is_spent = files.count > left->files;
    if (left->is_spent)
        return;

    uint64_t bytes = 0;
    EACH (file, files)
        bytes += fs_size(*file);
    if (bytes > left->bytes)
        return;

    left->files -= files.count;
    left->bytes -= bytes;
    strs_extend(arena, paths, files);
}

static int by_size(const void *a, const void *b) {
    const Bystander *first = a, *second = b;
    return (first->record_size > second->record_size) - (first->record_size < second->record_size);
}

StrList bystanders_files(Arena *arena, Snapshot installed, StrList arriving) {
    VEC(Bystander) all = {0};
    EACH (package, installed) {
        if (strs_has(arriving, installed_name(arena, package->key)))
            continue;

        uint64_t size = fs_size(path_join(arena, package->key, "RECORD"));
        PUSH(arena, all, (Bystander){.dist_info = package->key, .record_size = size});
    }
    if (all.count)
        qsort(all.items, all.count, sizeof *all.items, by_size);

    Allowance for_related = {.files = 3000, .bytes = (uint64_t)256 * MEGABYTE};
    Allowance for_others = {.files = 500, .bytes = (uint64_t)16 * MEGABYTE};
    StrList paths = {0};
    EACH (package, all) {
        bool is_likely = is_related(arena, installed_name(arena, package->dist_info), arriving);
        add_if_allowed(arena, package->dist_info, is_likely ? &for_related : &for_others, &paths);
    }
    return paths;
}
