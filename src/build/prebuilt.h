/* A wheel that a release's makers, or someone whom the user names, have built already. */
#pragma once

#include "build/artifact.h"

/* Whether the request is for the release just as its makers would build it. */
bool prebuilt_is_welcome(const Session *session, const Request *request, const Prepared *prepared);
/* Under which such a wheel is stored and recorded. */
Key prebuilt_key(const Session *session, const Request *request, const Key *of_build);
/* Sets what the wheel must hold, and the GPUs in its toolchain. */
void prebuilt_expect(const Session *session, const Prepared *prepared, Artifact *artifact);

/* Finds the next one that passes the checks of its files, and says why each other does not.
 * `tried` grows with each. */
bool prebuilt_find(const Session *session, const Request *request, const Prepared *prepared,
                   const char *work, StrList *tried, Artifact *out);
