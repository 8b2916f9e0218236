/* The commands of pip, uv and setup.py that extbuild does not have. Taken for a target, such a word
 * would fetch a stranger's package of that name, and run its setup.py. */
#pragma once

#include "base/diag.h"

/* False, with the problem, for such a word. */
bool pips_verb_check(const char *word, Diagnostics *diags);
