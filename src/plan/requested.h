/* The flags that Python, the user and the project ask for, before they are reconciled. */
#pragma once

#include "plan/plan.h"
#include "plan/reconcile.h"

/* Those of a module's files of one language. */
StrList requested_flags(Reconciler *reconciler, const PlanInputs *inputs, const Module *module,
                        Language language);

/* The folder in which a compiler with a sysroot of its own finds the system's headers, or NULL. */
const char *plan_borrowed_headers(Arena *arena, const PlanInputs *inputs);

/* Where a host file of a module without kernels finds cuDNN and NCCL, and the CUDA headers that
 * those include. */
StrList gpu_library_folders(Arena *arena, const Facts *facts, const Toolchain *toolchain);
