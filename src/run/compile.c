#include "run/compile.h"

#include "base/path.h"
#include "format/sha256.h"
#include "os/fs.h"
#include "os/process.h"
#include "os/usage.h"
#include "run/budget.h"
#include "run/edge.h"
#include "run/log.h"
#include "run/record.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#define MEGABYTE ((uint64_t)1 << 20)
#define ALL_MEMORY UINT64_MAX

typedef struct {
    Arena *arena;
    const Rules *rules;
    const CompileJob *job;
    EdgeSettings settings;
    CompileRecord last, record;
    Budget budget;
    uint64_t peak;
    double started;
} Edge;

PairList compiler_environment(Arena *arena) {
    PairList env = {0};
    PUSH(arena, env, (Pair){"LC_ALL", "C"}); /* errors are recognised in English */
    /* The plan already holds these, reconciled. */
    PUSH(arena, env, (Pair){"NVCC_PREPEND_FLAGS", NULL});
    PUSH(arena, env, (Pair){"NVCC_APPEND_FLAGS", NULL});
    PUSH(arena, env, (Pair){"NVCC_CCBIN", NULL});
    return env;
}

static bool watch_memory(void *context, int pid) {
    Edge *edge = context;
    uint64_t used = tree_memory(pid) + own_memory();
    edge->peak = used > edge->peak ? used : edge->peak;
    return budget_report(&edge->budget, used);
}

static Outcome run_compiler(Edge *edge, StrList command, StrList files, bool tuned) {
    Command run = {.argv = strs_concat(edge->arena, command, files),
                   .merge_errors = true,
                   .may_go_on = watch_memory,
                   .context = edge};
    EACH (pair, edge->rules->lean_settings.env)
        if (tuned && !getenv(pair->key))
            PUSH(edge->arena, run.env, *pair);
    return process_run(edge->arena, &run);
}

static const char *beside_object(const Edge *edge, const char *suffix) {
    return str_fmt(edge->arena, "%s%s", edge->job->object, suffix);
}

static StrList usual_files(const Edge *edge) {
    const CompileJob *job = edge->job;
    return STRS(edge->arena, "-MD", "-MF", beside_object(edge, ".d"), "-c", job->source, "-o",
                job->object);
}

static StrList tuning_flags(const Edge *edge, const char *prefix) {
    StrList flags = {0};
    EACH (flag, edge->rules->lean_settings.gcc_flags)
        if (str_eq(edge->settings.family, "gcc"))
            PUSH(edge->arena, flags, str_fmt(edge->arena, "%s%s", prefix, *flag));
    return flags;
}

static StrList lean_command(const Edge *edge) {
    Arena *arena = edge->arena;
    const EdgeSettings *settings = &edge->settings;
    StrList command = {0};
    EACH (word, edge->job->command) {
        if (settings->bundle && str_starts(*word, "-I") &&
            str_eq(*word + 2, settings->torch_headers.items[0]))
            PUSH(arena, command, str_fmt(arena, "-I%s", settings->bundle));
        bool is_host_compiler = command.count && str_eq(word[-1], "-ccbin");
        PUSH(arena, command, is_host_compiler ? fs_absolute(arena, EDGE_HOST_SCRIPT) : *word);
    }
    return command;
}

static Outcome compile_lean_cuda(Edge *edge) {
    Arena *arena = edge->arena;
    return run_compiler(edge,
                        strs_concat(arena, lean_command(edge), tuning_flags(edge, "-Xcompiler=")),
                        usual_files(edge), true);
}

static Outcome compile_lean_host(Edge *edge) {
    Arena *arena = edge->arena;
    const CompileJob *job = edge->job;
    const char *text = beside_object(edge, ".ii");
    Diagnostics ignored = {.arena = arena};
    Outcome preprocessed = run_compiler(edge, lean_command(edge),
                                        STRS(arena, "-MD", "-MF", beside_object(edge, ".d"), "-MQ",
                                             job->object, "-E", job->source, "-o", text),
                                        true);
    if (!preprocessed.ok)
        return preprocessed;
    edge_make_lean(edge->rules, &edge->settings, text, &ignored);
    StrList files = STRS(
        arena, str_eq(edge->settings.family, "clang") ? "-Wno-unused-command-line-argument" : NULL,
        "-c", text, "-o", job->object);
    Outcome outcome =
        run_compiler(edge, strs_concat(arena, job->command, tuning_flags(edge, "")), files, true);
    outcome.output = str_fmt(arena, "%s%s", preprocessed.output, outcome.output);
    fs_remove(text, &ignored);
    return outcome;
}

static Outcome compile_lean(Edge *edge) {
    return str_ends(edge->job->source, ".cu") ? compile_lean_cuda(edge) : compile_lean_host(edge);
}

static Outcome compile_plainly(Edge *edge) {
    return run_compiler(edge, edge->job->command, usual_files(edge), false);
}

static bool was_killed(const Edge *edge, const Outcome *outcome) {
    if (outcome->ok || outcome->status == 128 + SIGKILL)
        return !outcome->ok;
    Complaints complaints = complaints_in(edge->arena, edge->rules, outcome->output);
    return str_eq(explain_complaints(edge->arena, edge->rules, &complaints).blames, "memory");
}

/* A compile that was stopped to keep the build within its memory waits for twice what it had. One
 * that the system killed runs once more, alone. */
static Outcome within_budget(Edge *edge, Outcome (*compile)(Edge *), int megabytes) {
    uint64_t wanted = (uint64_t)megabytes * MEGABYTE;
    for (;; edge->record.restarts++) {
        budget_take(&edge->budget, wanted);
        edge->started = edge->started > 0 ? edge->started : process_clock();
        Outcome outcome = compile(edge);
        if (outcome.stopped)
            wanted = 2 * (edge->peak > wanted ? edge->peak : wanted);
        else if (was_killed(edge, &outcome) && wanted != ALL_MEMORY)
            wanted = ALL_MEMORY;
        else
            return outcome;
    }
}

static int expected_megabytes(const Edge *edge, bool lean) {
    const LeanSettings *settings = &edge->rules->lean_settings;
    if (edge->last.megabytes && lean == !edge->last.refusal)
        return edge->last.megabytes + edge->last.megabytes / 8;
    return lean ? settings->megabytes : settings->exact_megabytes;
}

static const char *refusal_in_advance(const Edge *edge, const char *command_hash) {
    const CompileJob *job = edge->job;
    if (job->exact)
        return "--exact was given";
    if (!edge->settings.compiler)
        return "the build folder's settings cannot be read";
    if (strs_has(job->command, "-xc"))
        return "it is C";
    return str_eq(edge->last.failed_with, command_hash) ? edge->last.refusal : NULL;
}

/* A missing header, a lack of memory or a fault that has a repair would only come again, slowly. */
static bool may_be_our_fault(const Edge *edge, const Outcome *outcome) {
    Complaints complaints = complaints_in(edge->arena, edge->rules, outcome->output);
    return !outcome->ok && !was_killed(edge, outcome) &&
           !repairs_called_for(edge->arena, edge->rules, &complaints, edge->job->command).count;
}

/* For the key of a stored wheel. A dependency file escapes spaces, `#` and `$`. */
static StrList outside_headers(const Edge *edge) {
    Arena *arena = edge->arena;
    const char *text = str_or(str_after(fs_read(arena, beside_object(edge, ".d"), NULL), ": "), "");
    StrList words = str_split(
                arena, str_replace(arena, str_replace(arena, text, "\\\n", " "), "\\ ", "\1"),
                " \t\n"),
            paths = {0};
    StrList known = strs_concat(arena, STRS(arena, edge->settings.source, fs_absolute(arena, ".")),
                                edge->settings.library_headers);
    EACH (word, words) {
        const char *path = str_replace(arena, str_replace(arena, *word, "\1", " "), "\\#", "#");
        path = path_normal(arena, str_replace(arena, path, "$$", "$"));
        if (*path == '/' && !path_below_any(path, known) && !str_has(path, "/include/c++/") &&
            !str_has(path, "/lib/gcc/"))
            PUSH(arena, paths, path);
    }
    return paths;
}

static void write_record(Edge *edge) {
    CompileRecord *record = &edge->record;
    uint64_t peak = edge->peak > children_peak() ? edge->peak : children_peak();
    record->started = str_fmt(edge->arena, "%.3f", edge->started);
    record->milliseconds = (int)((process_clock() - edge->started) * 1000);
    record->cpu_milliseconds = (int)(children_cpu() * 1000);
    record->megabytes = (int)(peak / MEGABYTE) + 1;
    record->outside_headers = outside_headers(edge);
    record_write(edge->arena, edge->job->object, record);
}

int compile_unit(Arena *arena, const Rules *rules, const CompileJob *job) {
    Edge edge = {arena, rules, job, .last = record_read(arena, job->object),
                 .budget = budget_join()};
    edge_settings_read(arena, ".", &edge.settings);
    const char *command_hash = short_hash(arena, strs_join(arena, job->command, "\n"));
    CompileRecord *record = &edge.record;
    Outcome outcome = {0};
    record->refusal = refusal_in_advance(&edge, command_hash);
    if (!record->refusal) {
        outcome = within_budget(&edge, compile_lean, expected_megabytes(&edge, true));
        if (may_be_our_fault(&edge, &outcome))
            record->refusal =
                str_fmt(arena, "it failed on the fast path: %s",
                        str_until(arena, log_first_error(arena, outcome.output), "\n"));
    }
    if (record->refusal)
        outcome = within_budget(&edge, compile_plainly, expected_megabytes(&edge, false));
    budget_release(&edge.budget);
    record->failed_with = record->refusal && !job->exact ? command_hash : NULL;
    if (outcome.ok)
        write_record(&edge);
    fputs(outcome.output, stdout);
    if (outcome.status > 128)
        printf("error: the compiler was killed by signal %d\n", outcome.status - 128);
    return outcome.status;
}
