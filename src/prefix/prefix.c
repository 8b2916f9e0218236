/* A prefix lies among the stored steps, in a folder named KEY-RANDOM.prefix. The key holds the
 * command and the leading includes. The folder's log tells whether the headers are still the same.
 */
#include "prefix/prefix.h"

#include "base/embedded.h"
#include "base/path.h"
#include "format/sha256.h"
#include "os/fs.h"
#include "os/home.h"
#include "os/process.h"
#include "os/saved_log.h"
#include "plan/places.h"
#include "prefix/make.h"
#include "prefix/splice.h"
#include "steps/depfile.h"
#include "steps/host.h"
#include "steps/listing.h"
#include "steps/stored.h"
#include "store/steps.h"

#include <stdio.h>

/* For NAME=FOLDER:FOLDER, in which an empty piece is the working folder. */
static bool lists_relative_folder(Arena *arena, const char *variable) {
    const char *pieces = str_fmt(arena, ":%s", str_after(variable, "="));
    return str_glob(pieces, "*:[!/]*") || str_ends(pieces, ":");
}

/* gcc looks for the file of -include in the working folder first. */
static bool depends_on_working_folder(Arena *arena, const PrefixCall *call,
                                      const PreprocessorOptions *options) {
    bool depends = false;
    StrList variables = variable_facts(arena, STRS(arena, "CPATH", "CPLUS_INCLUDE_PATH"));
    EACH (variable, variables)
        depends |= lists_relative_folder(arena, *variable);
    EACH (folder, options->folders)
        depends |= *folder->path != '/';
    EACH (forced, options->forced) {
        if (**forced == '/')
            continue;
        Read look = {.access = ACCESS_LOOK, .path = fs_real(arena, *forced)};
        depends |= !reads_add(arena, call->log, look) || fs_exists(*forced);
    }
    return depends;
}

/* NULL if the result depends on more than files, as with -march=native. */
static const char *key_of(Arena *arena, const PrefixCall *call, const PrefixRecipe *recipe) {
    StrList facts = host_facts(arena, call->rules, recipe->options.rest, "/dev/null");
    if (!facts.count)
        return NULL;

    strs_extend(arena, &facts, prefix_command(arena, recipe));
    strs_extend(arena, &facts, recipe->options.forced);
    STRS_ADD(arena, &facts, program_identity, recipe->leading.text);
    if (depends_on_working_folder(arena, call, &recipe->options))
        PUSH(arena, facts, fs_absolute(arena, "."));

    Buffer text = {.arena = arena};
    EACH (fact, facts)
        buffer_fmt(&text, "%zu %s\n", strlen(*fact), *fact);
    return text_hash(arena, buffer_text(&text));
}

static bool still_holds(const char *folder) {
    Arena scratch = {0};
    const char *log = fs_read(&scratch, path_join(&scratch, folder, PREFIX_LOG), NULL);
    bool holds = reads_hold(reads_parse(&scratch, log), (StrList){0}, &(StrMap){.arena = &scratch});
    arena_free(&scratch);
    return holds;
}

/* Removes those that are out of date. */
static const char *find_folder(Arena *arena, const char *key) {
    StrList folders =
        fs_glob(arena, home_part(arena, HOME_STEPS), str_fmt(arena, "%s-*.prefix", key));
    EACH (folder, folders) {
        if (still_holds(*folder))
            return *folder;
        fs_remove(*folder, &(Diagnostics){.arena = arena});
    }
    return NULL;
}

static const char *make_folder(Arena *arena, const char *key, const PrefixRecipe *recipe) {
    const char *name = str_fmt(arena, "%s-%s.prefix", key, fs_random_digits(arena, 4));
    const char *folder = home_in(arena, HOME_STEPS, name);
    const char *temporary = fs_temporary_name(arena, folder);
    if (prefix_make(recipe, temporary) && rename(temporary, folder) == 0)
        return still_holds(folder) ? folder : NULL; /* A header may have been edited meanwhile. */

    fs_remove(temporary, &(Diagnostics){.arena = arena});
    return NULL;
}

/* Of the files that need one prefix, the first makes it while the others wait. */
static const char *folder_for(Arena *arena, const char *key, const PrefixRecipe *recipe) {
    const char *folder = find_folder(arena, key);
    if (folder)
        return folder;

    int claim = step_claim(arena, key);
    folder = find_folder(arena, key);
    if (!folder)
        folder = make_folder(arena, key, recipe);
    step_release(arena, key, claim);
    return folder;
}

/* The source is preprocessed unchanged. Its leading includes then find their guards defined, or an
 * empty shadow just before the real header's folder. */
static StrList command_after_prefix(Arena *arena, const PrefixCall *call,
                                    const PreprocessorOptions *options, const char *folder) {
    StrList command = strs_concat(arena, options->rest, options->macros);
    for (size_t i = 0; i < options->folders.count; i++) {
        const char *option = folder_option(options->folders.items[i].kind);
        const char *shadows = str_fmt(arena, "%s/" PREFIX_SHADOWS "/%zu", folder, i);
        if (fs_is_folder(shadows))
            STRS_ADD(arena, &command, option, shadows);
        STRS_ADD(arena, &command, option, options->folders.items[i].path);
    }

    STRS_ADD(arena, &command, "-imacros", path_join(arena, folder, PREFIX_MACROS));
    strs_extend(arena, &command, call->dependency_flags);
    STRS_ADD(arena, &command, "-E", "-x", "c++", call->source, "-o", call->output);
    return command;
}

/* The source depends on the prefix's headers, and not on the files that stood in for them. */
static bool correct_depfile(Arena *arena, const PrefixCall *call, const char *folder) {
    if (!call->dependency_flags.count)
        return true;

    const char *path = word_after(call->dependency_flags, "-MF");
    const char *listed = path ? fs_read(arena, path, NULL) : NULL;
    const char *headers = fs_read(arena, path_join(arena, folder, PREFIX_HEADERS), NULL);
    if (!listed || !headers)
        return false;

    const char *merged = depfile_merged(arena, STRS(arena, listed, headers), folder,
                                        strs_has(call->dependency_flags, "-MP"));
    return fs_write(path, merged, &(Diagnostics){.arena = arena});
}

const char *prefix_preprocess(Arena *arena, const PrefixCall *call, const char **said) {
    PrefixRecipe recipe = {.settings = &call->rules->lean_settings, .env = call->env};
    bool can_name_home = !path_is_odd(home_folder(arena)); /* Line markers would escape it. */
    if (!can_name_home || !options_read(arena, call->command, &recipe.options))
        return NULL;
    if (!leading_read(arena, recipe.settings, &recipe.options, call->libraries, call->source,
                      &recipe.leading))
        return NULL;

    const char *key = key_of(arena, call, &recipe);
    const char *folder = key ? folder_for(arena, key, &recipe) : NULL;
    if (!folder || !fs_has(arena, folder, PREFIX_TEXT))
        return NULL;
    fs_touch(folder);

    Observation observation = {.log = call->log};
    Command command = {.argv = command_after_prefix(arena, call, &recipe.options, folder),
                       .env = call->env,
                       .merge_errors = true,
                       .observation = call->is_observed ? NULL : &observation};
    Outcome outcome = process_run(arena, &command);
    const char *rest = outcome.ok ? fs_read(arena, call->output, NULL) : NULL;
    const char *text = rest ? prefix_splice(arena, folder, rest) : NULL;
    if (!text || !correct_depfile(arena, call, folder))
        return NULL;
    if (!saved_log_add(call->log, path_join(arena, folder, PREFIX_LOG)))
        return NULL;

    const char *said_before = fs_read(arena, path_join(arena, folder, PREFIX_SAID), NULL);
    *said = str_fmt(arena, "%s%s", str_or(said_before, ""), outcome.output);
    return text;
}
