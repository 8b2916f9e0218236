/* A build that runs in a copy of a project must leave no path of that copy, or of extbuild's own
 * folders, in what it makes. */
#pragma once

#include "foreign/command.h"

/* The call's words for a `map` of the form COPY=ORIGINAL. A compile gains the option that makes
 * __FILE__ and debug information name the original, where its compiler has one that can take these
 * paths. A run path that leads into the policy's folder becomes the libraries' real folders. */
StrList tree_map_apply(Arena *arena, const Rules *rules, const CompilePolicy *policy,
                       const ToolCall *call, const char *map);
