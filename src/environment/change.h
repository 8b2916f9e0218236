/* A command's change to an environment, from the lock to the verdict on what came along. */
#pragma once

#include "build/build.h"

/* What stays of a change that has failed. A package that is broken, or requires one, never does. */
typedef enum {
    KEEPS_NOTHING,
    KEEPS_ADDITIONS, /* the new packages, if none was replaced or removed */
    KEEPS_EACH,      /* each package, since they were changed one by one */
} Keeping;

typedef struct {
    Transaction transaction;
    Keeping keeping;
    StrList unfit;    /* the canonical names of packages known to be for another torch */
    BuildList builds; /* that were asked for, and have to import in the end */
} Change;

/* Begins the transaction, and brings the session's facts up to date. */
bool change_begin(const Session *session, Change *out);

/* Checks the packages that have arrived, and builds again those that are broken. The change stays
 * only if it has `succeeded` and all of them work. */
bool change_end(const Session *session, const Request *pattern, Change *change, bool succeeded);

/* Does build_all, with that check for the dependencies that come along. */
bool change_build(const Session *session, RequestList requests, Goal goal, BuildList *out);
