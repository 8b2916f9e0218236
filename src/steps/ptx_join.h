/* Makes one PTX module of those that cicc made of each part of a file's kernels. */
#pragma once

#include "base/str.h"

/* NULL unless the result has `kernel_count` kernels, and all that they share is still one. */
const char *ptx_join(Arena *arena, StrList parts, size_t kernel_count);
