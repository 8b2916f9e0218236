/* Where an environment keeps its packages, and which ones it has. It starts no Python, so it also
 * reads an environment that is in pieces. */
#pragma once

#include "base/map.h"

/* All paths are real ones. */
typedef struct {
    const char *site;    /* the site-packages that packages go into */
    StrList sites;       /* that one, and the others that an installer may choose */
    const char *base;    /* the folder that holds bin and lib */
    const char *scripts; /* its bin */
} Layout;

Layout layout_of(Arena *arena, const char *site_packages);
/* The user's own site-packages for the same Python, whether or not it is there. */
const char *layout_user_site(Arena *arena, const char *site_packages);

/* The path of each dist-info folder, and a stamp that changes when it is installed again. */
typedef PairList Snapshot;

Snapshot snapshot_of(Arena *arena, const Layout *layout);
/* The dist-info folders of `now` that `before` lacks, or has from another install. */
StrList snapshot_changes(Arena *arena, Snapshot before, Snapshot now);
bool snapshot_equals(Arena *arena, Snapshot first, Snapshot second);
/* The dist-info folders of the package with that canonical name. */
StrList snapshot_find(Arena *arena, Snapshot snapshot, const char *name);
const char *snapshot_text(Arena *arena, Snapshot snapshot);

/* The canonical name of the package with that dist-info folder. */
const char *installed_name(Arena *arena, const char *dist_info);
StrList installed_names(Arena *arena, StrList dist_infos);
/* The canonical names of what it requires. Markers are not evaluated. */
StrList installed_requirements(Arena *arena, const char *dist_info, bool with_extras);
/* The absolute paths of the files that its RECORD lists. */
StrList installed_files(Arena *arena, const char *dist_info);

/* The path, from site-packages, and the size if there is one, of each file in a RECORD. */
PairList record_files(Arena *arena, const char *record);
