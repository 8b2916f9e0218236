#pragma once

#include "os/packages.h"
#include "plan/plan.h"
#include "run/log.h"

#include <stdint.h>

/* Writes build.ninja, compile_commands.json and the private headers into the plan's build folder.
 */
bool ninja_write(Arena *arena, const Plan *plan, const Facts *facts, bool exact,
                 Diagnostics *diags);

/* The machine's Ninja, or one fetched through the client. NULL after a failure. */
const char *ninja_find(Arena *arena, const PackageClient *client, Diagnostics *diags);

typedef struct {
    const char *ninja;
    const Rules *rules;
    int jobs;
    const char *original; /* the user's tree, which errors name instead of the plan's copy */
    StrList targets;      /* none for everything */
    uint64_t memory;      /* for all compiles together; 0 for no limit */
} NinjaRun;

/* Runs the graph, showing progress. A failure shows the first real error and the log's path, and
 * fills `failed`. */
bool ninja_run(Arena *arena, const Plan *plan, const NinjaRun *run, FailedEdge *failed,
               Diagnostics *diags);
