/* The last check of a build: the package, as it is installed, has to import. */
#pragma once

#include "build/build.h"

/* Takes what the trials before the install have shown, and runs nothing. */
void importing_take_trials(const Session *session, BuildList builds);

/* Fails if a compiled module keeps one from it. Where only Python code does, as it would after pip,
 * sets the build's `import_failure`. An install that was there already is checked too. */
bool importing_check(const Session *session, BuildList builds);
