/* The GPUs of `run` and `env`, for packages that compile with a builder of their own. Such a
 * builder has its own variable in place of TORCH_CUDA_ARCH_LIST; see toolchains/run-time.yaml. */
#pragma once

#include "toolchain/obtain.h"

/* Adds the GPUs that the user has named in those variables, so that no compile loses a target which
 * its builder counts on. For a search without --arch. */
bool jit_targets_widen(const Session *session, Search *search);

/* The variables that tell those builders the targets, where they could not find them alone. */
PairList jit_targets_variables(const Session *session, const ArchChoice *targets,
                               bool has_arch_option);
