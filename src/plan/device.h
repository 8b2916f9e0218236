/* The part of a module's plan that concerns its device code. */
#pragma once

#include "plan/own_code.h"
#include "plan/plan.h"
#include "plan/reconcile.h"

typedef VEC(SourceFile *) SourceFiles;

/* The targets that the module's own flags name. */
ArchList module_named_targets(Arena *arena, const Rules *rules, const Module *module);
/* The same with those of nvcc's variables. */
ArchList plan_named_targets(Arena *arena, const PlanInputs *inputs, const Module *module);

/* Gives the reconciler the module's architectures. */
void plan_targets(Reconciler *reconciler, const PlanInputs *inputs, const Module *module,
                  SourceFiles kernels);
/* Adds that step to a module that has relocatable device code. */
void plan_device_link(Reconciler reconciler, const PlanInputs *inputs, const Module *module,
                      PlannedModule *planned);

/* The targets of the module's own flags, if they would do for the build's GPUs; else none. */
ArchList plan_own_targets(Arena *arena, const PlanInputs *inputs, const Module *module);

/* Refuses a package whose own flags leave it no code for a GPU of this machine, or for any GPU of
 * the build. Sets plan->keeps_own_targets. */
bool plan_check_gpus(Arena *arena, const PlanInputs *inputs, Plan *plan, Diagnostics *diags);
