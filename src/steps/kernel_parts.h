/* Divides the work of cicc's back on a heavy file by its kernels, so that several cores share it.
 * The parts depend on the file alone, and never on how many cores there are. */
#pragma once

#include "steps/perform.h"

typedef VEC(Step) StepList;

/* Writes the parts of the bitcode that the step `back` is about to read. Returns a step for each
 * and then one that joins their PTX, or none if the file is light or has to stay whole. */
StepList kernel_parts_of(Arena *arena, const StepContext *context, const Step *back);

/* Writes the output of such a last step. False if the file has to be compiled whole after all. */
bool kernel_parts_join(const Step *join);
