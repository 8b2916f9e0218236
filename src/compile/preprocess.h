/* Preprocesses and prunes a source on the fast path, starting from a kept prefix. */
#pragma once

#include "compile/compilation.h"

typedef struct {
    StrList command; /* the host compiler and its flags, with no files */
    PairList env;
    const char *source, *output;
    StrList dependency_flags;
    Passes passes;
} Preprocessing;

/* False if no prefix serves the source, which then has to be preprocessed as usual. Sets
 * `unpruned` in the compilation. */
bool preprocess_after_prefix(Compilation *c, const Preprocessing *job, const char **said);
