#pragma once

#include "lean/outline.h"

typedef enum {
    ROOTS_OF_FILE,   /* the project's declarations, and those that have an effect */
    ROOTS_OF_RUNTIME /* only the functions of pybind11's runtime */
} Roots;

/* Keeps the roots, and each declaration that kept code could reach. `operators` is the word
 * `operator`. */
void reach_mark(Outline outline, Roots roots, Word *operators);
