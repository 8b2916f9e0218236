#include "prefix/make.h"

#include "base/map.h"
#include "base/path.h"
#include "os/fs.h"
#include "os/process.h"
#include "steps/depfile.h"

#include <fcntl.h>
#include <unistd.h>

/* The prefix ends with this name and the value that __COUNTER__ has reached. */
#define COUNTER_MARK "extbuild_counter "

typedef struct {
    Arena *arena;
    const PrefixRecipe *recipe;
    const char *folder;
    const char *source;
    Diagnostics *diags;
} Making;

StrList prefix_command(Arena *arena, const PrefixRecipe *recipe) {
    const PreprocessorOptions *options = &recipe->options;
    StrList command = strs_concat(arena, options->rest, STRS(arena, "-E", "-x", "c++"));
    EACH (folder, options->folders)
        STRS_ADD(arena, &command, folder_option(folder->kind), folder->path);
    EACH (macro, options->macros)
        if (!strs_has(recipe->settings->module_macros, macro_option_name(arena, *macro)))
            PUSH(arena, command, *macro);
    return command;
}

static const char *file_in(const Making *making, const char *name) {
    return path_join(making->arena, making->folder, name);
}

static bool write_file(const Making *making, const char *name, const char *text) {
    return fs_write(file_in(making, name), text, making->diags);
}

static Outcome preprocess(const Making *making, StrList arguments, const Observation *observation) {
    Arena *arena = making->arena;
    Command command = {.argv = strs_concat(arena, prefix_command(arena, making->recipe), arguments),
                       .env = making->recipe->env,
                       .merge_errors = true,
                       .observation = observation};
    return process_run(arena, &command);
}

/* Files share a prefix, so it is an error for it to name a macro that differs between them. */
static bool write_sources(const Making *making, StrList *arguments) {
    Arena *arena = making->arena;
    const PrefixRecipe *recipe = making->recipe;
    *arguments = STRS(arena, "-include", file_in(making, "poison.h"));
    EACH (forced, recipe->options.forced)
        STRS_ADD(arena, arguments, "-include", *forced);
    PUSH(arena, *arguments, making->source);

    const char *poison = str_fmt(arena,
                                 "#pragma GCC system_header\n"
                                 "#undef __BASE_FILE__\n#undef __INCLUDE_LEVEL__\n"
                                 "#pragma GCC poison __BASE_FILE__ __INCLUDE_LEVEL__ %s\n",
                                 strs_join(arena, recipe->settings->module_macros, " "));
    return write_file(making, "poison.h", poison) &&
           fs_write(making->source, str_fmt(arena, "%s\n", recipe->leading.text), making->diags);
}

/* The lines of a dump that -dM has written. */
static StrList definitions_in(const Making *making, const char *name, StrMap *set) {
    Arena *arena = making->arena;
    StrList lines = str_split(arena, fs_read(arena, file_in(making, name), NULL), "\n");
    EACH (line, lines)
        map_add(set, *line);
    return lines;
}

/* NULL if a library has changed one of the project's own macros. Those are left out, since the
 * source defines them again. */
static const char *macro_changes(const Making *making, int counter) {
    Arena *arena = making->arena;
    StrMap was_there = {.arena = arena}, is_there = {.arena = arena};
    StrList before = definitions_in(making, "before", &was_there);
    StrList after = definitions_in(making, "after", &is_there);

    Buffer changes = {.arena = arena};
    EACH (line, before)
        if (!map_has(&is_there, *line))
            buffer_fmt(&changes, "#undef %s\n", str_until(arena, str_after(*line, " "), " ("));
    EACH (name, making->recipe->leading.own_macros) {
        const char *line = str_fmt(arena, "#define %s ", *name);
        if (!map_has(&is_there, line))
            return NULL;
        map_add(&was_there, line);
    }
    EACH (line, after)
        if (!map_has(&was_there, *line))
            buffer_fmt(&changes, "%s\n", *line);

    for (int i = 0; i < counter; i++)
        buffer_add(&changes, "#if __COUNTER__\n#endif\n");
    return buffer_text(&changes);
}

static bool make_empty_file(const Making *making, const char *path) {
    if (!fs_make_folders(path_parent(making->arena, path), making->diags))
        return false;
    int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    return file >= 0 && close(file) == 0;
}

/* A header may be reached through several folders, by a name for each. */
static bool write_shadows(const Making *making, StrList headers) {
    Arena *arena = making->arena;
    const PrefixRecipe *recipe = making->recipe;
    for (size_t i = 0; i < recipe->options.folders.count; i++) {
        const HeaderFolder *folder = &recipe->options.folders.items[i];
        if (folder_is_demoted(arena, &recipe->options, recipe->settings->system_folders, folder))
            continue;

        const char *real = fs_real(arena, folder->path);
        const char *shadows = file_in(making, str_fmt(arena, PREFIX_SHADOWS "/%zu", i));
        EACH (header, headers) {
            const char *name = path_below(*header, real);
            if (name && !make_empty_file(making, path_join(arena, shadows, name)))
                return false;
        }
    }
    return true;
}

static StrList headers_read(const Making *making) {
    Arena *arena = making->arena;
    StrList listed = depfile_paths(arena, fs_read(arena, file_in(making, "all.d"), NULL));
    StrList headers = {0};
    EACH (header, listed)
        if (!path_below(*header, making->folder))
            PUSH(arena, headers, *header);
    return headers;
}

/* The real paths of those that mention `#pragma once`, perhaps under a condition. */
static StrList maybe_once(Arena *arena, StrList headers) {
    StrList found = {0};
    EACH (header, headers) {
        Arena scratch = {0};
        const char *text = fs_read(&scratch, *header, NULL);
        bool mentions = false;
        for (const char *at = str_after(text, "pragma"); at && !mentions;
             at = str_after(at, "pragma"))
            mentions = str_starts(at + strspn(at, " \t"), "once");
        if (mentions)
            PUSH(arena, found, fs_real(arena, *header));
        arena_free(&scratch);
    }
    return found;
}

/* Only gcc knows which of those it would not read again, so they are included after the mark. */
static bool add_questions(const Making *making, StrList candidates) {
    Buffer text = {.arena = making->arena};
    buffer_fmt(&text, "%s\n" COUNTER_MARK "__COUNTER__\n", making->recipe->leading.text);
    EACH (header, candidates)
        buffer_fmt(&text, "#include \"%s\"\n", *header);
    return fs_write(making->source, buffer_text(&text), making->diags);
}

static StrList not_entered(Arena *arena, StrList candidates, const char *answers) {
    StrList once = {0};
    EACH (header, candidates)
        if (!str_has(answers, str_fmt(arena, "\"%s\" 1", *header)))
            PUSH(arena, once, *header);
    return once;
}

/* The text is saved last, since it is what makes the folder usable. */
static bool write_state(const Making *making, StrList headers, StrList candidates,
                        const char *said) {
    Arena *arena = making->arena;
    size_t size = 0;
    char *text = fs_read(arena, file_in(making, "all.ii"), &size);
    char *mark = text ? strstr(text, "\n" COUNTER_MARK) : NULL;
    if (!mark)
        return false;

    const char *macros = macro_changes(making, str_int(str_after(mark, COUNTER_MARK)));
    if (!macros || strlen(text) != size)
        return true;

    StrList once = not_entered(arena, candidates, mark);
    if (!write_shadows(making, once) ||
        !write_file(making, PREFIX_ONCE, strs_join(arena, once, "\n")))
        return false;
    if (!write_file(making, PREFIX_HEADERS, depfile_text(arena, headers)))
        return false;
    if (!write_file(making, PREFIX_MACROS, macros) || !write_file(making, PREFIX_SAID, said))
        return false;

    /* The folder's name is new each time, and must not reach the keys of later steps. */
    mark[1] = '\0';
    return write_file(making, PREFIX_TEXT,
                      str_replace(arena, text, making->folder, "/extbuild-prefix"));
}

/* The log names the files of the folder itself too, which is about to be renamed. */
static bool settle_log(const Making *making) {
    Arena *arena = making->arena;
    const char *folder = fs_real(arena, making->folder);
    StrList lines = str_split(arena, fs_read(arena, file_in(making, PREFIX_LOG), NULL), "\n");

    Buffer kept = {.arena = arena};
    EACH (line, lines)
        if (!str_has(*line, folder))
            buffer_fmt(&kept, "%s\n", *line);
    return kept.length && write_file(making, PREFIX_LOG, buffer_text(&kept));
}

/* After an error the source is preprocessed as usual, and any error there is its own. */
static bool settle_failure(const Making *making, const Outcome *failure) {
    return failure->status == STATUS_FAILED && settle_log(making);
}

/* gcc writes either the macros or the text. The second run reads what the first did. */
static bool make(const Making *making) {
    Arena *arena = making->arena;
    StrList source;
    if (!write_sources(making, &source))
        return false;

    Observation observation = {.log = file_in(making, PREFIX_LOG)};
    StrList of_nothing = STRS(arena, "-dM", "-o", file_in(making, "before"), "/dev/null");
    bool can_observe =
        preprocess(making, of_nothing, &observation).ok && fs_is_file(observation.log);
    if (!can_observe)
        return false;

    StrList to_macros =
        STRS(arena, "-dM", "-MD", "-MF", file_in(making, "all.d"), "-o", file_in(making, "after"));
    Outcome macros = preprocess(making, strs_concat(arena, source, to_macros), &observation);
    if (!macros.ok)
        return settle_failure(making, &macros);

    StrList headers = headers_read(making);
    StrList candidates = maybe_once(arena, headers);
    if (!add_questions(making, candidates))
        return false;

    StrList to_text = STRS(arena, "-Werror=date-time", "-o", file_in(making, "all.ii"));
    Outcome text = preprocess(making, strs_concat(arena, source, to_text), NULL);
    if (!text.ok)
        return settle_failure(making, &text);
    return write_state(making, headers, candidates, text.output) && settle_log(making);
}

bool prefix_make(const PrefixRecipe *recipe, const char *folder) {
    Arena scratch = {0};
    Making making = {.arena = &scratch,
                     .recipe = recipe,
                     .folder = folder,
                     .source = path_join(&scratch, folder, "prefix.h"),
                     .diags = &(Diagnostics){.arena = &scratch}};
    bool is_made = make(&making);

    StrList leftovers = STRS(&scratch, "all.ii", "all.d", "before", "after");
    EACH (name, leftovers)
        unlink(file_in(&making, *name));
    arena_free(&scratch);
    return is_made;
}
