/* Divides a command of cicc in two: C++ to bitcode, and bitcode to PTX. The bitcode holds just what
 * the kernels reach, so it stays the same through most changes to a file and its headers. */
#pragma once

#include "steps/listing.h"

typedef struct {
    Step front, back;
} Halves;

/* False if the command has an option that toolchains/steps.yaml does not list. */
bool halves_of(Arena *arena, const StepSettings *settings, const Step *cicc, Halves *out);

bool has_line_tables(const StepSettings *settings, StrList words);
