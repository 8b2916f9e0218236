#pragma once

#include "base/str.h"

/* One word, as a POSIX shell will read it back. */
const char *shell_quote(Arena *arena, const char *word);
const char *shell_join(Arena *arena, StrList words);
/* The words of a variable such as CXXFLAGS: quotes and backslashes count, nothing expands. */
StrList shell_split(Arena *arena, const char *text);
