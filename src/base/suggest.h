#pragma once

#include "base/str.h"

/* The name with the fewest edits from `word`, or NULL when there are no names. */
const char *nearest_name(const char *word, StrList names);
/* "did you mean 'NAME'?", or NULL when there are no names. */
const char *suggest_name(Arena *arena, const char *word, StrList names);
