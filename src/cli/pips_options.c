#include "cli/pips_options.h"

#include "build/pasted.h"
#include "os/fs.h"
#include "os/http.h"

#include <stdlib.h>

typedef enum {
    NEEDLESS,    /* it changes nothing that extbuild does */
    SETTING,     /* KEY=VALUE for the project's backend */
    WORDS,       /* for setup.py */
    JOBS,        /* as -j */
    SOURCE_ONLY, /* as --no-prebuilt */
    VARIABLES,   /* every run of the installer gets it, through the environment */
    FOR_LIST,    /* only the run that installs a requirements file gets it */
    NO_VENV,     /* it asks for the Python that extbuild takes when no environment is active */
    REFUSED,
} Meaning;

typedef struct {
    const char *names; /* with a last word of "=" if it takes a value */
    Meaning meaning;
    /* For VARIABLES, those by which each installer takes it. NAME gets the option's value,
     * NAME=VALUE is set as it stands, and NAME+SEPARATOR gains the value as one more item. An
     * empty text means that the installer does not need it, and NULL that it cannot do it. */
    const char *pip, *uv;
    const char *instead; /* for REFUSED */
} Row;

#define ELSEWHERE                                                                                  \
    "extbuild installs only into an environment: name one with --python, or make a wheel with "    \
    "--wheel-dir and have pip put that where you want it"

/* From the help of pip's and uv's install commands, and their manuals' lists of variables. */
static const Row table[] = {
    /* setup.py always sees the user's torch, and nothing stale is ever taken from a cache. */
    {"--no-build-isolation --no-cache-dir --no-cache -n --use-pep517 --no-use-pep517 --no-clean",
     NEEDLESS},
    {"--no-build-isolation-package =", NEEDLESS},
    /* extbuild prints its own progress and warnings. */
    {"--disable-pip-version-check --no-input --no-warn-script-location --no-warn-conflicts "
     "--no-color --no-progress --no-python-version-warning",
     NEEDLESS},
    {"--root-user-action --progress-bar --color =", NEEDLESS},

    {"--config-settings --config-setting -C =", SETTING},
    {"--global-option --build-option --install-option =", WORDS},
    {"--parallel =", JOBS},
    {"--no-binary =", SOURCE_ONLY},
    {"--system", NO_VENV},

    {"--index-url --default-index -i =", VARIABLES, "PIP_INDEX_URL", "UV_DEFAULT_INDEX"},
    {"--index =", VARIABLES, "PIP_INDEX_URL", "UV_INDEX+"},
    {"--extra-index-url --extra-index =", VARIABLES, "PIP_EXTRA_INDEX_URL+", "UV_EXTRA_INDEX_URL+"},
    {"--find-links -f =", VARIABLES, "PIP_FIND_LINKS+", "UV_FIND_LINKS+,"},
    {"--no-index", VARIABLES, "PIP_NO_INDEX=1", NULL},
    {"--trusted-host --allow-insecure-host =", VARIABLES, "PIP_TRUSTED_HOST+", "UV_INSECURE_HOST+"},
    {"--proxy =", VARIABLES, "PIP_PROXY", "http_proxy https_proxy HTTP_PROXY HTTPS_PROXY"},
    {"--cert =", VARIABLES, "PIP_CERT", "SSL_CERT_FILE"},
    {"--client-cert =", VARIABLES, "PIP_CLIENT_CERT", "SSL_CLIENT_CERT"},
    {"--keyring-provider =", VARIABLES, "PIP_KEYRING_PROVIDER", "UV_KEYRING_PROVIDER"},
    {"--timeout --default-timeout =", VARIABLES, "PIP_TIMEOUT", "UV_HTTP_TIMEOUT"},
    {"--retries =", VARIABLES, "PIP_RETRIES", "UV_HTTP_RETRIES"},
    {"--resume-retries =", VARIABLES, "PIP_RESUME_RETRIES", ""},
    {"--cache-dir =", VARIABLES, "PIP_CACHE_DIR", "UV_CACHE_DIR"},
    {"--pre", VARIABLES, "PIP_PRE=1", "UV_PRERELEASE=allow"},
    {"--prefer-binary", VARIABLES, "PIP_PREFER_BINARY=1", ""},
    {"--compile --compile-bytecode", VARIABLES, "PIP_COMPILE=1", "UV_COMPILE_BYTECODE=1"},
    {"--no-compile", VARIABLES, "PIP_COMPILE=0", "UV_COMPILE_BYTECODE=0"},
    {"--break-system-packages", VARIABLES, "PIP_BREAK_SYSTEM_PACKAGES=1",
     "UV_BREAK_SYSTEM_PACKAGES=1"},
    {"--exists-action =", VARIABLES, "PIP_EXISTS_ACTION", ""},
    {"--ignore-requires-python", VARIABLES, "PIP_IGNORE_REQUIRES_PYTHON=1", NULL},
    {"--require-virtualenv", VARIABLES, "PIP_REQUIRE_VIRTUALENV=1", NULL},
    {"--upgrade-strategy =", VARIABLES, "PIP_UPGRADE_STRATEGY", NULL},
    {"--use-feature =", VARIABLES, "PIP_USE_FEATURE+", NULL},
    {"--use-deprecated =", VARIABLES, "PIP_USE_DEPRECATED+", NULL},
    {"--link-mode =", VARIABLES, "", "UV_LINK_MODE"},
    {"--index-strategy =", VARIABLES, NULL, "UV_INDEX_STRATEGY"},
    {"--torch-backend =", VARIABLES, NULL, "UV_TORCH_BACKEND"},
    {"--prerelease =", VARIABLES, NULL, "UV_PRERELEASE"},
    {"--resolution =", VARIABLES, NULL, "UV_RESOLUTION"},
    {"--exclude-newer =", VARIABLES, NULL, "UV_EXCLUDE_NEWER"},
    {"--config-file =", VARIABLES, NULL, "UV_CONFIG_FILE"},
    {"--no-config", VARIABLES, NULL, "UV_NO_CONFIG=1"},

    {"--require-hashes --all-extras --no-sources --refresh --strict", FOR_LIST},
    {"--only-binary --src --group --extra --override --overrides --upgrade-package -P "
     "--reinstall-package --refresh-package --uploaded-prior-to =",
     FOR_LIST},

    {"--user", REFUSED, .instead = ELSEWHERE},
    {"--target -t --prefix --root =", REFUSED, .instead = ELSEWHERE},
    {"--platform --python-platform --python-version --implementation --abi =", REFUSED,
     .instead = "extbuild builds for a Python that is here: name it with --python, and describe "
                "another machine with --facts"},
    {"--ignore-installed -I", REFUSED,
     .instead = "it leaves an old version's files behind; --force-reinstall does not"},
    {"--report --log --log-file =", REFUSED, .instead = "--json prints what was done"},
    {"--debug", REFUSED, .instead = "-v says more; for debug symbols, put -g into CXXFLAGS"},
    {"--directory --project =", REFUSED, .instead = "run extbuild in that folder"},
    {"--isolated --check-build-dependencies --no-build", REFUSED},
    {"--build-constraint --build-constraints -b --requirements-from-script =", REFUSED},
};

static const Pair spellings[] = {
    {"--requirements", "--requirement"},
    {"--constraints", "--constraint"},
    {"--reinstall", "--force-reinstall"},
    {"--no-dependencies", "--no-deps"},
    {"-p", "--python"},
    {"-w", "--wheel-dir"},
    {"-V", "--version"},
};

/* `value` receives the one in --name=value or -xvalue. */
static const char *name_in(Arena *arena, const char *word, const char **value) {
    if (str_starts(word, "--")) {
        *value = str_after(word, "=");
        return str_until(arena, word, "=");
    }
    *value = str_or(word + 2, NULL);
    return str_slice(arena, word, 2);
}

static const Row *find_row(Arena *arena, const char *name) {
    for (const Row *row = table; row < table + COUNT_OF(table); row++)
        if (strs_has(str_split(arena, row->names, " "), name))
            return row;
    return NULL;
}

static bool has_value(const Row *row) {
    return str_ends(row->names, " =");
}

bool pips_option_exists(Arena *arena, const char *word, bool *takes_value) {
    const Row *row = find_row(arena, word);
    *takes_value = row && has_value(row);
    return row != NULL;
}

const char *pips_option_respell(Arena *arena, const char *word) {
    const char *value;
    const char *name = name_in(arena, word, &value);
    for (const Pair *each = spellings; each < spellings + COUNT_OF(spellings); each++)
        if (str_eq(each->key, name))
            return strs_join(arena, STRS(arena, each->value, value), "=");
    return word;
}

static void set_variables(Arena *arena, const char *forms, const char *value) {
    StrList each = str_split(arena, forms, " ");
    EACH (form, each) {
        const char *name = str_until(arena, *form, "=+"), *separator = str_after(*form, "+");
        const char *text = str_or(str_after(*form, "="), value);
        if (separator && !str_empty(getenv(name)))
            text = str_fmt(arena, "%s%s%s", getenv(name), str_or(separator, " "), text);
        setenv(name, str_or(text, ""), 1);
    }
}

void pips_constraint_add(Arena *arena, const char *file) {
    /* Both split these variables at spaces, and an address has none. */
    const char *place = str_has(file, "://") ? file : fs_absolute(arena, file);
    if (str_has(place, " "))
        place = url_of_path(arena, place);
    set_variables(arena, "PIP_CONSTRAINT+ UV_CONSTRAINT+", place);
}

static Request *latest_request(Options *options) {
    if (options->requests.count)
        return &options->requests.items[options->requests.count - 1];
    return &options->request;
}

/* After a target, the word may be a feature of its own. That shows only when its source is read. */
static void refuse(Arena *arena, const char *name, const char *value, const char *instead,
                   Options *out) {
    PUSH(arena, out->request.refused_options, (Pair){name, instead});
    if (out->requests.count && str_starts(name, "--"))
        PUSH(arena, latest_request(out)->features,
             strs_join(arena, STRS(arena, name + 2, value), "="));
    else
        out->refused = name;
}

static void take(const Row *row, const char *name, const char *value, Options *out,
                 Diagnostics *diags) {
    Arena *arena = diags->arena;
    int *jobs = &out->settings.workers.jobs;
    switch (row->meaning) {
    case NEEDLESS:
        break;
    case SETTING:
        pasted_setting(value, &latest_request(out)->features, jobs, diags);
        break;
    case WORDS:
        pasted_words(arena, value, &latest_request(out)->features, jobs);
        break;
    case JOBS:
        out->jobs_text = value;
        break;
    case SOURCE_ONLY:
        out->request.no_prebuilt |= !str_eq(value, ":none:");
        break;
    case VARIABLES:
        if (out->requests.count && str_starts(name, "--"))
            PUSH(arena, latest_request(out)->pips_words,
                 strs_join(arena, STRS(arena, name + 2, value), "="));
        set_variables(arena, row->pip, value);
        set_variables(arena, row->uv, value);
        if (!row->pip)
            out->only_for_uv = name;
        if (!row->uv)
            out->only_for_pip = name;
        break;
    case FOR_LIST:
        if (out->has_list && out->command != COMMAND_RUN)
            STRS_ADD(arena, &out->words, name, value);
        else
            refuse(arena, name, value, "it works only with -r FILE", out);
        break;
    case NO_VENV:
        if (getenv("VIRTUAL_ENV"))
            refuse(arena, name, value, "name the system's Python with --python", out);
        break;
    case REFUSED:
        refuse(arena, name, value,
               str_or(row->instead, "leave it out, or write: extbuild run -- pip install ..."),
               out);
        break;
    }
}

bool pips_option_take(StrList arguments, size_t *index, Options *out, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *value;
    const char *name = name_in(arena, arguments.items[*index], &value);
    const Row *row = find_row(arena, name);
    if (!row)
        return false;

    /* Only words for setup.py start with dashes themselves. */
    const char *next = *index + 1 < arguments.count ? arguments.items[*index + 1] : NULL;
    if (str_starts(next, "--") && row->meaning != SETTING && row->meaning != WORDS)
        next = NULL;
    bool takes_next = has_value(row) && !value;
    if (takes_next)
        value = next;

    /* In another form than pip's, it may be a switch of the project's. */
    bool is_pips_form = has_value(row) == (value != NULL);
    if (row->meaning == JOBS && !str_glob(value, "[0-9]*"))
        return false;
    if (!is_pips_form && row->meaning != REFUSED) {
        const char *form = has_value(row) ? "it needs a value, as in pip" : "give it no value";
        refuse(arena, name, value, form, out);
        return true;
    }

    if (takes_next && value)
        ++*index;
    take(row, name, value, out, diags);
    return true;
}

bool pips_options_suit(const Options *options, bool is_uv, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *name = is_uv ? options->only_for_pip : options->only_for_uv;
    const char *installer = is_uv ? "uv" : "pip";
    if (!name)
        return true;
    return FAIL(
        diags, STATUS_USAGE, "usage",
        .what = str_fmt(arena, "extbuild cannot pass %s on to %s", name, installer),
        .why = str_fmt(arena, "%s is this environment's installer", installer),
        .fix = str_fmt(arena, "leave it out, and say the same in %s's own settings", installer));
}
