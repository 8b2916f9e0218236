#pragma once

#include "os/packages.h"
#include "recipe/recipe.h"

/* Brings a source onto the disk, under EXTBUILD_HOME. Each function returns its folder, or NULL. */

typedef struct {
    bool offline;
    const char *torch_version, *python_version; /* each may be NULL */
    const PackageClient *client;
    bool upgrade; /* the installed release has no say */
} FetchSettings;

/* The file's SHA-256, or NULL if it cannot be read or `sha256` is another. */
const char *fetch_check_file(const char *path, const char *sha256, Diagnostics *diags);
/* Returns the path of the download, which has yet to be checked. */
const char *fetch_file(const FetchSettings *settings, const char *url, const char *sha256,
                       Diagnostics *diags);

const char *fetch_archive_file(const char *path, const char *sha256, Diagnostics *diags);
const char *fetch_archive(const FetchSettings *settings, const char *url, const char *sha256,
                          Diagnostics *diags);

/* With no `ref`, takes the newest revision whose requirements admit this torch. `commit` receives
 * the one taken. */
const char *fetch_git(const FetchSettings *settings, const char *url, const char *ref,
                      const char **commit, Diagnostics *diags);
/* Whether a local clone knows the revision, and where it was cloned from (or NULL). */
bool git_has_ref(Arena *arena, const char *clone, const char *ref);
const char *git_origin(Arena *arena, const char *clone);

/* A source distribution from the user's index: the installed release if it meets the requirement,
 * else the one that their installer prefers. `pinned` receives NAME==VERSION. */
const char *fetch_release(const FetchSettings *settings, const char *requirement,
                          const char **pinned, Diagnostics *diags);
