#pragma once

#include "base/map.h"
#include "plan/plan.h"

typedef struct {
    const char *template; /* the text of build.ninja.in */
    const char *extbuild; /* the program that compile edges go through */
    bool exact;
    const StrMap *costs; /* by object, a double: the costliest start first */
    /* Writes a flag for the shell. NULL quotes it as it is. */
    const char *(*quote_flag)(Arena *arena, const char *word);
} NinjaSettings;

/* The graph of one plan runs in its build folder. That of several runs in a folder where the links
 * 1, 2, ... lead to theirs. */
const char *emit_ninja(Arena *arena, PlanList plans, const NinjaSettings *settings);
/* A secret in a flag is REDACTED there. */
const char *emit_compile_commands(Arena *arena, const Plan *plan);
/* A file of a plan's build folder, as that graph names it. */
const char *emit_target(Arena *arena, PlanList plans, const Plan *plan, const char *path);
