/* Says what a file holds, without reading gigabytes of libraries in each build. */
#pragma once

#include "base/map.h"

/* What installers have noted of the large files that they wrote. Start from `{.files.arena}`. */
typedef struct {
    StrMap files;   /* by path */
    StrList places; /* the folders whose notes have been read */
} InstalledHashes;

/* A hash in hex that stands for the content, or NULL if the file cannot be read.
 *
 * `prefix` is the Python environment, or NULL. Installers write its path into scripts and programs,
 * which still count as the same in another environment. */
const char *content_hash_of(InstalledHashes *installed, const char *path, const char *prefix);

/* The file's SHA-256 in hex, or NULL. The home remembers it for as long as the file's stamp holds.
 */
const char *content_remembered(Arena *arena, const char *path);
