#include "os/home.h"

#include "base/path.h"
#include "os/fs.h"

#include <pwd.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const part_names[] = {
    [HOME_ANSWERS] = "answers",
    [HOME_BUILDS] = "builds",
    [HOME_BUNDLES] = "bundles",
    [HOME_DEPENDENCIES] = "dependencies",
    [HOME_DOWNLOADS] = "downloads",
    [HOME_ENVIRONMENTS] = "environments",
    [HOME_GIT] = "git",
    [HOME_HELPERS] = "helpers",
    [HOME_JIT] = "jit",
    [HOME_MATRIX] = "matrix",
    [HOME_PYTHON] = "python",
    [HOME_PYTHONS] = "pythons",
    [HOME_SOURCES] = "sources",
    [HOME_STEPS] = "steps",
    [HOME_TOOLCHAINS] = "toolchains",
    [HOME_WHEELS] = "wheels",
};

static const char *user_folder(Arena *arena) {
    if (!str_empty(getenv("HOME")))
        return getenv("HOME");
    const struct passwd *user = getpwuid(getuid());
    return user ? str_copy(arena, user->pw_dir) : ".";
}

const char *home_folder(Arena *arena) {
    const char *cache =
        str_or(getenv("XDG_CACHE_HOME"), path_join(arena, user_folder(arena), ".cache"));
    return fs_absolute(arena, str_or(getenv("EXTBUILD_HOME"), path_join(arena, cache, "extbuild")));
}

const char *home_part(Arena *arena, HomePart part) {
    return path_join(arena, home_folder(arena), part_names[part]);
}

const char *home_in(Arena *arena, HomePart part, const char *name) {
    return path_join(arena, home_part(arena, part), name);
}

const char *home_file(Arena *arena, HomeFile file) {
    const char *const names[] = {[HOME_FILE_IN_USE] = "in-use",
                                 [HOME_FILE_KEY] = str_fmt(arena, "key-%ld", (long)geteuid()),
                                 [HOME_FILE_LIMIT] = "cache-limit"};
    return path_join(arena, home_folder(arena), names[file]);
}

void home_choose(Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *usual = home_folder(arena);
    if (!str_empty(getenv("EXTBUILD_HOME")) ||
        (fs_make_folders(usual, &(Diagnostics){.arena = arena}) && access(usual, W_OK) == 0))
        return;
    const char *spare =
        str_fmt(arena, "%s/extbuild-%ld", str_or(getenv("TMPDIR"), "/tmp"), (long)getuid());
    struct stat status;
    mkdir(spare, 0700);
    /* Anyone may have made it, and what it holds gets run. */
    if (lstat(spare, &status) != 0 || !S_ISDIR(status.st_mode) || status.st_uid != getuid())
        return;
    setenv("EXTBUILD_HOME", spare, 1);
    SAY(diags, LEVEL_WARNING, "%s cannot be written; using %s, unless you set EXTBUILD_HOME", usual,
        spare);
}
