#pragma once

#include "base/str.h"

#include <stdint.h>

/* Shares memory and cores among the compiles of one build. They are started by count; each then
 * waits here for its turn, reports what it really uses, and may borrow what the others leave. */

#define BUDGET_VARIABLE "EXTBUILD_BUDGET" /* holds what budget_create returned */

/* Returns a path that is good while this process lives, or NULL. A descriptor would not do, since
 * Python closes those before it starts a compiler. */
const char *budget_create(Arena *arena, uint64_t bytes, int cores);
/* Tells the compiles of that budget how many of them are still to end. */
void budget_announce(const char *path, int compiles_left);

typedef struct {
    int file;
    struct Ledger *ledger; /* NULL under plain Ninja, where nothing waits */
    struct Share *share;
} Budget;

Budget budget_join(void);
/* Waits until that much is free, or until no other compile runs. First come, first served. */
void budget_take(Budget *budget, uint64_t bytes);
/* Returns false if the compiles together are near the limit, and this one has the least to lose. */
bool budget_report(Budget *budget, uint64_t used);
void budget_release(Budget *budget);

/* Adds a core and that much memory to a running compile's share, if nobody else wants them. */
bool budget_borrow(Budget *budget, uint64_t bytes);
void budget_give_back(Budget *budget, uint64_t bytes);
/* How many threads a long step should have: the cores that are idle or soon will be, if there is
 * room for the share's memory twice over. */
int budget_threads(Budget *budget);
