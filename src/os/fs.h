#pragma once

#include "base/diag.h"

#include <stdint.h>

bool fs_exists(const char *path);
bool fs_is_file(const char *path);
bool fs_is_folder(const char *path);
bool fs_is_program(const char *path);
/* Whether the file is ELF, as opposed to a script. */
bool fs_is_binary(const char *path);
/* 0 when there is no such file. */
uint64_t fs_size(const char *path);
/* Changes when the file does: its size and time, or "missing". */
const char *fs_stamp(Arena *arena, const char *path);
/* Whether both are there, and the first was written after the second. */
bool fs_is_newer(const char *path, const char *other);
/* Whether it was last written more than that long ago, or is not there. */
bool fs_is_older(const char *path, int seconds);
/* Dates a file or a folder to now. */
void fs_touch(const char *path);
bool fs_has(Arena *arena, const char *folder, const char *name);

/* Absolute and normal, with links left as they are. */
const char *fs_absolute(Arena *arena, const char *path);
/* With every link followed; the absolute path when it does not exist. */
const char *fs_real(Arena *arena, const char *path);
/* The text of a symbolic link; "" for anything else. */
const char *fs_link_target(Arena *arena, const char *path);
/* The program as the shell would find it, or NULL. */
const char *fs_which(Arena *arena, const char *name);

/* The sorted names in a folder; none when it cannot be read. */
StrList fs_list(Arena *arena, const char *folder);
/* The sorted paths that match `pattern` below `folder`, whose own name is taken literally. */
StrList fs_glob(Arena *arena, const char *folder, const char *pattern);
/* The sorted files at any depth below a folder, relative to it. Follows links to files only. */
StrList fs_walk(Arena *arena, const char *folder);

/* The file's bytes and a NUL, or NULL with errno set. `size` may be NULL. */
char *fs_read(Arena *arena, const char *path, size_t *size);
char *fs_read_open(Arena *arena, int file, size_t *size);

/* Reports errno for "cannot ACTION PATH". Always false. */
bool fs_fail(Diagnostics *diags, const char *action, const char *path);

bool fs_make_folders(const char *path, Diagnostics *diags);
/* Writes whole or not at all, making folders. A file that already holds `text` keeps its time. */
bool fs_write(const char *path, const char *text, Diagnostics *diags);
bool fs_write_script(const char *path, const char *text, Diagnostics *diags);
/* Makes a file that only this user can read, unless it is there already. */
bool fs_create_private(const char *path, const char *text, Diagnostics *diags);
/* Copies whole or not at all, making folders and keeping the time and the execute bit. */
bool fs_copy(const char *from, const char *to, Diagnostics *diags);
/* Makes a symbolic link, and the folders for it, in place of any earlier one. */
bool fs_link(const char *target, const char *link, Diagnostics *diags);
bool fs_rename(const char *from, const char *to, Diagnostics *diags);
/* Removes a file or a whole folder, without following links. */
bool fs_remove(const char *path, Diagnostics *diags);
bool fs_empty_folder(const char *path, Diagnostics *diags);
/* Twice `bytes` random hex digits. */
const char *fs_random_digits(Arena *arena, size_t bytes);
/* A name beside `path` for work in progress. Each call gives a new, random one, since the
 * containers and nodes that share a folder have the same process numbers. */
const char *fs_temporary_name(Arena *arena, const char *path);
bool fs_is_temporary_name(const char *name);

/* Takes a lock that ends with the process or with fs_unlock. Returns -1 on failure. */
int fs_lock(const char *path, Diagnostics *diags);
/* The same without waiting, and without making the file. */
enum { FS_BUSY = -2 };
int fs_try_lock(const char *path);
/* Takes a lock that others may share, and that makes fs_try_lock answer FS_BUSY. Returns -1 on
 * failure. */
int fs_share_lock(const char *path);
void fs_unlock(int lock);
