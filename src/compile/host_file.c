/* A file for the host compiler is preprocessed first: to prune the text, and to find its object in
 * the store. */
#include "compile/compilation.h"

#include "base/path.h"
#include "compile/preprocess.h"
#include "compile/rewrite.h"
#include "os/fs.h"
#include "steps/depfile.h"
#include "steps/host.h"
#include "steps/listing.h"
#include "steps/stored.h"

typedef struct {
    Compilation *c;
    StrList command, files;
    bool lean;
} HostRun;

static Outcome run(void *context) {
    HostRun *host = context;
    return compilation_run(host->c, host->command, host->files, host->lean);
}

/* The text has lost their columns, which a compile of the source itself puts into debug
 * information and warnings. */
static StrList own_files(const Compilation *c) {
    Arena *arena = c->arena;
    const char *depfile = word_after(c->call->dependency_flags, "-MF");
    StrList paths = depfile_paths(arena, fs_read(arena, str_or(depfile, ""), NULL)), own = {0};
    EACH (path, paths) {
        const char *real = places_reveal(arena, &c->policy->places, *path);
        if (!str_ends(real, ":") && !path_below_any(real, c->policy->library_headers) &&
            !strs_any_glob(c->rules->lean_settings.standard_folders, real))
            PUSH(arena, own, *path);
    }
    return own;
}

static Outcome compile_preprocessed(HostRun *host, const char *text, bool stored) {
    Compilation *c = host->c;
    Arena *arena = c->arena;
    Work work = {.inputs = STRS(arena, text), .outputs = STRS(arena, c->call->object)};
    if (host->lean) {
        host->files = STRS(arena, "-c", text, "-o", c->call->object);
        if (str_eq(c->policy->family, "clang"))
            PUSH(arena, host->files, "-Wno-unused-command-line-argument");
    } else {
        strs_extend(arena, &work.inputs, own_files(c));
    }

    if (stored)
        work.facts = host_facts(arena, c->rules, host->command, text);
    if (work.facts.count)
        STRS_ADD(arena, &work.facts, host->lean ? "text" : "source",
                 host->lean ? NULL : strrchr(c->call->source, '.'));
    bool reused = false;
    Outcome outcome = work_do(arena, &work, run, host, &reused);
    PUSH(arena, *(reused ? &c->record.reused : &c->record.ran), "host");
    return outcome;
}

/* On the fast path the text is pruned too. */
static Outcome preprocess(const HostRun *host, const char *text) {
    Compilation *c = host->c;
    Arena *arena = c->arena;
    const Places *places = &c->policy->places;
    Preprocessing job = {.command = host->command,
                         .env = compilation_environment(c, true),
                         .source = places_hide(arena, places, c->call->source),
                         .output = text,
                         .dependency_flags = c->call->dependency_flags,
                         .passes = PASS_LEAN};
    const char *said = NULL;
    if (host->lean && preprocess_after_prefix(c, &job, &said))
        return (Outcome){.ok = true, .output = places_reveal(arena, places, said)};

    Outcome outcome = compilation_run(c, host->command, compilation_files(c, "-E", text), true);
    if (outcome.ok && host->lean)
        rewrite_preprocessed(c->rules, c->policy, PASS_LEAN, text, &c->unpruned,
                             &(Diagnostics){.arena = arena});
    return outcome;
}

Outcome host_file_compile(Compilation *c, Shortcuts shortcuts) {
    Arena *arena = c->arena;
    HostRun host = {c, compilation_command(c, shortcuts.lean),
                    compilation_files(c, "-c", c->call->object), shortcuts.lean};
    if (!shortcuts.lean && !shortcuts.stored)
        return run(&host);

    const char *text = str_fmt(arena, "%s.ii", c->call->object);
    Outcome outcome = preprocess(&host, text);
    if (outcome.ok) {
        /* A compile of the source itself gives the preprocessor's warnings again. */
        const char *warnings = shortcuts.lean ? outcome.output : "";
        outcome = compile_preprocessed(&host, text, shortcuts.stored);
        outcome.output = str_fmt(arena, "%s%s", warnings, outcome.output);
    }
    fs_remove(text, &(Diagnostics){.arena = arena});
    return outcome;
}
