/* Whether the fast path and the full compile made the same program. */
#pragma once

#include "base/str.h"

typedef enum {
    DIFFERENCE_NONE,
    DIFFERENCE_FUNCTION_BYTES, /* a host function has other bytes, but uses the same things */
    DIFFERENCE_OTHER,
} DifferenceKind;

typedef struct {
    DifferenceKind kind;
    const char *text; /* NULL for none */
} Difference;

/* The first difference between two objects of one source. Both are compiled with the `audit_flags`
 * of toolchains/lean.yaml. */
Difference audit_difference(Arena *arena, const char *lean_path, const char *exact_path);
