/* Keeps the undo log of a build where ptrace is forbidden. The build's programs then tell of their
 * changes themselves, through preload/tell_changes.c. One that is linked statically cannot. */
#pragma once

#include "os/observe.h"

/* Adds the variables for that to `env`, and returns the process that keeps the log, for
 * process_await. Returns 0 if the compiler cannot make the library in the folder `scratch`. */
int untraced_start(Arena *arena, const Observation *observation, const char *compiler,
                   const char *scratch, PairList *env);
