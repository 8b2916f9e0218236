/* Reads the undo log, and puts back what it holds. Each step may be repeated, so a roll back that
 * was interrupted can be run again. */
#include "os/undo.h"

#include "base/path.h"
#include "format/sha256.h"
#include "os/fs.h"
#include "os/undo_entry.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/sendfile.h>
#include <unistd.h>

static bool is_same_kind(const Saved *saved, const struct stat *now) {
    return saved->kind == SAVED_PRESENT &&
           (saved->status.st_mode & S_IFMT) == (now->st_mode & S_IFMT);
}

static bool have_same_bytes(const char *first, const char *second) {
    Digest digests[2];
    if (fs_size(first) != fs_size(second))
        return false;
    if (!sha256_file(first, &digests[0]) || !sha256_file(second, &digests[1]))
        return false;
    return memcmp(digests[0].bytes, digests[1].bytes, sizeof digests[0].bytes) == 0;
}

/* `now` is of the same kind as what was saved. */
static bool has_saved_content(Arena *arena, const char *folder, const Saved *saved,
                              const struct stat *now) {
    const char *kept = path_join(arena, folder, saved->kept);
    if (S_ISLNK(now->st_mode))
        return str_eq(fs_link_target(arena, saved->path), fs_link_target(arena, kept));
    if (!S_ISREG(now->st_mode))
        return true;

    const char *copy = saved_copy_path(arena, folder, saved->kept);
    if (fs_exists(copy))
        return have_same_bytes(saved->path, copy);
    if (is_same_inode(now, &saved->status))
        return now->st_size == saved->status.st_size;
    return have_same_bytes(saved->path, kept);
}

static bool has_changed(Arena *arena, const char *folder, const Saved *saved) {
    struct stat now;
    if (!look_directly_at(arena, saved->path, &now))
        return saved->kind == SAVED_PRESENT;
    if (!is_same_kind(saved, &now) || now.st_mode != saved->status.st_mode)
        return true;
    return !has_saved_content(arena, folder, saved, &now);
}

static int compare_paths(const void *first, const void *second) {
    return strcmp(((const Saved *)first)->path, ((const Saved *)second)->path);
}

/* The entries that say what a path held, with each folder before what lies in it. */
static SavedList sorted_states(Arena *arena, SavedList entries) {
    SavedList states = {0};
    EACH (entry, entries)
        if (entry->kind != SAVED_TIMES)
            PUSH(arena, states, *entry);
    if (states.count)
        qsort(states.items, states.count, sizeof *states.items, compare_paths);
    return states;
}

StrList undo_changed_paths(Arena *arena, const char *folder) {
    SavedList states = sorted_states(arena, saved_read_all(arena, folder));
    StrList paths = {0};
    EACH (saved, states)
        if (has_changed(arena, folder, saved))
            PUSH(arena, paths, saved->path);
    return paths;
}

/* The command may have taken our right to change what a folder holds. */
static void unlock_folder(Arena *arena, const Saved *saved) {
    struct stat now;
    if (look_directly_at(arena, saved->path, &now) && S_ISDIR(now.st_mode) &&
        ~now.st_mode & S_IRWXU)
        chmod(saved->path, (now.st_mode & ALLPERMS) | S_IRWXU);
}

static bool remove_if_made(const Saved *saved, Diagnostics *diags) {
    struct stat now;
    if (!look_directly_at(diags->arena, saved->path, &now) || is_same_kind(saved, &now))
        return true;
    if (remove(saved->path) == 0)
        return true;

    bool holds_files_of_others = errno == ENOTEMPTY || errno == EEXIST;
    return holds_files_of_others || fs_fail(diags, "remove", saved->path);
}

/* Keeps the inode, so that the file's other hard links are mended too. */
static bool write_in_place(const char *from, const char *to) {
    if (have_same_bytes(from, to))
        return true;
    int input = open(from, O_RDONLY | O_CLOEXEC);
    if (input < 0)
        return false;

    chmod(to, S_IRUSR | S_IWUSR);
    int output = open(to, O_WRONLY | O_TRUNC | O_CLOEXEC);
    ssize_t sent = output < 0 ? -1 : 1;
    while (sent > 0)
        sent = sendfile(output, input, NULL, 1 << 30);
    close(input);
    return output >= 0 && close(output) == 0 && sent == 0;
}

static bool link_back(Arena *arena, const char *kept, const char *path) {
    const char *temporary = fs_temporary_name(arena, path);
    if (link(kept, temporary) != 0)
        return false;
    bool is_back = rename(temporary, path) == 0;
    unlink(temporary);
    return is_back;
}

static bool restore_file(const char *folder, const Saved *saved, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *kept = path_join(arena, folder, saved->kept);
    const char *copy = saved_copy_path(arena, folder, saved->kept);
    struct stat now;
    bool is_in_place = lstat(saved->path, &now) == 0 && is_same_inode(&now, &saved->status);
    if (is_in_place && has_saved_content(arena, folder, saved, &now))
        return true;

    if (!fs_exists(copy) && !fs_exists(kept)) {
        errno = EACCES; /* That is why it could not be saved. */
        return fs_fail(diags, "put back", saved->path);
    }
    if (is_in_place && write_in_place(copy, saved->path))
        return true;

    bool kept_is_right = fs_exists(kept) && (!fs_exists(copy) || write_in_place(copy, kept));
    if (kept_is_right && link_back(arena, kept, saved->path))
        return true;
    return fs_copy(kept_is_right ? kept : copy, saved->path, diags);
}

static bool restore(const char *folder, const Saved *saved, Diagnostics *diags) {
    Arena *arena = diags->arena;
    mode_t mode = saved->status.st_mode;
    if (!is_reached_directly(arena, saved->path)) {
        errno = ENOTDIR;
        return fs_fail(diags, "put back", saved->path);
    }
    if (!fs_make_folders(path_parent(arena, saved->path), diags))
        return false;

    if (S_ISREG(mode))
        return restore_file(folder, saved, diags);
    if (S_ISDIR(mode))
        return fs_make_folders(saved->path, diags);
    if (!has_changed(arena, folder, saved))
        return true;
    if (S_ISLNK(mode))
        return fs_link(fs_link_target(arena, path_join(arena, folder, saved->kept)), saved->path,
                       diags);
    if (S_ISFIFO(mode) && !fs_exists(saved->path))
        return mkfifo(saved->path, mode & ALLPERMS) == 0 || fs_fail(diags, "put back", saved->path);
    return true; /* A socket is nothing without its server. */
}

/* Only an owner may set these, and the command could not have changed those of others. */
static void restore_attributes(const Saved *saved, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const struct stat *then = &saved->status;
    struct stat now;
    if (saved->kind == SAVED_ABSENT || !look_directly_at(arena, saved->path, &now))
        return;
    if ((now.st_mode & S_IFMT) != (then->st_mode & S_IFMT))
        return;

    if (saved->kind == SAVED_PRESENT) {
        bool has_other_owner = now.st_uid != then->st_uid || now.st_gid != then->st_gid;
        if (has_other_owner && lchown(saved->path, then->st_uid, then->st_gid) != 0)
            SAY(diags, LEVEL_DETAIL, "%s is back, but with another owner", saved->path);
        if (!S_ISLNK(now.st_mode) && now.st_mode != then->st_mode)
            chmod(saved->path, then->st_mode & ALLPERMS);
    }

    const struct timespec times[] = {then->st_atim, then->st_mtim};
    if (now.st_mtim.tv_sec != times[1].tv_sec || now.st_mtim.tv_nsec != times[1].tv_nsec)
        utimensat(AT_FDCWD, saved->path, times, AT_SYMLINK_NOFOLLOW);
}

/* A file may have been changed under a new name, which is about to go, while it has other hard
 * links that the command never named. */
static void mend_hard_links(const char *folder, SavedList states, Diagnostics *diags) {
    Arena *arena = diags->arena;
    StrMap copied = {.arena = arena};
    EACH (saved, states)
        if (fs_exists(saved_copy_path(arena, folder, saved->kept)))
            map_put(&copied, inode_name(arena, &saved->status), saved);

    EACH (made, states) {
        struct stat now;
        if (made->kind != SAVED_ABSENT || !look_directly_at(arena, made->path, &now))
            continue;
        const Saved *original = map_get(&copied, inode_name(arena, &now));
        if (!original || !S_ISREG(now.st_mode) || now.st_nlink == 1)
            continue;

        Saved renamed = *original;
        renamed.path = made->path;
        if (write_in_place(saved_copy_path(arena, folder, original->kept), made->path))
            restore_attributes(&renamed, diags);
    }
}

/* The log goes first, since it must never name a kept file that is gone. */
static bool empty_log(const char *folder, Diagnostics *diags) {
    Arena *arena = diags->arena;
    StrList names = strs_concat(arena, STRS(arena, path_name(saved_log_path(arena, folder))),
                                fs_list(arena, folder));
    EACH (name, names) {
        const char *path = path_join(arena, folder, *name);
        if (unlink(path) != 0 && errno != ENOENT)
            return fs_fail(diags, "remove", path);
    }
    return true;
}

bool undo_roll_back(const char *folder, Diagnostics *diags) {
    Arena *arena = diags->arena;
    if (!fs_exists(saved_log_path(arena, folder)))
        return true;

    SavedList entries = saved_read_all(arena, folder);
    SavedList states = sorted_states(arena, entries);
    EACH (saved, states)
        unlock_folder(arena, saved);
    mend_hard_links(folder, states, diags);

    /* One path that cannot be put back does not stop the others. */
    bool is_whole = true;
    for (size_t i = states.count; i-- > 0;)
        is_whole &= remove_if_made(&states.items[i], diags);
    EACH (saved, states)
        if (saved->kind == SAVED_PRESENT)
            is_whole &= restore(folder, saved, diags);

    /* A folder may have two entries, and the earlier one has its first times. */
    for (size_t i = entries.count; i-- > 0;)
        restore_attributes(&entries.items[i], diags);
    return is_whole && empty_log(folder, diags);
}
