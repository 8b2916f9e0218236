#include "compile/compilation.h"

#include "base/path.h"
#include "format/sha256.h"
#include "os/fs.h"
#include "os/usage.h"
#include "rules/causes.h"

#include <stdlib.h>
#include <unistd.h>

PairList compiler_environment(Arena *arena) {
    PairList env = {0};
    PUSH(arena, env, (Pair){"LC_ALL", "C"}); /* errors are recognised in English */
    PUSH(arena, env, (Pair){"GCC_COLORS", ""});
    /* The command already holds these, reconciled. */
    PUSH(arena, env, (Pair){"NVCC_PREPEND_FLAGS", NULL});
    PUSH(arena, env, (Pair){"NVCC_APPEND_FLAGS", NULL});
    PUSH(arena, env, (Pair){"NVCC_CCBIN", NULL});
    return env;
}

PairList compiler_tuning(Arena *arena, const Rules *rules) {
    PairList env = {0};
    EACH (pair, rules->lean_settings.env)
        if (!getenv(pair->key))
            PUSH(arena, env, *pair);
    return env;
}

bool compilation_may_go_on(void *compilation) {
    Compilation *c = compilation;
    uint64_t used = tree_memory(getpid());
    c->peak = used > c->peak ? used : c->peak;
    return budget_report(&c->budget, used);
}

static bool watch_memory(void *context, int pid) {
    (void)pid;
    return compilation_may_go_on(context);
}

PairList compilation_environment(const Compilation *c, bool lean) {
    PairList env = compiler_environment(c->arena);
    PairList tuning = lean ? compiler_tuning(c->arena, c->rules) : (PairList){0};
    EACH (pair, tuning)
        PUSH(c->arena, env, *pair);
    return env;
}

Outcome compilation_run(Compilation *c, StrList command, StrList files, bool lean) {
    Arena *arena = c->arena;
    const char *launcher = strs_has(files, "-c") ? c->launcher : NULL;
    Observation observation = {c->call->log};
    Command run = {
        .argv = strs_concat(arena, strs_concat(arena, STRS(arena, launcher), command), files),
        .env = compilation_environment(c, lean),
        .merge_errors = true,
        .may_go_on = watch_memory,
        .context = c};
    if (c->call->log && !launcher) /* a launcher reads its cache, or has a server compile */
        run.observation = &observation;

    if (launcher && !getenv("CCACHE_COMPILERCHECK")) /* by default it goes by our script's time */
        PUSH(arena, run.env, (Pair){"CCACHE_COMPILERCHECK", "content"});
    if (c->launcher) /* sccache looks for the host compiler from another folder */
        PUSH(arena, run.env,
             (Pair){"PATH", str_fmt(arena, "%s:%s", str_or(getenv("PATH"), "/usr/bin"),
                                    fs_absolute(arena, c->policy->folder))});

    Outcome outcome = process_run(arena, &run);
    outcome.output = places_reveal(arena, &c->policy->places, outcome.output);
    return outcome;
}

StrList compilation_files(const Compilation *c, const char *action, const char *output) {
    if (!c->call->source)
        return (StrList){0};

    const char *source = places_hide(c->arena, &c->policy->places, c->call->source);
    return strs_concat(c->arena, c->call->dependency_flags,
                       STRS(c->arena, action, source, "-o", output));
}

bool compilation_hides_lines(const Compilation *c) {
    return c->policy->places.links.count && !c->policy->keeps_line_paths &&
           command_has(c->call->command, STRS(c->arena, "-lineinfo", "--generate-line-info"));
}

const char *compilation_seed(const Compilation *c) {
    return short_hash(c->arena, str_or(c->call->identity, c->call->record));
}

Passes compilation_passes(const Compilation *c, bool lean) {
    Passes passes = lean ? PASS_LEAN : PASS_NONE;
    if (compilation_hides_lines(c))
        passes |= PASS_HIDE_PLACES;
    return passes;
}

/* What nvcc is given for its host compiler. */
static const char *host_compiler(const Compilation *c, const char *real, bool lean) {
    const CompilePolicy *policy = c->policy;
    Passes passes = compilation_passes(c, lean);
    if (!passes && !path_is_odd(real))
        return real;

    const char *script = policy_host_script(c->arena, policy, passes);
    return c->launcher ? script : path_join(c->arena, policy->folder, script);
}

StrList compilation_command(const Compilation *c, bool lean) {
    Arena *arena = c->arena;
    const CompilePolicy *policy = c->policy;
    const char *torch = lean && policy->bundle ? policy->torch_headers.items[0] : NULL;
    StrList command = {0};
    EACH (word, c->call->command) {
        const char *previous = command.count ? word[-1] : "";
        if (str_starts(*word, "-I") && str_eq(*word + 2, torch))
            PUSH(arena, command, str_fmt(arena, "-I%s", policy->bundle));
        if (str_eq(previous, "-isystem") && str_eq(*word, torch))
            strs_extend(arena, &command, STRS(arena, policy->bundle, "-isystem"));
        PUSH(arena, command, str_eq(previous, "-ccbin") ? host_compiler(c, *word, lean) : *word);
    }
    command = places_hide_in_command(arena, &policy->places, command);

    bool is_kernel = str_ends(c->call->source, ".cu");
    StrList host_flags = policy->places.host_flags;
    if (lean && str_eq(policy->family, "gcc"))
        host_flags = strs_concat(arena, host_flags, c->rules->lean_settings.gcc_flags);
    /* gcc would resolve links in system folders by itself, unseen, and at some cost. */
    if ((c->call->log || c->call->observed) && str_eq(policy->family, "gcc"))
        host_flags = strs_concat(arena, host_flags, STRS(arena, "-fno-canonical-system-headers"));
    EACH (flag, host_flags)
        PUSH(arena, command, str_fmt(arena, "%s%s", is_kernel ? "-Xcompiler=" : "", *flag));

    const char *seed = str_fmt(arena, "k%s", compilation_seed(c));
    EACH (flag, policy->places.kernel_flags)
        if (is_kernel && (policy->places.links.count || c->call->identity))
            PUSH(arena, command, str_replace(arena, *flag, "@", seed));
    return command;
}
