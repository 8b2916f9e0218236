#include "os/packages.h"

#include "base/path.h"
#include "format/sha256.h"
#include "os/fs.h"
#include "os/home.h"
#include "os/http.h"
#include "os/python.h"

#include <stdlib.h>

/* The user's settings may hold relative paths, so pip runs in the current folder. Unlike -m, this
 * imports nothing from there. */
#define RUN_PIP                                                                                    \
    "import sys; sys.path = list(filter(None, sys.path)); import runpy; "                          \
    "runpy.run_module('pip', run_name='__main__', alter_sys=True)"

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

static Outcome run_client(Arena *arena, const PackageClient *client, const char *verb,
                          StrList arguments) {
    Command command = {.argv = STRS(arena, client->python, "-c", RUN_PIP, verb)};
    if (client->uv) {
        command.argv = STRS(arena, client->uv, "pip", verb, "--python", client->python,
                            client->offline ? "--offline" : NULL);
    } else if (client->bundled_pip) {
        command.argv =
            STRS(arena, client->python, path_join(arena, client->bundled_pip, "pip"), verb);
    }
    strs_extend(arena, &command.argv, arguments);
    PUSH(arena, command.env, (Pair){"PIP_DISABLE_PIP_VERSION_CHECK", "1"});
    PUSH(arena, command.env, (Pair){"PIP_ROOT_USER_ACTION", "ignore"});
    if (client->offline)
        PUSH(arena, command.env, (Pair){"PIP_NO_INDEX", "1"});
    /* Neither undoes its work after a signal, and with no download it is soon done. */
    command.finishes_first = strs_has(arguments, "--force-reinstall") || str_eq(verb, "uninstall");
    return process_run(arena, &command);
}

static bool check_outcome(const PackageClient *client, const Outcome *outcome, const char *action,
                          Diagnostics *diags) {
    Arena *arena = diags->arena;
    return outcome->ok ||
           FAIL(diags, STATUS_FAILED, "installer",
                .what = str_fmt(arena, "%s could not %s", client->uv ? "uv" : "pip", action),
                .why = url_redact(arena, outcome_reason(arena, outcome)),
                .fix = client->offline ? "drop --offline, or install it beforehand"
                                       : "correct what it reports and run extbuild again");
}

bool packages_install(const PackageClient *client, StrList arguments, const char *what,
                      Diagnostics *diags) {
    if (!packages_available(client, diags))
        return false;
    const char *saved = home_part(diags->arena, HOME_DEPENDENCIES);
    if (client->offline && fs_is_folder(saved))
        arguments = strs_concat(diags->arena, STRS(diags->arena, "--find-links", saved), arguments);
    Outcome outcome = run_client(diags->arena, client, "install", arguments);
    return check_outcome(client, &outcome, str_fmt(diags->arena, "install %s", what), diags);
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
    Outcome outcome = run_client(arena, client, "install",
                                 strs_concat(arena, STRS(arena, "--dry-run"), arguments));
    StrList releases = outcome.ok ? planned_releases(arena, &outcome) : (StrList){0};
    /* uv has no command that saves wheels, but works offline from its own cache. */
    const char *folder = home_part(arena, HOME_DEPENDENCIES),
               *scratch = fs_temporary_name(arena, folder);
    StrList place = STRS(arena, "--no-deps", client->uv ? "--target" : "--wheel-dir",
                         client->uv ? scratch : folder);
    if (releases.count) {
        SAY(diags, LEVEL_NOTE, "downloading %s", strs_join(arena, releases, " "));
        outcome = run_client(arena, client, client->uv ? "install" : "wheel",
                             strs_concat(arena, place, releases));
    }
    return fs_remove(scratch, diags) &&
           check_outcome(client, &outcome, str_fmt(arena, "download %s", what), diags);
}

bool packages_reinstall_wheel(const PackageClient *client, const char *wheel, Diagnostics *diags) {
    StrList arguments =
        STRS(diags->arena, "--no-deps", "--no-index", "--force-reinstall", "--no-cache-dir", wheel);
    return packages_install(client, arguments, path_name(wheel), diags);
}

bool packages_uninstall(const PackageClient *client, StrList names, Diagnostics *diags) {
    Arena *arena = diags->arena;
    Outcome outcome =
        run_client(arena, client, "uninstall",
                   strs_concat(arena, STRS(arena, client->uv ? NULL : "--yes"), names));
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
                packages_install(client, STRS(arena, "--no-deps", "--target", partial, requirement),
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

bool packages_ask(const PackageClient *client, const char *script, Node request, Node *answer,
                  Diagnostics *diags) {
    Arena *arena = diags->arena;
    ScriptRun run = {.python = client->python,
                     .script = script,
                     .request = request,
                     .shows_log = node_get_bool(&request, "shows_log")};
    node_set(arena, &run.request, "folder", node_text(fs_absolute(arena, ".")));
    if (!python_run(arena, &run, answer, NULL, diags))
        return false;

    if (node_get(answer, "lacks_packaging")) {
        const char *folder = packages_private(client, "packaging", diags);
        node_set(arena, &run.request, "packaging", node_text(folder));
        if (!folder || !python_run(arena, &run, answer, NULL, diags))
            return false;
    }

    StrList warnings = node_get_texts(arena, answer, "warnings");
    EACH (warning, warnings)
        diag_say(diags, LEVEL_WARNING, url_redact(arena, *warning));
    StrList notes = node_get_texts(arena, answer, "notes");
    EACH (note, notes)
        diag_say(diags, LEVEL_NOTE, url_redact(arena, *note));

    const Node *refusal = node_get(answer, "refusal");
    if (!refusal)
        return true;
    return FAIL(diags, (Status)str_int(node_get_text(refusal, "status")),
                node_get_text(refusal, "code"), .fix = node_get_text(refusal, "fix"),
                .what = url_redact(arena, node_get_text(refusal, "what")),
                .why = url_redact(arena, node_get_text(refusal, "why")));
}
