/* Tells the files of a compiler's command from its flags, by the table in toolchains/flags.yaml. */
#pragma once

#include "compile/compile.h"
#include "plan/flags.h"

StrList call_sources(Arena *arena, FlagList flags);

/* Takes the source, the object and the dependency flags out of a command that compiles one file.
 * Any other command stays whole, with a refusal. `command` starts with the compiler, and has at
 * least one source. `depfile` receives the file in which the compiler will list what it read. */
CompileCall call_split(Arena *arena, const Rules *rules, Tool tool, StrList command,
                       const char *records, const char **depfile);

/* The program and the flags that shape the code, without any file that it takes or makes. */
StrList call_flags_only(Arena *arena, const Rules *rules, Tool tool, StrList command);
