#pragma once

#include "plan/plan.h"

/* What a compile edge needs to know about its build. Edges run in the build folder. */
typedef struct {
    const char *source, *compiler, *family, *bundle;
    StrList torch_headers, library_headers;
} EdgeSettings;

/* nvcc is given this script as its host compiler, so that what it preprocesses is made lean. */
#define EDGE_HOST_SCRIPT "lean-host"

bool edge_settings_write(Arena *arena, const Plan *plan, const Facts *facts, Diagnostics *diags);
bool edge_settings_read(Arena *arena, const char *build_folder, EdgeSettings *out);

/* Rewrites a preprocessed file without what it cannot reach. One that includes none of torch has
 * little to gain, and is left as it is. */
bool edge_make_lean(const Rules *rules, const EdgeSettings *settings, const char *path,
                    Diagnostics *diags);
