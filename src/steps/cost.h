/* What one step of a compile took, and which others it had to wait for. The benchmark replays a
 * build on other numbers of cores from these. */
#pragma once

#include "base/str.h"

typedef struct {
    const char *label;
    StrList needs, makes; /* the names of files */
    int milliseconds, cpu_milliseconds, megabytes;
    int threads;
} StepCost;
typedef VEC(StepCost) StepCosts;
