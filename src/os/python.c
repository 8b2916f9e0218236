#include "os/python.h"

#include "format/json.h"
#include "os/assets.h"

#define ANSWER_MARK "\n@extbuild "
#define SHARED_PREFIX "extbuild_"

/* Scripts are given with -c, so a module that they share is made by a line before them. */
static const char *with_shared_module(Arena *arena, const char *script) {
    const char *rest = str_after(script, "\nfrom " SHARED_PREFIX);
    if (!rest)
        return script;
    const char *name = str_fmt(arena, SHARED_PREFIX "%s", str_until(arena, rest, " "));
    return str_fmt(
        arena,
        "import sys, types; m = sys.modules['%s'] = types.ModuleType('%s'); "
        "exec(compile(%s, '<%s>', 'exec'), vars(m))\n%s",
        name, name,
        json_quote(arena, asset_find(arena, str_fmt(arena, "src/python/%s.py", name)).text), name,
        script);
}

bool python_run(Arena *arena, const ScriptRun *run, Node *answer, const char **log,
                Diagnostics *diags) {
    Asset script = asset_find(arena, str_fmt(arena, "src/python/%s", run->script));
    Command command = {.argv =
                           STRS(arena, run->python, "-c", with_shared_module(arena, script.text),
                                json_render(arena, &run->request)),
                       .env = run->env,
                       .folder = str_or(run->folder, "/"),
                       .timeout = run->timeout,
                       .merge_errors = true};
    Outcome outcome = process_run(arena, &command);
    const char *json = str_after(outcome.output, ANSWER_MARK);
    if (log)
        *log = json ? str_slice(arena, outcome.output,
                                (size_t)(json - outcome.output) - strlen(ANSWER_MARK))
                    : outcome.output;
    if (json)
        return json_parse(arena, run->script, str_until(arena, json, "\n"), answer, diags);
    return FAIL(
        diags, STATUS_FAILED, "python",
        .what = str_fmt(arena, "%s could not run extbuild's %s", run->python, run->script),
        .why = outcome_reason(arena, &outcome),
        .fix = "check that this is a working Python 3.6 or later, or name another with --python");
}
