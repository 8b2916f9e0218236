#include "verify/loader.h"

#include "base/path.h"
#include "os/fs.h"
#include "os/process.h"

#include <stdlib.h>

static const ElfFile *add_library(Loader *loader, const char *path, int machine) {
    ElfFile *library = NEW(loader->arena, ElfFile);
    if (!elf_read(loader->arena, path, library) || (machine && library->machine != machine))
        return NULL;
    map_put(&loader->by_name, str_or(library->soname, path_name(path)), library);
    EACH (symbol, library->exports)
        map_add(&loader->symbols, *symbol);
    return library;
}

static StrList search_folders(Arena *arena, const ElfFile *file, StrList origins) {
    StrList folders = {0};
    EACH (folder, file->search_path)
        EACH (origin, origins)
            PUSH(arena, folders,
                 path_normal(arena,
                             str_replace(arena, str_replace(arena, *folder, "${ORIGIN}", *origin),
                                         "$ORIGIN", *origin)));
    return folders;
}

Loader loader_for(Arena *arena, const Facts *facts) {
    Loader loader = {.arena = arena, .by_name.arena = arena, .symbols.arena = arena};
    const char *program = fs_real(arena, facts->python.executable);
    const ElfFile *python = add_library(&loader, program, 0);
    if (python)
        loader.python_search_path =
            search_folders(arena, python, STRS(arena, path_parent(arena, program)));
    EACH (path, facts->runtime.libraries)
        add_library(&loader, *path, 0);
    return loader;
}

static StrList in_system_folders(Loader *loader, const char *name) {
    Arena *arena = loader->arena;
    if (!loader->system_libraries)
        loader->system_libraries =
            process_run(arena, &(Command){.argv = STRS(arena, "/sbin/ldconfig", "-p")}).output;
    StrList paths = {0};
    const char *entry = str_fmt(arena, "\t%s (", name);
    for (const char *rest = loader->system_libraries;
         (rest = str_after(str_after(rest, entry), "=> "));)
        PUSH(arena, paths, str_until(arena, rest, "\n"));
    strs_extend(arena, &paths, fs_glob(arena, "/usr", str_fmt(arena, "lib*/%s", name)));
    return strs_concat(arena, paths,
                       fs_glob(arena, "/usr/lib", str_fmt(arena, "*-linux-gnu/%s", name)));
}

static const ElfFile *find_library(Loader *loader, const ElfFile *user, StrList origins,
                                   const char *name) {
    Arena *arena = loader->arena;
    StrList paths = {0}, folders = str_split(arena, getenv("LD_LIBRARY_PATH"), ":");
    strs_extend(
        arena, &folders,
        strs_concat(arena, search_folders(arena, user, origins), loader->python_search_path));
    EACH (folder, folders)
        PUSH(arena, paths, path_join(arena, *folder, name));
    strs_extend(arena, &paths, in_system_folders(loader, name));
    const ElfFile *library = NULL;
    EACH (path, paths)
        library = library ? library : add_library(loader, *path, user->machine);
    return library;
}

StrList loader_add_needed(Loader *loader, const ElfFile *file, StrList origins) {
    Arena *arena = loader->arena;
    StrList missing = {0};
    EACH (name, file->needed) {
        if (map_has(&loader->by_name, *name))
            continue;
        const ElfFile *library = find_library(loader, file, origins, *name);
        if (!library) {
            PUSH(arena, missing, *name);
            continue;
        }
        map_put(&loader->by_name, *name, library);
        strs_extend(
            arena, &missing,
            loader_add_needed(loader, library, STRS(arena, path_parent(arena, library->path))));
    }
    return missing;
}
