/* Keeps secrets from leaving this machine for a team cache. */
#pragma once

#include "store/entry.h"

/* Fills `out` with the entry as a team may see it. Returns why there is no such form, or NULL.
 * It has none if the build could read a variable whose value is not plainly harmless, whatever its
 * name. `project_text` is as for variable_may_be_kept. */
const char *sharing_prepare(Arena *arena, const InputSettings *settings, const Entry *entry,
                            const char *project_text, Entry *out);

/* Whether this compile may have been given one. The name of a step is a hash of all its inputs. */
bool sharing_flags_hold_secret(Arena *arena);

/* Whether any of the files holds a known secret (base/secrets.h). */
bool sharing_files_hold_secret(StrList paths);
