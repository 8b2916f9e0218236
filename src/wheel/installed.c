#include "wheel/installed.h"

#include "base/path.h"
#include "os/fs.h"
#include "wheel/stage.h"

#include <stdlib.h>

const char *layout_user_site(Arena *arena, const char *site_packages) {
    const char *usual = path_join(arena, str_or(getenv("HOME"), "/"), ".local");
    const char *python = path_name(path_parent(arena, site_packages));
    return str_fmt(arena, "%s/lib/%s/site-packages", str_or(getenv("PYTHONUSERBASE"), usual),
                   python);
}

Layout layout_of(Arena *arena, const char *site_packages) {
    Layout layout = {.site = fs_real(arena, site_packages)};
    layout.base = path_normal(arena, path_join(arena, layout.site, "../../.."));
    layout.scripts = fs_real(arena, path_join(arena, layout.base, "bin"));
    PUSH(arena, layout.sites, layout.site);

    /* Some systems keep pure Python in lib, and the rest in lib64. */
    const char *below_lib = str_after(path_below(layout.site, layout.base), "/");
    const char *pure = str_fmt(arena, "%s/lib/%s", layout.base, str_or(below_lib, ""));
    if (below_lib && fs_is_folder(pure))
        strs_add_new(arena, &layout.sites, fs_real(arena, pure));

    if (!fs_has(arena, layout.base, "pyvenv.cfg"))
        strs_add_new(arena, &layout.sites, fs_real(arena, layout_user_site(arena, layout.site)));
    return layout;
}

/* The time of the inode is left out, since the journal's hard links change it. */
static const char *stamp_of(Arena *arena, const char *dist_info) {
    return fs_stamp(arena, path_join(arena, dist_info, "RECORD"));
}

Snapshot snapshot_of(Arena *arena, const Layout *layout) {
    Snapshot snapshot = {0};
    EACH (site, layout->sites) {
        StrList names = fs_list(arena, *site);
        EACH (name, names) {
            bool is_metadata = str_ends(*name, ".dist-info") || str_ends(*name, ".egg-info");
            bool is_set_aside_by_pip = **name == '~';
            if (!is_metadata || is_set_aside_by_pip)
                continue;

            const char *folder = path_join(arena, *site, *name);
            PUSH(arena, snapshot, (Pair){folder, stamp_of(arena, folder)});
        }
    }
    return snapshot;
}

StrList snapshot_changes(Arena *arena, Snapshot before, Snapshot now) {
    StrList changed = {0};
    EACH (package, now)
        if (!str_eq(pairs_get(before, package->key), package->value))
            PUSH(arena, changed, package->key);
    return changed;
}

bool snapshot_equals(Arena *arena, Snapshot first, Snapshot second) {
    return first.count == second.count && !snapshot_changes(arena, first, second).count;
}

StrList snapshot_find(Arena *arena, Snapshot snapshot, const char *name) {
    StrList found = {0};
    EACH (package, snapshot)
        if (str_eq(installed_name(arena, package->key), name))
            PUSH(arena, found, package->key);
    return found;
}

const char *snapshot_text(Arena *arena, Snapshot snapshot) {
    Buffer text = {.arena = arena};
    EACH (package, snapshot)
        buffer_fmt(&text, "%s %s\n", package->value, package->key);
    return buffer_text(&text);
}

const char *installed_name(Arena *arena, const char *dist_info) {
    const char *folder = str_replace(arena, path_name(dist_info), ".egg-info", "-");
    return str_canonical_name(arena, str_until(arena, folder, "-"));
}

StrList installed_names(Arena *arena, StrList dist_infos) {
    StrList names = {0};
    EACH (dist_info, dist_infos)
        strs_add_new(arena, &names, installed_name(arena, *dist_info));
    return names;
}

StrList installed_requirements(Arena *arena, const char *dist_info, bool with_extras) {
    const char *metadata = fs_read(arena, path_join(arena, dist_info, "METADATA"), NULL);
    StrList lines = str_split(arena, metadata, "\r\n"), names = {0};
    EACH (line, lines) {
        if (!str_starts(*line, "Requires-Dist:"))
            continue;

        const char *requirement = str_trim(arena, str_after(*line, ":"));
        if (with_extras || !str_has(str_after(requirement, ";"), "extra"))
            strs_add_new(arena, &names, requirement_name(arena, requirement));
    }
    return names;
}

StrList installed_files(Arena *arena, const char *dist_info) {
    const char *site = path_parent(arena, dist_info);
    PairList listed = record_files(arena, path_join(arena, dist_info, "RECORD"));
    StrList paths = {0};
    EACH (file, listed)
        PUSH(arena, paths, path_normal(arena, path_join(arena, site, file->key)));
    return paths;
}

/* A line is PATH,HASH,SIZE, where the path may be quoted. */
PairList record_files(Arena *arena, const char *record) {
    StrList lines = str_split(arena, fs_read(arena, record, NULL), "\r\n");
    PairList files = {0};
    EACH (line, lines) {
        const char *size = strrchr(*line, ',');
        const char *hash = size ? memrchr(*line, ',', (size_t)(size - *line)) : NULL;
        if (!hash)
            continue;

        const char *path = str_slice(arena, *line, (size_t)(hash - *line));
        if (str_glob(path, "\"*\""))
            path = str_replace(arena, str_slice(arena, path + 1, strlen(path) - 2), "\"\"", "\"");
        PUSH(arena, files, (Pair){path, str_or(size + 1, NULL)});
    }
    return files;
}
