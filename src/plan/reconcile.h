#pragma once

#include "plan/flags.h"
#include "resolve/arch.h"

typedef enum { LANGUAGE_C, LANGUAGE_CXX, LANGUAGE_CUDA, LANGUAGE_COUNT } Language;

/* The values that one module's files must agree on, whoever asks for something else. */
typedef struct {
    Arena *arena;
    const Rules *rules;
    int std;
    StrList macros; /* NAME=VALUE: torch's C++11 and pybind11 ABI */
    const char *host_compiler;
    ArchList architectures;
    const CpuLevel *cpu;
    const char *source; /* what relative paths start from */

    StrList changes; /* each flag changed, with its reason */
    bool uses_cpu_level;
} Reconciler;

/* Takes out what contradicts the agreed values and puts each of those in once. */
StrList reconcile_flags(Reconciler *reconciler, Language language, StrList words);

/* The targets, with sm_90 as sm_90a where the project's flags name only that variant: code that
 * asks for it uses instructions which plain sm_90 lacks. */
ArchList architectures_for(Arena *arena, const Toolkit *toolkit, ArchList targets,
                           FlagList nvcc_flags);

/* Without the targets that are older than all that the flags name, unless none would be left. */
ArchList architectures_from_oldest_named(Arena *arena, ArchList targets, FlagList nvcc_flags);
/* Those that decide whether a module can share types with this torch. */
StrList torch_macros(Arena *arena, const Torch *torch);
