/* The copy of a project's tree in which its backend runs. */
#pragma once

#include "os/mirror.h"

/* Where in the work folder the copy lies, and how many of the folders above it are there too. */
const char *copy_of(Arena *arena, const char *original, const char *work);
size_t copy_levels(Arena *arena, const char *original);
/* The folder that holds the copy with those above it. */
const char *copy_top(Arena *arena, const char *work);

/* Makes the copy equal to the original again, whatever an earlier build did to it. */
bool copy_update(const char *original, const char *work, Mirror *out, Diagnostics *diags);
