/* The options of pip that people paste from READMEs. */
#include "build/pasted.h"
#include "cli/options.h"

#include <stdlib.h>

typedef enum { NEEDLESS, SETTING, WORDS, JOBS, SOURCE_ONLY, VARIABLES, SWITCH } Meaning;

static const struct {
    const char *names;
    Meaning meaning;
    const char *variables; /* by which pip and uv take it */
} table[] = {
    /* setup.py always sees the user's torch, and nothing stale is ever taken from a cache. */
    {"--no-build-isolation --no-cache-dir --no-cache --disable-pip-version-check --use-pep517 "
     "--no-use-pep517 --no-input --no-clean -vv -vvv",
     NEEDLESS},
    {"--config-settings --config-setting -C", SETTING},
    {"--global-option --build-option --install-option", WORDS},
    {"--parallel", JOBS},
    {"--no-binary", SOURCE_ONLY},
    {"--index-url -i", VARIABLES, "PIP_INDEX_URL UV_DEFAULT_INDEX"},
    {"--extra-index-url", VARIABLES, "PIP_EXTRA_INDEX_URL UV_EXTRA_INDEX_URL"},
    {"--find-links -f", VARIABLES, "PIP_FIND_LINKS UV_FIND_LINKS"},
    {"--break-system-packages", SWITCH, "PIP_BREAK_SYSTEM_PACKAGES UV_BREAK_SYSTEM_PACKAGES"},
};

static void set_variables(Arena *arena, const char *names, const char *value) {
    StrList each = str_split(arena, names, " ");
    EACH (name, each) {
        bool adds = str_has(*name, "EXTRA") || str_has(*name, "LINKS");
        StrList values = STRS(arena, adds ? str_or(getenv(*name), NULL) : NULL, value);
        setenv(*name, strs_join(arena, values, str_eq(*name, "UV_FIND_LINKS") ? "," : " "), 1);
    }
}

static void take_value(size_t row, const char *value, Options *out, Diagnostics *diags) {
    Request *request =
        out->requests.count ? &out->requests.items[out->requests.count - 1] : &out->request;
    int *jobs = &out->settings.workers.jobs;
    if (table[row].meaning == SETTING)
        pasted_setting(value, &request->features, jobs, diags);
    else if (table[row].meaning == WORDS)
        pasted_words(diags->arena, value, &request->features, jobs);
    else if (table[row].meaning == JOBS)
        out->jobs_text = value;
    else if (table[row].meaning == SOURCE_ONLY)
        out->request.no_prebuilt = true;
    else
        set_variables(diags->arena, table[row].variables, value);
}

bool options_take_pips(StrList arguments, size_t *index, Options *out, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *word = arguments.items[*index];
    bool is_short = str_glob(word, "-[Cif]*");
    const char *name = is_short ? str_slice(arena, word, 2) : str_until(arena, word, "=");
    const char *value = is_short ? str_or(word + 2, NULL) : str_after(word, "=");
    for (size_t row = 0; row < COUNT_OF(table); row++) {
        if (!strs_has(str_split(arena, table[row].names, " "), name))
            continue;
        if (table[row].meaning == NEEDLESS)
            return true;

        const char *next = *index + 1 < arguments.count ? arguments.items[*index + 1] : NULL;
        if (table[row].meaning == SWITCH)
            value = "1";
        /* Without a number, it may be a switch of the project's. */
        if (table[row].meaning == JOBS && !str_glob(str_or(value, next), "[0-9]*"))
            return false;
        *index += !value && next;
        if (value || next)
            take_value(row, str_or(value, next), out, diags);
        else
            FAIL(diags, STATUS_USAGE, "usage", .what = str_fmt(arena, "%s needs a value", name),
                 .fix = "give it as you would to pip");
        return true;
    }
    return false;
}
