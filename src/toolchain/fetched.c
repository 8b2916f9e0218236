/* conda's packages hold their own folder's name, so they cannot be installed elsewhere and moved.
 * A folder therefore counts only once its mark has been written. */
#include "toolchain/fetched.h"

#include "base/path.h"
#include "os/fs.h"
#include "os/home.h"

const char *store_folder(Arena *arena) {
    return fs_real(arena, home_part(arena, HOME_TOOLCHAINS));
}

StrList store_folders(Arena *arena) {
    StrList folders = {0}, marks = fs_glob(arena, store_folder(arena), "*/" TOOLCHAIN_MARK);
    EACH (mark, marks)
        PUSH(arena, folders, path_parent(arena, *mark));
    return folders;
}

StrList store_names(Arena *arena) {
    StrList names = {0}, folders = store_folders(arena);
    EACH (folder, folders)
        PUSH(arena, names, path_name(*folder));
    return names;
}

static int lock_name(const char *name, Diagnostics *diags) {
    return fs_lock(home_in(diags->arena, HOME_TOOLCHAINS, str_fmt(diags->arena, ".%s.lock", name)),
                   diags);
}

static bool fetch_by_route(const Fetcher *fetcher, const Offer *offer, const char *folder,
                           Diagnostics *diags) {
    if (offer->row->route == DOWNLOAD_CONDA)
        return fetch_from_conda(fetcher, offer, folder, diags);
    if (offer->row->route == DOWNLOAD_REDIST)
        return fetch_from_redist(fetcher, offer, folder, diags);
    return packages_install_private(fetcher->client, folder, offer->packages, offer->name, diags);
}

static bool fetch_unless_there(const Fetcher *fetcher, const Offer *offer, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *folder = path_join(arena, store_folder(arena), offer->name);
    if (fs_has(arena, folder, TOOLCHAIN_MARK))
        return true;
    if (fetcher->client->offline)
        return FAIL(diags, STATUS_NO_TOOLCHAIN, "offline",
                    .what =
                        str_fmt(arena, "%s has not been fetched yet", offer_title(arena, offer)),
                    .fix = "drop --offline");
    SAY(diags, LEVEL_NOTE, "fetching %s into %s; your environment is not changed",
        offer_title(arena, offer), store_folder(arena));
    if (fs_empty_folder(folder, diags) && fetch_by_route(fetcher, offer, folder, diags) &&
        fs_write(path_join(arena, folder, TOOLCHAIN_MARK), strs_join(arena, offer->packages, "\n"),
                 diags))
        return true;
    fs_remove(folder, diags);
    return false;
}

bool store_fetch(const Fetcher *fetcher, const Offer *offer, Diagnostics *diags) {
    int lock = lock_name(offer->name, diags);
    bool fetched = lock >= 0 && fetch_unless_there(fetcher, offer, diags);
    fs_unlock(lock);
    return fetched;
}

bool store_remove(const char *name, Diagnostics *diags) {
    Arena *arena = diags->arena;
    int lock = lock_name(name, diags);
    const char *folder = path_join(arena, store_folder(arena), name);
    bool removed = lock >= 0 && fs_remove(path_join(arena, folder, TOOLCHAIN_MARK), diags) &&
                   fs_remove(folder, diags);
    fs_unlock(lock);
    return removed;
}
