#include "store/prune.h"

#include "base/path.h"
#include "os/fs.h"
#include "os/home.h"
#include "store/steps.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

#define DEFAULT_LIMIT (10ULL << 30)
#define LIMIT_FILE "cache-limit"

const char *cache_kind_name(CacheKind kind) {
    static const char *const names[] = {"build", "step", "wheel"};
    return names[kind];
}

static uint64_t folder_bytes(const char *folder) {
    struct stat status;
    if (lstat(folder, &status) != 0)
        return 0;
    if (!S_ISDIR(status.st_mode))
        return (uint64_t)status.st_size;
    Arena scratch = {0};
    uint64_t bytes = 0;
    StrList names = fs_list(&scratch, folder);
    EACH (name, names)
        bytes += folder_bytes(path_join(&scratch, folder, *name));
    arena_free(&scratch);
    return bytes;
}

static int latest_first(const void *a, const void *b) {
    int64_t first = ((const CacheItem *)a)->last_used, second = ((const CacheItem *)b)->last_used;
    return (first < second) - (first > second);
}

static CacheItems single_items(Arena *arena) {
    CacheItems items = {0};
    for (CacheKind kind = 0; kind < CACHE_KINDS; kind++) {
        StrList folders =
            fs_glob(arena, home_folder(arena), str_fmt(arena, "%ss/*", cache_kind_name(kind)));
        struct stat status;
        EACH (folder, folders)
            if (stat(*folder, &status) == 0 && !str_ends(*folder, TEMPORARY_SUFFIX) &&
                (kind != CACHED_STEP || str_ends(*folder, STEP_SUFFIX)))
                PUSH(arena, items,
                     (CacheItem){kind, *folder, folder_bytes(*folder),
                                 status.st_mtim.tv_sec * 1000 + status.st_mtim.tv_nsec / 1000000});
    }
    if (items.count)
        qsort(items.items, items.count, sizeof *items.items, latest_first);
    return items;
}

static CacheItems with_steps_joined(Arena *arena, CacheItems items) {
    CacheItems joined = {0};
    size_t place = SIZE_MAX;
    EACH (item, items) {
        if (item->kind == CACHED_STEP && place < joined.count) {
            joined.items[place].bytes += item->bytes;
            continue;
        }
        PUSH(arena, joined, *item);
        if (item->kind == CACHED_STEP) {
            place = joined.count - 1;
            joined.items[place].folder = home_part(arena, HOME_STEPS);
        }
    }
    return joined;
}

CacheItems cache_items(Arena *arena) {
    return with_steps_joined(arena, single_items(arena));
}

uint64_t cache_limit(Arena *arena) {
    uint64_t bytes =
        strtoull(str_or(fs_read(arena, path_join(arena, home_folder(arena), LIMIT_FILE), NULL), ""),
                 NULL, 10);
    return bytes ? bytes : DEFAULT_LIMIT;
}

bool cache_set_limit(uint64_t bytes, Diagnostics *diags) {
    return fs_write(path_join(diags->arena, home_folder(diags->arena), LIMIT_FILE),
                    str_fmt(diags->arena, "%llu\n", (unsigned long long)bytes), diags);
}

static bool remove_unless_busy(const CacheItem *item, bool *gone, Diagnostics *diags) {
    int lock = fs_try_lock(path_join(diags->arena, item->folder, "lock"));
    *gone = lock != FS_BUSY;
    bool ok = !*gone || fs_remove(item->folder, diags);
    fs_unlock(lock);
    return ok;
}

/* What killed runs left half done. Their process numbers may be another machine's, so age decides.
 */
static void remove_abandoned(Arena *arena) {
    enum { DAY_SECONDS = 24 * 3600 };
    StrList paths = strs_concat(arena, fs_glob(arena, home_folder(arena), "*/*.part"),
                                fs_glob(arena, home_folder(arena), "downloads/*/*.part"));
    struct stat status;
    strs_extend(arena, &paths, fs_glob(arena, home_folder(arena), "steps/*.lock"));
    EACH (path, paths)
        if (lstat(*path, &status) == 0 && status.st_ctime + DAY_SECONDS < time(NULL))
            fs_remove(*path, &(Diagnostics){.arena = arena});
}

bool cache_prune(uint64_t limit, const char *spared, CacheItems *removed, Diagnostics *diags) {
    Arena *arena = diags->arena;
    remove_abandoned(arena);
    CacheItems items = single_items(arena);
    uint64_t total = 0;
    EACH (item, items)
        total += item->bytes;
    for (CacheKind kind = 0; kind < CACHE_KINDS; kind++) {
        for (size_t i = items.count; i-- > 0 && (total > limit || !limit);) {
            const CacheItem *item = &items.items[i];
            bool gone = false;
            if (item->kind == kind && !str_eq(item->folder, spared) &&
                !remove_unless_busy(item, &gone, diags))
                return false;
            total -= gone ? item->bytes : 0;
            if (gone)
                PUSH(arena, *removed, *item);
        }
    }
    *removed = with_steps_joined(arena, *removed);
    return true;
}

void cache_prune_if_due(Arena *arena) {
    enum { HOUR_SECONDS = 3600 };
    const char *mark = home_in(arena, HOME_ANSWERS, "pruned");
    Diagnostics ignored = {.arena = arena};
    struct stat status;
    if ((stat(mark, &status) == 0 && status.st_mtime + HOUR_SECONDS > time(NULL)) ||
        !fs_write(mark, "", &ignored))
        return;
    fs_touch(mark);
    cache_prune(cache_limit(arena), NULL, &(CacheItems){0}, &ignored);
}
