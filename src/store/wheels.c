#include "store/wheels.h"

#include "base/path.h"
#include "format/sha256.h"
#include "os/fs.h"
#include "os/home.h"
#include "store/prune.h"

#include <stdlib.h>
#include <sys/stat.h>

static int last_used_first(const void *a, const void *b) {
    struct stat first = {0}, second = {0};
    stat(((const Entry *)a)->folder, &first);
    stat(((const Entry *)b)->folder, &second);
    return (first.st_mtime < second.st_mtime) - (first.st_mtime > second.st_mtime);
}

EntryList wheels_stored(Arena *arena) {
    EntryList entries = entries_in(arena, home_part(arena, HOME_WHEELS), "*");
    if (entries.count)
        qsort(entries.items, entries.count, sizeof *entries.items, last_used_first);
    return entries;
}

const char *wheels_take(Arena *arena, const Entry *entry) {
    const char *wheel = path_join(arena, entry->folder, path_name(entry->wheel));
    cache_hold_item(arena, entry->folder);
    Digest digest;
    if (!sha256_file(wheel, &digest) || !str_eq(digest_hex(arena, &digest), entry->sha256)) {
        fs_remove(entry->folder, &(Diagnostics){.arena = arena});
        return NULL;
    }
    fs_touch(entry->folder);
    return wheel;
}

/* The entry is written last, so a wheel that was cut short is never found. */
bool wheels_store(Entry *entry, const char *wheel, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *inputs = manifest_render(arena, &entry->manifest, false);
    const char *tools = str_fmt(arena, "%s %s", entry->toolchain, str_or(entry->shown_gpus, ""));
    const char *variant = short_hash(arena, str_fmt(arena, "%s\n%s", tools, inputs));
    entry->folder = home_in(arena, HOME_WHEELS, str_fmt(arena, "%.32s-%s", entry->key, variant));
    if (!fs_make_folders(entry->folder, diags))
        return false;

    cache_hold_item(arena, entry->folder);
    return fs_copy(wheel, path_join(arena, entry->folder, entry->wheel), diags) &&
           entry_write(entry, entry->folder, diags);
}
