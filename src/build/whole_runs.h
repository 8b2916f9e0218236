/* Some things show only when a project's own build has ended: what it does for each first GPU, and
 * which of its modules are made for one GPU. It then runs again, with its compiles from the store.
 */
#pragma once

#include "build/serving.h"

/* Serves the backend to its end, as often as it takes. The last run is the one that counts. */
bool run_until_settled(const Session *session, Serving *serving);

/* Starts the build afresh, and takes it as far as its first graph. */
bool run_again(const Session *session, Serving *serving);
