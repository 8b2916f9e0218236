/* From an artifact whose files have passed their checks to the result: the checks that run its
 * code, then a copy or an install. */
#pragma once

#include "build/artifact.h"

typedef struct {
    const char *work;
    PairList packages_before; /* its dependencies went in */
    bool proven, installed;
    const char *wheel; /* that was copied or installed */
} Delivery;

/* Refuses, before any compile, a result that could not be written or installed. */
bool deliver_possible(const Session *session, const Request *request, const Project *project,
                      const Stage *stage);

/* Packs the artifact if it is not yet, and runs its code. */
bool deliver_prove(const Session *session, const Request *request, const Project *project,
                   Artifact *artifact, Delivery *delivery);

/* Copies it to --wheel-dir, or installs it. */
bool deliver(const Session *session, const Request *request, const Project *project,
             Artifact *artifact, Delivery *delivery);
