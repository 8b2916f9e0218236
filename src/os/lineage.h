/* Which program a process runs, and which programs started it. See proc(5). */
#pragma once

#include "base/str.h"

/* This name stands for our own program, whatever its file is called. */
#define OWN_PROGRAM "(extbuild)"

/* The name of the program's file, as one word. For a script, it is that of the interpreter. */
const char *lineage_program(Arena *arena, int pid);

/* The programs of its parent, its grandparent and so on, up to but without process `first`. */
StrList lineage_starters(Arena *arena, int pid, int first);

/* The seconds since the process began, to a hundredth; 0 if that cannot be told. */
double lineage_age(Arena *arena, int pid);
