#include "foreign/tree_map.h"

#include "base/path.h"
#include "os/fs.h"

/* NULL where there is none for these paths. */
static const char *prefix_map_for(Arena *arena, const CompilePolicy *policy, Tool tool,
                                  const char *map) {
    const char *original = str_after(map, "=");
    if (!policy->prefix_map || str_empty(original))
        return NULL;

    /* gcc and clang disagree on where to split a mapping with a second `=`. */
    const char *copy = str_until(arena, map, "=");
    if (str_empty(copy) || str_has(original, "="))
        return NULL;

    const char *option = str_replace(arena, policy->prefix_map, "@", map);
    return tool == TOOL_HOST ? option : through_nvcc(arena, option);
}

static bool links_library(Arena *arena, StrList words, const char *link) {
    const char *file = path_name(link);
    const char *option = str_fmt(arena, "-l%s", str_until(arena, file + strlen("lib"), "."));
    EACH (word, words) {
        bool names_file = str_eq(path_name(*word), file) || str_eq(str_after(*word, "-l:"), file);
        if (names_file || str_eq(*word, option))
            return true;
    }
    return false;
}

/* Those of the libraries that the command links. One that links none may load any of them. */
static StrList real_folders(Arena *arena, const CompilePolicy *policy, StrList words) {
    StrList links = fs_glob(arena, path_join(arena, policy->cuda_home, "lib64"), "lib*.so*");
    StrList linked = {0}, all = {0};
    EACH (link, links) {
        const char *folder = path_parent(arena, fs_link_target(arena, *link));
        strs_add_new(arena, &all, folder);
        if (links_library(arena, words, *link))
            strs_add_new(arena, &linked, folder);
    }
    return linked.count ? linked : all;
}

/* Follows the linker's arguments through the words that pass them on. */
typedef struct {
    Arena *arena;
    const char *our_folder, *our_real_folder;
    StrList real_folders;
    bool expects_run_path; /* the last argument was -rpath or -R */
} LinkerArguments;

static const char *real_run_path(const LinkerArguments *arguments, const char *run_path) {
    Arena *arena = arguments->arena;
    StrList given = str_split(arena, run_path, ":"), folders = {0};
    bool leads_to_ours = false;
    EACH (folder, given) {
        if (!path_below(*folder, arguments->our_folder) &&
            !path_below(*folder, arguments->our_real_folder)) {
            strs_add_new(arena, &folders, *folder);
            continue;
        }
        leads_to_ours = true;
        EACH (real, arguments->real_folders)
            strs_add_new(arena, &folders, *real);
    }

    if (!leads_to_ours)
        return run_path;

    /* CMake pads a run path with colons, to have room for the one that it writes on installing. */
    const char *padding = run_path + strlen(run_path);
    while (padding[-1] == ':')
        padding--;
    return str_fmt(arena, "%s%s", strs_join(arena, folders, ":"), padding);
}

static const char *real_argument(LinkerArguments *arguments, const char *argument) {
    Arena *arena = arguments->arena;
    bool is_run_path = arguments->expects_run_path;
    arguments->expects_run_path = strs_has(STRS(arena, "-rpath", "--rpath", "-R"), argument);
    if (is_run_path)
        return real_run_path(arguments, argument);

    StrList joined_forms = STRS(arena, "-rpath=", "--rpath=", "-R");
    EACH (form, joined_forms)
        if (str_starts(argument, *form))
            return str_fmt(arena, "%s%s", *form,
                           real_run_path(arguments, argument + strlen(*form)));
    return argument;
}

/* `list` has arguments between commas. */
static const char *real_arguments(LinkerArguments *arguments, const char *list) {
    StrList pieces = str_split(arguments->arena, list, ",");
    bool changed = false;
    EACH (piece, pieces) {
        const char *real = real_argument(arguments, *piece);
        changed |= !str_eq(real, *piece);
        *piece = real;
    }
    return changed ? strs_join(arguments->arena, pieces, ",") : list;
}

static StrList with_real_run_paths(Arena *arena, const CompilePolicy *policy, StrList words) {
    bool has_run_path = command_has(words, STRS(arena, "*-rpath*", "*-R*"));
    if (!policy->cuda_home || !has_run_path)
        return words;

    LinkerArguments arguments = {.arena = arena,
                                 .our_folder = policy->folder,
                                 .our_real_folder = fs_real(arena, policy->folder),
                                 .real_folders = real_folders(arena, policy, words)};
    if (!arguments.real_folders.count)
        return words;

    StrList prefixes = STRS(arena, "-Wl,", "-Xlinker=", "--linker-options=");
    StrList options = STRS(arena, "-Xlinker", "--linker-options");
    StrList changed = strs_concat(arena, words, (StrList){0});
    EACH (word, changed) {
        if (word > changed.items && strs_has(options, word[-1])) {
            *word = real_arguments(&arguments, *word);
            continue;
        }
        EACH (prefix, prefixes)
            if (str_starts(*word, *prefix))
                *word = str_fmt(arena, "%s%s", *prefix,
                                real_arguments(&arguments, *word + strlen(*prefix)));
    }
    return changed;
}

StrList tree_map_apply(Arena *arena, const Rules *rules, const CompilePolicy *policy,
                       const ToolCall *call, const char *map) {
    StrList words = with_real_run_paths(arena, policy, call->words);
    if (!tool_call_sources(arena, rules, call).count)
        return words;

    /* It comes first, so that a mapping of the project's own outranks it. */
    return strs_concat(arena, STRS(arena, prefix_map_for(arena, policy, call->tool, map)), words);
}
