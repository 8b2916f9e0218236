/* From a build whose graph has run to an artifact whose files have passed their checks. */
#pragma once

#include "build/serving.h"

/* Where the checks call for a repair, or the result holds a path into the copy of the tree, it is
 * built again. */
bool package_finish(const Session *session, Serving *serving);
