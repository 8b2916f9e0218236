#pragma once

#include "base/arena.h"

#include <stdint.h>

/* What this process may use: the least of the machine's and its cgroups' limits. */
int usable_cores(Arena *arena);
uint64_t usable_memory(Arena *arena);
