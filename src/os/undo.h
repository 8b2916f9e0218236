/* A log from which the changes that an observed command made to files can be taken back.
 *
 * The observer saves what is at a path just before the command first changes it. A file is kept as
 * a hard link, and is copied only if it is written in place or lies on another file system than
 * the log. To keep the changes instead, remove the log's folder. */
#pragma once

#include "base/diag.h"
#include "base/map.h"

/* Puts back all that was saved, and empties the folder. It removes only what the command made, and
 * a folder only when that is empty. On failure the log stays, so that it can be tried again. */
bool undo_roll_back(const char *folder, Diagnostics *diags);

/* The sorted paths that differ from what was saved, in kind, content or mode. */
StrList undo_changed_paths(Arena *arena, const char *folder);

/* The rest is for the observer, and is in undo_save.c. */

typedef enum {
    CHANGE_NONE,
    CHANGE_CREATE,     /* fails, or does nothing, if the path is taken */
    CHANGE_CONTENT,    /* in place; it makes the file if there is none */
    CHANGE_ATTRIBUTES, /* the mode, the times or the number of hard links */
    CHANGE_REMOVE,
    CHANGE_MOVE /* either side of a rename */
} Change;

/* A path that was absent at first, and that a call in progress may make or remove. */
typedef struct {
    int pid;
    const char *path;
} Unsettled;

/* Start from `{.folder, .unguarded, .saved.arena}`. */
typedef struct {
    const char *folder;
    StrList unguarded; /* shell patterns of the paths that are left alone */
    StrMap saved;      /* the first Saved of each path */
    StrMap dated;      /* the folders whose times are in the log */
    VEC(Unsettled) unsettled;
    bool is_open;
} UndoLog;

/* Call these while process `pid` waits to make the change. Paths are absolute, and may lead through
 * links. They return false if the log cannot be written. */
bool undo_save(UndoLog *log, Arena *scratch, int pid, Change change, const char *path);
bool undo_save_move(UndoLog *log, Arena *scratch, int pid, const char *from, const char *to);

/* Call this when the last call of `pid` has ended. A path that is absent again is forgotten, since
 * a file that appears there later is somebody else's. */
bool undo_settle(UndoLog *log, Arena *scratch, int pid);
