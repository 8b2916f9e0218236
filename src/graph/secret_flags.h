/* Keeps a secret in a compiler's flag out of build.ninja. The graph names a variable in the flag's
 * place, which only the Ninja that we start has. */
#pragma once

#include "plan/plan.h"

/* The word as a shell takes it. The variable's name has a private digest of the word, so that Ninja
 * sees another command when the secret changes. */
const char *secret_flags_quote(Arena *arena, const char *word);

/* All such variables of these plans. */
PairList secret_flags_variables(Arena *arena, PlanList plans);
