/* The few questions that a plan has to put to the disk. They are kept, since a result is stale
 * when an answer changes. */
#pragma once

#include "base/str.h"

/* The file's text, or NULL. `size` may be NULL. */
typedef char *(*FileReader)(Arena *arena, const char *path, size_t *size);

typedef struct {
    bool (*exists)(const char *path);
    FileReader read; /* for sources and headers, which the compiles are seen to read too */
    StrList asked;
} Lookups;

/* False, without `lookups`. */
static inline bool lookups_find(Arena *arena, Lookups *lookups, const char *path) {
    if (!lookups)
        return false;
    strs_add_new(arena, &lookups->asked, path);
    return lookups->exists(path);
}
