/* A file for the host compiler is preprocessed first: to prune the text, and to find its object in
 * the store. */
#include "compile/compilation.h"

#include "base/path.h"
#include "compile/bindings.h"
#include "compile/preprocess.h"
#include "compile/rewrite.h"
#include "os/fs.h"
#include "steps/depfile.h"
#include "steps/host.h"
#include "steps/listing.h"
#include "steps/stored.h"

#include <unistd.h>

typedef struct {
    Compilation *c;
    StrList command, files;
    bool lean;
    Pruning pruning;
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

static Outcome compile_preprocessed(HostRun *host, const char *text, const char *object,
                                    bool stored) {
    Compilation *c = host->c;
    Arena *arena = c->arena;
    Work work = {.inputs = STRS(arena, text), .outputs = STRS(arena, object)};
    if (host->lean) {
        host->files = STRS(arena, "-c", text, "-o", object);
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
    const char *label = host->pruning.part == PART_RUNTIME ? "pybind11" : "host";
    PUSH(arena, *(reused ? &c->record.reused : &c->record.ran), label);
    return outcome;
}

/* On the fast path the text is pruned too. */
static Outcome preprocess(HostRun *host, const char *text) {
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
    bool is_done = host->lean && preprocess_after_prefix(c, &job, &host->pruning, &said);
    if (host->pruning.part != PART_RUNTIME)
        c->record.after_prefix = is_done;
    if (is_done)
        return (Outcome){.ok = true, .output = places_reveal(arena, places, said)};

    Outcome outcome = compilation_run(c, host->command, compilation_files(c, "-E", text), true);
    if (!host->lean) {
        if (outcome.ok) /* A compile of the source itself gives the warnings again. */
            outcome.output = "";
    } else if (outcome.ok && !rewrite_file(c->rules, c->policy, PASS_LEAN, text, &host->pruning,
                                           &(Diagnostics){.arena = arena})) {
        return (Outcome){.status = STATUS_FAILED,
                         .output = "error: cannot write the pruned text\n"};
    }
    return outcome;
}

static Outcome compile_beside_runtime(HostRun *host, const char *text, RuntimePart *runtime) {
    Compilation *c = host->c;
    const char *own_object = str_fmt(c->arena, "%s.own.o", c->call->object);
    runtime_start(c, runtime);
    Outcome own = compile_preprocessed(host, text, own_object, true);
    Outcome joined = runtime_finish(c, runtime, own.ok ? own_object : NULL);
    unlink(own_object);
    return joined.ok ? own : joined;
}

static HostRun host_run_of(Compilation *c, bool lean) {
    return (HostRun){.c = c,
                     .command = compilation_command(c, lean),
                     .files = compilation_files(c, "-c", c->call->object),
                     .lean = lean};
}

Outcome host_part_compile(Compilation *c, LeanPart part) {
    Arena *arena = c->arena;
    HostRun host = host_run_of(c, true);
    host.pruning.part = part;

    const char *text = str_fmt(arena, "%s.ii", c->call->object);
    Outcome outcome = preprocess(&host, text);
    if (outcome.ok && host.pruning.part != part)
        outcome =
            (Outcome){.status = STATUS_FAILED, .output = "error: its text cannot be divided\n"};
    if (outcome.ok)
        outcome = compile_preprocessed(&host, text, c->call->object, true);
    unlink(text);
    return outcome;
}

Outcome host_file_compile(Compilation *c, Shortcuts shortcuts) {
    Arena *arena = c->arena;
    HostRun host = host_run_of(c, shortcuts.lean);
    if (!shortcuts.lean && !shortcuts.stored)
        return run(&host);

    RuntimePart runtime = {0};
    if (shortcuts.lean && shortcuts.stored && runtime_plan(c, host.command, &runtime))
        host.pruning.part = PART_WITHOUT_RUNTIME;

    const char *text = str_fmt(arena, "%s.ii", c->call->object);
    Outcome outcome = preprocess(&host, text);
    if (outcome.ok) {
        const char *warnings = outcome.output;
        if (host.pruning.part == PART_WITHOUT_RUNTIME)
            outcome = compile_beside_runtime(&host, text, &runtime);
        else
            outcome = compile_preprocessed(&host, text, c->call->object, shortcuts.stored);
        outcome.output = str_fmt(arena, "%s%s", warnings, outcome.output);
    }
    if (shortcuts.lean)
        c->unpruned = host.pruning.unpruned;
    unlink(text);
    return outcome;
}
