/* Removes from the home what has gone longest unused, but nothing that a running command or an
 * editable install may need. */
#pragma once

#include "store/inventory.h"

typedef struct {
    CacheItems removed;
    uint64_t bytes_in_use;        /* that would have gone, but for a command that runs */
    uint64_t bytes_for_editables; /* the same, but for an editable install */
} Pruned;

/* It is for the build folders, the steps and the wheels together. */
uint64_t cache_limit(Arena *arena);
bool cache_set_limit(uint64_t bytes, Diagnostics *diags);

/* Shrinks what is in `scope` to `size`. With CACHE_WHOLE, this process must not hold the home. */
bool cache_shrink(CacheScope scope, uint64_t size, Pruned *out, Diagnostics *diags);
/* The same to the limit, silently and at most once an hour, for commands that store no wheel. */
void cache_prune_if_due(Arena *arena);

/* Keeps one build folder or stored wheel from being removed until this process ends. */
void cache_hold_item(Arena *arena, const char *folder);
