/* Some packages have a module for each GPU, and load the one that fits. */
#pragma once

#include "plan/plan.h"

/* The GPUs of the build that such a module leaves to another one. None for any other module. */
ArchList gpus_of_siblings(Arena *arena, const PlanInputs *inputs, const Module *module);
