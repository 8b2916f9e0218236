#include "environment/replacement.h"

#include "base/path.h"
#include "environment/uv_environment.h"
#include "os/fs.h"
#include "wheel/former.h"
#include "wheel/guardian.h"
#include "wheel/transaction.h"

/* A path that is not there may still be a link's target. */
static const char *real_path_of(Arena *arena, const char *folder) {
    const char *parent = fs_real(arena, path_parent(arena, folder));
    const char *name = str_or(fs_link_target(arena, folder), path_name(folder));
    return fs_real(arena, path_join(arena, parent, name));
}

/* The environment may be in pieces, so no Python is asked. */
static bool settle(const char *real, Diagnostics *diags) {
    Arena *arena = diags->arena;
    StrList sites = fs_glob(arena, real, "lib/*/site-packages");
    Python python = {.prefix = real, .base_prefix = "", .site_packages = real};
    if (sites.count)
        python.site_packages = sites.items[0];
    return transaction_settle(&python, diags);
}

bool replacement_look(Replacement *replacement, Diagnostics *diags) {
    Arena *arena = diags->arena;
    for (;;) {
        UvIntent intent = uv_environment_intent(arena, replacement->uv, replacement->words);
        const char *real = real_path_of(arena, intent.folder);
        replacement->folder = intent.replaces ? intent.folder : NULL;
        if (!former_is_pending(arena, real))
            return true;

        if (!settle(real, diags))
            return false;
    }
}

/* The transaction's own guardian may still be at work, so this waits for it. */
static void put_back(const Replacement *replacement, Diagnostics *diags) {
    Diagnostics attempt = diag_attempt(diags);
    settle(replacement->real, &attempt);
    former_put_back(replacement->real, diags);
}

static void rescue(void *context) {
    Replacement *replacement = context;
    Diagnostics *diags = &replacement->guardians;
    put_back(replacement, diags);
    EACH (problem, diags->problems)
        diag_say(diags, LEVEL_WARNING, problem_render(diags->arena, problem));
    former_unlock(diags->arena, replacement->real, replacement->lock);
}

/* Another command may have made the new environment while we waited for the lock. */
static bool is_still_wanted(const Replacement *replacement, const char *real, Diagnostics *diags) {
    if (!settle(real, diags) || !former_recover(real, diags))
        return false;
    return uv_environment_intent(diags->arena, replacement->uv, replacement->words).replaces;
}

bool replacement_begin(Replacement *replacement, Diagnostics *diags) {
    Arena *arena = diags->arena;
    if (!replacement->folder)
        return true;

    const char *real = real_path_of(arena, replacement->folder);
    replacement->lock = former_lock(real, diags);
    if (replacement->lock < 0)
        return false;

    size_t problems = diags->problems.count;
    if (!is_still_wanted(replacement, real, diags)) {
        former_unlock(arena, real, replacement->lock);
        return diags->problems.count == problems;
    }

    replacement->real = real;
    replacement->guardians = diag_attempt(diags);
    Guardian guardian = {.rescue = rescue, .context = replacement, .lock = replacement->lock};
    if (!guardian_start(&guardian)) {
        fs_fail(diags, "start a process to guard", real);
        former_unlock(arena, real, replacement->lock);
        replacement->real = NULL;
        return false;
    }

    SAY(diags, LEVEL_NOTE, "uv makes %s anew; the old one is kept until the new one works",
        replacement->folder);
    if (!former_set_aside(real, diags) || !fs_make_folders(real, diags))
        return false;
    if (!uv_environment_python(replacement->uv, replacement->words, diags))
        return false;
    return former_mark_replaced(real, diags);
}

void replacement_end(Replacement *replacement, bool succeeded, Diagnostics *diags) {
    if (!replacement->real)
        return;

    guardian_hold_signals();
    if (succeeded)
        former_drop(replacement->real, diags);
    else
        put_back(replacement, diags);
    guardian_dismiss();
    former_unlock(diags->arena, replacement->real, replacement->lock);
    replacement->real = NULL;
    guardian_release_signals();
}
