#pragma once

#include "base/diag.h"

/* A dependency file, in Make's syntax: "TARGET: PATH ...", with spaces, `#` and `$` escaped. */

StrList depfile_paths(Arena *arena, const char *text);
const char *depfile_text(Arena *arena, StrList paths);
/* One file for the first one's target, with the paths of all but those below `left_out`, which may
 * be NULL. `with_phonies` is gcc's -MP. */
const char *depfile_merged(Arena *arena, StrList texts, const char *left_out, bool with_phonies);
