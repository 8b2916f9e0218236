/* The ways to come by a target's artifact, from the cheapest to a build. */
#pragma once

#include "build/build.h"

/* Tries the candidates from the build's next one up to `last`, until one gives an artifact. A
 * candidate that has none only leads to the next; false means that the command must end. */
bool candidates_try(const Session *session, Build *build, Goal goal, Candidate last);

/* Whether the environment now has an install that is what was asked for. */
bool candidates_find_install(const Session *session, const Build *build, Artifact *out);

/* Drops an artifact that has failed its checks for this reason. The next candidates are left. */
void candidates_drop(const Session *session, Build *build, const Problem *reason);
