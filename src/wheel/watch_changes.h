/* Runs an installer under the observer, and notes in the journal each path of the environment just
 * before the installer changes it. That needs no knowledge of the installer or of its wheels. */
#pragma once

#include "wheel/journal.h"

/* Only where observe_changes_possible. Returns the command's exit status. */
int watch_changes(const Journal *journal, StrList command, Diagnostics *diags);
