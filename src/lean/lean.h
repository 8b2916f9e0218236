#pragma once

#include "rules/rules.h"

/* The fast path: takes a preprocessed file, and leaves out each declaration of torch, CUDA, Python
 * and the C++ library that the project's code cannot reach. Macros have done their work by then,
 * and lines keep their numbers. docs/fast-path.md has the rules. */

/* `libraries` are the folders of torch, CUDA and Python. Only their headers and the standard
 * libraries' are pruned: all others count as the project's. NULL for a text that cannot be read. */
const char *lean_text(Arena *arena, const char *text, size_t size, StrList libraries,
                      const LeanSettings *settings);

typedef enum {
    PART_ALL,
    PART_WITHOUT_RUNTIME, /* pybind11's runtime is only declared */
    PART_RUNTIME          /* nothing but that runtime */
} LeanPart;

/* The same for one part. `part` becomes PART_ALL if the text cannot be divided so. */
const char *lean_part(Arena *arena, const char *text, size_t size, StrList libraries,
                      const LeanSettings *settings, LeanPart *part);
