#pragma once

#include "resolve/resolve.h"

/* Compilers reach this machine's folders through links of fixed names in the build folder. So no
 * path ends up in a module, a compiler cache sees the same command everywhere, and nvcc never
 * meets a character that it cannot quote. */

typedef struct {
    PairList links;       /* folder, name; the build folder's own name is "" */
    StrList host_flags;   /* for the headers that compilers find by themselves */
    StrList kernel_flags; /* with @ for a name of the file */
    StrList link_flags;
} Places;

Places places_for(Arena *arena, const Facts *facts, const Rules *rules, const Toolchain *toolchain,
                  const char *source, const char *build_folder);
/* Whether nvcc, or Ninja in a dependency file, might stumble over it. */
bool path_is_odd(const char *path);
/* The word by which nvcc hands an option to the host compiler, whatever characters it has. */
const char *through_nvcc(Arena *arena, const char *host_option);
/* The path as seen from the build folder; as it is when it lies in none of the places. */
const char *places_hide(Arena *arena, const Places *places, const char *path);
StrList places_hide_in_command(Arena *arena, const Places *places, StrList command);
/* The same for a preprocessed file's line markers, which -lineinfo copies into the kernels. The
 * names become absolute, since nvcc would complete them with the build folder. */
const char *places_hide_in_markers(Arena *arena, const Places *places, const char *text);
/* Undoes these in what a compiler wrote. */
const char *places_reveal(Arena *arena, const Places *places, const char *text);

/* A compile whose command has this sees its source by the real path, as it would under pip. */
#define REAL_PATHS_FLAG "-DEXTBUILD_REAL_PATHS"
/* The places for such a compile: those that do not hold the source. */
Places places_showing(Arena *arena, const Places *places, const char *source);
