#pragma once

#include "resolve/limits.h"

/* The preferences among the pairs that break no limit. */

typedef struct {
    const Toolkit *toolkit;   /* NULL without CUDA */
    const Compiler *compiler; /* NULL when no pair fits */
} ToolPair;

/* The fewest downloads win; then the better toolkit; then the better compiler. */
ToolPair best_pair(const Constraints *constraints, bool with_offers);
/* The best installed toolkit, whatever the compilers, or NULL. */
const Toolkit *best_installed_toolkit(const Constraints *constraints);
bool has_installed_compiler(const Constraints *constraints, const Toolkit *toolkit);

/* Whether a variable such as CUDA_HOME or CXX led to the tool. */
bool is_preferred(const char *origin);
