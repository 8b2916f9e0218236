/* The session's environment, as the commands that change it look at it. */
#pragma once

#include "toolchain/session.h"
#include "wheel/installed.h"

/* Waits for a command that is changing it, or takes back what a killed one has left. This comes
 * before all else, since pip or torch may be in pieces. A Python that cannot be probed is left for
 * the caller to report. */
bool settle_environment(const Session *session);

/* Empty until the session has probed. */
Snapshot snapshot_take(const Session *session);
/* Changes when another torch is installed. */
const char *torch_stamp(const Session *session);
