#include "store/sharing.h"

#include "base/path.h"
#include "base/secrets.h"
#include "os/archives.h"
#include "os/fs.h"
#include "os/home.h"
#include "os/variables.h"
#include "store/variables.h"

static bool files_hold_any(StrList paths, StrList secrets) {
    bool is_held = false;
    EACH (path, paths) {
        Arena scratch = {0};
        size_t size = 0;
        const char *bytes = secrets.count ? fs_read(&scratch, *path, &size) : NULL;
        EACH (secret, secrets)
            is_held |= bytes && memmem(bytes, size, *secret, strlen(*secret));
        arena_free(&scratch);
    }
    return is_held;
}

bool sharing_files_hold_secret(StrList paths) {
    return files_hold_any(paths, secrets_known());
}

/* A build may copy a variable that does not count, such as the cache's own token, into its wheel.
 * Only the secrets that it could have read are looked for, since a weak one may be a common word.
 */
static bool wheel_holds_secret(Arena *arena, const Entry *entry) {
    StrList secrets = {0};
    EACH (input, entry->manifest.inputs) {
        if (input->kind != INPUT_VARIABLE)
            continue;
        StrList read = variables_secrets(arena, input->name);
        EACH (secret, read)
            if (strs_has(secrets_known(), *secret))
                strs_add_new(arena, &secrets, *secret);
    }
    if (!secrets.count)
        return false;

    Diagnostics ignored = {.arena = arena};
    const char *folder = fs_temporary_name(arena, home_in(arena, HOME_DOWNLOADS, "team"));
    bool is_unpacked =
        fs_make_folders(folder, &ignored) &&
        unpack_archive(path_join(arena, entry->folder, entry->wheel), folder, &ignored);
    StrList paths = {0};
    strs_add_prefixed(arena, &paths, str_fmt(arena, "%s/", folder), fs_walk(arena, folder));
    bool may_hold = !is_unpacked || files_hold_any(paths, secrets);
    fs_remove(folder, &ignored);
    return may_hold;
}

const char *sharing_prepare(Arena *arena, const InputSettings *settings, const Entry *entry,
                            Entry *out) {
    *out = *entry;
    out->driver_stub = NULL;
    out->origin = NULL;
    out->manifest = (Manifest){0};
    EACH (input, entry->manifest.inputs) {
        Input shared = *input;
        if (is_private_digest(input->state) && input->kind == INPUT_FIELD)
            return str_fmt(arena, "there is a secret in %s", input->name);
        if (is_private_digest(input->state))
            shared.state = variables_team_state(arena, settings, input->name, entry->key);
        if (!shared.state)
            return str_fmt(
                arena, "its build could read the secret in %s, and may depend on it",
                str_or(variables_secret_name(arena, settings, input->name), input->name));
        PUSH(arena, out->manifest.inputs, shared);
    }
    return wheel_holds_secret(arena, entry) ? "its build has written a secret into it" : NULL;
}
