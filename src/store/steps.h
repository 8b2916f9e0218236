/* The outputs of single steps of compiles, by key, in EXTBUILD_HOME/steps and in the team cache.
 * Nothing here fails: an entry that is missing, damaged or cannot be written only costs time. */
#pragma once

#include "base/str.h"

#define STEP_SUFFIX ".tar.zst"

typedef struct {
    const char *key;
    StrList outputs;
    bool for_team;
} StoredStep;

/* Writes the outputs. Returns what the step said, or NULL if it has to be run. */
const char *step_take(Arena *arena, const StoredStep *step);
void step_keep(Arena *arena, const StoredStep *step, const char *said);

/* Waits for any other process that works on this key. */
int step_claim(Arena *arena, const char *key);
void step_release(Arena *arena, const char *key, int claim);
