#include "os/fs.h"

#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <openssl/rand.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { CHUNK_SIZE = 64 * 1024 };

static mode_t mode_of(const char *path) {
    struct stat status;
    return path && stat(path, &status) == 0 ? status.st_mode : 0;
}

static bool is_real_folder(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool fs_exists(const char *path) {
    return mode_of(path) != 0;
}

bool fs_is_file(const char *path) {
    return S_ISREG(mode_of(path));
}

bool fs_is_folder(const char *path) {
    return S_ISDIR(mode_of(path));
}

bool fs_is_program(const char *path) {
    return path && fs_is_file(path) && access(path, X_OK) == 0;
}

bool fs_is_binary(const char *path) {
    char magic[4];
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    bool whole = read(file, magic, sizeof magic) == sizeof magic;
    close(file);
    return whole && memcmp(magic, "\177ELF", sizeof magic) == 0;
}

uint64_t fs_size(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? (uint64_t)status.st_size : 0;
}

const char *fs_stamp(Arena *arena, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return "missing";
    return str_fmt(arena, "%lld@%lld.%09ld", (long long)status.st_size,
                   (long long)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

bool fs_is_newer(const char *path, const char *other) {
    struct stat first, second;
    if (stat(path, &first) != 0 || stat(other, &second) != 0)
        return false;
    if (first.st_mtim.tv_sec != second.st_mtim.tv_sec)
        return first.st_mtim.tv_sec > second.st_mtim.tv_sec;
    return first.st_mtim.tv_nsec > second.st_mtim.tv_nsec;
}

bool fs_is_older(const char *path, int seconds) {
    struct stat status;
    return stat(path, &status) != 0 || status.st_mtime + seconds < time(NULL);
}

void fs_touch(const char *path) {
    utimensat(AT_FDCWD, path, NULL, 0);
}

bool fs_has(Arena *arena, const char *folder, const char *name) {
    return fs_exists(path_join(arena, folder, name));
}

const char *fs_absolute(Arena *arena, const char *path) {
    char folder[PATH_MAX];
    if (*path != '/' && getcwd(folder, sizeof folder))
        path = path_join(arena, folder, path);
    return path_normal(arena, path);
}

const char *fs_real(Arena *arena, const char *path) {
    char real[PATH_MAX];
    return realpath(path, real) ? str_copy(arena, real) : fs_absolute(arena, path);
}

const char *fs_link_target(Arena *arena, const char *path) {
    char text[PATH_MAX];
    ssize_t length = readlink(path, text, sizeof text);
    return length > 0 ? str_slice(arena, text, (size_t)length) : "";
}

const char *fs_which(Arena *arena, const char *name) {
    if (strchr(name, '/'))
        return fs_is_program(name) ? fs_absolute(arena, name) : NULL;
    StrList folders = str_split(arena, getenv("PATH"), ":");
    EACH (folder, folders) {
        const char *path = path_join(arena, *folder, name);
        if (fs_is_program(path))
            return fs_absolute(arena, path);
    }
    return NULL;
}

StrList fs_list(Arena *arena, const char *folder) {
    StrList names = {0};
    DIR *listing = opendir(folder);
    if (!listing)
        return names;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (!str_eq(entry->d_name, ".") && !str_eq(entry->d_name, ".."))
            PUSH(arena, names, str_copy(arena, entry->d_name));
    closedir(listing);
    strs_sort(names);
    return names;
}

StrList fs_glob(Arena *arena, const char *folder, const char *pattern) {
    Buffer literal = {.arena = arena};
    for (const char *c = folder; *c; c++) {
        buffer_add(&literal, strchr("*?[\\", *c) ? "\\" : "");
        buffer_add_bytes(&literal, c, 1);
    }
    StrList paths = {0};
    glob_t found;
    if (glob(path_join(arena, buffer_text(&literal), pattern), 0, NULL, &found) != 0)
        return paths;
    for (size_t i = 0; i < found.gl_pathc; i++)
        PUSH(arena, paths, str_copy(arena, found.gl_pathv[i]));
    globfree(&found);
    return paths;
}

static void walk_below(Arena *arena, const char *root, const char *below, StrList *files) {
    StrList names = fs_list(arena, path_join(arena, root, below));
    EACH (name, names) {
        const char *relative = path_join(arena, below, *name);
        const char *path = path_join(arena, root, relative);
        if (is_real_folder(path))
            walk_below(arena, root, relative, files);
        else if (fs_is_file(path))
            PUSH(arena, *files, relative);
    }
}

StrList fs_walk(Arena *arena, const char *folder) {
    StrList files = {0};
    walk_below(arena, folder, "", &files);
    return files;
}

char *fs_read_open(Arena *arena, int file, size_t *size) {
    Buffer bytes = {.arena = arena};
    struct stat status;
    if (fstat(file, &status) == 0 && status.st_size > 0) {
        bytes.capacity = (size_t)status.st_size + 1;
        bytes.text = arena_alloc(arena, bytes.capacity);
    }
    char chunk[CHUNK_SIZE];
    ssize_t length;
    while ((length = read(file, chunk, sizeof chunk)) > 0)
        buffer_add_bytes(&bytes, chunk, (size_t)length);
    if (size)
        *size = bytes.length;
    return length < 0 ? NULL : buffer_text(&bytes);
}

char *fs_read(Arena *arena, const char *path, size_t *size) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return NULL;
    char *text = fs_read_open(arena, file, size);
    close(file);
    return text;
}

bool fs_fail(Diagnostics *diags, const char *action, const char *path) {
    const char *fix = "check the path and its permissions";
    if (errno == ENOSPC || errno == EDQUOT)
        fix = "free some space, or set EXTBUILD_HOME to a folder on a larger disk";
    else if (path_below(path, str_or(getenv("EXTBUILD_HOME"), "")))
        fix = "check its permissions, or set EXTBUILD_HOME to a folder that you can write";
    return FAIL(diags, STATUS_FAILED, "file", .why = str_copy(diags->arena, strerror(errno)),
                .fix = fix, .what = str_fmt(diags->arena, "cannot %s %s", action, path));
}

bool fs_make_folders(const char *path, Diagnostics *diags) {
    if (fs_is_folder(path))
        return true;
    const char *parent = path_parent(diags->arena, path);
    if (!str_eq(parent, path) && !fs_make_folders(parent, diags))
        return false;
    return mkdir(path, 0777) == 0 || (errno == EEXIST && fs_is_folder(path)) ||
           fs_fail(diags, "make the folder", path);
}

const char *fs_random_digits(Arena *arena, size_t bytes) {
    unsigned char *random = arena_alloc(arena, bytes);
    bool is_filled = syscall(SYS_getrandom, random, bytes, 0) == (long)bytes;
    if (!is_filled && RAND_bytes(random, (int)bytes) != 1) /* Linux before 3.17 lacks that call. */
        abort();

    Buffer digits = {.arena = arena};
    for (size_t i = 0; i < bytes; i++)
        buffer_fmt(&digits, "%02x", random[i]);
    return digits.text;
}

const char *fs_temporary_name(Arena *arena, const char *path) {
    enum { RANDOM_BYTES = 6 };
    return str_fmt(arena, "%s.%s.part", path, fs_random_digits(arena, RANDOM_BYTES));
}

bool fs_is_temporary_name(const char *name) {
#define SIX_DIGITS HEX_DIGIT HEX_DIGIT HEX_DIGIT HEX_DIGIT HEX_DIGIT HEX_DIGIT
    return str_glob(name, "*." SIX_DIGITS SIX_DIGITS ".part");
}

static bool write_all(int file, const char *bytes, size_t length) {
    while (length) {
        ssize_t written = write(file, bytes, length);
        if (written < 0)
            return false;
        bytes += written;
        length -= (size_t)written;
    }
    return true;
}

/* A file that gets its real name only once it is whole. */
typedef struct {
    int file; /* negative if it could not be made */
    const char *temporary, *path;
} NewFile;

static NewFile begin_file(const char *path, mode_t mode, Diagnostics *diags) {
    NewFile fresh = {.file = -1, .temporary = fs_temporary_name(diags->arena, path), .path = path};
    if (!fs_make_folders(path_parent(diags->arena, path), diags))
        return fresh;
    fresh.file = open(fresh.temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (fresh.file < 0)
        fs_fail(diags, "write", path);
    return fresh;
}

static bool finish_file(const NewFile *fresh, bool written, Diagnostics *diags) {
    if (close(fresh->file) == 0 && written && rename(fresh->temporary, fresh->path) == 0)
        return true;
    fs_fail(diags, "write", fresh->path);
    unlink(fresh->temporary);
    return false;
}

static bool write_file(const char *path, const char *text, mode_t mode, Diagnostics *diags) {
    Arena scratch = {0};
    bool same = fs_size(path) == strlen(text) && str_eq(fs_read(&scratch, path, NULL), text);
    arena_free(&scratch);
    if (same)
        return true;
    NewFile output = begin_file(path, mode, diags);
    return output.file >= 0 &&
           finish_file(&output, write_all(output.file, text, strlen(text)), diags);
}

bool fs_write(const char *path, const char *text, Diagnostics *diags) {
    return write_file(path, text, 0666, diags);
}

bool fs_write_script(const char *path, const char *text, Diagnostics *diags) {
    return write_file(path, text, 0777, diags);
}

bool fs_create_private(const char *path, const char *text, Diagnostics *diags) {
    const char *whole = fs_temporary_name(diags->arena, path);
    if (!write_file(whole, text, 0600, diags))
        return false;

    /* Of several that try at once, link lets the first win. Some file systems have no links. */
    bool is_there = link(whole, path) == 0 || errno == EEXIST || fs_rename(whole, path, diags);
    unlink(whole);
    return is_there;
}

static bool copy_bytes(int from, int to, const struct stat *status) {
    char chunk[CHUNK_SIZE];
    ssize_t length;
    while ((length = read(from, chunk, sizeof chunk)) > 0)
        if (!write_all(to, chunk, (size_t)length))
            return false;
    const struct timespec times[] = {status->st_atim, status->st_mtim};
    return length == 0 && futimens(to, times) == 0;
}

bool fs_copy(const char *from, const char *to, Diagnostics *diags) {
    struct stat status;
    int input = stat(from, &status) == 0 ? open(from, O_RDONLY | O_CLOEXEC) : -1;
    if (input < 0)
        return fs_fail(diags, "read", from);
    NewFile output = begin_file(to, status.st_mode & S_IXUSR ? 0777 : 0666, diags);
    bool copied =
        output.file >= 0 && finish_file(&output, copy_bytes(input, output.file, &status), diags);
    close(input);
    return copied;
}

bool fs_link(const char *target, const char *link, Diagnostics *diags) {
    const char *temporary = fs_temporary_name(diags->arena, link);
    return fs_make_folders(path_parent(diags->arena, link), diags) &&
           ((symlink(target, temporary) == 0 && rename(temporary, link) == 0) ||
            fs_fail(diags, "write", link));
}

bool fs_rename(const char *from, const char *to, Diagnostics *diags) {
    return rename(from, to) == 0 || fs_fail(diags, "write", to);
}

bool fs_remove(const char *path, Diagnostics *diags) {
    if (!is_real_folder(path))
        return unlink(path) == 0 || errno == ENOENT || fs_fail(diags, "remove", path);
    chmod(path, 0700); /* archives may hold read-only folders */
    StrList names = fs_list(diags->arena, path);
    EACH (name, names)
        if (!fs_remove(path_join(diags->arena, path, *name), diags))
            return false;
    return rmdir(path) == 0 || fs_fail(diags, "remove", path);
}

bool fs_empty_folder(const char *path, Diagnostics *diags) {
    return fs_remove(path, diags) && fs_make_folders(path, diags);
}

int fs_lock(const char *path, Diagnostics *diags) {
    if (!fs_make_folders(path_parent(diags->arena, path), diags))
        return -1;
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0 && errno == EACCES && fs_exists(path)) /* It is another user's. */
        lock = open(path, O_RDONLY | O_CLOEXEC);
    if (lock < 0 && errno == ENOENT &&
        !fs_exists(path_parent(diags->arena, path))) /* its holder removed the folder */
        return fs_lock(path, diags);
    if (lock < 0) {
        fs_fail(diags, "write", path);
        return -1;
    }
    /* Any other error is a file system without locks, as on some clusters: carry on. */
    if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        SAY(diags, LEVEL_NOTE, "waiting for another extbuild that holds %s", path);
        flock(lock, LOCK_EX);
    }
    struct stat status;
    if (fstat(lock, &status) != 0 || status.st_nlink)
        return lock;
    close(lock); /* its holder removed it */
    return fs_lock(path, diags);
}

int fs_try_lock(const char *path) {
    int lock = open(path, O_RDWR | O_CLOEXEC);
    if (lock < 0 && errno == EACCES) /* It is another user's. Only NFS needs it open for writing. */
        lock = open(path, O_RDONLY | O_CLOEXEC);
    if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return lock;
    close(lock);
    return FS_BUSY;
}

int fs_share_lock(const char *path) {
    int lock = open(path, O_RDONLY | O_CREAT | O_CLOEXEC, 0666);
    while (lock >= 0 && flock(lock, LOCK_SH) != 0 && errno == EINTR)
        continue;
    return lock;
}

void fs_unlock(int lock) {
    if (lock < 0)
        return;
    flock(lock, LOCK_UN); /* a copy of this process may have it open too */
    close(lock);
}
