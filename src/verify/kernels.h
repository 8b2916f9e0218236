#pragma once

#include "format/fatbin.h"

/* The device code in a module's file. */
DeviceImages kernels_in(Arena *arena, const char *path);
/* "sm_80, sm_90a, compute_90" */
const char *kernels_title(Arena *arena, DeviceImages images);
