#pragma once

#include "base/str.h"

/* What Ninja is told to put before each finished edge: "MARK done total label". */
#define STATUS_MARK "@edge "

/* The first real error in a compiler's or linker's output, with the lines that quote the source;
 * the last lines when none is recognised. */
const char *log_first_error(Arena *arena, const char *output);

typedef struct {
    const char *label, *error;
    const char *target, *output; /* the line that names what it was to make, and all it printed */
} FailedEdge;

FailedEdge log_first_failure(Arena *arena, const char *ninja_output);
