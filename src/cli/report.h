/* The results of a build, as they go to standard output. */
#pragma once

#include "build/build.h"

const char *report_text(const Session *session, BuildList builds, Goal goal);
const char *report_json(const Session *session, BuildList builds, bool always_a_list);
Node report_result(const Session *session, const Build *build);
const char *report_failure_json(const Diagnostics *diags);

/* `cpu` is the level that the modules use, or NULL. */
Node report_toolchain(const Session *session, const Toolchain *toolchain, const char *cpu);
