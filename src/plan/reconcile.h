#pragma once

#include "plan/lookups.h"
#include "plan/targets.h"

/* The values that a file must have, whoever asks for something else. */
typedef struct {
    Arena *arena;
    const Rules *rules;
    int std;
    StrList macros; /* NAME=VALUE: torch's C++11 and pybind11 ABI */
    const char *host_compiler;
    ArchList architectures;
    const CpuLevel *cpu;
    const char *source; /* what relative paths start from */

    bool usually_gnu; /* a file that names no standard would get the compiler's GNU dialect */

    StrList changes; /* each flag changed, with its reason */
    bool uses_cpu_level;
    Lookups *lookups; /* NULL when the compiler runs in `source` */
} Reconciler;

/* Takes out what contradicts the agreed values and puts each of those in once. */
StrList reconcile_flags(Reconciler *reconciler, Language language, StrList words);

/* Those that decide whether a module can share types with this torch. */
StrList torch_macros(Arena *arena, const Torch *torch);
