#include "wheel/former.h"

#include "base/path.h"
#include "os/fs.h"
#include "os/process.h"

#include <stdio.h>
#include <unistd.h>

#define LOCK_FILE "lock"
#define WHOLE_FOLDER "environment" /* it has this name only while it is whole */
#define PARTIAL_FOLDER "partial"
#define REPLACED_FILE "replaced"
#define IGNORE_FILE ".gitignore"

/* This process, or the one that it is a copy of, has the lock. */
static bool is_holder;

static const char *folder_of(Arena *arena, const char *environment) {
    return str_fmt(arena, "%s.extbuild-former", environment);
}

static const char *part_of(Arena *arena, const char *environment, const char *name) {
    return path_join(arena, folder_of(arena, environment), name);
}

bool former_is_pending(Arena *arena, const char *environment) {
    return !is_holder && fs_exists(part_of(arena, environment, LOCK_FILE));
}

int former_lock(const char *environment, Diagnostics *diags) {
    int lock = fs_lock(part_of(diags->arena, environment, LOCK_FILE), diags);
    is_holder = lock >= 0;
    return lock;
}

void former_unlock(Arena *arena, const char *environment, int lock) {
    if (!fs_exists(part_of(arena, environment, WHOLE_FOLDER))) {
        StrList names = fs_list(arena, folder_of(arena, environment));
        EACH (name, names)
            if (!str_eq(*name, LOCK_FILE))
                fs_remove(part_of(arena, environment, *name), &(Diagnostics){.arena = arena});
        unlink(part_of(arena, environment, LOCK_FILE));
        rmdir(folder_of(arena, environment));
    }
    fs_unlock(lock);
    is_holder = false;
}

/* The folder itself stays, since it may be a mount. */
static bool remove_contents(const char *folder, Diagnostics *diags) {
    StrList names = fs_list(diags->arena, folder);
    EACH (name, names)
        if (!fs_remove(path_join(diags->arena, folder, *name), diags))
            return false;
    return true;
}

/* Neither a mount nor a folder of a container's image can be renamed. */
static bool copy_contents(const char *from, const char *to, Diagnostics *diags) {
    Arena *arena = diags->arena;
    Command copy = {.argv = STRS(arena, "cp", "-a", path_join(arena, from, "."), to)};
    Outcome outcome = process_run(arena, &copy);
    if (outcome.ok)
        return true;
    return FAIL(
        diags, STATUS_FAILED, "installer", .what = str_fmt(arena, "cannot copy %s to %s", from, to),
        .why = outcome_reason(arena, &outcome), .fix = "correct that and run extbuild again");
}

bool former_set_aside(const char *environment, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *whole = part_of(arena, environment, WHOLE_FOLDER);
    const char *partial = part_of(arena, environment, PARTIAL_FOLDER);
    if (!fs_remove(part_of(arena, environment, REPLACED_FILE), diags))
        return false;
    if (!fs_write(part_of(arena, environment, IGNORE_FILE), "*\n", diags))
        return false;
    if (rename(environment, whole) == 0)
        return true;

    if (!fs_empty_folder(partial, diags) || !copy_contents(environment, partial, diags))
        return false;
    return fs_rename(partial, whole, diags) && remove_contents(environment, diags);
}

bool former_mark_replaced(const char *environment, Diagnostics *diags) {
    return fs_write(part_of(diags->arena, environment, REPLACED_FILE), "", diags);
}

bool former_drop(const char *environment, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *whole = part_of(arena, environment, WHOLE_FOLDER);
    const char *partial = part_of(arena, environment, PARTIAL_FOLDER);
    if (!fs_remove(partial, diags))
        return false;
    if (!fs_exists(whole))
        return true;
    return fs_rename(whole, partial, diags) && fs_remove(partial, diags);
}

bool former_put_back(const char *environment, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *whole = part_of(arena, environment, WHOLE_FOLDER);
    if (!fs_exists(whole))
        return true;
    if (!fs_remove(part_of(arena, environment, REPLACED_FILE), diags) ||
        !remove_contents(environment, diags))
        return false;

    bool is_moved = rename(whole, environment) == 0;
    if (!is_moved && !copy_contents(whole, environment, diags))
        return false;
    SAY(diags, LEVEL_NOTE, "put back: %s, which uv had made anew", environment);
    return former_drop(environment, diags);
}

bool former_recover(const char *environment, Diagnostics *diags) {
    Arena *arena = diags->arena;
    bool is_replaced = fs_exists(part_of(arena, environment, REPLACED_FILE));
    if (is_replaced && fs_glob(arena, environment, "lib/*/site-packages/*.dist-info").count)
        return former_drop(environment, diags);
    return former_put_back(environment, diags);
}
