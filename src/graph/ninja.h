#pragma once

#include "compile/policy.h"
#include "compile/workers.h"
#include "format/log.h"
#include "os/packages.h"
#include "plan/plan.h"

#include <stdint.h>

/* Writes build.ninja, compile_commands.json and the private headers into the plan's build folder.
 */
bool ninja_write(const Plan *plan, CompilePolicy policy, Diagnostics *diags);
/* The objects and modules of a plan. */
StrList ninja_outputs(Arena *arena, const Plan *plan);
/* Removes each of those for which something that it was made from has changed. Ninja would miss a
 * library, a header with an older date, and a new header that hides another. */
void ninja_remove_stale(Arena *arena, const Rules *rules, const Plan *plan);
/* Whether all that a module which has just been built was made from is still as it was. */
bool ninja_module_is_fresh(Arena *arena, const Rules *rules, const PlannedModule *module);

/* Writes one graph for plans that have each been written. Returns its folder, or NULL. */
const char *ninja_write_joint(Arena *arena, PlanList plans, bool exact, Diagnostics *diags);
/* The machine's Ninja, or one fetched through the client. NULL after a failure. */
const char *ninja_find(Arena *arena, const PackageClient *client, Diagnostics *diags);

typedef struct {
    const char *ninja;
    const Rules *rules;
    Workers workers;
    PlanList plans;
    const char *folder;   /* of their graph */
    PairList originals;   /* for each copy of a tree, the user's own, which errors name instead */
    StrList targets;      /* none for everything */
    PairList versions;    /* of the libraries, for explaining a failure */
    const char *log_name; /* in the folder; NULL for the usual one */
} NinjaRun;

/* Runs the graph, showing progress. A failure shows the first real error and the log's path, and
 * fills `failed`. */
bool ninja_run(Arena *arena, const NinjaRun *run, FailedEdge *failed, Diagnostics *diags);
