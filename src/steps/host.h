/* What decides the object that a host compiler makes of preprocessed text. */
#pragma once

#include "rules/rules.h"

/* The facts for a Work, besides the text itself. None if the object must not be stored: the command
 * or the text may involve other files, or the compiler is a script. */
StrList host_facts(Arena *arena, const Rules *rules, StrList command, const char *text_path);
/* Whether gcc makes the same object with -S and then -c, and whatever the size of the device code.
 */
bool host_goes_through_assembly(Arena *arena, const Rules *rules, StrList command);
