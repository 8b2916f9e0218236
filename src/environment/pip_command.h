/* Reads a command that the user has typed for pip: `pip ...`, or `python -m pip ...`. */
#pragma once

#include "base/str.h"

bool pip_command_matches(Arena *arena, StrList command);
/* The words that are for pip itself. */
StrList pip_command_words(Arena *arena, StrList command);

/* If the command's Python gets options, such as -I, by which it may ignore PYTHONPATH: the words
 * that start that Python with them, from any folder. Else none. */
StrList pip_command_python_with_options(Arena *arena, StrList command);
