/* What an installer has brought into the environment, and whether its extensions work there. */
#pragma once

#include "build/request.h"
#include "toolchain/session.h"

/* The name of each dist-info folder, and a stamp that changes when it is installed again. */
typedef PairList Snapshot;

Snapshot snapshot_take(const Session *session);
/* The canonical names of those that are new since then. */
StrList snapshot_arrivals(const Session *session, Snapshot before);

/* Examines those as doctor does, or all packages if torch is among them, and builds again what is
 * broken. A new one that stays broken is removed, and that is a failure. `unfit` are known to be
 * for another torch, and go at once. */
bool arrivals_check(const Session *session, const Request *pattern, Snapshot before, StrList unfit);
