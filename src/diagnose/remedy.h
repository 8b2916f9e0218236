#pragma once

#include "diagnose/restore.h"
#include "source/target.h"

/* How a package can be built again. */
typedef struct {
    const char *target; /* NULL when it cannot; then `instead` says what to do */
    const char *instead;
    bool editable;
    bool knows_features; /* else they have to be found from the modules that it has */
    StrList features;    /* without their dashes */
    StrList options;
    FormerVariables variables;
} Remedy;

Remedy remedy_for(const Verifier *verifier, const Diagnosis *diagnosis,
                  const AddressTable *addresses);
/* Nothing leads from a wheel of the user's own to its source. On the index, its name may be a
 * stranger's. */
bool came_as_own_wheel(Arena *arena, const Diagnosis *diagnosis);
/* The installer's command that builds it again, with nothing from the installer's cache. */
const char *remedy_by_installer(const Verifier *verifier, const Remedy *remedy);
/* The command that builds it by name, with `more_words` at its end. */
const char *remedy_command(Arena *arena, const Remedy *remedy, StrList more_words);
