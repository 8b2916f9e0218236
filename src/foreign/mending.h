/* What can be changed so that a backend which has ended does better at its next run. */
#pragma once

#include "foreign/backend.h"

typedef enum { MENDING_NONE, MENDING_MADE, MENDING_FAILED } Mending;

/* `answer` is its last line. No change is made twice, so the runs come to an end. */
Mending backend_mend(Backend *backend, const Node *answer, bool has_failed, Diagnostics *diags);
