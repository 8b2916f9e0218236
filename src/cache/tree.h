#pragma once

#include "base/diag.h"

/* A hash of a source tree's content and its git commit, the same for every clone. Files are read
 * again only when their times or sizes have changed. NULL when one cannot be read. */
const char *tree_hash(Arena *arena, const char *folder);
