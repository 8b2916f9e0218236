#pragma once

#include "base/arena.h"

#include <stdint.h>

/* The resident memory of a process and all its descendants, in bytes. */
uint64_t tree_memory(int pid);
/* Signals a process and all its descendants. */
void tree_signal(int pid, int number);

/* The CPU seconds of the children that have ended so far, and the largest one's peak. */
double children_cpu(void);
uint64_t children_peak(void);
