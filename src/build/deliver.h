/* From an artifact whose files have passed their checks to the result: the checks that run its
 * code, then a copy or an install. */
#pragma once

#include "build/artifact.h"
#include "wheel/transaction.h"

/* Judges, and may mend, the dependencies that the transaction has installed for that target. */
typedef bool DependencyCheck(const Session *session, const Request *request,
                             const Transaction *transaction);

typedef struct {
    const char *work;
    bool proven, installed;
    const char *wheel; /* that was copied or installed */
} Delivery;

/* Refuses, before any compile, a result that could not be written or installed. */
bool deliver_possible(const Session *session, const Request *request, const Project *project,
                      const Stage *stage);

/* Unless the result goes to --wheel-dir, the next two need an open transaction. */

/* Packs the artifact if it is not yet, installs its dependencies, and runs its code. `check` may be
 * NULL. */
bool deliver_prove(const Session *session, const Request *request, const Project *project,
                   DependencyCheck *check, Artifact *artifact, Delivery *delivery);

/* Copies it to --wheel-dir, or installs it. */
bool deliver(const Session *session, const Request *request, const Project *project,
             Artifact *artifact, Delivery *delivery);
