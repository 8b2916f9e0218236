/* The last check of a build: the package, as it is installed, has to import. */
#pragma once

#include "build/build.h"

/* Fails if a compiled module keeps one from it. Where only Python code does, as it would after pip,
 * sets the build's `import_failure`. An install that was there already is checked too. */
bool importing_check(const Session *session, BuildList builds);
