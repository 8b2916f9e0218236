#include "graph/includes.h"

#include "base/path.h"
#include "os/fs.h"

typedef struct {
    const char *spelling;
    bool quoted;
} Include;
typedef VEC(Include) IncludeList;

typedef struct {
    IncludeWalker *walker;
    StrList folders, pending;
    const char *context;
    Reach reach;
} Walk;

/* An #if that comes before everything else is taken for a guard around the whole file. */
static IncludeList includes_in(Arena *arena, const char *text, bool with_conditional) {
    IncludeList includes = {0};
    int depth = 0;
    bool first = true;
    for (const char *line = text; line; line = str_after(line, "\n")) {
        line += strspn(line, " \t");
        if (*line != '#')
            continue;
        line += 1 + strspn(line + 1, " \t");
        depth += (str_starts(line, "if") && !first) - str_starts(line, "endif");
        first = false;
        if (!str_starts(line, "include") || (depth > 0 && !with_conditional))
            continue;
        line += strlen("include");
        line += strspn(line, " \t");
        if (*line == '"' || *line == '<')
            PUSH(arena, includes, (Include){str_until(arena, line + 1, "\">\n"), *line == '"'});
    }
    return includes;
}

static const char *find_in(Arena *arena, StrList folders, const char *spelling) {
    EACH (folder, folders) {
        const char *path = path_join(arena, *folder, spelling);
        if (fs_is_file(path))
            return path_normal(arena, path);
    }
    return NULL;
}

static const char *find(Arena *arena, StrList folders, const char *file, Include include) {
    const char *beside =
        include.quoted ? find_in(arena, STRS(arena, path_parent(arena, file)), include.spelling)
                       : NULL;
    return beside ? beside : find_in(arena, folders, include.spelling);
}

static bool is_new(Walk *walk, const char *kind, const char *name) {
    const char *key = str_fmt(walk->walker->arena, "%s %s %s", walk->context, kind, name);
    bool known = map_has(&walk->walker->seen, key);
    map_add(&walk->walker->seen, key);
    return !known;
}

static void follow(Walk *walk, const char *file, bool in_library, Include include) {
    const IncludeWalker *walker = walk->walker;
    Arena *arena = walker->arena;
    if (in_library && !include.quoted && !is_new(walk, "name", include.spelling))
        return;
    const char *path = find(arena, walk->folders, file, include);
    if (!path && !find_in(arena, walker->system_folders, include.spelling))
        walk->reach.has_suspect |= is_new(walk, file, include.spelling);
    if (path && !in_library && path_below_any(path, walker->library_folders))
        PUSH(arena, walk->reach.library_headers, path);
    if (path && is_new(walk, "file", path))
        PUSH(arena, walk->pending, path);
}

Reach includes_follow(IncludeWalker *walker, const char *source, StrList folders,
                      const char *context) {
    Walk walk = {walker, folders, STRS(walker->arena, source), context};
    while (walk.pending.count) {
        Arena scratch = {0};
        const char *file = walk.pending.items[--walk.pending.count];
        const char *text = fs_read(&scratch, file, NULL);
        bool in_library = path_below_any(file, walker->library_folders);
        IncludeList includes = includes_in(&scratch, text, !in_library);
        EACH (include, includes)
            follow(&walk, file, in_library, *include);
        EACH (word, walker->watched)
            walk.reach.has_watched_word |= !in_library && str_has(text, *word);
        arena_free(&scratch);
    }
    return walk.reach;
}

typedef struct {
    uint64_t bytes;
    StrList includes;
    size_t last_walk;
} OwnFile;

static OwnFile *own_file(OwnHeaders *headers, const char *path) {
    OwnFile *file = map_get(&headers->files, path);
    if (file)
        return file;

    Arena *arena = headers->files.arena, scratch = {0};
    file = NEW(arena, OwnFile);
    file->bytes = fs_size(path);
    IncludeList includes = includes_in(&scratch, fs_read(&scratch, path, NULL), true);
    EACH (include, includes) {
        const char *found = find(&scratch, headers->folders, path, *include);
        if (found)
            PUSH(arena, file->includes, str_copy(arena, found));
    }
    arena_free(&scratch);
    map_put(&headers->files, path, file);
    return file;
}

uint64_t includes_own_bytes(OwnHeaders *headers, const char *source) {
    Arena scratch = {0};
    StrList pending = STRS(&scratch, source);
    uint64_t bytes = 0;
    headers->walks++;
    while (pending.count) {
        OwnFile *file = own_file(headers, pending.items[--pending.count]);
        if (file->last_walk == headers->walks)
            continue;
        file->last_walk = headers->walks;
        bytes += file->bytes;
        strs_extend(&scratch, &pending, file->includes);
    }
    arena_free(&scratch);
    return bytes;
}
