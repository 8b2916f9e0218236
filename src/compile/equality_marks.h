/* Changes preprocessed text so that each `operator==` of the project's returns int in place of
 * bool. C++20 then rejects just those comparisons that it would rewrite into a call of one. */
#pragma once

#include "compile/policy.h"

/* The changed text, or NULL if it declares no such operator. `own_code` gets a hash of the
 * project's part of it. */
const char *equality_marked(Arena *arena, const Rules *rules, const CompilePolicy *policy,
                            const char *text, const char **own_code);
