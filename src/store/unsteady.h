/* Whether the time or a random number may have reached what a command made. */
#pragma once

#include "os/reads.h"
#include "rules/rules.h"

/* Says which program took one, or returns NULL. */
const char *unsteady_flaw(Arena *arena, const InputSettings *settings, const ReadLog *log);

/* The same for a script, such as a CMakeLists.txt, that the program `reader` has read. */
const char *unsteady_script_flaw(Arena *arena, const InputSettings *settings, const char *reader,
                                 const char *path);

/* Completes the log of a compile in which the preprocessor itself was not seen, because it was not
 * observed or because a compiler cache answered. Any mention of a macro such as __DATE__ counts. */
void unsteady_complete_log(const InputSettings *settings, const char *path, bool was_observed);
