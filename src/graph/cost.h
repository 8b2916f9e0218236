#pragma once

#include "base/map.h"
#include "plan/plan.h"

/* For each object, the seconds (a double) that it took last time, or else a guess. A guess is good
 * only for deciding what starts first. */
StrMap costs_expected(Arena *arena, PlanList plans);
