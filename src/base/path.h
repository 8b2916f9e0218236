#pragma once

#include "base/str.h"

/* Paths as text: nothing here looks at the disk. */

/* `path` itself when it is absolute. */
const char *path_join(Arena *arena, const char *folder, const char *path);
const char *path_parent(Arena *arena, const char *path);
const char *path_name(const char *path);
/* Without `.`, `..`, doubled and trailing slashes. */
const char *path_normal(Arena *arena, const char *path);
/* The part of `path` below `folder` ("" for the folder itself), or NULL when it is elsewhere. */
const char *path_below(const char *path, const char *folder);
bool path_below_any(const char *path, StrList folders);
/* The way from one absolute folder to an absolute path. */
const char *path_relative(Arena *arena, const char *from, const char *to);
/* Whether a relative path stays inside the folder that it starts from. */
bool path_stays_inside(Arena *arena, const char *path);
