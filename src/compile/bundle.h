#pragma once

#include "base/diag.h"

/* Three quarters of the files that <torch/extension.h> opens are one operator each, and gcc's cost
 * for `#pragma once` grows with the square of their number. A bundle is an include folder with the
 * same text in four files, kept for all builds with that torch until one of them is edited. */

/* Where the bundle of this include folder belongs; NULL when the folder has no operator headers. */
const char *bundle_folder(Arena *arena, const char *torch_headers);
/* Makes that of torch's first folder, unless it is there. Without it, builds are only slower. */
void bundle_make(Arena *arena, StrList torch_headers);
/* Adds the headers that a bundle was made from to a log of reads. A compile that read the bundle
 * depends on them, though it never opened them. */
bool bundle_log_sources(Arena *arena, const char *folder, const char *log);
