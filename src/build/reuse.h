/* The candidates that compile nothing, and the keeping of new results for them. */
#pragma once

#include "build/artifact.h"
#include "store/recorder.h"

Key wheel_key(const Session *session, const Request *request, const Prepared *prepared);

typedef struct {
    const Request *request;
    const Prepared *prepared;
    Origin origin;    /* where to look: the install, the store or the team cache */
    const char *work; /* to which a team's wheel is downloaded */
} Reuse;

/* Looks for a result that was made from the same inputs. With -v, says why each other is not one.
 */
bool reuse_find(const Session *session, const Reuse *reuse, const Key *key, Artifact *out);

/* Starts a manifest with what the recipe and the backend have read. `started` is when that began.
 */
Recorder record_configuring(const Session *session, const Project *project, const Key *key,
                            const Configured *configured, struct timespec started);

/* Completes the entry of a new wheel that has passed its checks. */
void reuse_describe(const Session *session, const Project *project, const Key *key,
                    Artifact *artifact);
/* Stores a wheel with its entry. A store that cannot be written only costs time. */
bool reuse_store(const Session *session, Artifact *artifact);
/* Does both, and offers the wheel to the team. */
void reuse_remember(const Session *session, const Project *project, const Key *key,
                    Artifact *artifact);
