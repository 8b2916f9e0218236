#include "os/python.h"

#include "format/json.h"
#include "os/assets.h"

#define ANSWER_MARK "\n@extbuild "

bool python_run(Arena *arena, const ScriptRun *run, Node *answer, const char **log,
                Diagnostics *diags) {
    Asset script = asset_find(arena, str_fmt(arena, "src/python/%s", run->script));
    Command command = {
        .argv = STRS(arena, run->python, "-c", script.text, json_render(arena, &run->request)),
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
