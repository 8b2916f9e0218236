/* Compiled code reads variables without Python's knowledge. This says which ones the compiled
 * modules of the packages that a build imported may have read. */
#pragma once

#include "rules/rules.h"

/* `libraries` are the paths of the shared libraries that the build's Python opened, and `imported`
 * the top packages that were imported other than by torch. Returns names and patterns. */
StrList compiled_packages_variables(Arena *arena, const InputSettings *settings, StrList libraries,
                                    StrList imported);
