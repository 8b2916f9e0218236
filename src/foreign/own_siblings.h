/* Brings the rule of plan/siblings.h to the stand-in compilers, which see one file at a time. An
 * own build's modules are known only at its end. What follows from them is saved beside its
 * records, for the stand-ins of its next run. */
#pragma once

#include "foreign/own_calls.h"

/* The GPUs that this call's file leaves to other modules. `records` is NULL for JIT. */
ArchList own_siblings_gpus(Arena *arena, const Rules *rules, const ArchChoice *build,
                           const OwnCall *call, const char *records);

/* Saves what the run that has ended shows. True if it went by something else, and must be redone.
 */
bool own_siblings_update(const Rules *rules, const ArchChoice *build, const char *records,
                         Diagnostics *diags);
