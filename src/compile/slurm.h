#pragma once

#include "base/diag.h"

/* Spreads compiles over a Slurm allocation. Ninja runs here; each compile edge takes a slot, which
 * stands for one CPU of one node, and runs itself again there with srun. */

#define SLOTS_VARIABLE "EXTBUILD_SLOTS" /* each slot's node, counted within the allocation */

/* `cpus` is as in SLURM_JOB_CPUS_PER_NODE: "16(x2),8". Neighbouring slots are on different nodes.
 */
StrList slurm_slots(Arena *arena, const char *cpus, int most_per_node);
/* Those of this process's allocation, if each compile needs `megabytes`. */
bool slurm_allocation(int megabytes, StrList *slots, Diagnostics *diags);
/* For a compile that runs on a node: claims a slot that no other wants, and gives the words that
 * take a command there. Returns the claim, for fs_unlock, or -1. */
int slurm_claim_spare(Arena *arena, StrList *prefix);
/* Runs extbuild with these arguments on a free slot's node, and prints what it said. Returns its
 * exit status. */
int slurm_run(StrList arguments, Diagnostics *diags);
