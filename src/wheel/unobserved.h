/* Runs uv where it cannot be observed. Nothing then tells which files its wheels will overwrite, so
 * all those of the environment are kept first. The new ones are found afterwards (listing.h). */
#pragma once

#include "wheel/journal.h"

/* `verb` is the place of the word, such as "install", that takes --dry-run. Both return uv's exit
 * status. */
int unobserved_run(const Journal *journal, StrList command, size_t verb, Diagnostics *diags);
/* For an install whose old files are in the journal already. */
int unobserved_run_prepared(const Journal *journal, StrList command, Diagnostics *diags);
