#pragma once

#include "base/map.h"
#include "plan/plan.h"

typedef struct {
    const char *template; /* the text of build.ninja.in */
    const char *extbuild; /* the program that compile edges go through */
    bool exact;
    const StrMap *costs; /* by object, a double: the costliest start first */
} NinjaSettings;

const char *emit_ninja(Arena *arena, const Plan *plan, const NinjaSettings *settings);
const char *emit_compile_commands(Arena *arena, const Plan *plan);
