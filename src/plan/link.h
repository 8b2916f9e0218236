#pragma once

#include "plan/plan.h"

/* Fills in planned->link_flags, and plan->driver_stub if the module needs one. */
void plan_link(Arena *arena, const PlanInputs *inputs, const Module *module, PlannedModule *planned,
               Plan *plan);

/* For a compiler with a sysroot. Given to the linker directly, these come after it, so that it
 * keeps its C library. */
StrList system_library_flags(Arena *arena, const Machine *machine);
