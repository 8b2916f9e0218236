/* Compiles one file under a policy, for every route: by the fast path if it can and plainly if
 * not, through the launcher, and within the build's memory. */
#pragma once

#include "compile/policy.h"
#include "os/process.h"

typedef struct {
    StrList command;             /* the compiler and its reconciled flags */
    const char *source, *object; /* both NULL when the command names its own files */
    StrList dependency_flags;    /* for the step that preprocesses */
    const char *name;            /* of the file in reports */
    const char *record;          /* the path to which its record belongs */
    const char *log;             /* for what the compiler reads, or NULL */
    const char *refusal;         /* why the fast path is not to be tried, or NULL */
    bool observed;               /* from outside, as all of an own build is */
    const char *outer_log;       /* that such an observer writes, or NULL */
    const char *identity; /* in a foreign build, a name that is the same in each copy of it */
} CompileCall;

typedef struct {
    bool lean;    /* the fast path */
    bool stored;  /* nvcc's steps one by one, and the store */
    bool divided; /* a heavy file by its kernels */
} Shortcuts;

/* All that the compiler said is in the outcome's `output`. */
Outcome compile_file(Arena *arena, const Rules *rules, const CompilePolicy *policy,
                     const CompileCall *call);

/* The same with no second try, no record and no audit. */
Outcome compile_one_way(Arena *arena, const Rules *rules, const CompilePolicy *policy,
                        const CompileCall *call, Shortcuts shortcuts);

/* The changes to our environment under which compilers run. */
PairList compiler_environment(Arena *arena);
/* Those that make them faster, less any that the user has set. */
PairList compiler_tuning(Arena *arena, const Rules *rules);
