/* Tells which build folders an editable install still needs. One that a project's own build made
 * may run that build again when it is imported, with the tools that extbuild gave it. */
#pragma once

#include "base/str.h"

/* Notes in the build folder `work` that `source` is being built in place, for that environment. */
void editables_note(Arena *arena, const char *work, const char *source, const char *site_packages);

/* Whether such an install is still there. */
bool editables_need(Arena *arena, const char *work);
