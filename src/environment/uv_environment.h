/* The environment that a command of uv changes. uv itself is asked, since the answer depends on
 * workspaces, its options and its settings. */
#pragma once

#include "base/diag.h"

/* `words` are all that follows the program's name. */

/* The verb, such as "sync", or "pip" for `uv pip install`. Empty if there is none. */
const char *uv_verb(StrList words);
/* False for a command that only looks, locks or builds. */
bool uv_changes_environment(StrList words);

typedef struct {
    const char *folder; /* of the project's environment; absolute, and perhaps a link */
    bool replaces;      /* uv would remove that one, and make it anew */
} UvIntent;

/* For a command on a project, as opposed to `uv pip`. It changes nothing. */
UvIntent uv_environment_intent(Arena *arena, const char *uv, StrList words);
/* The Python of that environment. A project's own is made if it is missing, as the command would
 * make it. NULL after a problem. */
const char *uv_environment_python(const char *uv, StrList words, Diagnostics *diags);
