#pragma once

#include "base/map.h"

#include <stdint.h>

/* Follows #include lines as text, which is a hundred times quicker than preprocessing. It cannot
 * judge an #if, so what it fails to find is only a suspect. Each header is looked at once. */

typedef struct {
    Arena *arena;
    StrList system_folders;  /* searched last, and not entered */
    StrList library_folders; /* in these, conditional includes are passed over */
    StrList watched;         /* words to look out for in the project's files */
    StrMap seen;
} IncludeWalker;

typedef struct {
    bool has_suspect, has_watched_word;
    StrList library_headers; /* the paths of those that the project's files name */
} Reach;

/* `folders` is the include path. `context` tells apart commands that see different libraries. */
Reach includes_follow(IncludeWalker *walker, const char *source, StrList folders,
                      const char *context);

/* The project's part of an include path, and the files that have been read through it. */
typedef struct {
    StrList folders;
    StrMap files;
    size_t walks;
} OwnHeaders;

/* The size of a source together with the project's headers that it reaches. */
uint64_t includes_own_bytes(OwnHeaders *headers, const char *source);
