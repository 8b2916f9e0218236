#pragma once

#include "resolve/arch.h"
#include "verify/links.h"

/* One thing that is wrong with an environment. docs/diagnosis.md lists the kinds. */
typedef struct {
    const char *kind;
    bool fault;      /* else a warning: the import works, or nothing counts on it */
    bool rebuilding; /* would cure it */
    const char *cause;
    const char *symbol, *version; /* that is lacking; the symbol is demangled */
    const char *library;          /* that should have had it */
    StrList details;
    const char *fix;

    const char *package;
    StrList modules, files;
} Finding;
typedef VEC(Finding) FindingList;

/* What modules are held against. */
typedef struct {
    Arena *arena;
    const Facts *facts;
    const Rules *rules;
    Loader loader;
    bool elsewhere; /* the facts' Python is not on this machine, so its libraries cannot be read */
    ArchList gpus;
} Clinic;
