#include "steps/depfile.h"

#include "base/map.h"
#include "base/path.h"

StrList depfile_paths(Arena *arena, const char *text) {
    text = str_replace(arena, str_or(str_after(text, ": "), ""), "\\\n", " ");
    StrList paths = str_split(arena, str_replace(arena, text, "\\ ", "\1"), " \t\n");
    EACH (path, paths)
        *path = str_replace(
            arena, str_replace(arena, str_replace(arena, *path, "\1", " "), "\\#", "#"), "$$", "$");
    return paths;
}

static const char *escaped(Arena *arena, const char *path) {
    path = str_replace(arena, str_replace(arena, path, "$", "$$"), "#", "\\#");
    return str_replace(arena, path, " ", "\\ ");
}

static const char *rule_text(Arena *arena, const char *target, StrList paths) {
    Buffer out = {.arena = arena};
    buffer_fmt(&out, "%s:", target);
    EACH (path, paths)
        buffer_fmt(&out, " \\\n %s", escaped(arena, *path));
    buffer_add(&out, "\n");
    return out.text;
}

const char *depfile_text(Arena *arena, StrList paths) {
    return rule_text(arena, "object", paths);
}

const char *depfile_merged(Arena *arena, StrList texts, const char *left_out, bool with_phonies) {
    StrMap seen = {.arena = arena};
    StrList all = {0};
    EACH (text, texts) {
        StrList paths = depfile_paths(arena, *text);
        EACH (path, paths) {
            bool is_left_out = left_out && path_below(*path, left_out);
            if (!is_left_out && !map_has(&seen, *path))
                PUSH(arena, all, *path);
            map_add(&seen, *path);
        }
    }

    const char *first = texts.count ? texts.items[0] : "", *colon = strstr(first, ": ");
    Buffer out = {.arena = arena};
    buffer_add(
        &out, rule_text(arena, colon ? str_slice(arena, first, (size_t)(colon - first)) : "", all));
    for (size_t i = 1; with_phonies && i < all.count; i++)
        buffer_fmt(&out, "%s:\n", escaped(arena, all.items[i]));
    return out.text;
}
