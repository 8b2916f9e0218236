/* Finds the absolute paths that a build has written into its result. */
#pragma once

#include "base/str.h"

/* The files of an unpacked wheel, relative to its folder, that hold `path` whole or as the start of
 * a longer path. Of an ELF file only what is loaded counts, without its GPU code. */
StrList files_holding_path(Arena *arena, const char *folder, const char *path);

/* Those of `paths` that any of its files holds, in one pass over the files. */
StrList paths_held_in(Arena *arena, const char *folder, StrList paths);
