/* Many a setup.py asks only what the first GPU is, and adds modules or files for a newer one. In a
 * build for several GPUs, this finds out which of them it has to be shown first. */
#pragma once

#include "foreign/derive.h"

/* `derived` is the first stop of a backend that was shown the oldest target first. This may start
 * the backend again, and leaves it at its first stop. It fails if no one run serves every target.
 */
bool first_gpu_choose(Backend *backend, Derived *derived, Diagnostics *diags);
