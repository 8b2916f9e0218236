#include "prefix/options.h"

#include "os/fs.h"

static const char *const folder_options[] = {[FOLDER_QUOTED] = "-iquote",
                                             [FOLDER_PLAIN] = "-I",
                                             [FOLDER_SYSTEM] = "-isystem",
                                             [FOLDER_LAST] = "-idirafter"};

const char *folder_option(FolderKind kind) {
    return folder_options[kind];
}

/* The value of `option` if the word at `index` is that option, or NULL. Moves past the value. */
static const char *take_value(StrList command, size_t *index, const char *option) {
    const char *word = command.items[*index];
    if (!str_starts(word, option))
        return NULL;
    if (!str_eq(word, option) || *index + 1 == command.count)
        return word + strlen(option);

    *index += 1;
    return command.items[*index];
}

static bool take_folder(Arena *arena, StrList command, size_t *index, PreprocessorOptions *out) {
    for (FolderKind kind = FOLDER_QUOTED; kind <= FOLDER_LAST; kind++) {
        const char *path = take_value(command, index, folder_options[kind]);
        if (path) {
            PUSH(arena, out->folders, (HeaderFolder){.kind = kind, .path = path});
            return true;
        }
    }
    return false;
}

static bool take_macro(Arena *arena, StrList command, size_t *index, PreprocessorOptions *out) {
    StrList options = STRS(arena, "-D", "-U");
    EACH (option, options) {
        const char *value = take_value(command, index, *option);
        if (value) {
            PUSH(arena, out->macros, str_fmt(arena, "%s%s", *option, value));
            return true;
        }
    }
    return false;
}

bool options_read(Arena *arena, StrList command, PreprocessorOptions *out) {
    StrList unread = STRS(arena, "-I-", "-I=*", "-Wp,*", "-Xpreprocessor", "--include*", "@*",
                          "--define*", "--undefine*", "-imacros*", "-i*prefix*", "-nostdinc*");
    *out = (PreprocessorOptions){.rest = STRS(arena, command.items[0])};
    for (size_t i = 1; i < command.count; i++) {
        const char *word = command.items[i];
        if (strs_any_glob(unread, word))
            return false;
        if (take_folder(arena, command, &i, out) || take_macro(arena, command, &i, out))
            continue;

        const char *forced = take_value(command, &i, "-include");
        if (forced)
            PUSH(arena, out->forced, forced);
        else if (!str_starts(word, "-frandom-seed")) /* Each file has its own, for the compiler. */
            PUSH(arena, out->rest, word);
    }
    return true;
}

bool folder_is_demoted(Arena *arena, const PreprocessorOptions *options, StrList system_folders,
                       const HeaderFolder *folder) {
    if (folder->kind != FOLDER_PLAIN)
        return false;

    const char *real = fs_real(arena, folder->path);
    EACH (other, options->folders)
        if (other->kind >= FOLDER_SYSTEM && str_eq(fs_real(arena, other->path), real))
            return true;
    return strs_has(system_folders, str_fmt(arena, "%s/", real));
}

const char *macro_option_name(Arena *arena, const char *option) {
    return str_until(arena, option + strlen("-D"), "=(");
}

bool options_define(Arena *arena, const PreprocessorOptions *options, const char *name) {
    bool is_defined = false;
    EACH (option, options->macros)
        if (str_eq(macro_option_name(arena, *option), name))
            is_defined = str_starts(*option, "-D");
    return is_defined;
}
