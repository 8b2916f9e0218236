#include "store/unsteady.h"

#include "base/path.h"
#include "os/fs.h"
#include "store/programs.h"

#include <regex.h>

/* Nearly every program asks for one of these, so it takes a row to say that nothing comes of it. */
static bool is_idle(const InputSettings *settings, const Asking *asking) {
    const char *program = asking->program;
    if (asking->what == ASKS_DATE)
        return strs_any_glob(settings->idle_date_askers, program);
    if (strs_any_glob(settings->idle_random_askers, program) ||
        programs_is_helper(settings, asking->starters))
        return true;

    const KnownProgram *known = programs_known(settings, program);
    if (asking->what == ASKS_RANDOM_BYTES) /* as by `head /dev/urandom` */
        return known && known->starts_only_helpers;
    return known || strs_has(settings->shells, program) ||
           strs_any_glob(settings->idle_clock_askers, program);
}

static const char *flaw_of_asking(Arena *arena, const InputSettings *settings,
                                  const Asking *asking) {
    const KnownProgram *known = programs_known(settings, asking->program);
    bool is_compiler =
        (known && known->starts_only_helpers) || programs_is_helper(settings, asking->starters);
    if (asking->what == ASKS_DATE && is_compiler)
        return "the code takes the date, as with __DATE__ or __TIME__";
    return str_fmt(arena, "the program %s asked for the time or a random number", asking->program);
}

static bool matches(const char *text, const char *expression) {
    regex_t compiled;
    if (!text || regcomp(&compiled, expression, REG_EXTENDED | REG_ICASE | REG_NOSUB) != 0)
        return false;

    bool found = regexec(&compiled, text, 0, NULL, 0) == 0;
    regfree(&compiled);
    return found;
}

static const ClockSyntax *syntax_of(const InputSettings *settings, const char *program) {
    EACH (syntax, settings->clock_syntax)
        if (strs_any_glob(syntax->names, program))
            return syntax;
    return NULL;
}

static const char *flaw_of_run(Arena *arena, const InputSettings *settings, const Run *run) {
    const ClockSyntax *syntax = syntax_of(settings, path_name(run->program));
    if (!syntax || !matches(strs_join(arena, run->arguments, " "), syntax->expression))
        return NULL;
    return str_fmt(arena, "a line for %s takes the time or a random number",
                   path_name(run->program));
}

const char *unsteady_script_flaw(Arena *arena, const InputSettings *settings, const char *reader,
                                 const char *path) {
    const ClockSyntax *syntax = reader ? syntax_of(settings, reader) : NULL;
    if (!syntax || strs_any_glob(syntax->own_scripts, path))
        return NULL;
    if (!fs_is_file(path) || fs_is_binary(path))
        return NULL;

    Arena scratch = {0};
    bool found = matches(fs_read(&scratch, path, NULL), syntax->expression);
    arena_free(&scratch);
    return found ? str_fmt(arena, "%s takes the time or a random number", path_name(path)) : NULL;
}

static bool mentions_date_macro(const InputSettings *settings, const char *path) {
    if (!fs_is_file(path) || fs_is_binary(path))
        return false;

    Arena scratch = {0};
    const char *text = fs_read(&scratch, path, NULL);
    bool found = false;
    EACH (macro, settings->date_macros)
        found |= str_has(text, *macro);
    arena_free(&scratch);
    return found;
}

/* The first file that does, of those that `readers` read; or NULL. "" stands for any reader whose
 * name is not on record. */
static const char *file_with_date_macro(const InputSettings *settings, const ReadLog *log,
                                        StrList readers) {
    EACH (read, log->reads) {
        bool is_candidate =
            read->access == ACCESS_READ && strs_any_glob(readers, str_or(read->reader, ""));
        if (is_candidate && mentions_date_macro(settings, read->path))
            return read->path;
    }
    return NULL;
}

const char *unsteady_flaw(Arena *arena, const InputSettings *settings, const ReadLog *log) {
    EACH (asking, log->askings)
        if (!is_idle(settings, asking))
            return flaw_of_asking(arena, settings, asking);

    EACH (run, log->runs) {
        const char *flaw = flaw_of_run(arena, settings, run);
        if (flaw)
            return flaw;
    }

    const char *file = file_with_date_macro(settings, log, settings->compiler_caches);
    return file ? str_fmt(arena, "%s takes the date", path_name(file)) : NULL;
}

static bool ran_compiler_cache(const InputSettings *settings, const ReadLog *log) {
    EACH (read, log->reads)
        if (read->access == ACCESS_READ &&
            strs_has(settings->compiler_caches, path_name(read->path)))
            return true;
    return false;
}

void unsteady_complete_log(const InputSettings *settings, const char *path, bool was_observed) {
    Arena scratch = {0};
    ReadLog log = reads_parse(&scratch, fs_read(&scratch, path, NULL));
    bool saw_preprocessor = was_observed && !ran_compiler_cache(settings, &log);
    if (!saw_preprocessor && file_with_date_macro(settings, &log, STRS(&scratch, "")))
        reads_add_asking(&scratch, path, &(Asking){.what = ASKS_DATE, .program = "cpp"});
    arena_free(&scratch);
}
