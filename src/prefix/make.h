/* Preprocesses a prefix into a folder, with all that a later run needs to go on where it ended. */
#pragma once

#include "prefix/leading.h"

#define PREFIX_LOG "reads"         /* what making it touched */
#define PREFIX_TEXT "text"         /* absent if the prefix cannot be used */
#define PREFIX_MACROS "macros.h"   /* brings the macros to their state at its end */
#define PREFIX_HEADERS "headers.d" /* those that it read */
#define PREFIX_ONCE "once"         /* the real paths of those that must not be read twice */
#define PREFIX_SAID "said"         /* the preprocessor's warnings */
#define PREFIX_SHADOWS "shadows"   /* has N/, with an empty file for each of those in folder N */

typedef struct {
    const LeanSettings *settings;
    PreprocessorOptions options;
    PairList env;
    Leading leading;
} PrefixRecipe;

/* False if the folder tells nothing, not even that the prefix cannot be used. */
bool prefix_make(const PrefixRecipe *recipe, const char *folder);

/* The command that makes it, without its files. Its macros leave out the module's own. */
StrList prefix_command(Arena *arena, const PrefixRecipe *recipe);
