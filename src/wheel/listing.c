#include "wheel/listing.h"

#include "base/path.h"
#include "os/fs.h"

#include <dirent.h>
#include <sys/stat.h>

static bool is_folder(const struct dirent *entry, const char *path) {
    if (entry->d_type != DT_UNKNOWN)
        return entry->d_type == DT_DIR;

    struct stat status;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* Unlike fs_walk, this asks for no file's status, which on a network takes far longer. */
static void add_paths_below(Arena *arena, const char *folder, StrList *paths) {
    DIR *names = opendir(folder);
    if (!names)
        return;

    for (const struct dirent *entry; (entry = readdir(names));) {
        const char *name = entry->d_name;
        bool is_skipped = str_eq(name, "__pycache__") || str_eq(name, JOURNAL_FOLDER);
        if (is_skipped || str_eq(name, ".") || str_eq(name, ".."))
            continue;

        const char *path = path_join(arena, folder, name);
        PUSH(arena, *paths, path);
        if (is_folder(entry, path))
            add_paths_below(arena, path, paths);
    }
    closedir(names);
}

static StrList paths_in(Arena *arena, const Layout *layout) {
    StrList paths = {0};
    EACH (site, layout->sites)
        add_paths_below(arena, *site, &paths);
    add_paths_below(arena, layout->scripts, &paths);
    return paths;
}

/* So that a listing still holds when the environment is mounted elsewhere. */
static const char *key_of(const Layout *layout, const char *path) {
    return str_or(path_below(path, layout->base), path);
}

const char *listing_start(const Journal *journal, Diagnostics *diags) {
    Arena *arena = diags->arena;
    StrList paths = paths_in(arena, &journal->layout);
    Buffer text = {.arena = arena};
    EACH (path, paths) {
        buffer_add(&text, key_of(&journal->layout, *path));
        buffer_add(&text, "\n");
    }

    Note note = {.kind = NOTE_LISTING, .file = journal_new_file(arena, journal), .subject = "."};
    if (!fs_write(note.file, buffer_text(&text), diags))
        return NULL;
    return journal_append(journal, (NoteList){&note, 1, 1}, diags) ? note.file : NULL;
}

static StrMap read_listing(Arena *arena, const char *listing) {
    StrMap listed = {.arena = arena};
    StrList lines = str_split(arena, fs_read(arena, listing, NULL), "\n");
    EACH (line, lines)
        map_add(&listed, *line);
    return listed;
}

static bool is_within_listing(const Layout *layout, const char *path) {
    if (str_has(path, "/__pycache__/"))
        return false;
    return path_below_any(path, layout->sites) || path_below(path, layout->scripts);
}

NoteList listing_compare(Arena *arena, const Journal *journal, const char *listing,
                         StrList arrived) {
    const Layout *layout = &journal->layout;
    StrMap known = read_listing(arena, listing), is_new = {.arena = arena};
    NoteList notes = {0};
    EACH (dist_info, arrived) {
        StrList files = installed_files(arena, *dist_info);
        EACH (file, files) {
            const char *path = *file;
            if (!is_within_listing(layout, path))
                continue;

            /* If it was kept, that earlier note counts. */
            if (map_has(&known, key_of(layout, path)))
                PUSH(arena, notes, (Note){.kind = NOTE_LOST, .subject = path});

            while (!map_has(&known, key_of(layout, path)) && !map_has(&is_new, path)) {
                map_add(&is_new, path);
                PUSH(arena, notes, (Note){.kind = NOTE_NEW, .subject = path});
                path = path_parent(arena, path);
                if (strs_has(layout->sites, path) || str_eq(path, layout->scripts))
                    break;
            }
        }
    }
    return notes;
}

/* A file from uv's cache is changed by each later link to it, so its folder has to agree. */
static bool was_made_later(Arena *arena, const Journal *journal, const char *path) {
    struct stat own, folder;
    if (lstat(path, &own) != 0 || stat(path_parent(arena, path), &folder) != 0)
        return true;
    if (S_ISDIR(own.st_mode)) /* it goes only if it is empty in the end */
        return false;
    return journal_ended_before(arena, journal, own.st_ctim) &&
           journal_ended_before(arena, journal, folder.st_mtim);
}

NoteList listing_compare_unfinished(Arena *arena, const Journal *journal, const char *listing) {
    NoteList notes = {0};
    StrMap known = read_listing(arena, listing);
    if (!known.count) /* its installer has finished */
        return notes;

    StrList paths = paths_in(arena, &journal->layout);
    EACH (path, paths) {
        bool may_be_listed =
            str_has(*path, "\n") || map_has(&known, key_of(&journal->layout, *path));
        if (!may_be_listed && !was_made_later(arena, journal, *path))
            PUSH(arena, notes, (Note){.kind = NOTE_NEW, .subject = *path});
    }
    return notes;
}
