#include "store/prune.h"

#include "base/path.h"
#include "os/fs.h"
#include "os/memo.h"
#include "store/editables.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#define DEFAULT_LIMIT (10ULL << 30)
#define ITEM_LOCK "lock"

enum { HOUR_SECONDS = 3600, DAY_SECONDS = 24 * HOUR_SECONDS };

typedef struct {
    CacheItems items;        /* the most recently used first */
    uint64_t total, size;    /* what they take, and what they may */
    bool is_alone;           /* no other command runs in this home */
    StrList editable_builds; /* the build folders that editable installs need */
    Pruned *out;
    Diagnostics *diags;
} Pruning;

uint64_t cache_limit(Arena *arena) {
    const char *text = fs_read(arena, home_file(arena, HOME_FILE_LIMIT), NULL);
    uint64_t bytes = strtoull(str_or(text, ""), NULL, 10);
    return bytes ? bytes : DEFAULT_LIMIT;
}

bool cache_set_limit(uint64_t bytes, Diagnostics *diags) {
    return fs_write(home_file(diags->arena, HOME_FILE_LIMIT),
                    str_fmt(diags->arena, "%llu\n", (unsigned long long)bytes), diags);
}

void cache_hold_item(Arena *arena, const char *folder) {
    fs_share_lock(path_join(arena, folder, ITEM_LOCK));
}

/* An item counts as whole while it has its name, so it loses that first. */
static bool remove_item(Pruning *pruning, const CacheItem *item) {
    Arena *arena = pruning->diags->arena;
    const char *doomed = fs_temporary_name(arena, home_in(arena, item->part, "removed"));
    if (rename(item->path, doomed) != 0 && errno != ENOENT)
        return fs_fail(pruning->diags, "remove", item->path);

    pruning->total -= item->bytes;
    PUSH(arena, pruning->out->removed, *item);
    return fs_remove(doomed, pruning->diags);
}

static bool serves_editable(const Pruning *pruning, const CacheItem *item) {
    if (home_part_info(item->part)->holds_build_tools)
        return pruning->editable_builds.count > 0;
    return strs_has(pruning->editable_builds, item->path);
}

static bool remove_unless_needed(Pruning *pruning, const CacheItem *item) {
    if (serves_editable(pruning, item)) {
        pruning->out->bytes_for_editables += item->bytes;
        return true;
    }

    int lock = fs_try_lock(path_join(pruning->diags->arena, item->path, ITEM_LOCK));
    bool has_own_lock = home_part_info(item->part)->is_limited;
    bool is_in_use = has_own_lock ? lock == FS_BUSY : !pruning->is_alone;
    if (is_in_use)
        pruning->out->bytes_in_use += item->bytes;
    bool ok = is_in_use || remove_item(pruning, item);
    fs_unlock(lock);
    return ok;
}

/* What killed commands left half done. While others run, only its age can tell. */
static bool remove_abandoned(Pruning *pruning) {
    EACH (item, pruning->items) {
        if (!item->is_temporary)
            continue;
        if (!pruning->is_alone && !fs_is_older(item->path, DAY_SECONDS))
            pruning->total -= item->bytes;
        else if (!remove_item(pruning, item))
            return false;
    }
    return true;
}

/* The lock NAME.lock lies beside the item NAME, and outlives it. */
static void remove_idle_locks(const Pruning *pruning) {
    Arena *arena = pruning->diags->arena;
    StrList locks = fs_glob(arena, home_part(arena, HOME_STEPS), "*.lock");
    EACH (lock, locks)
        if (fs_is_older(*lock, DAY_SECONDS))
            remove(*lock);

    EACH (item, pruning->out->removed)
        if (pruning->is_alone)
            remove(str_fmt(arena, "%s.lock", item->path));
}

/* Each cheap kind has a turn of its own. The dear ones share the last, so age decides among them.
 */
static HomePart turn_of(const CacheItem *item) {
    return home_part_info(item->part)->is_dear ? HOME_PART_COUNT : item->part;
}

static bool remove_until_it_fits(Pruning *pruning) {
    for (HomePart turn = 0; turn <= HOME_PART_COUNT; turn++) {
        for (size_t i = pruning->items.count; i-- > 0;) {
            const CacheItem *item = &pruning->items.items[i];
            if (pruning->size && pruning->total <= pruning->size)
                return true;
            if (item->is_temporary || turn_of(item) != turn)
                continue;
            if (!remove_unless_needed(pruning, item))
                return false;
        }
    }
    return true;
}

bool cache_shrink(CacheScope scope, uint64_t size, Pruned *out, Diagnostics *diags) {
    Arena *arena = diags->arena;
    *out = (Pruned){0};

    /* A command that starts meanwhile waits for this lock. */
    int lock = FS_BUSY;
    if (scope == CACHE_WHOLE)
        lock = fs_try_lock(home_file(arena, HOME_FILE_IN_USE));
    bool is_alone = lock >= 0 || (lock != FS_BUSY && errno == ENOENT);

    Pruning pruning = {.items = inventory_take(arena, scope),
                       .size = size,
                       .is_alone = is_alone,
                       .out = out,
                       .diags = diags};
    pruning.total = inventory_bytes(pruning.items, scope);
    EACH (item, pruning.items)
        if (item->part == HOME_BUILDS && editables_need(arena, item->path))
            PUSH(arena, pruning.editable_builds, item->path);

    bool ok = remove_abandoned(&pruning) && remove_until_it_fits(&pruning);
    remove_idle_locks(&pruning);
    fs_unlock(lock);
    return ok;
}

void cache_prune_if_due(Arena *arena) {
    Question recently = {.topic = "pruned", .subject = home_folder(arena), .seconds = HOUR_SECONDS};
    if (memo_recall(arena, recently))
        return;

    memo_keep(arena, recently, "yes");
    Pruned pruned;
    cache_shrink(CACHE_LIMITED, cache_limit(arena), &pruned, &(Diagnostics){.arena = arena});
}
