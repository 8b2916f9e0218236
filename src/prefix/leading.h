/* Finds the includes of libraries with which a source begins, before any code of its own. The
 * project's headers are followed, as far as they too hold nothing but simple directives. */
#pragma once

#include "prefix/options.h"
#include "rules/lean_settings.h"

typedef struct {
    /* Those directives as one file, which fails to preprocess if a condition was misjudged. */
    const char *text;
    StrList own_macros; /* that the project defines among them, such as its headers' guards */
} Leading;

/* False if none of the includes is one of torch's large headers. */
bool leading_read(Arena *arena, const LeanSettings *settings, const PreprocessorOptions *options,
                  StrList library_folders, const char *source, Leading *out);
