#include "os/packages.h"

#include "base/path.h"
#include "base/version.h"
#include "format/sha256.h"
#include "format/yaml.h"
#include "os/assets.h"
#include "os/fs.h"
#include "os/home.h"
#include "os/python.h"

#include <stdlib.h>

#define VERSIONS_FILE "toolchains/installers/versions.yaml"

const char *packages_find_uv(Arena *arena, const char *python) {
    const char *home = str_or(getenv("HOME"), "/");
    StrList places =
        STRS(arena, path_join(arena, path_parent(arena, python), "uv"), getenv("UV"), "uv",
             path_join(arena, home, ".local/bin/uv"), path_join(arena, home, ".cargo/bin/uv"));
    EACH (place, places) {
        const char *uv = fs_which(arena, *place);
        if (uv)
            return uv;
    }
    return NULL;
}

PackageClient packages_client(Arena *arena, const char *python, bool has_pip,
                              const char *bundled_pip, bool offline) {
    const char *uv = has_pip ? NULL : packages_find_uv(arena, python);
    return (PackageClient){.python = python,
                           .uv = uv,
                           .bundled_pip = has_pip || uv ? NULL : bundled_pip,
                           .found = has_pip || uv || bundled_pip,
                           .offline = offline};
}

bool packages_available(const PackageClient *client, Diagnostics *diags) {
    return client->found ||
           FAIL(diags, STATUS_FAILED, "installer",
                .what =
                    str_fmt(diags->arena, "%s has no pip, and uv is not on PATH", client->python),
                .why = "extbuild fetches and installs packages through one of them",
                .fix = "install pip in that environment, or put uv on PATH");
}

static const char *listed_version(const char *section, const char *key, Diagnostics *diags) {
    Asset file = asset_find(diags->arena, VERSIONS_FILE);
    Node document;
    if (!yaml_parse(diags->arena, file.path, file.text, &document, diags))
        return NULL;

    const char *value = node_get_text(node_get(&document, section), key);
    if (!value)
        FAIL(diags, STATUS_USAGE, "usage",
             .what = str_fmt(diags->arena, "%s has no %s under %s", file.path, key, section),
             .fix = "add it, or take that file out of EXTBUILD_PATH");
    return value;
}

/* The requirement for a helper that a script has asked for by name. NULL after a problem. */
static const char *helper_requirement(const char *name, Diagnostics *diags) {
    return listed_version("helpers", name, diags);
}

/* Empty if it does not say. */
static const char *version_of_uv(Arena *arena, const char *uv) {
    Outcome outcome = process_run(arena, &(Command){.argv = STRS(arena, uv, "--version")});
    return str_until(arena, str_or(str_after(outcome.output, "uv "), ""), " \n");
}

bool packages_uv_writes_in_place(const char *uv, Diagnostics *diags) {
    Diagnostics attempt = diag_attempt(diags);
    const char *first_safe = listed_version("uv", "replaces_files_since", &attempt);
    const char *found = version_of_uv(diags->arena, uv);
    return !first_safe || str_empty(found) || version_compare(found, first_safe) < 0;
}

void packages_blame_old_uv(const char *uv, Diagnostics *diags) {
    Arena *arena = diags->arena;
    if (!uv || !diags->problems.count)
        return;

    const char *found = version_of_uv(arena, uv);
    const char *oldest = listed_version("uv", "oldest", diags);
    if (!oldest || str_empty(found) || version_compare(found, oldest) >= 0)
        return;

    Problem *problem = &diags->problems.items[diags->problems.count - 1];
    problem->what = str_fmt(arena, "%s; uv %s is too old", problem->what, found);
    problem->fix = str_fmt(arena,
                           "upgrade to uv %s or later, with `uv self update` or "
                           "`pip install --upgrade uv`, and run extbuild again",
                           oldest);
}

StrList packages_pip_command(const char *python, const char *place, StrList words,
                             Diagnostics *diags) {
    Arena *arena = diags->arena;
    Node request =
        MAP_OF(arena, {"place", node_text(place)}, {"arguments", node_texts(arena, words)},
               {"folder", node_text(fs_absolute(arena, "."))});
    return python_script_command(python, "run_pip.py", &request, diags);
}

/* The words that follow `pip` or `uv pip`. */
static StrList client_words(Arena *arena, const PackageClient *client, const char *verb,
                            StrList arguments) {
    StrList words = STRS(arena, verb);
    if (client->uv)
        STRS_ADD(arena, &words, "--python", client->python, client->offline ? "--offline" : NULL);

    const char *saved = home_part(arena, HOME_DEPENDENCIES);
    bool takes_saved_wheels = client->offline && str_eq(verb, "install") && fs_is_folder(saved);
    if (takes_saved_wheels)
        STRS_ADD(arena, &words, "--find-links", saved);
    return strs_concat(arena, words, arguments);
}

/* Its command line is empty after a problem. */
static Command client_command(const PackageClient *client, const char *verb, StrList arguments,
                              Diagnostics *diags) {
    Arena *arena = diags->arena;
    StrList words = client_words(arena, client, verb, arguments);
    bool is_own_wheel = strs_has(arguments, "--force-reinstall");
    Command command = {0};
    if (client->uv) {
        StrList program = STRS(arena, process_self(arena), "internal-uv",
                               is_own_wheel ? PREPARED_OPTION : NULL, client->uv, "pip");
        command.argv = strs_concat(arena, program, words);
    } else {
        command.argv = packages_pip_command(client->python, client->bundled_pip, words, diags);
        command.folder = "/";
    }

    PUSH(arena, command.env, (Pair){"PIP_DISABLE_PIP_VERSION_CHECK", "1"});
    PUSH(arena, command.env, (Pair){"PIP_ROOT_USER_ACTION", "ignore"});
    if (client->offline)
        PUSH(arena, command.env, (Pair){"PIP_NO_INDEX", "1"});
    /* Neither undoes its work after a signal, and with no download it is soon done. */
    command.finishes_first = is_own_wheel || str_eq(verb, "uninstall");
    return command;
}

static Outcome run_if_ready(Arena *arena, const Command *command) {
    if (!command->argv.count)
        return (Outcome){.status = 1, .output = "", .errors = ""};
    return process_run(arena, command);
}

static Outcome run_client(const PackageClient *client, const char *verb, StrList arguments,
                          Diagnostics *diags) {
    Command command = client_command(client, verb, arguments, diags);
    return run_if_ready(diags->arena, &command);
}

/* With only those of the user's settings that say how to reach packages. */
static Outcome install_privately(const PackageClient *client, StrList arguments,
                                 Diagnostics *diags) {
    Arena *arena = diags->arena;
    StrList words = client_words(arena, client, "install", arguments);
    Node request =
        MAP_OF(arena, {"arguments", node_texts(arena, words)}, {"uv", node_text(client->uv)},
               {"place", node_text(client->bundled_pip)}, {"offline", node_bool(client->offline)},
               {"folder", node_text(fs_absolute(arena, "."))});
    Command command = {
        .argv = python_script_command(client->python, "private_install.py", &request, diags),
        .folder = "/"};
    return run_if_ready(arena, &command);
}

static bool check_outcome(const PackageClient *client, const Outcome *outcome, const char *action,
                          Diagnostics *diags) {
    Arena *arena = diags->arena;
    if (outcome->ok)
        return true;

    FAIL(diags, STATUS_FAILED, "installer",
         .what = str_fmt(arena, "%s could not %s", client->uv ? "uv" : "pip", action),
         .why = outcome_reason(arena, outcome),
         .fix = client->offline ? "drop --offline, or install it beforehand"
                                : "correct what it reports and run extbuild again");
    packages_blame_old_uv(client->uv, diags);
    return false;
}

/* The answer of settings.py. It is empty after a failure, which the installer will meet too. */
static Node look_up_settings(const PackageClient *client, Diagnostics *diags) {
    Diagnostics failure = diag_attempt(diags);
    Node request = MAP_OF(diags->arena, {"uv", node_text(client->uv)}), answer;
    if (!packages_ask(client, "settings.py", request, &answer, &failure))
        return node_map();
    return answer;
}

bool packages_may_break_system(const PackageClient *client, Diagnostics *diags) {
    /* The usual way to say so needs no look at any file. */
    if (str_eq(getenv(client->uv ? "UV_BREAK_SYSTEM_PACKAGES" : "PIP_BREAK_SYSTEM_PACKAGES"), "1"))
        return true;

    Node settings = look_up_settings(client, diags);
    return node_get_bool(&settings, "may_break_system");
}

bool packages_install(const PackageClient *client, StrList arguments, const char *what,
                      Diagnostics *diags) {
    if (!packages_available(client, diags))
        return false;
    Outcome outcome = run_client(client, "install", arguments, diags);
    return check_outcome(client, &outcome, str_fmt(diags->arena, "install %s", what), diags);
}

bool packages_install_private(const PackageClient *client, const char *folder, StrList requirements,
                              const char *what, Diagnostics *diags) {
    Arena *arena = diags->arena;
    if (!packages_available(client, diags))
        return false;

    StrList arguments = requirements;
    if (folder)
        arguments = strs_concat(arena, STRS(arena, "--target", folder), requirements);
    Outcome outcome = install_privately(client, arguments, diags);
    return check_outcome(client, &outcome, str_fmt(arena, "install %s", what), diags);
}

/* pip writes "Would install a-1 b-2", and uv a line " + a==1" for each. */
static StrList planned_releases(Arena *arena, const Outcome *outcome) {
    StrList releases = str_split(
        arena, str_until(arena, str_or(str_after(outcome->output, "Would install "), ""), "\n"),
        " ");
    EACH (release, releases) {
        const char *dash = strrchr(*release, '-');
        *release = dash ? str_fmt(arena, "%.*s==%s", (int)(dash - *release), *release, dash + 1)
                        : *release;
    }
    for (const char *rest = outcome->errors; (rest = str_after(rest, "\n + "));)
        PUSH(arena, releases, str_until(arena, rest, "\n"));
    return releases;
}

bool packages_download(const PackageClient *client, StrList arguments, const char *what,
                       Diagnostics *diags) {
    Arena *arena = diags->arena;
    if (!packages_available(client, diags))
        return false;
    Outcome outcome = run_client(client, "install",
                                 strs_concat(arena, STRS(arena, "--dry-run"), arguments), diags);
    StrList releases = outcome.ok ? planned_releases(arena, &outcome) : (StrList){0};
    /* uv has no command that saves wheels, but works offline from its own cache. */
    const char *folder = home_part(arena, HOME_DEPENDENCIES),
               *scratch = fs_temporary_name(arena, folder);
    StrList place = STRS(arena, "--no-deps", client->uv ? "--target" : "--wheel-dir",
                         client->uv ? scratch : folder);
    if (releases.count) {
        SAY(diags, LEVEL_NOTE, "downloading %s", strs_join(arena, releases, " "));
        outcome = run_client(client, client->uv ? "install" : "wheel",
                             strs_concat(arena, place, releases), diags);
    }
    return fs_remove(scratch, diags) &&
           check_outcome(client, &outcome, str_fmt(arena, "download %s", what), diags);
}

bool packages_reinstall_wheel(const PackageClient *client, const char *wheel, Diagnostics *diags) {
    Arena *arena = diags->arena;
    if (!packages_available(client, diags))
        return false;

    StrList arguments =
        STRS(arena, "--no-deps", "--no-index", "--force-reinstall", "--no-cache-dir", wheel);
    Node settings = look_up_settings(client, diags);
    const char *destination = node_get_text(&settings, "destination");
    if (!str_empty(destination)) {
        SAY(diags, LEVEL_WARNING, "your installer's settings put %s outside the environment: %s",
            path_name(wheel), destination);
        PUSH(arena, arguments, "--upgrade"); /* or pip would leave the files that are there */
    }

    /* No list can hold the hash of a wheel that has only just been built. */
    if (client->uv)
        PUSH(arena, arguments, "--no-require-hashes");
    Command command = client_command(client, "install", arguments, diags);
    PUSH(arena, command.env, (Pair){"PIP_REQUIRE_HASHES", "0"});
    PUSH(arena, command.env, (Pair){"UV_REQUIRE_HASHES", NULL});
    if (node_get_bool(&settings, "lists_hashes")) {
        PUSH(arena, command.env, (Pair){"PIP_CONSTRAINT", "/dev/null"});
        PUSH(arena, command.env, (Pair){"UV_CONSTRAINT", NULL});
    }
    PUSH(arena, command.env, (Pair){"PIP_DRY_RUN", "0"}); /* or "installed" would be untrue */

    Outcome outcome = run_if_ready(arena, &command);
    return check_outcome(client, &outcome, str_fmt(arena, "install %s", path_name(wheel)), diags);
}

bool packages_uninstall(const PackageClient *client, StrList names, Diagnostics *diags) {
    Arena *arena = diags->arena;
    Outcome outcome =
        run_client(client, "uninstall",
                   strs_concat(arena, STRS(arena, client->uv ? NULL : "--yes"), names), diags);
    return check_outcome(client, &outcome,
                         str_fmt(arena, "remove %s", strs_join(arena, names, ", ")), diags);
}

const char *packages_private(const PackageClient *client, const char *requirement,
                             Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *key = short_hash(
        arena, str_fmt(arena, "%s %s alone", fs_real(arena, client->python), requirement));
    const char *folder = home_in(arena, HOME_HELPERS, key);
    const char *partial = fs_temporary_name(arena, folder);
    int lock = fs_lock(str_fmt(arena, "%s.lock", folder), diags);
    bool ready = lock >= 0 && fs_is_folder(folder);
    if (lock >= 0 && !ready) {
        SAY(diags, LEVEL_NOTE, "fetching %s for the build; it stays outside your environment",
            requirement);
        ready = fs_empty_folder(partial, diags) &&
                packages_install_private(client, partial, STRS(arena, "--no-deps", requirement),
                                         requirement, diags) &&
                fs_rename(partial, folder, diags);
        fs_remove(partial, diags);
    }
    fs_unlock(lock);
    return ready ? folder : NULL;
}

bool packages_installed(const PackageClient *client, PairList *out, Diagnostics *diags) {
    Arena *arena = diags->arena;
    Node answer;
    if (!python_run(arena, &(ScriptRun){.python = client->python, .script = "installed.py"},
                    &answer, NULL, diags))
        return false;
    *out = (PairList){0};
    EACH (package, answer.children)
        PUSH(arena, *out, (Pair){str_canonical_name(arena, package->key), package->text});
    return true;
}

/* Runs the script until it lacks no helper. One that cannot be fetched is given as an empty path,
 * since the script may know a second best. */
static bool run_with_helpers(const PackageClient *client, ScriptRun run, Node *answer,
                             Diagnostics *diags) {
    Arena *arena = diags->arena;
    Diagnostics failures = diag_attempt(diags);
    PairList helpers = {0};
    for (;;) {
        node_set(arena, &run.request, "helpers", node_pairs(arena, helpers));
        if (!python_run(arena, &run, answer, NULL, diags))
            return false;

        const Node *lacks = node_get(answer, "lacks");
        const char *name = node_get_text(lacks, "name"), *reason = node_get_text(lacks, "reason");
        if (!name)
            return true;
        if (pairs_get(helpers, name)) {
            diag_adopt(diags, &failures);
            return FAIL(diags, STATUS_FAILED, "installer", .why = reason,
                        .what = str_fmt(arena, "extbuild has no %s that it can work with", name),
                        .fix = str_fmt(arena, "install %s, or let your index offer it",
                                       str_or(helper_requirement(name, diags), name)));
        }

        const char *requirement = helper_requirement(name, diags);
        if (!requirement)
            return false;
        if (!str_empty(reason))
            SAY(diags, LEVEL_NOTE, "%s; using %s with your settings", reason, requirement);
        const char *folder = packages_private(client, requirement, &failures);
        if (!folder)
            SAY(diags, LEVEL_NOTE, "%s could not be fetched; trying this Python's own copy, if any",
                requirement);
        PUSH(arena, helpers, (Pair){name, str_or(folder, "")});
    }
}

bool packages_ask(const PackageClient *client, const char *script, Node request, Node *answer,
                  Diagnostics *diags) {
    Arena *arena = diags->arena;
    ScriptRun run = {.python = client->python,
                     .script = script,
                     .request = request,
                     .shows_log = node_get_bool(&request, "shows_log")};
    node_set(arena, &run.request, "folder", node_text(fs_absolute(arena, ".")));
    if (!run_with_helpers(client, run, answer, diags))
        return false;

    StrList warnings = node_get_texts(arena, answer, "warnings");
    EACH (warning, warnings)
        diag_say(diags, LEVEL_WARNING, *warning);
    StrList notes = node_get_texts(arena, answer, "notes");
    EACH (note, notes)
        diag_say(diags, LEVEL_NOTE, *note);

    const Node *refusal = node_get(answer, "refusal");
    if (!refusal)
        return true;

    Status status = (Status)str_int(node_get_text(refusal, "status"));
    FAIL(diags, status, node_get_text(refusal, "code"), .what = node_get_text(refusal, "what"),
         .why = node_get_text(refusal, "why"), .fix = node_get_text(refusal, "fix"));
    if (status == STATUS_FAILED)
        packages_blame_old_uv(node_get_text(&request, "uv"), diags);
    return false;
}
