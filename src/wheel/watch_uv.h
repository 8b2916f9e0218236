/* extbuild internal-uv [--prepared] UV ARGUMENT...: runs uv within the current transaction.
 *
 * uv undoes nothing, and has no hook, so its changes are observed. With --prepared, the journal
 * already has each file that the install may overwrite. */
#pragma once

#include "base/diag.h"

/* `command` starts with uv's path. Returns its exit status. */
int watch_uv(StrList command, Diagnostics *diags);
