/* Says what was chosen for the user, before it is acted on. */
#pragma once

#include "build/artifact.h"

/* The toolchain's warnings, and where its GPUs come from. */
void announce_toolchain(const Toolchain *toolchain, Diagnostics *diags);

/* That, the route, and each changed flag. `notes` are those of setup.py's run. */
void announce_choices(const Session *session, const Request *request, const Prepared *prepared,
                      const Artifact *artifact, StrList notes);

/* A project's own build tells its version only at the end. */
const char *package_title(Arena *arena, const Stage *stage);

/* Says those sentences that have not been `told` before. */
void announce_changes(StrList changes, StrList told, Diagnostics *diags);

/* For a package whose other libraries are not verified. */
void warn_of_prebuilt(const Session *session, const Artifact *artifact);
