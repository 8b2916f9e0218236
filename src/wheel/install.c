#include "wheel/install.h"

#include "base/path.h"
#include "base/version.h"
#include "os/fs.h"
#include "wheel/journal.h"

#include <stdlib.h>
#include <unistd.h>

static bool check_torch_requirement(const Facts *facts, const Stage *stage, Diagnostics *diags) {
    Arena *arena = diags->arena;
    EACH (requirement, stage->requirements) {
        const char *range = str_until(arena, *requirement + strcspn(*requirement, "<>=!~"), ")");
        if (!str_eq(requirement_name(arena, *requirement), "torch") || str_has(*requirement, ";") ||
            !version_range_valid(range) || version_in_range(facts->torch.version, range))
            continue;
        return FAIL(
            diags, STATUS_NO_TOOLCHAIN, "requirement",
            .what = str_fmt(arena, "%s %s needs torch %s, and this is %s", stage->name,
                            stage->version, range, facts->torch.version),
            .why = "extbuild never changes your torch",
            .fix = "build a release that admits this torch, or add --no-deps to try all the same");
    }
    return true;
}

bool install_check(const PackageClient *client, const Facts *facts, const Stage *stage,
                   bool with_dependencies, Diagnostics *diags) {
    const Python *python = &facts->python;
    const char *obstacle = NULL;
    if (python->externally_managed &&
        !getenv(client->uv ? "UV_BREAK_SYSTEM_PACKAGES" : "PIP_BREAK_SYSTEM_PACKAGES"))
        obstacle = "the system's package manager owns it";
    /* Outside a venv, pip falls back to the user's own site-packages. */
    else if ((client->uv || !str_eq(python->prefix, python->base_prefix)) &&
             access(python->site_packages, W_OK) != 0)
        obstacle = str_fmt(diags->arena, "%s is not writable", python->site_packages);
    if (obstacle)
        return FAIL(diags, STATUS_FAILED, "install",
                    .what = str_fmt(diags->arena, "cannot install into %s", python->executable),
                    .why = obstacle,
                    .fix =
                        "use a virtual environment of your own, or write a wheel with --wheel-dir");
    return packages_available(client, diags) &&
           (!with_dependencies || check_torch_requirement(facts, stage, diags));
}

static bool belongs_to_torch(const char *name) {
    return str_eq(name, "torch") || str_ends(name, "triton") || str_eq(name, "cuda-toolkit") ||
           (str_starts(name, "nvidia-") && !str_eq(name, "nvidia-ml-py"));
}

/* `name==version` of each package in `now` that `before` lacks or has in another version. */
static StrList differences(Arena *arena, PairList now, PairList before) {
    StrList changed = {0};
    EACH (package, now)
        if (!str_eq(pairs_get(before, package->key), pairs_get(now, package->key)))
            strs_add_new(arena, &changed,
                         str_fmt(arena, "%s==%s", package->key, pairs_get(now, package->key)));
    return changed;
}

/* The client's arguments for the stage's requirements; none when it has none. */
static bool dependency_arguments(const PackageClient *client, const Stage *stage, const char *work,
                                 PairList *installed, StrList *out, Diagnostics *diags) {
    Arena *arena = diags->arena;
    EACH (requirement, stage->requirements)
        if (!str_eq(requirement_name(arena, *requirement), "torch"))
            PUSH(arena, *out, *requirement);
    if (!out->count)
        return true;
    if (!packages_installed(client, installed, diags))
        return false;
    Buffer pins = {.arena = arena};
    EACH (package, *installed)
        if (belongs_to_torch(package->key))
            buffer_fmt(&pins, "%s==%s\n", package->key, pairs_get(*installed, package->key));
    const char *constraints = path_join(arena, work, "constraints.txt");
    /* As an address, because uv splits this option's value at spaces. */
    const char *address =
        str_fmt(arena, "file://%s",
                str_replace(arena, str_replace(arena, constraints, "%", "%25"), " ", "%20"));
    *out = strs_concat(
        arena, STRS(arena, "--constraint", str_has(constraints, " ") ? address : constraints),
        *out);
    return fs_write(constraints, buffer_text(&pins), diags);
}

static const char *dependencies_title(Arena *arena, const Stage *stage) {
    return str_fmt(arena, "the dependencies of %s with torch as it is", stage->name);
}

bool install_download_dependencies(const PackageClient *client, const Stage *stage,
                                   const char *work, Diagnostics *diags) {
    PairList installed;
    StrList arguments = {0};
    return dependency_arguments(client, stage, work, &installed, &arguments, diags) &&
           (!arguments.count ||
            packages_download(client, arguments, dependencies_title(diags->arena, stage), diags));
}

bool install_dependencies(const PackageClient *client, const char *site_packages,
                          const Stage *stage, const char *work, PairList *before,
                          Diagnostics *diags) {
    Arena *arena = diags->arena;
    PairList after;
    StrList arguments = {0};
    if (!dependency_arguments(client, stage, work, before, &arguments, diags))
        return false;
    if (!arguments.count)
        return true;
    Journal journal;
    if (!journal_open(site_packages, NULL, &journal, diags) ||
        !journal_close(&journal,
                       packages_install(client, arguments, dependencies_title(arena, stage), diags),
                       diags) ||
        !packages_installed(client, &after, diags))
        return false;
    StrList added = differences(arena, after, *before);
    if (added.count)
        SAY(diags, LEVEL_NOTE, "installed dependencies: %s", strs_join(arena, added, " "));
    return true;
}

void install_undo(const PackageClient *client, PairList before, Diagnostics *diags) {
    Arena *arena = diags->arena;
    PairList now;
    if (!before.count || !packages_installed(client, &now, diags))
        return;
    StrList added = {0}, replaced = differences(arena, before, now);
    EACH (package, now)
        if (!pairs_get(before, package->key))
            strs_add_new(arena, &added, package->key);
    if (added.count && packages_uninstall(client, added, diags))
        SAY(diags, LEVEL_NOTE, "removed again: %s", strs_join(arena, added, " "));
    if (replaced.count &&
        packages_install(client, strs_concat(arena, STRS(arena, "--no-deps"), replaced),
                         "the earlier versions", diags))
        SAY(diags, LEVEL_NOTE, "put back: %s", strs_join(arena, replaced, " "));
}

StrList install_dist_infos(Arena *arena, const char *site, const char *name) {
    StrList all = name ? fs_glob(arena, site, "*.dist-info") : (StrList){0}, found = {0};
    EACH (folder, all)
        if (str_same_name(arena, str_until(arena, path_name(*folder), "-"), name))
            PUSH(arena, found, *folder);
    return found;
}

/* A line is PATH,HASH,SIZE, where the path may be quoted. */
PairList install_listed_files(Arena *arena, const char *dist_info) {
    StrList lines =
        str_split(arena, fs_read(arena, path_join(arena, dist_info, "RECORD"), NULL), "\r\n");
    PairList files = {0};
    EACH (line, lines) {
        const char *size = strrchr(*line, ','),
                   *hash = size ? memrchr(*line, ',', (size_t)(size - *line)) : NULL;
        if (!hash)
            continue;
        const char *path = str_slice(arena, *line, (size_t)(hash - *line));
        if (str_glob(path, "\"*\""))
            path = str_replace(arena, str_slice(arena, path + 1, strlen(path) - 2), "\"\"", "\"");
        PUSH(arena, files, (Pair){path, str_or(size + 1, NULL)});
    }
    return files;
}

bool install_is_whole(Arena *arena, const char *dist_info) {
    PairList files = install_listed_files(arena, dist_info);
    EACH (file, files) {
        const char *path = path_join(arena, path_parent(arena, dist_info), file->key);
        if (file->value && (!fs_exists(path) || fs_size(path) != strtoull(file->value, NULL, 10)))
            return false;
    }
    return files.count;
}

bool install_has_dependencies(Arena *arena, const PackageClient *client, StrList requirements) {
    PairList installed = {0};
    if (requirements.count &&
        !packages_installed(client, &installed, &(Diagnostics){.arena = arena}))
        return false;
    EACH (requirement, requirements)
        if (!str_has(*requirement, ";") &&
            !pairs_get(installed, requirement_name(arena, *requirement)))
            return false;
    return true;
}

bool install_adopt_file(const char *dist_info, const char *name, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *path = path_join(arena, dist_info, "RECORD"), *text = fs_read(arena, path, NULL);
    return text &&
           fs_write(path, str_fmt(arena, "%s%s/%s,,\n", text, path_name(dist_info), name), diags);
}
