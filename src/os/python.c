#include "os/python.h"

#include "base/embedded.h"
#include "base/path.h"
#include "base/secrets.h"
#include "format/json.h"
#include "os/assets.h"
#include "os/fs.h"
#include "os/home.h"
#include "os/memo.h"

#define ANSWER_MARK "\n@extbuild "
#define NOTE_MARK "@extbuild-note " /* as in progress.py */
#define SOURCE_FOLDER "python"

static bool write_package(const char *folder, Diagnostics *diags) {
    for (const EmbeddedFile *file = embedded_files; file->name; file++) {
        const char *name = path_below(file->name, SOURCE_FOLDER);
        if (!name)
            continue;
        if (!fs_write(path_join(diags->arena, folder, name), (const char *)file->text, diags))
            return false;
    }
    return true;
}

/* The folder that holds the package. It appears whole or not at all. */
static const char *package_folder(Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *folder = home_in(arena, HOME_PYTHON, str_fmt(arena, "%.16s", program_identity));
    if (fs_is_folder(folder))
        return folder;

    const char *partial = fs_temporary_name(arena, folder);
    if (!write_package(partial, diags))
        return NULL;

    Diagnostics failure = {.arena = arena};
    if (fs_rename(partial, folder, &failure))
        return folder;

    /* Another process may have been first. */
    if (fs_is_folder(folder))
        return fs_remove(partial, diags) ? folder : NULL;
    return fs_rename(partial, folder, diags) ? folder : NULL;
}

bool python_write_startup(const char *folder, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *package = package_folder(diags);
    if (!package)
        return false;

    const char *startup = asset_built_in(SOURCE_FOLDER "/sitecustomize.py").text;
    if (!fs_write(path_join(arena, folder, "sitecustomize.py"), startup, diags))
        return false;
    return fs_link(path_join(arena, package, "extbuild"), path_join(arena, folder, "extbuild"),
                   diags);
}

static void show_line(void *context, const char *line) {
    enum { MOST_SHOWN = 100 };
    Diagnostics *diags = context;
    if (str_empty(line) || str_starts(line, &ANSWER_MARK[1]))
        return;
    if (str_starts(line, NOTE_MARK)) {
        diag_say(diags, LEVEL_NOTE, line + strlen(NOTE_MARK));
        return;
    }

    /* A secret that is cut short would no longer be recognised. */
    line = secrets_hide(diags->arena, line);
    SAY(diags, LEVEL_TICK, "%.*s", MOST_SHOWN, line);
    diag_say(diags, LEVEL_DETAIL, line);
}

StrList python_script_command(const char *python, const char *script, const Node *request,
                              Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *package = package_folder(diags);
    if (!package)
        return (StrList){0};
    return STRS(arena, python, path_join(arena, package, "run_script.py"),
                str_until(arena, script, "."), json_render(arena, request));
}

bool python_run(Arena *arena, const ScriptRun *run, Node *answer, const char **log,
                Diagnostics *diags) {
    StrList words = python_script_command(run->python, run->script, &run->request, diags);
    if (!words.count)
        return false;

    Command command = {.argv = words,
                       .env = run->env,
                       .folder = str_or(run->folder, "/"),
                       .timeout = run->timeout,
                       .merge_errors = true,
                       .observation = run->observation};
    if (run->shows_log) {
        command.watch = show_line;
        command.context = diags;
    }
    Outcome outcome = run->memo ? memo_run(arena, command) : process_run(arena, &command);
    const char *json = str_after(outcome.output, ANSWER_MARK);
    if (log) {
        size_t length = strlen(outcome.output);
        if (json)
            length = (size_t)(json - outcome.output) - strlen(ANSWER_MARK);
        *log = secrets_hide(arena, str_slice(arena, outcome.output, length));
    }
    if (json)
        return json_parse(arena, run->script, str_until(arena, json, "\n"), answer, diags);
    return FAIL(
        diags, STATUS_FAILED, "python",
        .what = str_fmt(arena, "%s could not run extbuild's %s", run->python, run->script),
        .why = outcome_reason(arena, &outcome),
        .fix = "check that this is a working Python 3.6 or later, or name another with --python");
}
