/* uv makes a project's environment anew when it wants another Python, and the journal would go with
 * the old one. So the old one is set aside first, and comes back unless the command succeeds. */
#pragma once

#include "base/diag.h"

typedef struct {
    const char *uv;
    StrList words; /* all that follows the program's name */

    const char *folder; /* the environment that uv would replace, as uv names it; or NULL */
    const char *real;   /* its real path while it is set aside; or NULL */
    int lock;
    Diagnostics guardians; /* for the guardian's use */
} Replacement;

/* Asks uv and sets `folder`, after putting back what a killed command has left. */
bool replacement_look(Replacement *replacement, Diagnostics *diags);
/* Sets that folder aside, if there is one, and has uv make the new environment. */
bool replacement_begin(Replacement *replacement, Diagnostics *diags);
/* Comes after the transaction's end. It does nothing if no environment was set aside. */
void replacement_end(Replacement *replacement, bool succeeded, Diagnostics *diags);
