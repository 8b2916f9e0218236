/* Code that tests for the GPU was written for the GPUs that its flags name. Compiled for a newer
 * one, it may be an empty stub. The driver would run the PTX of the newest named target there, so
 * such code is compiled from that virtual architecture. */
#pragma once

#include "plan/own_code.h"
#include "resolve/arch.h"

/* The targets, each from the architecture that keeps the file's meaning. `named` are the project's
 * own, and `known` are nvcc's. */
ArchList targets_keeping_meaning(Arena *arena, StrList known, ArchList targets, ArchList named,
                                 SourceFile *source);

/* Says how `kept`, the answer of that function, differs from the `targets` given to it. */
StrList virtual_target_notes(Arena *arena, const char *subject, ArchList targets, ArchList kept);

/* Whether the file is other code for a plain target of this GPU than for any of the `a` and `f`
 * targets that it names. */
bool differs_from_specialised(ArchList named, int sm, SourceFile *source);
