/* Where an install came from, in the form that `pip freeze` reads (PEP 610). */
#pragma once

#include "recipe/recipe.h"

/* Replaces what the installer noted, which is a temporary wheel. `remote` is pinned, or empty for a
 * folder of the user's. A release from an index has no such record. */
bool direct_url_write(const char *dist_info, const SourceSpec *remote, const char *folder,
                      bool editable, Diagnostics *diags);

/* uv keeps notes beside it, of the source and the settings that it built from. With those of a
 * temporary wheel, or with none, `uv sync` would build a folder again. */
PairList uv_notes_in(Arena *arena, const char *dist_info);
void uv_notes_put_back(Arena *arena, const char *dist_info, PairList notes);

/* Whether the install is an editable one of that folder. */
bool direct_url_is_editable(Arena *arena, const char *dist_info, const char *folder);
