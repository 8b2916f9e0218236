#include "wheel/editable.h"

#include "base/path.h"
#include "os/fs.h"
#include "wheel/tree_changes.h"

static bool is_metadata(Arena *arena, const char *file) {
    const char *top = str_until(arena, file, "/");
    return str_ends(top, ".dist-info") || str_ends(top, ".data");
}

/* A package that setup.py gathers from elsewhere would be copied, and edits would not reach it. */
static bool check_layout(const Stage *stage, StrList files, const char *root, Diagnostics *diags) {
    Arena *arena = diags->arena;
    EACH (file, files)
        if (str_ends(*file, "/__init__.py") && !is_metadata(arena, *file) &&
            !fs_has(arena, root, str_until(arena, *file, "/")))
            return FAIL(
                diags, STATUS_FAILED, "editable",
                .what = str_fmt(arena, "%s cannot be installed in place", stage->name),
                .why = str_fmt(arena, "its package %s is not a folder in %s",
                               str_until(arena, *file, "/"), root),
                .fix = "install it without -e; an edit will still rebuild only what depends on it");
    return true;
}

bool editable_place_files(const Stage *stage, StrList modules, const char *root, const char *list,
                          Diagnostics *diags) {
    Arena *arena = diags->arena;
    StrList files = fs_walk(arena, stage->folder);
    if (!check_layout(stage, files, root, diags))
        return false;
    StrList generated = str_split(arena, fs_read(arena, list, NULL), "\n");
    StrList placed = {0}, paths = {0};
    EACH (file, files) {
        if (!is_metadata(arena, *file) && !fs_has(arena, root, *file))
            strs_add_new(arena, &generated, *file);
        if (strs_has(modules, *file) || strs_has(generated, *file)) {
            PUSH(arena, placed, *file);
            PUSH(arena, paths, path_join(arena, fs_real(arena, root), *file));
        }
    }

    if (!tree_changes_announce(stage->name, paths, diags))
        return false;
    EACH (file, placed)
        if (!fs_copy(path_join(arena, stage->folder, *file), path_join(arena, root, *file), diags))
            return false;
    return fs_write(list, strs_join(arena, generated, "\n"), diags);
}

bool editable_stage(const Stage *stage, const char *root, const char *folder, Stage *out,
                    Diagnostics *diags) {
    Arena *arena = diags->arena;
    *out = *stage;
    out->folder = folder;
    if (!fs_empty_folder(folder, diags))
        return false;
    StrList files = fs_walk(arena, stage->folder);
    EACH (file, files)
        if (is_metadata(arena, *file) && !fs_copy(path_join(arena, stage->folder, *file),
                                                  path_join(arena, folder, *file), diags))
            return false;
    const char *pointer = str_fmt(arena, "%s/__editable__.%s", folder,
                                  str_replace(arena, stage->dist_info, ".dist-info", ".pth"));
    return fs_write(pointer, str_fmt(arena, "%s\n", root), diags);
}

bool editable_is_installed(Arena *arena, const Stage *pointer, const char *site_packages) {
    StrList files = fs_walk(arena, pointer->folder);
    EACH (file, files)
        if (!str_ends(*file, "/RECORD") &&
            !str_eq(fs_read(arena, path_join(arena, pointer->folder, *file), NULL),
                    fs_read(arena, path_join(arena, site_packages, *file), NULL)))
            return false;
    return true;
}
