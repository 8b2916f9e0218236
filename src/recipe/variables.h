#pragma once

#include "format/node.h"

/* The `${name}` values of a recipe. `$${` is a literal `${`, and any other `$` is left alone. */
typedef struct {
    const char *source, *site_packages, *torch_dir, *cuda_home;
    const char *torch_version, *cuda_version, *accelerator;
} Variables;

/* Refuses an unknown variable anywhere in the document. */
bool variables_check(Arena *arena, const Node *node, Diagnostics *diags);
/* A variable with no value, such as cuda_home in a CPU build, is empty. */
const char *variables_expand(Arena *arena, const Variables *variables, const char *text);
StrList variables_expand_all(Arena *arena, const Variables *variables, StrList texts);
PairList variables_expand_pairs(Arena *arena, const Variables *variables, PairList pairs);
