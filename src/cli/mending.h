#pragma once

#include "cli/job.h"

/* The repairs that this project has needed so far. They are kept beside its objects, so that each
 * is paid for with one failure only. */

MendList mends_load(Job *job, const char *build_folder);

/* Adds the repairs that a failure calls for, and returns whether any is new. `unit` is NULL for a
 * failure to link or load. */
bool mend_after(Job *job, const PlannedModule *module, const Unit *unit, const char *output);
