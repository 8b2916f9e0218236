#pragma once

#include "base/diag.h"

#include <stdint.h>

/* Keeps the build folders, the stored steps and the stored wheels within a limit. */

typedef enum {
    CACHED_BUILD,
    CACHED_STEP,
    CACHED_WHEEL,
    CACHE_KINDS
} CacheKind; /* in the order of removal */
const char *cache_kind_name(CacheKind kind);

typedef struct {
    CacheKind kind;
    const char *folder;
    uint64_t bytes;
    int64_t last_used; /* in milliseconds since 1970 */
} CacheItem;
typedef VEC(CacheItem) CacheItems;

/* The most recently used first. All steps are one item. */
CacheItems cache_items(Arena *arena);

uint64_t cache_limit(Arena *arena);
bool cache_set_limit(uint64_t bytes, Diagnostics *diags);

/* Removes what has gone longest unused, kind by kind, until the rest fits. Neither a
 * build that is running nor the folder `spared` is touched. Adds what went to `removed`. */
bool cache_prune(uint64_t limit, const char *spared, CacheItems *removed, Diagnostics *diags);
/* The same to the limit, silently and at most once an hour, for commands that store no wheel. */
void cache_prune_if_due(Arena *arena);
