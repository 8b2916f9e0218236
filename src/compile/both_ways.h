/* --audit: a file is compiled twice more, with its shortcuts and with none, to compare the objects.
 */
#pragma once

#include "compile/compile.h"

/* Fails, with the first difference as its error, unless both make the same program. `found`
 * receives that difference alone. */
Outcome compile_both_ways(Arena *arena, const Rules *rules, const CompilePolicy *policy,
                          const CompileCall *call, Shortcuts shortcuts, const char **found);
