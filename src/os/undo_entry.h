/* The entries of an undo log, as both its writer and its reader see them. */
#pragma once

#include "base/diag.h"

#include <sys/stat.h>

/* The values are the letters in the log. */
typedef enum {
    SAVED_ABSENT = 'a',
    SAVED_PRESENT = 'p',
    SAVED_TIMES = 't',    /* of a folder, in which something is about to change */
    SAVED_FORGOTTEN = 'f' /* takes back the path's earlier entry */
} SavedKind;

typedef struct {
    SavedKind kind;
    const char *path;   /* through no link */
    struct stat status; /* only the mode, owner, size, identity and times */
    /* A name in the log's folder: a hard link to the file, or a symbolic link like the original.
     * A copy of the file's content has that name with ".copy". */
    const char *kept;
} Saved;
typedef VEC(Saved) SavedList;

bool saved_append(Arena *arena, const char *folder, const Saved *saved);
/* The entries that count, in the order in which they were made. */
SavedList saved_read_all(Arena *arena, const char *folder);

const char *saved_log_path(Arena *arena, const char *folder);
const char *saved_copy_path(Arena *arena, const char *folder, const char *kept);
const char *inode_name(Arena *arena, const struct stat *status);
bool is_same_inode(const struct stat *first, const struct stat *second);

/* The command may have put a link in place of a folder, and what lies behind that is not ours. */
bool is_reached_directly(Arena *arena, const char *path);
/* Like lstat, but false for a path that is not reached directly. */
bool look_directly_at(Arena *arena, const char *path, struct stat *status);
