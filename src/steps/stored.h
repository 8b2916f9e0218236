/* Does a piece of work, unless the store has its outputs already. */
#pragma once

#include "os/process.h"
#include "plan/places.h"

typedef struct {
    StrList facts;   /* all else that decides the outputs; with none, nothing is stored */
    StrList inputs;  /* only their content counts */
    StrList outputs; /* only their order counts */
    bool for_team;   /* the key means the same on another machine, and the work is worth sending */
    /* Optional, for inputs that are preprocessed text: folders whose place is of no account where a
     * line marker names it. */
    const Places *movable;
} Work;

/* A stored result comes with what its command said, and sets `reused`. */
Outcome work_do(Arena *arena, const Work *work, Outcome (*run)(void *context), void *context,
                bool *reused);

/* A hash of a program's content, which is read once for as long as its file stays the same. */
const char *tool_hash(Arena *arena, const char *path);
/* "NAME=VALUE" for each of these that is set. */
StrList variable_facts(Arena *arena, StrList names);
