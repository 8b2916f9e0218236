/* The host compiler's share of a kernel file. To the compiler, the device code is only bytes to
 * pass on to the assembler. So it can work without them: while they are being made, and not again
 * when only they have changed. */
#pragma once

#include "steps/perform.h"

typedef struct {
    Step fatbinary; /* writes beside the file that the stubs include */
    Step compile, assemble;
} HostSteps;

/* False if the compiler or its flags could make another object that way. */
bool host_steps_of(Arena *arena, const StepContext *context, const Step *fatbinary,
                   const Step *host, const char *stubs, HostSteps *out);

/* Performs STEP_HOST, STEP_HOST_COMPILE or STEP_HOST_ASSEMBLE. */
Outcome host_step_perform(Arena *arena, const StepContext *context, const Step *step, bool *reused);
