/* Keeps secrets from leaving this machine for a team cache. */
#pragma once

#include "store/entry.h"

/* Fills `out` with the entry as a team may see it. Returns why there is no such form, or NULL. */
const char *sharing_prepare(Arena *arena, const InputSettings *settings, const Entry *entry,
                            Entry *out);

/* Whether any of the files holds a known secret (base/secrets.h). */
bool sharing_files_hold_secret(StrList paths);
