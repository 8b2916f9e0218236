/* Lists all that the home holds, with its size and its last use. */
#pragma once

#include "os/home.h"

#include <stdint.h>

typedef struct {
    HomePart part;
    const char *path;
    uint64_t bytes;
    int64_t last_used; /* in milliseconds since 1970 */
    bool is_temporary; /* the work in progress of a command, which may have been killed */
} CacheItem;
typedef VEC(CacheItem) CacheItems;

typedef enum { CACHE_LIMITED, CACHE_WHOLE } CacheScope;

/* The most recently used first. */
CacheItems inventory_take(Arena *arena, CacheScope scope);
/* With one item in place of the many small ones of a folder. */
CacheItems inventory_summary(Arena *arena, CacheItems items);
uint64_t inventory_bytes(CacheItems items, CacheScope scope);
