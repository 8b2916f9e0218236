#include "os/assets.h"

#include "base/embedded.h"
#include "base/path.h"
#include "os/fs.h"

#include <stdlib.h>

static StrList search_folders(Arena *arena) {
    return str_split(arena, getenv("EXTBUILD_PATH"), ":");
}

Asset asset_find(Arena *arena, const char *name) {
    StrList folders = search_folders(arena);
    EACH (folder, folders) {
        const char *path = fs_absolute(arena, path_join(arena, *folder, name));
        const char *text = fs_read(arena, path, NULL);
        if (text)
            return (Asset){path, text, false};
    }
    return asset_built_in(name);
}

Asset asset_built_in(const char *name) {
    for (const EmbeddedFile *file = embedded_files; file->name; file++)
        if (str_eq(file->name, name))
            return (Asset){name, (const char *)file->text, true};
    return (Asset){name, NULL, false};
}

StrList asset_list(Arena *arena, const char *folder) {
    StrList names = {0}, roots = search_folders(arena);
    EACH (root, roots) {
        StrList found = fs_list(arena, path_join(arena, *root, folder));
        EACH (name, found)
            strs_add_new(arena, &names, *name);
    }
    for (const EmbeddedFile *file = embedded_files; file->name; file++)
        if (!str_has(path_below(file->name, folder), "/"))
            strs_add_new(arena, &names, path_below(file->name, folder));
    strs_sort(names);
    return names;
}

PairList asset_texts(Arena *arena, const char *folder, const char *suffix) {
    StrList names = asset_list(arena, folder);
    PairList files = {0};
    EACH (name, names) {
        Asset file = asset_find(arena, path_join(arena, folder, *name));
        if (file.text && str_ends(*name, suffix))
            PUSH(arena, files, (Pair){file.path, file.text});
    }
    return files;
}
