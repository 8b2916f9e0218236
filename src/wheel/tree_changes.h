/* The changes that a build with -e makes in its source folder. They belong to the install, and so
 * are taken back with it, for as long as a transaction is open. */
#pragma once

#include "base/diag.h"

/* Comes before we write these files ourselves. */
bool tree_changes_announce(const char *package, StrList paths, Diagnostics *diags);
/* For those of the project's backend, which its undo log (os/undo.h) has held until now. */
bool tree_changes_adopt(const char *package, const char *undo_folder, Diagnostics *diags);
