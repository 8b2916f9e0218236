#pragma once

#include "resolve/search.h"

/* Puts a choice, or the lack of one, into words. */

/* Fills in why the toolchain's tools won and every other lost, and what deserves a warning. */
void explain_choice(const Constraints *constraints, Toolchain *toolchain);
/* Reports that no pair fits, and what would. Always false. */
bool refuse_toolchain(const Constraints *constraints, Toolchain *toolchain, Diagnostics *diags);
