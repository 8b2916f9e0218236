#pragma once

#include "recipe/recipe.h"

/* A TARGET as the user wrote it, taken apart. */
typedef struct {
    SourceSpec place; /* a path, an archive's address or a git address; empty for a name */
    const char *name, *ref;
    const char *specifier; /* such as ">=1,<2", unchecked: `packaging` reads it */
    StrList extras;
} Target;

bool target_parse(Arena *arena, const char *text, Target *out, Diagnostics *diags);
/* Whether a path or an address, which may be NULL, is that of a wheel. */
bool is_wheel_name(Arena *arena, const char *text);
/* The VERSION of NAME==VERSION; NULL for any other specifier. */
const char *target_exact_version(Arena *arena, const Target *target);

typedef struct {
    const char *name, *git, *url, *sha256, *subdirectory;
    StrList aliases;
} Address;

typedef struct {
    VEC(Address) addresses;
} AddressTable;

bool address_table_parse(Arena *arena, const char *file, const char *text, AddressTable *out,
                         Diagnostics *diags);
const Address *address_find(Arena *arena, const AddressTable *table, const char *name);
