#pragma once

#include "base/diag.h"

#include <stdint.h>

typedef enum {
    COMMAND_BUILD,
    COMMAND_PROBE,
    COMMAND_IMPORT,
    COMMAND_LIST,
    COMMAND_TOOLCHAIN,
    COMMAND_CACHE,
    COMMAND_DOCTOR,
    COMMAND_EXPLAIN,
    COMMAND_RUN,
    COMMAND_ENV,
    COMMAND_FETCH
} CommandKind;

typedef struct {
    const char *target;
    StrList features;
} Wanted;
typedef VEC(Wanted) WantedList;

typedef struct {
    CommandKind command;
    WantedList targets; /* each with the features that follow it */
    const char *target; /* the first, or the one that a job is for */
    StrList features;   /* of that one, without their dashes */
    StrList words;      /* that follow a command which takes no target */
    const char *python, *arch, *wheel_dir, *cpu, *cuda, *cxx, *facts, *trace;
    const char *lock, *locked, *launcher, *cache_url;
    const char *jobs_text, *memory_text;
    int jobs;        /* 0 when not given */
    uint64_t memory; /* bytes; 0 when not given */
    bool fix, no_deps, editable, dry_run, exact, offline, slurm, cache_read_only;
    bool json, verbose, quiet, help, version;
} Options;

/* Every `--word` that is not an option is taken for a feature of the target before it. */
bool options_parse(Arena *arena, StrList arguments, Options *out, Diagnostics *diags);
const char *options_help(Arena *arena);
/* The bytes in 16G or 3500MB; 0 when it is not a size. */
uint64_t options_size(const char *text);
/* Each long option, with its dashes. */
StrList options_names(Arena *arena);
