#pragma once

#include "format/node.h"

/* For internal-uv; see wheel/watch_uv.h. */
#define PREPARED_OPTION "--prepared"

/* The user's own pip or uv, so that their mirrors and credentials apply. */
typedef struct {
    const char *python;
    const char *uv;          /* set when uv is the client */
    const char *bundled_pip; /* set when the pip inside ensurepip is */
    bool found, offline;
} PackageClient;

PackageClient packages_client(Arena *arena, const char *python, bool has_pip,
                              const char *bundled_pip, bool offline);
/* The uv beside that Python, on PATH, or where its installer puts it; or NULL. */
const char *packages_find_uv(Arena *arena, const char *python);
/* Fails with advice when there is neither pip nor uv. */
bool packages_available(const PackageClient *client, Diagnostics *diags);

/* The command line for the pip in the folder or wheel `place`, or with NULL for that Python's own.
 * Start it in "/", where nothing can shadow a module: it comes back to the current folder. It notes
 * its changes in the transaction's journal. The list is empty after a problem. */
StrList packages_pip_command(const char *python, const char *place, StrList words,
                             Diagnostics *diags);

/* For after that uv, if any, has failed. If it is older than we support, the last problem then says
 * so. An old uv is not refused beforehand, since it does most things well. */
void packages_blame_old_uv(const char *uv, Diagnostics *diags);

/* Whether that uv may write into a file that is there, and so into its hard links too. */
bool packages_uv_writes_in_place(const char *uv, Diagnostics *diags);

/* Whether the user's settings let the client install into a Python that the system owns. */
bool packages_may_break_system(const PackageClient *client, Diagnostics *diags);

/* `what` names the packages in a failure. */
bool packages_install(const PackageClient *client, StrList arguments, const char *what,
                      Diagnostics *diags);
/* Installs what is for extbuild's own use into `folder`, or with NULL into the client's Python. Of
 * the user's settings only the index, the proxy, certificates and credentials apply. */
bool packages_install_private(const PackageClient *client, const char *folder, StrList requirements,
                              const char *what, Diagnostics *diags);
/* Keeps what that install would add, so that it can be done offline. */
bool packages_download(const PackageClient *client, StrList arguments, const char *what,
                       Diagnostics *diags);
/* The caller has put the files that this may overwrite in the journal. */
bool packages_reinstall_wheel(const PackageClient *client, const char *wheel, Diagnostics *diags);
bool packages_uninstall(const PackageClient *client, StrList names, Diagnostics *diags);
/* Keeps a package under EXTBUILD_HOME, outside the user's environment, and without the
 * packages that it requires: one of those could be another torch. Returns its folder. */
const char *packages_private(const PackageClient *client, const char *requirement,
                             Diagnostics *diags);

/* The canonical name and the version of everything installed. */
bool packages_installed(const PackageClient *client, PairList *out, Diagnostics *diags);

/* Runs a script that calls `serve` in extbuild/packaging.py, and fetches any helper that it lacks,
 * such as `packaging` or a pip that it can work with. Shows the script's notes and warnings, and
 * reports its refusal; and all else that it prints, if the request has `shows_log`. */
bool packages_ask(const PackageClient *client, const char *script, Node request, Node *answer,
                  Diagnostics *diags);
