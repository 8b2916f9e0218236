#include "os/python.h"

#include "format/json.h"
#include "os/assets.h"
#include "os/http.h"
#include "os/memo.h"

#define ANSWER_MARK "\n@extbuild "
#define SHARED_PREFIX "extbuild_"

/* Scripts are given with -c, so each module that they share is made by a line before them. */
static void add_shared_modules(const char *script, StrList *made, Buffer *program) {
    Arena *arena = program->arena;
    while ((script = str_after(script, "\nfrom " SHARED_PREFIX))) {
        const char *name = str_fmt(arena, SHARED_PREFIX "%s", str_until(arena, script, " "));
        if (strs_has(*made, name))
            continue;
        PUSH(arena, *made, name);

        const char *text = asset_find(arena, str_fmt(arena, "src/python/%s.py", name)).text;
        add_shared_modules(text, made, program);
        buffer_fmt(program,
                   "import sys; m = sys.modules['%s'] = type(sys)('%s'); "
                   "exec(compile(%s, '<%s>', 'exec'), vars(m))\n",
                   name, name, json_quote(arena, text), name);
    }
}

static void show_line(void *context, const char *line) {
    enum { MOST_SHOWN = 100 };
    Diagnostics *diags = context;
    if (str_empty(line) || str_starts(line, &ANSWER_MARK[1]))
        return;
    line = url_redact(diags->arena, line);
    SAY(diags, LEVEL_TICK, "%.*s", MOST_SHOWN, line);
    diag_say(diags, LEVEL_DETAIL, line);
}

bool python_run(Arena *arena, const ScriptRun *run, Node *answer, const char **log,
                Diagnostics *diags) {
    Asset script = asset_find(arena, str_fmt(arena, "src/python/%s", run->script));
    Buffer program = {.arena = arena};
    add_shared_modules(script.text, &(StrList){0}, &program);
    buffer_add(&program, script.text);

    Command command = {
        .argv = STRS(arena, run->python, "-c", program.text, json_render(arena, &run->request)),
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
    if (log)
        *log = json ? str_slice(arena, outcome.output,
                                (size_t)(json - outcome.output) - strlen(ANSWER_MARK))
                    : outcome.output;
    if (json)
        return json_parse(arena, run->script, str_until(arena, json, "\n"), answer, diags);
    return FAIL(
        diags, STATUS_FAILED, "python",
        .what = str_fmt(arena, "%s could not run extbuild's %s", run->python, run->script),
        .why = url_redact(arena, outcome_reason(arena, &outcome)),
        .fix = "check that this is a working Python 3.6 or later, or name another with --python");
}
