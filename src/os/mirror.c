#include "os/mirror.h"

#include "base/path.h"
#include "format/sha256.h"
#include "os/fs.h"
#include "os/home.h"
#include "os/observe.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGE_BYTES = 1 << 20, LARGE_FOLDER = 100, CROWDED_FOLDER = 1000, CENSUS_LIMIT = 20000 };
enum { MOST_NEIGHBOURS = 100 };

/* The sticky bit marks what is hollow: an empty folder, or a sparse file of the right size. */
#define HOLLOW S_ISVTX

bool mirror_leaves_out(Arena *arena, const char *relative, const char *path) {
    if (str_eq(path_name(path), "__pycache__") || str_eq(path, fs_real(arena, home_folder(arena))))
        return true;
    /* setuptools names its own folders for the platform, as in build/lib.linux-x86_64-3.8. */
    if (strs_any_glob(STRS(arena, "build/lib.*", "build/temp.*", "build/bdist.*"), relative))
        return true;
    return fs_has(arena, path, "pyvenv.cfg") || fs_has(arena, path, "conda-meta");
}

bool mirror_is_code(const char *path) {
    const char *suffix = strrchr(path, '.');
    const char *all = ".c.cc.cpp.cxx.C.cu.cuh.h.hh.hpp.hxx.inc.inl.ipp.tcc.";
    const char *found = suffix ? strstr(all, suffix) : NULL;
    while (found && found[strlen(suffix)] != '.')
        found = strstr(found + 1, suffix);
    return found != NULL;
}

/* Counts the entries that it passes, and gives up at the limit. */
static bool holds_code(Arena *arena, const char *folder, size_t *count) {
    DIR *listing = opendir(folder);
    if (!listing)
        return false;

    StrList inner = {0};
    bool found = false;
    for (const struct dirent *entry; !found && *count < CENSUS_LIMIT && (entry = readdir(listing));
         ++*count) {
        found = mirror_is_code(entry->d_name);
        if (*entry->d_name != '.' && (entry->d_type == DT_DIR || entry->d_type == DT_UNKNOWN))
            PUSH(arena, inner, path_join(arena, folder, entry->d_name));
    }
    closedir(listing);

    EACH (path, inner)
        found = found || (*count < CENSUS_LIMIT && holds_code(arena, *path, count));
    return found;
}

static bool is_bulk(Arena *arena, const char *folder) {
    size_t count = 0;
    return !holds_code(arena, folder, &count) && count >= LARGE_FOLDER;
}

StrList mirror_code_files(Arena *arena, const char *folder) {
    StrList files = {0}, names = fs_list(arena, folder);
    EACH (name, names) {
        const char *path = path_join(arena, folder, *name);
        if (mirror_is_code(*name))
            PUSH(arena, files, path);
        else if (fs_is_folder(path) && !*fs_link_target(arena, path) &&
                 holds_code(arena, path, &(size_t){0}) && !mirror_leaves_out(arena, *name, path))
            strs_extend(arena, &files, mirror_code_files(arena, path));
    }
    return files;
}

static bool is_hollow(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && status.st_mode & HOLLOW;
}

/* False on a file system that does not keep the mark. */
static bool make_hollow(const char *path, const struct stat *original, Diagnostics *diags) {
    if (!observe_possible() || !fs_remove(path, diags))
        return false;
    if (S_ISDIR(original->st_mode))
        return mkdir(path, HOLLOW | 0777) == 0 && is_hollow(path);

    mode_t mode = original->st_mode & S_IXUSR ? 0777 : 0666;
    int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, HOLLOW | mode);
    if (file < 0)
        return false;

    const struct timespec times[] = {original->st_atim, original->st_mtim};
    bool made = is_hollow(path) && ftruncate(file, original->st_size) == 0;
    made = made && futimens(file, times) == 0;
    close(file);
    return made;
}

static bool copy_link(const Mirror *mirror, const char *from, const char *to, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *target =
        path_normal(arena, path_join(arena, path_parent(arena, from), fs_link_target(arena, from)));
    const char *inside = path_below(target, mirror->original);
    const char *in_copy = inside ? path_join(arena, mirror->copy, inside) : NULL;
    if (inside && fs_has(arena, mirror->copy, str_until(arena, inside, "/")))
        target = path_relative(arena, path_parent(arena, to), in_copy);
    return fs_remove(to, diags) && fs_link(target, to, diags);
}

static bool is_later(struct timespec a, struct timespec b) {
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

static bool is_same_file(const char *from, const char *to, const struct stat *original) {
    struct stat copy;
    if (lstat(to, &copy) != 0 || !S_ISREG(copy.st_mode) || copy.st_size != original->st_size ||
        (copy.st_mode & (S_IXUSR | HOLLOW)) != (original->st_mode & S_IXUSR))
        return false;
    if (is_later(copy.st_ctim, original->st_ctim) && !is_later(copy.st_mtim, original->st_mtim) &&
        !is_later(original->st_mtim, copy.st_mtim))
        return true;

    Digest first, second;
    return sha256_file(from, &first) && sha256_file(to, &second) &&
           memcmp(first.bytes, second.bytes, sizeof first.bytes) == 0;
}

static bool update(const Mirror *mirror, const char *relative, bool in_crowd, Diagnostics *diags);

static bool fill_folder(const Mirror *mirror, const char *relative, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *from = path_join(arena, mirror->original, relative);
    const char *to = path_join(arena, mirror->copy, relative);
    bool in_bulk = is_hollow(to);
    if (in_bulk)
        chmod(to, 0755);
    if ((*fs_link_target(arena, to) || !fs_is_folder(to)) && !fs_remove(to, diags))
        return false;
    if (!fs_make_folders(to, diags))
        return false;

    StrList present = fs_list(arena, to), wanted = fs_list(arena, from);
    EACH (name, present)
        if (!fs_has(arena, from, *name) && !fs_remove(path_join(arena, to, *name), diags))
            return false;
    EACH (name, wanted)
        if (!update(mirror, path_join(arena, relative, *name),
                    in_bulk || wanted.count > CROWDED_FOLDER, diags))
            return false;
    return true;
}

static bool update(const Mirror *mirror, const char *relative, bool in_crowd, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *from = path_join(arena, mirror->original, relative);
    const char *to = path_join(arena, mirror->copy, relative);
    struct stat status;
    if (lstat(from, &status) != 0)
        return fs_fail(diags, "read", from);
    if (S_ISLNK(status.st_mode))
        return copy_link(mirror, from, to, diags);

    if (S_ISREG(status.st_mode)) {
        if (is_same_file(from, to, &status))
            return true;
        bool can_wait = !mirror_is_code(relative) && (in_crowd || status.st_size > LARGE_BYTES);
        if (can_wait && make_hollow(to, &status, diags))
            return true;
        return fs_remove(to, diags) && fs_copy(from, to, diags);
    }

    const char *in_tree = path_below(relative, mirror->tree);
    if (!in_tree)
        in_tree = str_after(relative, "/");
    if (str_empty(in_tree))
        in_tree = NULL;
    if (!S_ISDIR(status.st_mode) || (in_tree && mirror_leaves_out(arena, in_tree, from)))
        return fs_remove(to, diags);
    if (str_ends(from, "/.git/objects")) /* borrowed: versions often come from git */
        return fs_write(path_join(arena, to, "info/alternates"), str_fmt(arena, "%s\n", from),
                        diags);
    if ((in_crowd ? !holds_code(arena, from, &(size_t){0}) : is_bulk(arena, from)) &&
        make_hollow(to, &status, diags))
        return true;
    return fill_folder(mirror, relative, diags);
}

bool mirror_update(const Mirror *mirror, const char *relative, Diagnostics *diags) {
    return fs_make_folders(mirror->copy, diags) && update(mirror, relative, false, diags);
}

static bool is_mentioned(const char *name, const char *text) {
    for (const char *at = text; at && (at = strstr(at, name)); at++)
        if (at > text && strchr("/\"'", at[-1]) && at[strlen(name)] &&
            strchr("/\"'", at[strlen(name)]))
            return true;
    return false;
}

/* A neighbour is a stranger until the build touches it, so one that cannot be had is left out. */
static void add_neighbour(const Mirror *mirror, const char *relative, bool is_named, Arena *arena) {
    const char *from = path_join(arena, mirror->original, relative);
    const char *to = path_join(arena, mirror->copy, relative);
    Diagnostics ignored = {.arena = arena};
    struct stat status, copy;
    if (lstat(from, &status) != 0 ||
        (S_ISDIR(status.st_mode) && mirror_leaves_out(arena, path_name(from), from))) {
        fs_remove(to, &ignored);
        return;
    }

    bool was_used = lstat(to, &copy) == 0 && !S_ISLNK(copy.st_mode) && !(copy.st_mode & HOLLOW);
    bool can_wait = S_ISDIR(status.st_mode) || S_ISREG(status.st_mode);
    if (!was_used && can_wait && make_hollow(to, &status, &ignored))
        return;
    if (was_used || is_named || S_ISLNK(status.st_mode))
        update(mirror, relative, true, &ignored);
    else
        fs_remove(to, &ignored);
}

bool mirror_surround(const Mirror *mirror, StrList whole, const char *mentions,
                     Diagnostics *diags) {
    Arena *arena = diags->arena;
    StrList steps = str_split(arena, mirror->tree, "/");
    const char *level = "";
    EACH (step, steps) {
        const char *from = path_join(arena, mirror->original, level);
        const char *to = path_join(arena, mirror->copy, level);
        if (!fs_make_folders(to, diags))
            return false;

        StrList present = fs_list(arena, to), names = fs_list(arena, from);
        EACH (name, present)
            if (!fs_has(arena, from, *name) && !fs_remove(path_join(arena, to, *name), diags))
                return false;
        EACH (name, names) {
            const char *inner = *level ? path_join(arena, level, *name) : *name;
            bool is_named = is_mentioned(*name, mentions);
            if (!str_eq(*name, *step) && !strs_has(whole, inner) &&
                (is_named || names.count <= MOST_NEIGHBOURS || strs_has(present, *name)))
                add_neighbour(mirror, inner, is_named, arena);
        }
        level = *level ? path_join(arena, level, *step) : *step;
    }
    return true;
}

/* In place, since a program may have looked at the inode already, as cp does. */
static bool fill_file(const char *from, const char *to) {
    struct stat status;
    int input = open(from, O_RDONLY | O_CLOEXEC), output = open(to, O_WRONLY | O_CLOEXEC);
    bool filled = input >= 0 && output >= 0 && fstat(output, &status) == 0;
    for (ssize_t sent = 1; filled && sent > 0; filled = sent >= 0)
        sent = sendfile(output, input, NULL, 1 << 30);

    filled = filled && futimens(output, (struct timespec[]){status.st_atim, status.st_mtim}) == 0 &&
             fchmod(output, status.st_mode & 0777) == 0;
    close(input);
    return close(output) == 0 && filled;
}

/* A failure here must not leave something that passes for the original. */
static void fill(Arena *arena, const Mirror *mirror, const char *path, bool all_below) {
    const char *relative = path_below(path, mirror->copy);
    const char *from = path_join(arena, mirror->original, relative);
    if (is_hollow(path) && fs_exists(from) &&
        !(fs_is_folder(path) ? fill_folder(mirror, relative, &(Diagnostics){.arena = arena})
                             : fill_file(from, path)))
        _exit(1); /* the observer's end kills the command */

    StrList names =
        all_below && !*fs_link_target(arena, path) ? fs_list(arena, path) : (StrList){0};
    EACH (name, names)
        fill(arena, mirror, path_join(arena, path, *name), true);
}

void mirror_prepare(Arena *arena, const void *context, Access access, const char *path) {
    const Mirror *mirror = context;
    if (!mirror->copy)
        return;

    const char *relative = path_below(path, mirror->copy);
    if (access == ACCESS_READ && strs_any_glob(mirror->delegates, path_name(path)) &&
        fs_is_program(path)) {
        fill(arena, mirror, path_join(arena, mirror->copy, mirror->tree), true);
        mirror_link_hollows(mirror, &(StrList){0}, &(Diagnostics){.arena = arena});
    }
    if (str_empty(relative))
        return;

    const char *parent = path_parent(arena, path);
    if (is_hollow(parent) && (access == ACCESS_WRITE || fs_has(arena, mirror->original, relative)))
        fill(arena, mirror, parent, false);
    if (access != ACCESS_LOOK)
        fill(arena, mirror, path, false);
}

static bool link_hollows(const Mirror *mirror, const char *relative, StrList *linked,
                         Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *path = path_join(arena, mirror->copy, relative);
    if (is_hollow(path) && fs_has(arena, mirror->original, relative)) {
        PUSH(arena, *linked, relative);
        return fs_remove(path, diags) &&
               fs_link(path_join(arena, mirror->original, relative), path, diags);
    }

    StrList names = *fs_link_target(arena, path) ? (StrList){0} : fs_list(arena, path);
    EACH (name, names)
        if (!link_hollows(mirror, path_join(arena, relative, *name), linked, diags))
            return false;
    return true;
}

bool mirror_link_hollows(const Mirror *mirror, StrList *linked, Diagnostics *diags) {
    return link_hollows(mirror, "", linked, diags);
}

bool mirror_restore_hollows(const Mirror *mirror, StrList linked, Diagnostics *diags) {
    Arena *arena = diags->arena;
    EACH (relative, linked) {
        const char *path = path_join(arena, mirror->copy, *relative);
        struct stat original;
        bool is_there = lstat(path_join(arena, mirror->original, *relative), &original) == 0;
        if (!is_there && !fs_remove(path, diags))
            return false;
        if (is_there && !make_hollow(path, &original, diags))
            return fs_fail(diags, "write", path);
    }
    return true;
}
