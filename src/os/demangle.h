#pragma once

#include "base/str.h"

/* A C++ symbol as its source would name it. Anything else comes back as it is. */
const char *demangle(Arena *arena, const char *symbol);
