/* The variables that shape a build. */
#pragma once

#include "recipe/recipe.h"
#include "rules/rules.h"

/* Adds, to the names and patterns that a build was seen to read, those that every build reads. */
StrList variables_of_build(Arena *arena, const Rules *rules, const Recipe *recipe, StrList read);

/* The sorted names of those that are set now and match a pattern, less those that only describe
 * the machine or the shell. */
StrList variables_set_now(Arena *arena, const Rules *rules, StrList patterns);
