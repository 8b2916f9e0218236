#include "environment/take_over.h"

#include "base/embedded.h"
#include "base/path.h"
#include "base/shell.h"
#include "build/jit.h"
#include "environment/arrivals.h"
#include "os/fs.h"
#include "os/home.h"
#include "os/process.h"
#include "os/python.h"

#include <stdlib.h>

bool take_over_variables(const Session *session, StrList options, PairList *out) {
    Arena *arena = session->arena;
    const char *folder =
        home_in(arena, HOME_JIT, str_fmt(arena, "take-over-%.16s", program_identity));
    StrList path = STRS(arena, folder, str_or(getenv("PYTHONPATH"), NULL));
    StrList words = STRS(arena, shell_join(arena, options), getenv("EXTBUILD_ARGS"));
    const Pair variables[] = {
        {"PYTHONPATH", strs_join(arena, path, ":")},
        {"EXTBUILD_TAKE_OVER", "build"},
        {"EXTBUILD_PROGRAM", process_self(arena)},
        {"EXTBUILD_PYTHON", session->facts->python.executable},
        {"EXTBUILD_ARGS", strs_join(arena, words, " ")},
        {"EXTBUILD_PROJECT", fs_absolute(arena, ".")},
        {"EXTBUILD_HOME", home_folder(arena)},
        {"PIP_USE_PEP517", "1"},      /* an older pip would run setup.py itself */
        {"UV_CONCURRENT_BUILDS", "1"} /* each takes all cores, and the whole budget of memory */
    };
    *out = (PairList){0};
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        PUSH(arena, *out, variables[i]);
    return python_write_startup(folder, session->diags);
}

static bool is_uv(StrList command) {
    return str_eq(path_name(command.items[0]), "uv");
}

bool is_installer(Arena *arena, StrList command) {
    const char *name = path_name(command.items[0]);
    if (is_uv(command))
        return !strs_has(command, "run") && !strs_has(command, "tool");
    return str_eq(name, "pip") || str_glob(name, "pip3*") ||
           str_has(str_fmt(arena, "%s ", strs_join(arena, command, " ")), " -m pip ");
}

const char *project_python(Arena *arena) {
    const char *folder = str_or(getenv("UV_PROJECT_ENVIRONMENT"), ".venv");
    return fs_absolute(arena, path_join(arena, folder, "bin/python"));
}

/* NULL for the active one. */
static const char *python_of_uv(Arena *arena, StrList command) {
    bool is_pip = strs_has(command, "pip");
    for (size_t i = 1; is_pip && i < command.count; i++) {
        const char *word = command.items[i], *before = command.items[i - 1];
        if (str_eq(before, "--python") || str_eq(before, "-p"))
            return word;
        if (str_starts(word, "--python="))
            return str_after(word, "=");
    }
    bool is_active = !str_empty(getenv("VIRTUAL_ENV")) || !str_empty(getenv("CONDA_PREFIX"));
    if (strs_has(command, "--active") || strs_has(command, "--system") || (is_pip && is_active))
        return NULL;

    const char *python = project_python(arena);
    if (!is_pip && !fs_exists(python))
        process_run(arena, &(Command){STRS(arena, command.items[0], "venv")});
    return python;
}

/* Each line is a package that a hook built, and the torch that it was for. */
static StrList built_for_another_torch(const Session *session, const char *list) {
    Arena *arena = session->arena;
    StrList lines = str_split(arena, fs_read(arena, list, NULL), "\n"), names = {0};
    EACH (line, lines)
        if (!str_eq(str_after(*line, " "), session->facts->torch.version))
            PUSH(arena, names, str_canonical_name(arena, str_until(arena, *line, " ")));
    return names;
}

int take_over_run(const Session *given, const Request *pattern, StrList options, StrList command) {
    Session session = *given;
    Arena *arena = session.arena;
    if (!session.settings.python)
        session.settings.python =
            is_uv(command) ? python_of_uv(arena, command) : python_behind(arena, command.items[0]);
    Command run = {command};
    if (!session_probe(&session) || !take_over_variables(&session, options, &run.env))
        return STATUS_FAILED;

    const char *list = fs_temporary_name(arena, home_in(arena, HOME_JIT, "built"));
    PUSH(arena, run.env, (Pair){"EXTBUILD_BUILT", list});
    if (!is_uv(command) || strs_has(command, "pip"))
        PUSH(arena, run.env, (Pair){"EXTBUILD_FOLLOWS_LOCK", ""});

    Snapshot before = snapshot_take(&session);
    int status = process_run_in_view(arena, &run);
    if (!status && session_probe_again(&session))
        arrivals_check(&session, pattern, before, built_for_another_torch(&session, list));
    fs_remove(list, session.diags);
    return status;
}
