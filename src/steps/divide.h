/* Divides nvcc's steps further, so that more of them run side by side and fewer run again. */
#pragma once

#include "steps/perform.h"

/* Each cicc becomes its two halves. The host compile becomes one that makes assembly without the
 * device code, and the assembler. A step that cannot be divided stays as it is. */
Listing listing_divided(Arena *arena, const StepContext *context, const Listing *listing);
