#pragma once

#include "base/str.h"

/* A log as it was pasted, without what terminals, launchers and CI systems have added to it. */

typedef struct {
    int number;
    const char *text;
} PastedLine;
typedef VEC(PastedLine) PastedLines;

/* The lines that are not blank. Those that a terminal has broken at its edge are joined again. */
PastedLines paste_lines(Arena *arena, const char *log, size_t size);
