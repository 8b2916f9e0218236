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
/* The command that builds it by name, with `more_words` at its end. */
const char *remedy_command(Arena *arena, const Remedy *remedy, StrList more_words);
