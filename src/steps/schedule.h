/* Runs the steps of one compile: one at a time on the compile's own core, and more at once on any
 * that the build leaves idle. */
#pragma once

#include "os/budget.h"
#include "steps/cost.h"
#include "steps/perform.h"

typedef struct {
    Budget *budget;
    uint64_t step_bytes; /* what one more step is taken to need; 0 to borrow nothing */
    /* Optional: claims a core of another machine until fs_unlock, or returns -1. */
    int (*claim_remote)(Arena *arena, StrList *prefix);
    bool (*may_go_on)(void *context); /* about ten times a second; false kills all steps */
    void *context;
} Cores;

typedef struct {
    StrList ran, reused; /* the labels of all but preprocessing and cicc's front */
    bool is_divided;     /* by its kernels */
    StepCosts costs;
} StepTally;

/* What the steps said is in the order of the listing. */
Outcome steps_run(Arena *arena, const StepContext *context, const Listing *listing,
                  const Cores *cores, StepTally *tally);
