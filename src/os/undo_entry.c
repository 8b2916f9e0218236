/* An entry is "KIND NUMBER... KEPT PATH" and a NUL, since a path may hold any other byte. */
#include "os/undo_entry.h"

#include "base/map.h"
#include "base/path.h"
#include "os/fs.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum { MODE, OWNER, GROUP, SIZE, DEVICE, INODE, READ_S, READ_NS, WRITTEN_S, WRITTEN_NS, NUMBERS };

const char *saved_log_path(Arena *arena, const char *folder) {
    return path_join(arena, folder, "log");
}

const char *saved_copy_path(Arena *arena, const char *folder, const char *kept) {
    return str_fmt(arena, "%s/%s.copy", folder, kept);
}

const char *inode_name(Arena *arena, const struct stat *status) {
    return str_fmt(arena, "%llx.%llx", (unsigned long long)status->st_dev,
                   (unsigned long long)status->st_ino);
}

bool is_same_inode(const struct stat *first, const struct stat *second) {
    return first->st_dev == second->st_dev && first->st_ino == second->st_ino;
}

bool is_reached_directly(Arena *arena, const char *path) {
    const char *parent = path_parent(arena, path);
    return str_eq(fs_real(arena, parent), parent);
}

bool look_directly_at(Arena *arena, const char *path, struct stat *status) {
    return lstat(path, status) == 0 && is_reached_directly(arena, path);
}

bool saved_append(Arena *arena, const char *folder, const Saved *saved) {
    const struct stat *status = &saved->status;
    const long long numbers[NUMBERS] = {[MODE] = status->st_mode,
                                        [OWNER] = status->st_uid,
                                        [GROUP] = status->st_gid,
                                        [SIZE] = status->st_size,
                                        [DEVICE] = (long long)status->st_dev,
                                        [INODE] = (long long)status->st_ino,
                                        [READ_S] = status->st_atim.tv_sec,
                                        [READ_NS] = status->st_atim.tv_nsec,
                                        [WRITTEN_S] = status->st_mtim.tv_sec,
                                        [WRITTEN_NS] = status->st_mtim.tv_nsec};
    Buffer entry = {.arena = arena};
    buffer_fmt(&entry, "%c", saved->kind);
    for (int i = 0; i < NUMBERS; i++)
        buffer_fmt(&entry, " %lld", numbers[i]);
    buffer_fmt(&entry, " %s %s", str_or(saved->kept, "-"), saved->path);

    int file = open(saved_log_path(arena, folder), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0)
        return false;
    bool is_whole = write(file, entry.text, entry.length + 1) == (ssize_t)entry.length + 1;
    return close(file) == 0 && is_whole;
}

static bool parse_entry(Arena *arena, char *text, Saved *out) {
    if (!*text)
        return false;

    long long numbers[NUMBERS];
    char *rest = text + 1;
    for (int i = 0; i < NUMBERS; i++)
        numbers[i] = strtoll(rest, &rest, 10);
    const char *kept = str_after(rest, " ");
    const char *path = str_after(kept, " ");
    if (!str_starts(path, "/"))
        return false;

    struct stat status = {
        .st_mode = (mode_t)numbers[MODE],
        .st_uid = (uid_t)numbers[OWNER],
        .st_gid = (gid_t)numbers[GROUP],
        .st_size = numbers[SIZE],
        .st_dev = (dev_t)numbers[DEVICE],
        .st_ino = (ino_t)numbers[INODE],
        .st_atim = {.tv_sec = numbers[READ_S], .tv_nsec = numbers[READ_NS]},
        .st_mtim = {.tv_sec = numbers[WRITTEN_S], .tv_nsec = numbers[WRITTEN_NS]}};
    *out = (Saved){.kind = (SavedKind)text[0],
                   .path = path,
                   .status = status,
                   .kept = str_until(arena, kept, " ")};
    return true;
}

static SavedList parse_log(Arena *arena, const char *folder) {
    SavedList entries = {0};
    size_t size = 0;
    char *text = fs_read(arena, saved_log_path(arena, folder), &size);
    for (size_t at = 0; text && at < size;) {
        size_t end = at + strlen(text + at);
        bool is_cut_short = end == size; /* Its change was never made. */
        Saved saved;
        if (!is_cut_short && parse_entry(arena, text + at, &saved))
            PUSH(arena, entries, saved);
        at = end + 1;
    }
    return entries;
}

SavedList saved_read_all(Arena *arena, const char *folder) {
    SavedList entries = parse_log(arena, folder);
    StrMap first = {.arena = arena};
    EACH (entry, entries) {
        if (entry->kind == SAVED_TIMES)
            continue;
        const Saved *earlier = map_get(&first, entry->path);
        if (!earlier || earlier->kind == SAVED_FORGOTTEN || entry->kind == SAVED_FORGOTTEN)
            map_put(&first, entry->path, entry);
    }

    SavedList counted = {0};
    EACH (entry, entries) {
        bool is_first = map_get(&first, entry->path) == entry && entry->kind != SAVED_FORGOTTEN;
        if (is_first || entry->kind == SAVED_TIMES)
            PUSH(arena, counted, *entry);
    }
    return counted;
}
