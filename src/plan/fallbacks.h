/* Where one of extbuild's own changes breaks a file, that change is taken back. Every route tries
 * the same attempts, in the same order. */
#pragma once

#include "plan/repairs.h"

typedef enum {
    FALLBACK_NO_REPAIRS, /* the file does without the repairs that other files called for */
    FALLBACK_STANDARD,   /* the file gets another C++ standard */
    FALLBACK_TARGETS,    /* the module keeps to the GPU targets of its own flags */
    FALLBACK_OLDEST_GPU, /* the module leaves the older GPUs out of a guess */
    FALLBACK_NO_GUARDS,  /* the file is raised without some of the guards of its meaning */
} FallbackKind;

typedef struct {
    FallbackKind kind;
    const char *module, *object; /* of the file that failed; a module only if all of it changes */
    int number;                  /* the standard, 0 for the compiler's own; or the oldest GPU */
    StrList guards;              /* the names of those that are left out */
    const char *says;
    const char *command; /* the hash of the file's command with no fallback */
} Fallback;
typedef VEC(Fallback) Fallbacks;
typedef VEC(Fallbacks) FallbackAttempts;

/* A compile that failed, and that no repair cures. */
typedef struct {
    const char *label;  /* of the file, in reports */
    const char *module; /* NULL where each file is compiled on its own */
    const char *object;
    const char *output;
    int std, other_std;
    RepairList guards;
    StrList borrowed_repairs;      /* that it has only because other files called for them */
    ArchList targets, own_targets; /* as in PlannedModule; none for a host file */
    bool gpus_guessed;
} FailedCompile;

/* The ways to compile it next, in order. Each has the fallbacks to add to those that it had. */
FallbackAttempts attempts_after(Arena *arena, const Rules *rules, const FailedCompile *failed);

/* Those that concern the module or the object. Either may be NULL. */
Fallbacks fallbacks_of(Arena *arena, Fallbacks all, const char *module, const char *object);
/* The first of this kind, or NULL. */
const Fallback *fallback_of_kind(Fallbacks fallbacks, FallbackKind kind);
