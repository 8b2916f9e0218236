/* extbuild internal-uv UV ARGUMENT...: runs uv within the current transaction.
 *
 * uv undoes nothing, and has no hook. So it is first asked with --dry-run which packages it will
 * change, and those are kept in the journal. Where it cannot say, all packages are. */
#pragma once

#include "base/diag.h"

/* `command` starts with uv's path. Returns its exit status. */
int watch_uv(StrList command, Diagnostics *diags);
