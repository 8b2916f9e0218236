#pragma once

#include "base/diag.h"
#include "plan/plan.h"

/* What a compile edge needs to know about its build. Edges run in the build folder. */
typedef struct {
    const char *source, *compiler, *family, *bundle;
    const char *script_stem;
    StrList torch_headers, library_headers;
    Places places;
    bool keeps_line_paths; /* of -lineinfo, for a build in place */
} EdgeSettings;

/* What is done to each file that nvcc preprocesses, by a script that stands in for its host
 * compiler. */
typedef enum { PASS_LEAN = 1, PASS_HIDE_PLACES = 2, PASS_BOTH = 3 } EdgePasses;
const char *edge_host_script(Arena *arena, const EdgeSettings *settings, EdgePasses passes);

bool edge_settings_write(Arena *arena, const Plan *plan, const Facts *facts, Diagnostics *diags);
bool edge_settings_read(Arena *arena, const char *build_folder, EdgeSettings *out);
/* Rewrites a preprocessed file. One that includes none of torch has little to gain from being made
 * lean, and is not. */
bool edge_rewrite(const Rules *rules, const EdgeSettings *settings, EdgePasses passes,
                  const char *path, Diagnostics *diags);
