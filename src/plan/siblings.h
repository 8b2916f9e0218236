/* Some packages have a module for each GPU, and load the one that fits. */
#pragma once

#include "plan/flags.h"
#include "resolve/arch.h"

/* A module with kernels, on any route. */
typedef struct {
    const char *name;
    StrList kernels; /* its .cu files */
    ArchList named;  /* by its own flags */
} KernelModule;
typedef VEC(KernelModule) KernelModules;

/* The GPUs of the build that such a module leaves to another one. None for any other module. */
ArchList gpus_of_siblings(Arena *arena, const Rules *rules, const ArchChoice *build,
                          const KernelModule *module, KernelModules package);

/* The same for a module that is built with no package around it, as by JIT. */
ArchList gpus_of_unseen_siblings(Arena *arena, const Rules *rules, const ArchChoice *build,
                                 const KernelModule *module);

ArchChoice build_without_gpus(Arena *arena, ArchChoice build, ArchList left_out);

/* A module that leaves newer GPUs to others still runs there if its own flags ask for PTX. `known`
 * are nvcc's architectures. */
void add_own_ptx(Arena *arena, StrList known, FlagList nvcc_flags, ArchList *targets);
