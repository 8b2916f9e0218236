#include "compile/preprocess.h"

#include "os/fs.h"
#include "prefix/prefix.h"

/* Only an observer can tell which headers were looked for in vain. */
static bool may_use_prefix(const Compilation *c) {
    bool may_be_observed = c->call->log || c->call->outer_log;
    if (!c->policy->keeps_prefixes || !may_be_observed)
        return false;
    return !c->launcher && str_eq(c->policy->family, "gcc");
}

bool preprocess_after_prefix(const Compilation *c, const Preprocessing *job, Pruning *pruning,
                             const char **said) {
    if (!may_use_prefix(c))
        return false;

    Arena scratch = {0}; /* The text is large, and a compile lasts long. */
    PrefixCall call = {.rules = c->rules,
                       .libraries = c->policy->library_headers,
                       .command = job->command,
                       .env = job->env,
                       .source = job->source,
                       .output = job->output,
                       .dependency_flags = job->dependency_flags,
                       .log = str_or(c->call->log, c->call->outer_log),
                       .is_observed = !c->call->log};
    const char *warnings = "";
    const char *text = prefix_preprocess(&scratch, &call, &warnings);
    if (text)
        text =
            rewrite_text(&scratch, c->rules, c->policy, job->passes, text, strlen(text), pruning);

    bool is_done = text && fs_write(job->output, text, &(Diagnostics){.arena = &scratch});
    *said = str_copy(c->arena, warnings);
    arena_free(&scratch);
    return is_done;
}
