/* Writes the undo log. This runs in the observer, while the process that will make a change waits.
 */
#include "os/undo.h"

#include "base/path.h"
#include "os/fs.h"
#include "os/undo_entry.h"

#include <unistd.h>

enum { MAX_LINKS = 40 };

/* One call of one process. */
typedef struct {
    UndoLog *log;
    Arena *arena;
    int pid;
} Saver;

static bool is_kernels(const char *path) {
    if (path_below(path, "/dev"))
        return !path_below(path, "/dev/shm");
    return path_below(path, "/proc") || path_below(path, "/sys");
}

/* The path with no link before its last step. NULL if it leads nowhere, or to no file on a disk. */
static const char *place_of(Arena *arena, const char *path) {
    if (is_kernels(path))
        return NULL;

    char *trimmed = str_copy(arena, path);
    for (size_t length = strlen(trimmed); length > 1 && trimmed[length - 1] == '/'; length--)
        trimmed[length - 1] = '\0';
    const char *name = path_name(trimmed);
    const char *folder = str_slice(arena, trimmed, (size_t)(name - trimmed));
    if (!fs_is_folder(folder))
        return NULL;

    const char *place = path_normal(arena, path_join(arena, fs_real(arena, folder), name));
    return is_kernels(place) ? NULL : place;
}

/* Where the links at `place` end, even if nothing is there yet. */
static const char *follow_links(Arena *arena, const char *place) {
    for (int count = 0; place && count < MAX_LINKS; count++) {
        const char *target = fs_link_target(arena, place);
        if (!*target)
            return place;
        place = place_of(arena, path_join(arena, path_parent(arena, place), target));
    }
    return NULL;
}

static Saved *saved_at(const UndoLog *log, const char *path) {
    Saved *saved = map_get(&log->saved, path);
    return saved && saved->kind != SAVED_FORGOTTEN ? saved : NULL;
}

/* An earlier command may have begun the log. */
static bool open_log(UndoLog *log, Arena *scratch) {
    if (log->is_open)
        return true;

    Arena *lasting = log->saved.arena;
    log->is_open = true;
    log->dated.arena = lasting;
    log->folder = fs_real(lasting, log->folder);
    SavedList entries = saved_read_all(lasting, log->folder);
    EACH (entry, entries)
        if (entry->kind != SAVED_TIMES)
            map_put(&log->saved, entry->path, entry);
    return fs_make_folders(log->folder, &(Diagnostics){.arena = scratch});
}

static bool is_guarded(const Saver *saver, const char *path) {
    const UndoLog *log = saver->log;
    if (path_below(path, log->folder))
        return false;
    if (!strs_any_glob(log->unguarded, path))
        return true;

    /* A folder that the command made can only go if a cache inside it goes too. */
    const Saved *parent = saved_at(log, path_parent(saver->arena, path));
    return parent && parent->kind == SAVED_ABSENT;
}

/* A file that we may not read stays without a copy, and a roll back says so if it has changed. */
static bool keep_copy(const Saver *saver, const char *path, const char *kept) {
    const char *copy = saved_copy_path(saver->arena, saver->log->folder, kept);
    if (fs_exists(copy) || access(path, R_OK) != 0)
        return true;
    return fs_copy(path, copy, &(Diagnostics){.arena = saver->arena});
}

static bool keep(const Saver *saver, Saved *saved) {
    Arena *arena = saver->arena, *lasting = saver->log->saved.arena;
    const struct stat *status = &saved->status;
    const char *folder = saver->log->folder;
    if (S_ISREG(status->st_mode)) {
        saved->kept = inode_name(lasting, status);
        const char *hard_link = path_join(arena, folder, saved->kept);
        if (fs_exists(hard_link) || link(saved->path, hard_link) == 0)
            return true;
    }

    /* With no hard link to hold it, the inode's number may pass to another file. */
    saved->kept = str_fmt(lasting, "%s.%llx.%lx", inode_name(arena, status),
                          (long long)status->st_ctim.tv_sec, status->st_ctim.tv_nsec);
    if (S_ISLNK(status->st_mode))
        return fs_link(fs_link_target(arena, saved->path), path_join(arena, folder, saved->kept),
                       &(Diagnostics){.arena = arena});
    if (S_ISREG(status->st_mode))
        return keep_copy(saver, saved->path, saved->kept);
    return true;
}

static bool save_times(const Saver *saver, const char *folder) {
    UndoLog *log = saver->log;
    Saved times = {.kind = SAVED_TIMES, .path = folder};
    if (map_has(&log->dated, folder) || saved_at(log, folder) || lstat(folder, &times.status) != 0)
        return true;

    map_add(&log->dated, str_copy(log->dated.arena, folder));
    return saved_append(saver->arena, log->folder, &times);
}

static bool save_path(const Saver *saver, const char *path) {
    UndoLog *log = saver->log;
    Arena *lasting = log->saved.arena;
    Saved *saved = saved_at(log, path);
    if (!saved) {
        saved = NEW(lasting, Saved);
        saved->path = str_copy(lasting, path);
        bool is_present = look_directly_at(saver->arena, path, &saved->status);
        saved->kind = is_present ? SAVED_PRESENT : SAVED_ABSENT;
        map_put(&log->saved, saved->path, saved);
        if (is_present && !keep(saver, saved))
            return false;
        if (!save_times(saver, path_parent(saver->arena, path)))
            return false;
        if (!saved_append(saver->arena, log->folder, saved))
            return false;
    }

    if (saved->kind == SAVED_ABSENT)
        PUSH(lasting, log->unsettled, (Unsettled){.pid = saver->pid, .path = saved->path});
    return true;
}

static bool save_if_guarded(const Saver *saver, const char *path) {
    return !is_guarded(saver, path) || save_path(saver, path);
}

/* The file may have been kept under another name, and then even an unguarded path leads to it. */
static bool save_before_writing(const Saver *saver, const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0)
        return save_if_guarded(saver, path);
    if (!S_ISREG(status.st_mode))
        return true;
    if (!save_if_guarded(saver, path))
        return false;

    const char *kept = inode_name(saver->arena, &status);
    return !fs_has(saver->arena, saver->log->folder, kept) || keep_copy(saver, path, kept);
}

bool undo_save(UndoLog *log, Arena *scratch, int pid, Change change, const char *path) {
    const Saver saver = {.log = log, .arena = scratch, .pid = pid};
    const char *place = place_of(scratch, path);
    if (!place)
        return true;
    if (!open_log(log, scratch))
        return false;

    struct stat status;
    bool exists = lstat(place, &status) == 0;
    const char *end = follow_links(scratch, place);
    switch (change) {
    case CHANGE_CREATE: /* open makes the file to which a dangling link leads. */
        return !end || fs_exists(end) || save_if_guarded(&saver, end);
    case CHANGE_CONTENT:
        return !end || save_before_writing(&saver, end);
    case CHANGE_ATTRIBUTES:
        return !fs_exists(end) || save_if_guarded(&saver, end);
    case CHANGE_REMOVE:
        return !exists || save_if_guarded(&saver, place);
    default:
        return true;
    }
}

/* A rename changes every path below both of its names. All that a guarded folder holds is saved
 * with it, even a cache. */
typedef struct {
    const char *path;
    bool is_guarded;
    bool is_folder; /* and is reached through no link */
} MoveSide;

static MoveSide side_below(Arena *arena, MoveSide side, const char *name) {
    MoveSide inner = {.path = path_join(arena, side.path, name), .is_guarded = side.is_guarded};
    struct stat status;
    inner.is_folder = side.is_folder && lstat(inner.path, &status) == 0 && S_ISDIR(status.st_mode);
    return inner;
}

static bool save_both_sides(const Saver *saver, MoveSide from, MoveSide to) {
    Arena *arena = saver->arena;
    const MoveSide sides[] = {from, to};
    StrList names = {0};
    for (const MoveSide *side = sides; side < sides + COUNT_OF(sides); side++) {
        if (side->is_guarded && !save_path(saver, side->path))
            return false;
        if (side->is_folder)
            strs_extend(arena, &names, fs_list(arena, side->path));
    }

    EACH (name, names)
        if (!save_both_sides(saver, side_below(arena, from, *name), side_below(arena, to, *name)))
            return false;
    return true;
}

static MoveSide side_at(const Saver *saver, const char *place) {
    return (MoveSide){.path = place,
                      .is_guarded = is_guarded(saver, place),
                      .is_folder = fs_is_folder(place) && !*fs_link_target(saver->arena, place)};
}

bool undo_save_move(UndoLog *log, Arena *scratch, int pid, const char *from, const char *to) {
    const Saver saver = {.log = log, .arena = scratch, .pid = pid};
    from = place_of(scratch, from);
    to = place_of(scratch, to);
    if (!from || !to)
        return true;
    if (!open_log(log, scratch))
        return false;

    MoveSide source = side_at(&saver, from), target = side_at(&saver, to);
    if (!source.is_guarded && !target.is_guarded)
        return true;
    return save_both_sides(&saver, source, target);
}

bool undo_settle(UndoLog *log, Arena *scratch, int pid) {
    StrList ended = {0};
    StrMap in_progress = {.arena = scratch};
    size_t left = 0;
    EACH (call, log->unsettled) {
        if (call->pid == pid) {
            PUSH(scratch, ended, call->path);
        } else {
            map_add(&in_progress, call->path);
            log->unsettled.items[left++] = *call;
        }
    }
    log->unsettled.count = left;

    EACH (path, ended) {
        struct stat status;
        Saved *saved = saved_at(log, *path);
        if (!saved || map_has(&in_progress, *path) || lstat(*path, &status) == 0)
            continue;
        saved->kind = SAVED_FORGOTTEN;
        if (!saved_append(scratch, log->folder, saved))
            return false;
    }
    return true;
}
