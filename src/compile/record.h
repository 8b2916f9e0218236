#pragma once

#include "format/schema.h"
#include "steps/cost.h"

/* What the last compile of an object did and cost. It lies beside the object. */
typedef struct {
    const char *name;    /* of its source, in a foreign build */
    const char *refusal; /* why nothing was pruned, or NULL */
    bool in_full;        /* not even the smaller shortcuts were taken */
    bool stepwise;       /* but nvcc's steps were run one by one */
    bool divided;        /* by its kernels */
    bool after_prefix;   /* a host file was preprocessed from a kept prefix on */
    bool audited;
    const char *changed_by_dividing; /* what the audit found of that, or NULL */
    StrList ran, reused;             /* the steps, as "ptxas sm_90" */
    const char *failed_with; /* the hash of a command with which the fast path is known to fail */
    double started;          /* seconds, by process_clock */
    const char *node;        /* of a Slurm allocation */
    int milliseconds, cpu_milliseconds, megabytes;
    int restarts; /* for want of memory */
    StepCosts steps;
} CompileRecord;

extern const Schema step_cost_schema;

/* All zero when there is none. */
CompileRecord record_read(Arena *arena, const char *object);
void record_write(Arena *arena, const char *object, const CompileRecord *record);

bool record_took_shortcuts(const CompileRecord *record);
