/* C++20 also tries `a == b` with its operands swapped, and `a != b` as `!(a == b)`. In a file that
 * extbuild has raised, that may call another function than the author's standard did, and no option
 * of a compiler turns it off. This finds those places, by a compile that makes no code. */
#pragma once

#include "compile/compile.h"

/* Checks a file that has compiled, if its command has the guard that asks for it. A failure's
 * output has each place as a compiler's error. */
Outcome comparisons_check(Arena *arena, const Rules *rules, const CompilePolicy *policy,
                          const CompileCall *call);

/* compile_file, and then that check. A file that fails it leaves no object. */
Outcome compile_keeping_meaning(Arena *arena, const Rules *rules, const CompilePolicy *policy,
                                const CompileCall *call);
