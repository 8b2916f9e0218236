#include "store/inventory.h"

#include "base/path.h"
#include "os/fs.h"

#include <stdlib.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

static int64_t milliseconds(struct timespec time) {
    return time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

/* The limited kinds are dated at each use. For the others, the last read of a file has to tell. */
static void measure(CacheItem *item, const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0)
        return;
    if (path == item->path)
        item->last_used = milliseconds(status.st_mtim);
    if (S_ISREG(status.st_mode) && !home_part_info(item->part)->is_limited)
        item->last_used = MAX(item->last_used, milliseconds(status.st_atim));
    if (!S_ISDIR(status.st_mode)) {
        item->bytes += (uint64_t)status.st_size;
        return;
    }

    Arena scratch = {0};
    StrList names = fs_list(&scratch, path);
    EACH (name, names)
        measure(item, path_join(&scratch, path, *name));
    arena_free(&scratch);
}

static bool is_item(Arena *arena, HomePart part, const char *name) {
    const HomePartInfo *info = home_part_info(part);
    if (str_ends(name, ".lock") || !str_glob(name, info->pattern))
        return false;
    return !info->mark || fs_has(arena, home_in(arena, part, name), info->mark);
}

/* In a folder that several users share, only its maker can empty such an item. */
static bool is_another_users(const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISDIR(status.st_mode))
        return false;
    return status.st_uid != geteuid() && access(path, W_OK) != 0;
}

static void add_items(Arena *arena, HomePart part, CacheItems *items) {
    /* Other homes may share a linked folder, and we cannot see whether their commands run. */
    const char *folder = home_part(arena, part);
    if (*fs_link_target(arena, folder) && !home_part_info(part)->is_limited)
        return;

    StrList names = fs_list(arena, folder);
    EACH (name, names) {
        CacheItem item = {.part = part,
                          .path = path_join(arena, folder, *name),
                          .is_temporary = fs_is_temporary_name(*name)};
        if (!item.is_temporary && !is_item(arena, part, *name))
            continue;
        if (is_another_users(item.path))
            continue;
        measure(&item, item.path);
        PUSH(arena, *items, item);
    }
}

static int latest_first(const void *a, const void *b) {
    int64_t first = ((const CacheItem *)a)->last_used, second = ((const CacheItem *)b)->last_used;
    return (first < second) - (first > second);
}

static bool is_in_scope(HomePart part, CacheScope scope) {
    return scope == CACHE_WHOLE || home_part_info(part)->is_limited;
}

CacheItems inventory_take(Arena *arena, CacheScope scope) {
    CacheItems items = {0};
    for (HomePart part = 0; part < HOME_PART_COUNT; part++)
        if (is_in_scope(part, scope))
            add_items(arena, part, &items);
    if (items.count)
        qsort(items.items, items.count, sizeof *items.items, latest_first);
    return items;
}

CacheItems inventory_summary(Arena *arena, CacheItems items) {
    CacheItems summary = {0};
    size_t ordinals[HOME_PART_COUNT] = {0}; /* of each folder's one item, counted from 1 */
    EACH (item, items) {
        size_t ordinal = ordinals[item->part];
        if (ordinal && summary.items) {
            summary.items[ordinal - 1].bytes += item->bytes;
            continue;
        }

        CacheItem listed = *item;
        if (home_part_info(item->part)->as_one) {
            listed.path = home_part(arena, item->part);
            ordinals[item->part] = summary.count + 1;
        }
        PUSH(arena, summary, listed);
    }
    return summary;
}

uint64_t inventory_bytes(CacheItems items, CacheScope scope) {
    uint64_t total = 0;
    EACH (item, items)
        if (is_in_scope(item->part, scope))
            total += item->bytes;
    return total;
}
