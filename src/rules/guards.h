/* A guard is a repair that keeps a file's meaning when its C++ standard is raised. */
#pragma once

#include "rules/rules.h"

/* Adds to the repairs a guard for each name in the rows of `new_names`. */
void guards_add_for_new_names(Arena *arena, Rules *rules);
