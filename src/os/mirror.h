#pragma once

#include "base/diag.h"

/* Makes `copy` a writable twin of the source tree `original`, so that a setup.py can run without
 * touching the user's files. Unchanged files are left alone, so their objects stay fresh. Python
 * environments, caches and old build output are left out. */
bool mirror_tree(const char *original, const char *copy, Diagnostics *diags);
/* Whether that is so for the folder at `path`, which is `relative` within its tree. */
bool mirror_leaves_out(Arena *arena, const char *relative, const char *path);
