/* Whether the fast path and the full compile made the same program. */
#pragma once

#include "base/str.h"

/* The end of a difference in which a host function has other bytes, but uses the same things. */
#define AUDIT_OTHER_CODE "has other code"

/* The first difference between two objects of one source, in words, or NULL. Both are compiled
 * with the `audit_flags` of toolchains/lean.yaml. */
const char *audit_difference(Arena *arena, const char *lean_path, const char *exact_path);
