#pragma once

#include "base/diag.h"

/* A lock file: what each target was built from, and with what. docs/docker.md describes it. */

/* A file has the first format unless it pins a wheel. */
enum { LOCK_FIRST_FORMAT = 1, LOCK_FORMAT = 2 };

typedef struct {
    const char *target; /* as it was written, less any credentials */
    StrList features;
    const char *release, *commit; /* of a source from the index, or from git */
    const char *sha256;           /* of the source's files */
    const char *compiler, *toolkit, *cpu;
    StrList architectures;
    const char *wheel, *wheel_sha256; /* of a prebuilt one, which was taken for the compile */
} LockedTarget;

typedef struct {
    int format;
    const char *python, *torch;
    VEC(LockedTarget) targets;
} Lock;

bool lock_parse(Arena *arena, const char *file, const char *text, Lock *out, Diagnostics *diags);
const char *lock_render(Arena *arena, const Lock *lock);
