/* glibc's order: what is loaded; unless the file has a RUNPATH, the RPATH of it, of each file that
 * led to it and of the program; LD_LIBRARY_PATH; its RUNPATH; the cache; the default folders. */
#include "verify/loader.h"

#include "base/path.h"
#include "os/fs.h"
#include "os/process.h"

#include <stdlib.h>

/* torch loads this one with RTLD_GLOBAL. */
#define TORCH_GLOBAL_LIBRARY "libtorch_global_deps.so"

Library *library_read(Arena *arena, const char *path) {
    Library *library = NEW(arena, Library);
    library->origins = STRS(arena, path_parent(arena, path));
    return elf_read(arena, path, &library->file) ? library : NULL;
}

const char *library_name(const Library *library) {
    return str_or(library->file.soname, path_name(library->file.path));
}

bool library_defines(Arena *arena, Library *library, const char *symbol) {
    if (!library->exports.arena) {
        library->exports.arena = arena;
        EACH (name, library->file.exports)
            map_add(&library->exports, *name);
    }
    return map_has(&library->exports, symbol);
}

static bool holds(LibraryList libraries, const Library *library) {
    EACH (known, libraries)
        if (*known == library)
            return true;
    return false;
}

static void make_global(Loader *loader, Library *library) {
    if (!library || holds(loader->global, library))
        return;
    PUSH(loader->arena, loader->global, library);
    EACH (name, library->file.needed)
        make_global(loader, map_get(&loader->by_name, *name));
}

static bool is_preloaded(Arena *arena, const Library *library) {
    StrList names = str_split(arena, getenv("LD_PRELOAD"), ": ");
    EACH (name, names)
        if (str_eq(*name, library_name(library)) ||
            str_eq(fs_real(arena, *name), fs_real(arena, library->file.path)))
            return true;
    return false;
}

Loader loader_for(Arena *arena, const Facts *facts) {
    Loader loader = {.arena = arena, .by_name.arena = arena};
    loader.program = library_read(arena, fs_real(arena, facts->python.executable));
    EACH (path, facts->runtime.libraries) {
        Library *library = library_read(arena, *path);
        if (!library)
            continue;
        library->loaded = true;
        PUSH(arena, loader.loaded, library);
        map_put(&loader.by_name, library_name(library), library);
    }
    make_global(&loader, loader.program);
    EACH (library, loader.loaded)
        if (is_preloaded(arena, *library) ||
            strs_any_glob(STRS(arena, TORCH_GLOBAL_LIBRARY, "libpython*"), library_name(*library)))
            make_global(&loader, *library);
    return loader;
}

static void add_folders(Arena *arena, PairList *places, const Library *owner, StrList folders,
                        const char *kind) {
    const char *reason = str_fmt(arena, "the %s of %s leads to it", kind, owner->file.path);
    EACH (folder, folders)
        EACH (origin, owner->origins)
            PUSH(arena, *places,
                 (Pair){path_normal(arena,
                                    str_replace(arena,
                                                str_replace(arena, *folder, "${ORIGIN}", *origin),
                                                "$ORIGIN", *origin)),
                        reason});
}

static void add_rpath(Arena *arena, PairList *places, const Library *owner) {
    if (owner && !owner->file.runpath.count)
        add_folders(arena, places, owner, owner->file.rpath, "RPATH");
}

/* Each folder, with what leads there. */
static PairList search_places(const Loader *loader, const Library *user) {
    Arena *arena = loader->arena;
    PairList places = {0};
    if (!user->file.runpath.count) {
        for (const Library *link = user; link; link = link->needed_by)
            add_rpath(arena, &places, link);
        add_rpath(arena, &places, loader->program);
    }
    StrList folders = str_split(arena, getenv("LD_LIBRARY_PATH"), ":;");
    EACH (folder, folders)
        PUSH(arena, places, (Pair){*folder, str_fmt(arena, "LD_LIBRARY_PATH has %s", *folder)});
    add_folders(arena, &places, user, user->file.runpath, "RUNPATH");
    return places;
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

static Library *read_for(Arena *arena, const Library *user, const char *path) {
    Library *library = library_read(arena, path);
    if (!library || library->file.machine != user->file.machine)
        return NULL;
    library->needed_by = user;
    return library;
}

Found loader_search(Loader *loader, const Library *user, const char *name) {
    Arena *arena = loader->arena;
    if (str_has(name, "/"))
        return (Found){read_for(arena, user, name), "it is named by its path"};
    PairList places = search_places(loader, user);
    EACH (place, places) {
        Library *library = read_for(arena, user, path_join(arena, place->key, name));
        if (library)
            return (Found){library, place->value};
    }
    StrList paths = in_system_folders(loader, name);
    EACH (path, paths) {
        Library *library = read_for(arena, user, *path);
        if (library)
            return (Found){library, "it is the system's, and no search path leads to another"};
    }
    return (Found){0};
}

const char *loader_reason(Loader *loader, const Library *library) {
    Arena *arena = loader->arena;
    if (is_preloaded(arena, library))
        return "LD_PRELOAD names it";
    LibraryList users = {0}; /* roughly in the order in which they were loaded */
    EACH (user, loader->global)
        PUSH(arena, users, *user);
    EACH (user, loader->loaded)
        PUSH(arena, users, *user);
    const char *name = library_name(library), *real = fs_real(arena, library->file.path);
    EACH (user, users) {
        Found found =
            strs_has((*user)->file.needed, name) ? loader_search(loader, *user, name) : (Found){0};
        if (found.library && str_eq(fs_real(arena, found.library->file.path), real))
            return found.reason;
    }
    return "a package that is imported before torch loads it";
}

Library *closure_find(const Closure *closure, const char *name) {
    EACH (library, closure->libraries)
        if (str_eq(library_name(*library), name) || str_eq((*library)->file.path, name) ||
            str_eq(path_name((*library)->file.path), name))
            return *library;
    return NULL;
}

static Library *find_needed(Loader *loader, const Library *user, const char *name,
                            StrList preloadable) {
    Library *library = map_get(&loader->by_name, name);
    if (library || user->loaded)
        return library;
    library = loader_search(loader, user, name).library;
    EACH (path, preloadable)
        if (!library && str_eq(path_name(*path), name))
            library = read_for(loader->arena, user, *path);
    return library;
}

Closure loader_load(Loader *loader, Library *module, StrList preloadable) {
    Arena *arena = loader->arena;
    Closure closure = {0};
    PUSH(arena, closure.libraries, module);
    for (size_t i = 0; i < closure.libraries.count; i++) {
        const Library *user = closure.libraries.items[i];
        EACH (name, user->file.needed) {
            if (closure_find(&closure, *name) || pairs_get(closure.missing, *name))
                continue;
            Library *library = find_needed(loader, user, *name, preloadable);
            if (library)
                PUSH(arena, closure.libraries, library);
            else if (!user->loaded)
                PUSH(arena, closure.missing, (Pair){*name, user->file.path});
        }
    }
    return closure;
}
