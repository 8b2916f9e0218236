#include "base/diag.h"

#include "base/secrets.h"

void diag_record(Diagnostics *diags, Problem problem) {
    Arena *arena = diags->arena;
    problem.where.file = secrets_hide(arena, problem.where.file);
    problem.what = secrets_hide(arena, problem.what);
    problem.why = secrets_hide(arena, problem.why);
    problem.fix = secrets_hide(arena, problem.fix);
    PUSH(arena, diags->problems, problem);
}

void diag_say(Diagnostics *diags, Level level, const char *text) {
    if (diags->show)
        diags->show(diags->context, level, secrets_hide(diags->arena, text));
}

Diagnostics diag_attempt(const Diagnostics *diags) {
    return (Diagnostics){.arena = diags->arena, .show = diags->show, .context = diags->context};
}

bool diag_adopt(Diagnostics *diags, const Diagnostics *attempt) {
    EACH (problem, attempt->problems)
        diag_fail(diags, *problem);
    return false;
}

const char *problem_render(Arena *arena, const Problem *problem) {
    Buffer out = {.arena = arena};
    buffer_fmt(&out, "error[%s]: ", problem->code);
    if (problem->where.file && problem->where.line)
        buffer_fmt(&out, "%s:%d: ", problem->where.file, problem->where.line);
    else if (problem->where.file)
        buffer_fmt(&out, "%s: ", problem->where.file);
    buffer_fmt(&out, "%s\n", problem->what);
    StrList reasons = str_split(arena, problem->why, "\n");
    EACH (reason, reasons)
        buffer_fmt(&out, "  %s\n", *reason);
    if (problem->fix)
        buffer_fmt(&out, "  fix: %s\n", problem->fix);
    return out.text;
}
