#include "environment/uv_environment.h"

#include "base/path.h"
#include "os/fs.h"
#include "os/packages.h"
#include "os/process.h"

#include <stdlib.h>

/* Lists of words are written with a space on either side of each. */
#define PROJECT_CHANGERS " sync add remove version "
#define OTHER_VERBS                                                                                \
    " pip run tool lock export tree build init venv python cache self publish auth format help "
/* These may come before the verb, with a value that could be mistaken for one. */
#define PATH_OPTIONS " --directory --project --cache-dir --config-file "
/* These bear on which Python or environment uv takes. */
#define CHOOSING_OPTIONS PATH_OPTIONS "--python -p --python-preference "
#define CHOOSING_SWITCHES                                                                          \
    " --active --no-active --system --no-config --offline --managed-python --no-managed-python "   \
    "--no-python-downloads "

/* Only uv's words tell what it would do with an environment. */
#define BEFORE_FOLDER " environment at: "
#define REPLACING "Would replace "

static bool is_among(const char *word, size_t length, const char *list) {
    for (const char *entry = list + 1; *entry; entry += strcspn(entry, " ") + 1)
        if (strcspn(entry, " ") == length && strncmp(entry, word, length) == 0)
            return true;
    return false;
}

static bool is_one_of(const char *word, const char *list) {
    return is_among(word, strlen(word), list);
}

static bool has_option(StrList words, const char *list) {
    EACH (word, words)
        if (is_among(*word, strcspn(*word, "="), list))
            return true;
    return false;
}

const char *uv_verb(StrList words) {
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (is_one_of(word, PATH_OPTIONS))
            i++;
        else if (is_one_of(word, PROJECT_CHANGERS) || is_one_of(word, OTHER_VERBS))
            return word;
    }
    return "";
}

bool uv_changes_environment(StrList words) {
    const char *verb = uv_verb(words);
    if (has_option(words, " --help -h --dry-run --check --no-sync --script "))
        return false;
    if (str_eq(verb, "pip"))
        return has_option(words, " install sync uninstall ");
    if (str_eq(verb, "sync"))
        return true;
    if (has_option(words, " --frozen ")) /* which keeps the other verbs from syncing */
        return false;

    /* `uv version` syncs only when it is given a new version. */
    if (str_eq(verb, "version"))
        return has_option(words, " --bump ") || str_glob(words.items[words.count - 1], "[0-9]*");
    return is_one_of(verb, PROJECT_CHANGERS);
}

/* Each as NAME=VALUE, or as a switch. */
static StrList choosing_options(Arena *arena, StrList words) {
    StrList chosen = {0};
    for (size_t i = 0; i < words.count; i++) {
        const char *name = str_until(arena, words.items[i], "=");
        const char *value = str_after(words.items[i], "=");
        if (str_glob(words.items[i], "-p[!=]*")) {
            name = "-p";
            value = words.items[i] + strlen(name);
        }
        if (is_one_of(name, CHOOSING_SWITCHES))
            strs_add_new(arena, &chosen, name);
        if (!is_one_of(name, CHOOSING_OPTIONS))
            continue;

        if (!value && i + 1 < words.count)
            value = words.items[++i];
        name = str_eq(name, "-p") ? "--python" : name;
        PUSH(arena, chosen, str_fmt(arena, "%s=%s", name, str_or(value, "")));
    }
    return chosen;
}

/* uv says this before it resolves, so the further options only keep it from going on for long. */
static const char *dry_sync(Arena *arena, const char *uv, StrList options, StrList further) {
    Command command = {.argv = STRS(arena, uv, "sync", "--dry-run", "--color=never"),
                       .merge_errors = true};
    strs_extend(arena, &command.argv, options);
    strs_extend(arena, &command.argv, further);
    return process_run(arena, &command).output;
}

UvIntent uv_environment_intent(Arena *arena, const char *uv, StrList words) {
    StrList options = choosing_options(arena, words);
    const char *said = dry_sync(arena, uv, options, STRS(arena, "--frozen"));
    if (!str_has(said, BEFORE_FOLDER)) /* there may be no lock file yet */
        said = dry_sync(arena, uv, options, STRS(arena, "--no-index", "--no-build"));

    const char *start = str_or(getenv("UV_WORKING_DIR"), ".");
    EACH (option, options)
        start = str_or(str_after(*option, "--directory="), start);

    /* uv names no folder if the one that is there is in pieces. */
    const char *named = str_after(said, BEFORE_FOLDER);
    const char *folder = str_or(getenv("UV_PROJECT_ENVIRONMENT"), ".venv");
    if (named)
        folder = str_until(arena, named, "\n");
    return (UvIntent){.folder = fs_absolute(arena, path_join(arena, start, folder)),
                      .replaces = named && str_has(said, REPLACING)};
}

/* A command that prints the path of the Python as its last line. */
static StrList question_for(Arena *arena, const char *uv, StrList words) {
    StrList options = choosing_options(arena, words);
    if (!str_eq(uv_verb(words), "pip")) {
        StrList question = strs_concat(arena, STRS(arena, uv, "run", "--no-sync"), options);
        STRS_ADD(arena, &question, "python", "-I", "-c", "import sys; print(sys.executable)");
        return question;
    }

    /* `python find` takes the Python as an operand. */
    StrList question = STRS(arena, uv, "python", "find", "--no-project");
    const char *named = str_or(getenv("UV_PYTHON"), NULL);
    EACH (option, options) {
        if (str_starts(*option, "--python="))
            named = str_after(*option, "=");
        else
            PUSH(arena, question, *option);
    }
    STRS_ADD(arena, &question, named);
    return question;
}

const char *uv_environment_python(const char *uv, StrList words, Diagnostics *diags) {
    Arena *arena = diags->arena;
    Outcome outcome = process_run(arena, &(Command){.argv = question_for(arena, uv, words)});
    if (outcome.ok)
        return str_trim(arena, str_tail(arena, outcome.output, 1));

    FAIL(diags, STATUS_FAILED, "installer", .what = "uv could not find or make its environment",
         .why = outcome_reason(arena, &outcome),
         .fix = "correct what it reports and run extbuild again");
    packages_blame_old_uv(uv, diags);
    return NULL;
}
