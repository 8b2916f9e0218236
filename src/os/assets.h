#pragma once

#include "base/diag.h"
#include "base/str.h"

/* The data files: rules, recipes and the Ninja template. Each is looked up
 * in the folders of EXTBUILD_PATH, laid out like the repository, then in the program itself. */

typedef struct {
    const char *path; /* on disk, or the name in the repository when built in */
    const char *text; /* NULL when there is no such file */
    bool built_in;
} Asset;

Asset asset_find(Arena *arena, const char *name);
Asset asset_built_in(const char *name);
/* The sorted names of the files in a folder such as "recipes". */
StrList asset_list(Arena *arena, const char *folder);

/* The path and the text of each of those that has this suffix. */
PairList asset_texts(Arena *arena, const char *folder, const char *suffix);
