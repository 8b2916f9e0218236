/* The home: the folder that holds all of extbuild's state, and the folders in it. */
#pragma once

#include "base/diag.h"

typedef enum {
    HOME_ANSWERS,
    HOME_BUILDS,
    HOME_BUNDLES,
    HOME_DEPENDENCIES,
    HOME_DOWNLOADS,
    HOME_ENVIRONMENTS,
    HOME_GIT,
    HOME_HELPERS,
    HOME_JIT,
    HOME_MATRIX,
    HOME_PYTHON,
    HOME_PYTHONS,
    HOME_SOURCES,
    HOME_STEPS,
    HOME_TOOLCHAINS,
    HOME_WHEELS,
} HomePart;

/* The files at the top of the home. */
typedef enum {
    HOME_FILE_IN_USE, /* locked by each command that runs */
    HOME_FILE_KEY,    /* this user's key for private digests */
    HOME_FILE_LIMIT,  /* as `cache limit` set it */
} HomeFile;

const char *home_file(Arena *arena, HomeFile file);
const char *home_folder(Arena *arena);
const char *home_part(Arena *arena, HomePart part);
/* The path of `name` within that folder. */
const char *home_in(Arena *arena, HomePart part, const char *name);
/* When the default home cannot be written, takes one below TMPDIR instead. */
void home_choose(Diagnostics *diags);
