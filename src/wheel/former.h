/* An environment that has been set aside, while uv makes a new one in its place. It waits in a
 * folder beside that, such as .venv.extbuild-former, which also has the lock for this.
 *
 * `environment` is the real path of the one in use. */
#pragma once

#include "base/diag.h"

/* Whether another process has one set aside, or had when it was killed. */
bool former_is_pending(Arena *arena, const char *environment);

/* Waits for the lock, which the functions below need. Returns -1 after a problem. */
int former_lock(const char *environment, Diagnostics *diags);
void former_unlock(Arena *arena, const char *environment, int lock);

bool former_set_aside(const char *environment, Diagnostics *diags);
/* Says that the new one is made, so that what it holds from now on has been installed there. */
bool former_mark_replaced(const char *environment, Diagnostics *diags);

/* Each can be cut short and done again, and does nothing if none is set aside. */
bool former_put_back(const char *environment, Diagnostics *diags);
bool former_drop(const char *environment, Diagnostics *diags);
/* For after a kill. Drops it if packages have come to stay in the new one, and else puts it back.
 */
bool former_recover(const char *environment, Diagnostics *diags);
