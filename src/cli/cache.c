/* extbuild cache [show] | limit SIZE | prune [SIZE] | clear */
#include "cli/commands.h"

#include "base/path.h"
#include "format/json.h"
#include "os/home.h"
#include "store/prune.h"
#include "store/wheels.h"

#include <time.h>

static const char *size_text(Arena *arena, uint64_t bytes) {
    double megabytes = (double)bytes / (1 << 20);
    return megabytes < 1024 ? str_fmt(arena, "%.1f MB", megabytes)
                            : str_fmt(arena, "%.1f GB", megabytes / 1024);
}

static const char *date_text(Arena *arena, int64_t milliseconds) {
    time_t seconds = milliseconds / 1000;
    struct tm parts;
    char text[32] = "";
    strftime(text, sizeof text, "%Y-%m-%d %H:%M", localtime_r(&seconds, &parts));
    return str_copy(arena, text);
}

static const char *item_title(Arena *arena, const CacheItem *item, EntryList wheels) {
    EACH (entry, wheels)
        if (str_eq(entry->folder, item->folder))
            return str_fmt(arena, "%s %s%s%s", entry->name, entry->version,
                           entry->features.count ? " --" : "",
                           strs_join(arena, entry->features, " --"));
    return item->kind == CACHED_STEP ? "the steps of compiles" : path_name(item->folder);
}

static Node items_node(Arena *arena, CacheItems items, EntryList wheels) {
    Node list = node_list();
    EACH (item, items)
        node_append(arena, &list,
                    MAP_OF(arena, {"kind", node_text(cache_kind_name(item->kind))},
                           {"name", node_text(item_title(arena, item, wheels))},
                           {"path", node_text(item->folder)},
                           {"bytes", node_number(arena, (double)item->bytes)}));
    return list;
}

static uint64_t total_bytes(CacheItems items) {
    uint64_t total = 0;
    EACH (item, items)
        total += item->bytes;
    return total;
}

/* `wheels` were listed before any went. */
static const char *show(Arena *arena, const CacheItems *removed, EntryList wheels, bool json) {
    CacheItems items = cache_items(arena);
    Node root = MAP_OF(
        arena, {"ok", node_bool(true)}, {"limit", node_number(arena, (double)cache_limit(arena))},
        {"bytes", node_number(arena, (double)total_bytes(items))},
        {"items", items_node(arena, items, wheels)},
        {"removed", items_node(arena, removed ? *removed : (CacheItems){0}, wheels)});
    if (json)
        return json_render(arena, &root);

    Buffer text = {.arena = arena};
    if (removed)
        buffer_fmt(&text, "freed %s\n", size_text(arena, total_bytes(*removed)));
    EACH (item, items)
        if (!removed)
            buffer_fmt(&text, "%-5s %10s  %s  %s\n", cache_kind_name(item->kind),
                       size_text(arena, item->bytes), date_text(arena, item->last_used),
                       item_title(arena, item, wheels));
    buffer_fmt(&text, "wheels, steps and builds take %s of the %s allowed, in %s\n",
               size_text(arena, total_bytes(items)), size_text(arena, cache_limit(arena)),
               home_folder(arena));
    return text.text;
}

Output command_cache(const Session *session, const Options *options) {
    Arena *arena = session->arena;
    StrList words = options->words;
    const char *verb = words.count ? words.items[0] : "show";
    uint64_t size = words.count == 2 ? options_size(words.items[1]) : 0;
    EntryList wheels = wheels_stored(arena);
    bool bare = words.count <= 1, sets_limit = str_eq(verb, "limit") && size,
         clears = str_eq(verb, "clear") && bare;
    if (bare && (str_eq(verb, "show") || str_eq(verb, "list")))
        return (Output){show(arena, NULL, wheels, options->json)};

    if (session->settings.dry_run ||
        !(sets_limit || clears || (str_eq(verb, "prune") && (bare || size)))) {
        FAIL(session->diags, STATUS_USAGE, "usage",
             .what = str_fmt(arena, "cannot do 'cache %s%s'", strs_join(arena, words, " "),
                             session->settings.dry_run ? " --dry-run" : ""),
             .fix = "write cache show, cache limit SIZE, cache prune [SIZE] or cache clear, with a "
                    "SIZE such as 5G");
        return (Output){0};
    }

    CacheItems removed = {0};
    if ((sets_limit && !cache_set_limit(size, session->diags)) ||
        !cache_prune(clears || size ? size : cache_limit(arena), NULL, &removed, session->diags))
        return (Output){0};
    return (Output){show(arena, &removed, wheels, options->json)};
}
