/* A CUDA_HOME whose nvcc reports a given version, even if the toolkit is not on this machine. */
#pragma once

#include "base/diag.h"

/* Fills `folder` with links to all else in `cuda_home`. */
bool cuda_view_write(const char *cuda_home, const char *version, const char *folder,
                     Diagnostics *diags);
