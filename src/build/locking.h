/* --lock and --locked. Each check passes for a request that is not locked. */
#pragma once

#include "build/artifact.h"

/* Ties each request to its target's entry in the lock file, which supplies what its options leave
 * open. With no requests, makes one like `pattern` for each entry. */
bool locking_apply(const char *path, const Request *pattern, RequestList *requests,
                   Diagnostics *diags);

bool locking_check_torch(const Request *request, const Facts *facts, Diagnostics *diags);
/* Before any of the source is run. */
bool locking_check_source(const Request *request, const Prepared *prepared, Diagnostics *diags);
bool locking_check_toolchain(const Request *request, const Artifact *artifact, Diagnostics *diags);

bool locking_add(Lock *lock, const Request *request, const Prepared *prepared,
                 const Artifact *artifact, Diagnostics *diags);

bool locking_pins_wheel(const Request *request);
/* For when no prebuilt wheel could be taken. */
bool locking_check_without_wheel(const Request *request, Diagnostics *diags);
