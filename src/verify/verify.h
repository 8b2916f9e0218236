#pragma once

#include "plan/plan.h"

/* What verification could not do, and what it learned on the way. */
typedef struct {
    StrList skipped;     /* each check not run, with its reason */
    StrList with_init;   /* the modules that Python imports; torch loads the others as libraries */
    StrList need_driver; /* the modules that link a driver which this machine lacks */
    const PlannedModule *failed; /* whose file did not pass */
} Verification;

/* Checks each module in `stage` from its file alone: that it exists, that its libraries, symbols
 * and versions are there in the target Python, and that it holds code for the target GPUs. */
bool verify_files(Arena *arena, const Facts *facts, const Plan *plan, const char *stage,
                  Verification *out, Diagnostics *diags);

typedef struct {
    const Facts *facts;
    const Plan *plan;
    const char *stage;
    SmokeTestList smoke_tests;
    const char *cannot_run; /* why nothing can be loaded on this machine, or NULL */
    bool gpu_is_target;     /* the first GPU here can run the kernels */
    bool has_dependencies;  /* without them, a test that needs one is skipped, not failed */
} Trials;

/* Loads each module by its path, then runs each smoke test, all in clean processes. */
bool verify_by_running(Arena *arena, const Trials *trials, Verification *out, Diagnostics *diags);
