/* Whether `import PACKAGE` works, and if not, whether a compiled module is to blame. */
#pragma once

#include "format/facts.h"
#include "format/node.h"
#include "os/observe.h"
#include "rules/rules.h"

/* From the best to the worst. */
typedef enum {
    IMPORT_WORKS,
    IMPORT_NEEDS_DRIVER,    /* which this machine lacks, so nothing is known */
    IMPORT_FAILS_IN_PYTHON, /* as it would after any installer */
    IMPORT_FAILS_IN_MODULE,
} ImportVerdict;

typedef struct {
    ImportVerdict verdict;
    const char *failure; /* "'import NAME' fails: REASON" */
    const char *output;
    const char *module; /* the path of the compiled one that failed, if that is known */
    bool lacks_library; /* that module needs a library that the loader does not find */
    bool lacks_module;  /* Python found none of a name that is not the package's own */
    bool was_killed;
} ImportResult;

/* What a user of the distribution would import, given its files: the top packages that hold a
 * compiled module or bear its name, or else all that are not tests or the like. */
StrList import_names(Arena *arena, const char *distribution, StrList files);

/* Reads trial.py's answer to a trial of that package. */
ImportResult import_result(Arena *arena, const Facts *facts, const Rules *rules, const char *name,
                           const Node *answer);

typedef struct {
    const char *dist_info;
    StrList names;
    ImportResult result; /* the worst of those of its names */
    StrList sources;     /* the files of the modules that it loaded from outside the environment */
    const Observation *observation; /* optional; for a trial of this one alone */
} InstalledImport;
typedef VEC(InstalledImport) InstalledImports;

/* Imports installed packages, each in a clean process. One that has worked is not tried again while
 * the environment's packages stay as they are. False only if Python does not start. */
bool imports_try(const Facts *facts, const Rules *rules, InstalledImports imports,
                 Diagnostics *diags);
/* The same for one, with no regard for earlier answers. */
bool imports_try_now(const Facts *facts, const Rules *rules, InstalledImport *import,
                     Diagnostics *diags);
/* A text that changes with the environment's packages. */
const char *imports_environment_state(Arena *arena, const Facts *facts);
/* Notes that the installed package works, for one that was tried just before it was installed. */
void imports_note_success(Arena *arena, const Facts *facts, const char *dist_info);

/* A failure for want of a module, as after --no-deps, is known until a module may have come. Any
 * other may have causes that we do not see, and is not kept. */
void imports_note_failure(Arena *arena, const Facts *facts, const char *dist_info,
                          const char *failure);
/* NULL for none. */
const char *imports_known_failure(Arena *arena, const Facts *facts, const char *dist_info);

/* The problem for IMPORT_FAILS_IN_MODULE. Always false. */
bool import_fail(Diagnostics *diags, const char *distribution, const ImportResult *result);
