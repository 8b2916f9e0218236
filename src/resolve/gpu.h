/* Which device code runs on which GPU, by the rows of toolchains/gpus.yaml. */
#pragma once

#include "rules/rules.h"

/* A target of nvcc, and what is made for it. */
typedef struct {
    int sm;      /* 90 for compute capability 9.0 */
    char suffix; /* 'a', 'f' or 0 */
    bool machine_code, ptx;
    bool lto;       /* its machine code is left for the device link to make */
    int virtual_sm; /* the older architecture that its machine code is compiled from, or 0 */
} Arch;
typedef VEC(Arch) ArchList;

typedef struct {
    int sm;
    const char *driver; /* the newest CUDA that its driver runs; NULL when unknown */
} Device;

bool machine_code_runs_on(const Rules *rules, Arch target, Device gpu);
/* Provided that the driver reads that version of PTX. */
bool ptx_runs_on(const Rules *rules, Arch target, Device gpu);

/* By what is made for each. PTX counts only `with_ptx`. */
bool arch_runs_on(const Rules *rules, Arch arch, Device gpu, bool with_ptx);
bool arch_list_runs_on(const Rules *rules, ArchList list, Device gpu, bool with_ptx);

bool is_tegra(const Rules *rules, int sm);
