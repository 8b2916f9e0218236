/* A library for LD_PRELOAD, by which a build's changes can be undone where ptrace is forbidden.
 *
 * Before each call of the C library that changes a file, it tells foreign/untraced.c, and waits
 * until that has saved what is there. extbuild carries this file as text, and compiles it with the
 * build's own compiler. A message is a letter, a path, and for a move a second path, with a zero
 * byte after each of the paths. */
#undef _FORTIFY_SOURCE
#undef _FILE_OFFSET_BITS
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum { CREATE = 'c', CONTENT = 'w', ATTRIBUTES = 'a', REMOVE = 'r', MOVE = 'm' };
enum { MOST_PATH = 2 * PATH_MAX };

/* The C library's own function of that name. */
#define REAL(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

/* Returns the bytes that it wrote, with the zero. */
static size_t put_path(char *out, int folder, const char *path) {
    char start[PATH_MAX] = "", link_name[64] = "/proc/self/cwd";
    if (folder != AT_FDCWD)
        snprintf(link_name, sizeof link_name, "/proc/self/fd/%d", folder);
    if (*path != '/' && readlink(link_name, start, sizeof start - 1) > 0)
        snprintf(out, MOST_PATH, "%s/%s", start, path);
    else
        snprintf(out, MOST_PATH, "%s", path);
    return strlen(out) + 1;
}

static void send_and_wait(const char *message, size_t length) {
    const char *name = getenv("EXTBUILD_UNDO_SOCKET");
    if (!name)
        return;

    /* An abstract address starts with a zero byte. */
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path + 1, sizeof address.sun_path - 1, "%s", name);
    int channel = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
    if (TEMP_FAILURE_RETRY(connect(channel, (struct sockaddr *)&address, sizeof address)) == 0) {
        char saved;
        TEMP_FAILURE_RETRY(send(channel, message, length, MSG_NOSIGNAL));
        TEMP_FAILURE_RETRY(recv(channel, &saved, 1, 0));
    }
    close(channel);
}

static void tell_both(char change, int folder, const char *path, int to_folder, const char *to) {
    int old_errno = errno;
    char message[1 + 2 * MOST_PATH] = {change};
    size_t length = 1 + put_path(message + 1, folder, path);
    if (to)
        length += put_path(message + length, to_folder, to);
    send_and_wait(message, length);
    errno = old_errno;
}

static void tell(char change, int folder, const char *path) {
    if (path)
        tell_both(change, folder, path, AT_FDCWD, NULL);
}

static int open_telling(int folder, const char *path, int flags, va_list rest) {
    int has_mode = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE;
    mode_t mode = has_mode ? va_arg(rest, mode_t) : 0;
    if ((flags & O_ACCMODE) != O_RDONLY || (flags & O_TRUNC))
        tell(CONTENT, folder, path);
    else if (flags & O_CREAT)
        tell(CREATE, folder, path);
    return REAL(openat)(folder, path, flags, mode);
}

int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int file = open_telling(AT_FDCWD, path, flags, rest);
    va_end(rest);
    return file;
}

int openat(int folder, const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int file = open_telling(folder, path, flags, rest);
    va_end(rest);
    return file;
}

/* Programs that are built with _FORTIFY_SOURCE call these two when they give no mode. */
int fortified_open(const char *path, int flags) __asm__("__open_2");
int fortified_open(const char *path, int flags) {
    return open(path, flags);
}

int fortified_openat(int folder, const char *path, int flags) __asm__("__openat_2");
int fortified_openat(int folder, const char *path, int flags) {
    return openat(folder, path, flags);
}

int creat(const char *path, mode_t mode) {
    return open(path, O_WRONLY | O_CREAT | O_TRUNC, mode);
}

FILE *fopen(const char *path, const char *mode) {
    if (strpbrk(mode, "wa+"))
        tell(CONTENT, AT_FDCWD, path);
    return REAL(fopen)(path, mode);
}

/* The name is known only once the file is there, so it is made a second time. */
int mkostemp(char *pattern, int flags) {
    int file = REAL(mkostemp)(pattern, flags);
    if (file < 0)
        return file;
    close(file);
    REAL(unlink)(pattern);
    return open(pattern, O_RDWR | O_CREAT | O_EXCL | flags, 0600);
}

int mkstemp(char *pattern) {
    return mkostemp(pattern, 0);
}

/* Defines a function that tells of one change, and then calls the real one. */
#define TELLING(name, parameters, arguments, change, folder, path)                                 \
    int name parameters {                                                                          \
        tell(change, folder, path);                                                                \
        return REAL(name) arguments;                                                               \
    }

TELLING(unlink, (const char *path), (path), REMOVE, AT_FDCWD, path)
TELLING(remove, (const char *path), (path), REMOVE, AT_FDCWD, path)
TELLING(rmdir, (const char *path), (path), REMOVE, AT_FDCWD, path)
TELLING(unlinkat, (int at, const char *path, int flags), (at, path, flags), REMOVE, at, path)
TELLING(mkdir, (const char *path, mode_t mode), (path, mode), CREATE, AT_FDCWD, path)
TELLING(mkdirat, (int at, const char *path, mode_t mode), (at, path, mode), CREATE, at, path)
TELLING(symlink, (const char *text, const char *path), (text, path), CREATE, AT_FDCWD, path)
TELLING(symlinkat, (const char *text, int at, const char *path), (text, at, path), CREATE, at, path)
TELLING(link, (const char *from, const char *path), (from, path), CREATE, AT_FDCWD, path)
TELLING(linkat, (int from_at, const char *from, int at, const char *path, int flags),
        (from_at, from, at, path, flags), CREATE, at, path)
TELLING(truncate, (const char *path, off_t size), (path, size), CONTENT, AT_FDCWD, path)
TELLING(chmod, (const char *path, mode_t mode), (path, mode), ATTRIBUTES, AT_FDCWD, path)
TELLING(fchmodat, (int at, const char *path, mode_t mode, int flags), (at, path, mode, flags),
        ATTRIBUTES, at, path)
TELLING(utimensat, (int at, const char *path, const struct timespec times[2], int flags),
        (at, path, times, flags), ATTRIBUTES, at, path)

int rename(const char *from, const char *to) {
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int renameat(int from_at, const char *from, int to_at, const char *to) {
    tell_both(MOVE, from_at, from, to_at, to);
    return REAL(renameat)(from_at, from, to_at, to);
}

int renameat2(int from_at, const char *from, int to_at, const char *to, unsigned flags) {
    tell_both(MOVE, from_at, from, to_at, to);
    return REAL(renameat2)(from_at, from, to_at, to, flags);
}

/* On a 64-bit system, these are second names of the same functions. */
#define SECOND_NAME(second, first) __asm__(".globl " #second "\n.set " #second ", " #first)
SECOND_NAME(open64, open);
SECOND_NAME(openat64, openat);
SECOND_NAME(__open64_2, __open_2);
SECOND_NAME(__openat64_2, __openat_2);
SECOND_NAME(creat64, creat);
SECOND_NAME(fopen64, fopen);
SECOND_NAME(mkstemp64, mkstemp);
SECOND_NAME(mkostemp64, mkostemp);
SECOND_NAME(truncate64, truncate);
