/* Runs one of nvcc's steps, or takes its outputs from the store. */
#pragma once

#include "os/process.h"
#include "plan/places.h"
#include "steps/listing.h"

/* A quicker way to do a step that preprocesses. False leaves the step to its listed command. */
typedef struct {
    bool (*run)(void *context, const Step *step, StrList dependency_flags, PairList env,
                const char **said);
    void *context;
} Preprocessor;

/* What all steps of one compile share. */
typedef struct {
    const Rules *rules;
    const char *work;         /* the folder of their files */
    const char *cuda_version; /* of nvcc */
    const char *compiler;     /* the real host compiler, for which nvcc may be given a script */
    const char *seed;         /* tells this file from the others of its module */
    bool paths_are_fixed;     /* each line marker is absolute, and the same on every machine */
    const char *log;          /* for what is read, or NULL */
    StrList dependency_flags; /* for each step that preprocesses, but for the file to write */
    PairList env;
    bool has_assembler;        /* the host compiler writes assembly in any case, as gcc does */
    bool may_divide;           /* a heavy file by its kernels */
    Preprocessor preprocessor; /* optional */
    Places tool_headers;       /* those that lie in the home, and so elsewhere for each user */
} StepContext;

/* What the build can spare for this step. */
typedef struct {
    int threads;
    StrList prefix; /* takes a command to another machine */
} StepRoom;

Outcome step_perform(Arena *arena, const StepContext *context, const Step *step, StepRoom room,
                     bool *reused);

/* Where a step that preprocesses lists what it read. */
const char *step_depfile(Arena *arena, const Step *step);
/* Whether it has so much to do that threads would pay. */
bool step_is_heavy(const StepContext *context, const Step *step);
