/* Joins a prefix's text to that of a source which was preprocessed after it. */
#pragma once

#include "base/str.h"

/* `folder` is the prefix's, and `rest` the source's text. NULL if the source has read one of the
 * prefix's headers again that may be read only once. */
const char *prefix_splice(Arena *arena, const char *folder, const char *rest);
