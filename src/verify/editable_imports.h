/* Whether an editable install imports. Its code may change at any moment, so a verdict is kept only
 * together with the files on which it rests. */
#pragma once

#include "verify/imports.h"

#include <time.h>

/* Like imports_try. A failure is known until anything that Python read or looked for has changed,
 * and a success until one of the user's modules that it loaded has. */
bool editable_imports_try(const Facts *facts, const Rules *rules, InstalledImport *import,
                          Diagnostics *diags);

/* For one that was tried just before it was installed, and not before `started`. `sources` are the
 * user's modules that it loaded. */
void editable_imports_note_success(Arena *arena, const Facts *facts, const char *dist_info,
                                   StrList sources, struct timespec started);
