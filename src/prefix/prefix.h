/* Most files begin by including the same large headers of torch. That beginning, the prefix, is
 * preprocessed once and kept. docs/fast-path.md has the rules. */
#pragma once

#include "rules/rules.h"

typedef struct {
    const Rules *rules;
    StrList libraries; /* the folders of torch, CUDA and Python */
    StrList command;   /* gcc and its flags, with no files */
    PairList env;
    const char *source;
    const char *output;       /* a file that may be used meanwhile */
    StrList dependency_flags; /* as -MD -MF FILE, or none */
    const char *log;          /* for what is read */
    bool is_observed;         /* already, by one who writes that log */
} PrefixCall;

/* The source's preprocessed text, or NULL if it has to be preprocessed as usual. `said` receives
 * the preprocessor's warnings. */
const char *prefix_preprocess(Arena *arena, const PrefixCall *call, const char **said);
