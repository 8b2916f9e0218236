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
        if (str_eq(entry->folder, item->path))
            return str_fmt(arena, "%s %s%s%s", entry->name, entry->version,
                           entry->features.count ? " --" : "",
                           strs_join(arena, entry->features, " --"));
    return str_or(home_part_info(item->part)->as_one, path_name(item->path));
}

static Node items_node(Arena *arena, CacheItems items, EntryList wheels) {
    Node list = node_list();
    CacheItems summary = inventory_summary(arena, items);
    EACH (item, summary)
        node_append(arena, &list,
                    MAP_OF(arena, {"kind", node_text(home_part_info(item->part)->kind)},
                           {"name", node_text(item_title(arena, item, wheels))},
                           {"path", node_text(item->path)},
                           {"bytes", node_number(arena, (double)item->bytes)}));
    return list;
}

static const char *as_json(Arena *arena, CacheItems items, const Pruned *pruned, EntryList wheels) {
    uint64_t kept = pruned->bytes_in_use + pruned->bytes_for_editables;
    Node root = MAP_OF(
        arena, {"ok", node_bool(true)}, {"limit", node_number(arena, (double)cache_limit(arena))},
        {"bytes", node_number(arena, (double)inventory_bytes(items, CACHE_WHOLE))},
        {"limited_bytes", node_number(arena, (double)inventory_bytes(items, CACHE_LIMITED))},
        {"kept_bytes", node_number(arena, (double)kept)},
        {"items", items_node(arena, items, wheels)},
        {"removed", items_node(arena, pruned->removed, wheels)});
    return json_render(arena, &root);
}

static void add_list(Buffer *text, CacheItems items, EntryList wheels) {
    Arena *arena = text->arena;
    CacheItems summary = inventory_summary(arena, items);
    EACH (item, summary)
        buffer_fmt(text, "%-10s %10s  %s  %s\n", home_part_info(item->part)->kind,
                   size_text(arena, item->bytes), date_text(arena, item->last_used),
                   item_title(arena, item, wheels));
}

static void add_outcome(Buffer *text, const Pruned *pruned) {
    Arena *arena = text->arena;
    buffer_fmt(text, "freed %s\n", size_text(arena, inventory_bytes(pruned->removed, CACHE_WHOLE)));
    if (pruned->bytes_in_use)
        buffer_fmt(text,
                   "kept %s, which a running extbuild may need; try again when it has ended\n",
                   size_text(arena, pruned->bytes_in_use));
    if (pruned->bytes_for_editables)
        buffer_fmt(text, "kept %s, with which an editable install may build itself again\n",
                   size_text(arena, pruned->bytes_for_editables));
}

/* `wheels` were listed before any went. `pruned` is NULL for a plain listing. */
static Output show(Arena *arena, const Pruned *pruned, EntryList wheels, bool json) {
    CacheItems items = inventory_take(arena, CACHE_WHOLE);
    const Pruned nothing = {.bytes_in_use = 0};
    if (json)
        return (Output){.text = as_json(arena, items, pruned ? pruned : &nothing, wheels)};

    Buffer text = {.arena = arena};
    if (pruned)
        add_outcome(&text, pruned);
    else
        add_list(&text, items, wheels);
    buffer_fmt(&text, "%s holds %s; wheels, steps and builds take %s of the %s allowed\n",
               home_folder(arena), size_text(arena, inventory_bytes(items, CACHE_WHOLE)),
               size_text(arena, inventory_bytes(items, CACHE_LIMITED)),
               size_text(arena, cache_limit(arena)));
    return (Output){.text = text.text};
}

Output command_cache(const Session *session, const Options *options) {
    Arena *arena = session->arena;
    StrList words = options->words;
    const char *verb = words.count ? words.items[0] : "show";
    uint64_t size = words.count == 2 ? options_size(words.items[1]) : 0;
    EntryList wheels = wheels_stored(arena);
    bool is_bare = words.count <= 1;
    if (is_bare && (str_eq(verb, "show") || str_eq(verb, "list")))
        return show(arena, NULL, wheels, options->json);

    bool sets_limit = str_eq(verb, "limit") && size;
    bool prunes_to_limit = str_eq(verb, "prune") && is_bare;
    bool prunes_to_size = str_eq(verb, "prune") && size;
    bool clears = str_eq(verb, "clear") && is_bare;
    bool applies_limit = sets_limit || prunes_to_limit;
    bool shrinks_all = prunes_to_size || clears;
    if (session->settings.dry_run || !(applies_limit || shrinks_all)) {
        FAIL(session->diags, STATUS_USAGE, "usage",
             .what = str_fmt(arena, "cannot do 'cache %s%s'", strs_join(arena, words, " "),
                             session->settings.dry_run ? " --dry-run" : ""),
             .fix = "write cache show, cache limit SIZE, cache prune [SIZE] or cache clear, with a "
                    "SIZE such as 5G");
        return (Output){0};
    }
    if (sets_limit && !cache_set_limit(size, session->diags))
        return (Output){0};

    CacheScope scope = CACHE_WHOLE;
    if (applies_limit) {
        scope = CACHE_LIMITED;
        size = cache_limit(arena);
    }
    Pruned pruned;
    if (!cache_shrink(scope, size, &pruned, session->diags))
        return (Output){0};
    return show(arena, &pruned, wheels, options->json);
}
