#include "os/mirror.h"

#include "base/path.h"
#include "os/assets.h"
#include "os/fs.h"

#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    Arena *arena;
    const char *original, *copy;
    Diagnostics *diags;
} Mirror;

bool mirror_leaves_out(Arena *arena, const char *relative, const char *path) {
    if (str_eq(path_name(path), "__pycache__") || str_eq(path, fs_real(arena, home_folder(arena))))
        return true;
    if (str_glob(relative, "build/lib*") || str_glob(relative, "build/temp*") ||
        str_glob(relative, "build/bdist*"))
        return true;
    return fs_has(arena, path, "pyvenv.cfg") || fs_has(arena, path, "conda-meta");
}

static bool mirror_link(const Mirror *mirror, const char *from, const char *to) {
    Arena *arena = mirror->arena;
    char text[PATH_MAX] = {0};
    if (readlink(from, text, sizeof text - 1) < 0)
        return fs_fail(mirror->diags, "read", from);
    const char *target = path_normal(arena, path_join(arena, path_parent(arena, from), text));
    const char *inside = path_below(target, mirror->original);
    if (inside)
        target =
            path_relative(arena, path_parent(arena, to), path_join(arena, mirror->copy, inside));
    return fs_remove(to, mirror->diags) &&
           (symlink(target, to) == 0 || fs_fail(mirror->diags, "write", to));
}

static bool is_later(struct timespec a, struct timespec b) {
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

static bool same_bytes(const char *a, const char *b) {
    Arena scratch = {0};
    size_t a_size = 0, b_size = 0;
    const char *first = fs_read(&scratch, a, &a_size), *second = fs_read(&scratch, b, &b_size);
    bool same = first && second && a_size == b_size && memcmp(first, second, a_size) == 0;
    arena_free(&scratch);
    return same;
}

/* A changed file gets the present time, whatever the original's: Ninja only notices newer ones. */
static bool mirror_file(const Mirror *mirror, const char *from, const char *to,
                        const struct stat *original) {
    struct stat twin;
    bool existed = lstat(to, &twin) == 0;
    if (existed && S_ISREG(twin.st_mode) && twin.st_size == original->st_size &&
        (twin.st_mode & S_IXUSR) == (original->st_mode & S_IXUSR)) {
        bool untouched = is_later(twin.st_ctim, original->st_ctim) &&
                         !is_later(twin.st_mtim, original->st_mtim) &&
                         !is_later(original->st_mtim, twin.st_mtim);
        if (untouched || same_bytes(from, to))
            return true;
    }
    if (!fs_remove(to, mirror->diags) || !fs_copy(from, to, mirror->diags))
        return false;
    return !existed || utimensat(AT_FDCWD, to, NULL, 0) == 0 || fs_fail(mirror->diags, "write", to);
}

static bool mirror_entry(const Mirror *mirror, const char *relative);

static bool mirror_folder(const Mirror *mirror, const char *relative, const char *from,
                          const char *to) {
    Arena *arena = mirror->arena;
    struct stat twin;
    if (lstat(to, &twin) == 0 && !S_ISDIR(twin.st_mode) && !fs_remove(to, mirror->diags))
        return false;
    if (str_eq(relative, ".git/objects")) /* borrowed, not copied: versions often come from git */
        return fs_write(path_join(arena, to, "info/alternates"), str_fmt(arena, "%s\n", from),
                        mirror->diags);
    if (!fs_make_folders(to, mirror->diags))
        return false;
    StrList present = fs_list(arena, to), wanted = fs_list(arena, from);
    EACH (name, present)
        if (!fs_has(arena, from, *name) && !fs_remove(path_join(arena, to, *name), mirror->diags))
            return false;
    EACH (name, wanted)
        if (!mirror_entry(mirror, path_join(arena, relative, *name)))
            return false;
    return true;
}

static bool mirror_entry(const Mirror *mirror, const char *relative) {
    const char *from = path_join(mirror->arena, mirror->original, relative);
    const char *to = path_join(mirror->arena, mirror->copy, relative);
    struct stat status;
    if (lstat(from, &status) != 0)
        return fs_fail(mirror->diags, "read", from);
    if (S_ISLNK(status.st_mode))
        return mirror_link(mirror, from, to);
    if (S_ISREG(status.st_mode))
        return mirror_file(mirror, from, to, &status);
    if (!S_ISDIR(status.st_mode) || (*relative && mirror_leaves_out(mirror->arena, relative, from)))
        return fs_remove(to, mirror->diags);
    return mirror_folder(mirror, relative, from, to);
}

bool mirror_tree(const char *original, const char *copy, Diagnostics *diags) {
    Arena *arena = diags->arena;
    Mirror mirror = {arena, fs_real(arena, original), copy, diags};
    return mirror_entry(&mirror, "");
}
