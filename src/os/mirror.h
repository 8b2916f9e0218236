/* A writable copy of a source tree, so that a setup.py can run without touching the user's files.
 *
 * Large files, and large folders with no C, C++ or CUDA in them, are not copied. While an observed
 * command runs they are hollow, and are filled just before it needs them. While it waits, those
 * that it has not needed may become links to the originals, for the compilers, which only read. */
#pragma once

#include "base/diag.h"
#include "os/reads.h"

typedef struct {
    const char *original, *copy; /* the folders that hold the trees, through no link */
    const char *tree;            /* the project's, below both */
    StrList delegates; /* programs that have their work done out of the observer's sight */
} Mirror;

/* Unchanged files are left alone, so their objects stay fresh. */
bool mirror_update(const Mirror *mirror, const char *relative, Diagnostics *diags);

/* Makes the folders on the way to the tree, since a setup.py may look for files in
 * them. All else that they hold starts hollow, but for the `whole` paths, which the caller updates.
 * Of a crowded folder, it takes only what the text `mentions` names. */
bool mirror_surround(const Mirror *mirror, StrList whole, const char *mentions, Diagnostics *diags);

/* An Observation.prepare, whose context is the Mirror. It does nothing if that has no copy. */
void mirror_prepare(Arena *arena, const void *context, Access access, const char *path);

/* Makes each hollow path a link to its original, and adds it to `linked`. */
bool mirror_link_hollows(const Mirror *mirror, StrList *linked, Diagnostics *diags);
/* Makes those paths hollow again, before the observed command goes on. */
bool mirror_restore_hollows(const Mirror *mirror, StrList linked, Diagnostics *diags);

/* Python environments, caches and old build output, which are no part of a copy. The folder at
 * `path` is `relative` within its tree. */
bool mirror_leaves_out(Arena *arena, const char *relative, const char *path);

bool mirror_is_code(const char *path);
/* The paths of the C, C++ and CUDA files in a tree. */
StrList mirror_code_files(Arena *arena, const char *folder);
