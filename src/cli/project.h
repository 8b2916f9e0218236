#pragma once

#include "os/assets.h"
#include "source/target.h"

/* The names that extbuild knows. */

StrList recipe_names(Arena *arena);
/* Its text is NULL when no recipe has that name. */
Asset recipe_named(Arena *arena, const char *name);
bool load_addresses(Arena *arena, AddressTable *out, Diagnostics *diags);
