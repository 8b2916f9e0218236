#include "plan/places.h"

#include "base/path.h"
#include "resolve/limits.h"

#include <ctype.h>

bool path_is_odd(const char *path) {
    return str_glob(path, "*[!A-Za-z0-9/._+-]*");
}

/* nvcc splits the value at commas, takes off one level of backslashes, and gives the rest to a
 * shell. */
const char *through_nvcc(Arena *arena, const char *host_option) {
    Buffer word = {.arena = arena};
    buffer_add(&word, "-Xcompiler=");
    for (const char *letter = host_option; *letter; letter++) {
        if (strchr(" \t!\"#$&'()*;<>?[\\]^`{|}~", *letter))
            buffer_add(&word, "\\\\");
        if (strchr(",\"\\", *letter))
            buffer_add(&word, "\\");
        buffer_add_bytes(&word, letter, 1);
    }
    return buffer_text(&word);
}

static bool add_link(Arena *arena, Places *places, const char *folder, const char *name) {
    if (!folder || str_eq(folder, "/") || str_eq(folder, "/usr") ||
        pairs_get(places->links, folder))
        return false;
    PUSH(arena, places->links, (Pair){folder, name});
    return true;
}

static void add_flags(Arena *arena, Places *places, const PlaceFlags *row, PairList own_folders) {
    EACH (folder, own_folders)
        if (row->per_folder && !path_is_odd(folder->key))
            PUSH(arena, places->host_flags,
                 str_replace(arena, row->per_folder, "@",
                             str_fmt(arena, "%s=%s", folder->key, folder->value)));
    strs_extend(arena, &places->kernel_flags, row->per_kernel);
    strs_extend(arena, &places->link_flags, row->link);
}

Places places_for(Arena *arena, const Facts *facts, const Rules *rules, const Toolchain *toolchain,
                  const char *source, const char *build_folder) {
    Places places = {0};
    add_link(arena, &places, build_folder, "");
    add_link(arena, &places, source, "extbuild-source");
    const Pair tools[] = {
        {path_parent(arena, path_parent(arena, toolchain->compiler->path)), "extbuild-compiler"},
        {toolchain->toolkit ? toolchain->toolkit->root : NULL, "extbuild-cuda"}};
    PairList own_folders = {0};
    for (size_t i = 0; i < COUNT_OF(tools); i++)
        if (add_link(arena, &places, tools[i].key, tools[i].value))
            PUSH(arena, own_folders, tools[i]);
    add_link(arena, &places, path_parent(arena, str_or(facts->torch.folder, "/")), "extbuild-site");
    add_link(arena, &places, facts->python.base_prefix, "extbuild-python");
    add_link(arena, &places, facts->torch.prefix, "extbuild-prefix");
    EACH (row, rules->place_flags)
        if (tools_in_ranges(arena, &row->when, facts, toolchain->compiler, toolchain->toolkit))
            add_flags(arena, &places, row, own_folders);
    return places;
}

Places places_showing(Arena *arena, const Places *places, const char *source) {
    Places rest = *places;
    rest.links = (PairList){0};
    EACH (link, places->links)
        if (!path_below(source, link->key) && !str_eq(link->value, "extbuild-source"))
            PUSH(arena, rest.links, *link);
    return rest;
}

const char *places_hide(Arena *arena, const Places *places, const char *path) {
    const Pair *nearest = NULL;
    EACH (link, places->links)
        if (path_below(path, link->key) && (!nearest || strlen(link->key) > strlen(nearest->key)))
            nearest = link;
    if (!nearest)
        return path;
    const char *rest = path_below(path, nearest->key);
    return *nearest->value ? path_join(arena, nearest->value, rest) : str_or(rest, ".");
}

StrList places_hide_in_command(Arena *arena, const Places *places, StrList command) {
    StrList hidden = {0};
    EACH (word, command) {
        bool is_program = word == command.items ? !(path_is_odd(*word) && str_ends(*word, "/nvcc"))
                                                : str_eq(word[-1], "-ccbin");
        PUSH(arena, hidden,
             str_starts(*word, "-I/")
                 ? str_fmt(arena, "-I%s", places_hide(arena, places, *word + 2))
             : is_program ? *word
                          : places_hide(arena, places, *word));
    }
    return hidden;
}

const char *places_hide_in_markers(Arena *arena, const Places *places, const char *text) {
    Buffer out = {.arena = arena};
    for (const char *line = text; !str_empty(line); line = str_after(line, "\n")) {
        const char *name = str_starts(line, "# ") && isdigit((unsigned char)line[2])
                               ? line + strcspn(line, "\"\n")
                               : "";
        if (*name++ != '"' || *name == '<')
            continue;
        const char *path = str_until(arena, name, "\"\n"),
                   *hidden = places_hide(arena, places, path);
        buffer_add_bytes(&out, text, (size_t)(name - text));
        buffer_fmt(&out, "%s%s",
                   *hidden == '/'                    ? ""
                   : str_starts(hidden, "extbuild-") ? "/"
                                                     : "/extbuild-build/",
                   hidden);
        text = name + strlen(path);
    }
    buffer_add(&out, text);
    return out.text;
}

const char *places_reveal(Arena *arena, const Places *places, const char *text) {
    Buffer out = {.arena = arena};
    for (const char *name; (name = strstr(text, "extbuild-"));) {
        const char *word = str_until(arena, name, "/ \n(:"), *folder = NULL;
        bool absolute = name > text && name[-1] == '/';
        const char *start = name - absolute;
        EACH (link, places->links)
            if (str_eq(word, str_or(link->value, "extbuild-build")) &&
                (start == text || strchr(" \n\t\"'(I", start[-1])))
                folder = link->key;
        buffer_add_bytes(&out, text, (size_t)(start - text));
        buffer_add(&out, str_or(folder, str_fmt(arena, "%s%s", absolute ? "/" : "", word)));
        text = name + strlen(word);
    }
    buffer_add(&out, text);
    return buffer_text(&out);
}
