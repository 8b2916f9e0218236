#pragma once

#include "os/packages.h"
#include "wheel/stage.h"

/* `extras` are the package's optional dependencies that the user asked for. */

/* Refuses, before anything is compiled, an install that could not succeed. */
bool install_check(const PackageClient *client, const Facts *facts, const Stage *stage,
                   StrList extras, bool with_dependencies, Diagnostics *diags);

/* Installs the run-time dependencies that are missing, with torch and its CUDA libraries pinned. */
bool install_dependencies(const PackageClient *client, const Stage *stage, StrList extras,
                          const char *work, Diagnostics *diags);

/* Downloads those, for a later install that is offline. */
bool install_download_dependencies(const PackageClient *client, const Stage *stage, StrList extras,
                                   const char *work, Diagnostics *diags);

/* Of the package with that name: one, unless an install was cut short. */
StrList install_dist_infos(Arena *arena, const char *site, const char *name);
/* The path, from site-packages, and the size if there is one, of each file in the RECORD. */
PairList install_listed_files(Arena *arena, const char *dist_info);
/* Whether each file that the dist-info's RECORD gives a size for has that size. */
bool install_is_whole(Arena *arena, const char *dist_info);
/* Whether the package with that name and those values of Requires-Dist lacks nothing. */
bool install_has_dependencies(Arena *arena, const PackageClient *client, const char *name,
                              StrList requirements, StrList extras);
/* Lists a file of the dist-info in its RECORD, so that it goes with the package. */
bool install_adopt_file(const char *dist_info, const char *name, Diagnostics *diags);
bool install_disown_file(const char *dist_info, const char *name, Diagnostics *diags);
