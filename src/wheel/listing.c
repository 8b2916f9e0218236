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

StrList listing_paths_below(Arena *arena, StrList folders) {
    StrList paths = {0};
    EACH (folder, folders)
        add_paths_below(arena, *folder, &paths);
    return paths;
}

/* Only installers write to these. */
static StrList package_folders(Arena *arena, const Layout *layout) {
    return strs_concat(arena, layout->sites, STRS(arena, layout->scripts));
}

/* conda keeps its other environments and its downloads in its base. */
static bool is_condas(const Layout *layout, const char *path) {
    const char *below = str_or(path_below(path, layout->base), "");
    return path_below(below, "envs") || path_below(below, "pkgs");
}

/* A wheel's data files may lie anywhere in the base. */
static StrList paths_in(Arena *arena, const Layout *layout) {
    StrList names = fs_list(arena, layout->base), paths = {0}, walked = {0};
    EACH (name, names) {
        const char *path = path_join(arena, layout->base, *name);
        PUSH(arena, paths, path);
        if (!is_condas(layout, path))
            PUSH(arena, walked, path);
    }

    StrList folders = package_folders(arena, layout);
    EACH (folder, folders)
        if (!path_below_any(*folder, walked))
            PUSH(arena, walked, *folder);
    return strs_concat(arena, paths, listing_paths_below(arena, walked));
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

static bool is_within_listing(Arena *arena, const Layout *layout, const char *path) {
    if (str_has(path, "/__pycache__/"))
        return false;
    if (path_below_any(path, package_folders(arena, layout)))
        return true;

    /* The listing follows no link to a folder, so what lies behind one is not known. */
    const char *parent = path_parent(arena, path);
    bool is_direct = str_eq(fs_real(arena, parent), parent);
    return is_direct && path_below(path, layout->base) && !is_condas(layout, path);
}

/* Until uv has finished with a wheel, its RECORD has the paths that the files have in the wheel. */
static StrList destinations_of(Arena *arena, const Layout *layout, const char *dist_info) {
    StrList paths = installed_files(arena, dist_info);
    EACH (path, paths) {
        const char *file = path_below(*path, layout->site);
        if (file)
            *path = str_or(journal_destination(arena, layout, file), *path);
    }
    return paths;
}

static NoteList compare_records(Arena *arena, const Layout *layout, const StrMap *known,
                                StrList arrived) {
    StrList tops = strs_concat(arena, package_folders(arena, layout), STRS(arena, layout->base));
    StrMap is_new = {.arena = arena};
    NoteList notes = {0};
    EACH (dist_info, arrived) {
        StrList files = destinations_of(arena, layout, *dist_info);
        EACH (file, files) {
            const char *path = *file;
            if (!is_within_listing(arena, layout, path))
                continue;

            /* If it was kept, that earlier note counts. */
            if (map_has(known, key_of(layout, path)))
                PUSH(arena, notes, (Note){.kind = NOTE_LOST, .subject = path});

            while (!map_has(known, key_of(layout, path)) && !map_has(&is_new, path)) {
                map_add(&is_new, path);
                PUSH(arena, notes, (Note){.kind = NOTE_NEW, .subject = path});
                path = path_parent(arena, path);
                if (strs_has(tops, path))
                    break;
            }
        }
    }
    return notes;
}

NoteList listing_compare(Arena *arena, const Journal *journal, const char *listing,
                         StrList arrived) {
    StrMap known = read_listing(arena, listing);
    return compare_records(arena, &journal->layout, &known, arrived);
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

NoteList listing_compare_unfinished(Arena *arena, const Journal *journal, const char *listing,
                                    Snapshot before) {
    const Layout *layout = &journal->layout;
    StrMap known = read_listing(arena, listing);
    if (!known.count) /* its installer has finished */
        return (NoteList){0};

    /* Other programs write to the rest of the base too, so there only the RECORDs count. */
    StrList arrived = snapshot_changes(arena, before, snapshot_of(arena, layout));
    StrList folders = package_folders(arena, layout);
    NoteList recorded = compare_records(arena, layout, &known, arrived), notes = {0};
    EACH (note, recorded)
        if (note->kind == NOTE_NEW && !path_below_any(note->subject, folders))
            PUSH(arena, notes, *note);

    StrList paths = listing_paths_below(arena, folders);
    EACH (path, paths) {
        bool may_be_listed = str_has(*path, "\n") || map_has(&known, key_of(layout, *path));
        if (!may_be_listed && !was_made_later(arena, journal, *path))
            PUSH(arena, notes, (Note){.kind = NOTE_NEW, .subject = *path});
    }
    return notes;
}
