/* For a build in the user's own tree: tells what the build wrote from what somebody else edited
 * while it ran. Its logs may come in any order. */
#pragma once

#include "os/reads.h"

#include <time.h>

/* Start from `{.tree, .started, .written.arena}`. */
typedef struct {
    const char *tree; /* through no link */
    struct timespec started;
    StrMap written;  /* by the build */
    StrList changed; /* since the build looked at them, by whomever */
} TreeEdits;

/* Notes what a log wrote. Returns those of its paths that are new and in the tree. */
StrList tree_edits_add_written(TreeEdits *edits, const ReadLog *log);
/* Notes whether a file has changed since it was read. */
void tree_edits_check_file(TreeEdits *edits, const Read *read);
/* The same for a name that a folder has now, and may not have had when it was listed. */
void tree_edits_check_entry(TreeEdits *edits, const char *path);

/* Whether the build wrote the path below the tree's `build` folder, which is its own to use. */
bool tree_edits_is_scratch(const TreeEdits *edits, const char *path);
/* A path that changed and that no log so far has written, or NULL. */
const char *tree_edits_by_others(const TreeEdits *edits);
