/* Sees to it that a path in a result leads to the user's files, and not into extbuild's home. */
#pragma once

#include "build/configure.h"

/* Planned compiles see the source under a name that is the same everywhere. Where the project's own
 * code uses `__FILE__`, this gives the configured modules the flags by which it is the real path.
 */
void paths_keep_file_names(const Session *session, const Request *request, const Project *project,
                           Configured *configured);

/* False for a source that extbuild fetched, which has no lasting place. */
bool paths_wants_file_names(Arena *arena, const Project *project);

/* Whether the stage holds any path into extbuild's home. The next three have no work if not. */
bool paths_lead_home(Arena *arena, const Configured *configured);

/* In the text files of the stage, names the real compilers and toolkit in place of our stand-ins.
 */
bool paths_name_real_tools(const Session *session, const Configured *configured);

/* Whether the stage has a copy of our stand-in for the driver, or a library that would load it. */
bool paths_lead_to_shown_driver(const Session *session, const Configured *configured);

/* Whether the stage holds a path into the copy of the tree. The project must then be built in its
 * real tree, which is remembered for its later builds. */
bool paths_need_real_tree(const Session *session, const Project *project,
                          const Configured *configured);
bool paths_needed_real_tree(Arena *arena, const char *work);
