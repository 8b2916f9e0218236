/* Preprocesses and prunes a source on the fast path, starting from a kept prefix. */
#pragma once

#include "compile/compilation.h"
#include "compile/rewrite.h"

typedef struct {
    StrList command; /* the host compiler and its flags, with no files */
    PairList env;
    const char *source, *output;
    StrList dependency_flags;
    Passes passes;
} Preprocessing;

/* False if no prefix serves the source, which then has to be preprocessed as usual. */
bool preprocess_after_prefix(const Compilation *c, const Preprocessing *job, Pruning *pruning,
                             const char **said);
