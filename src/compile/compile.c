#include "compile/compile.h"

#include "base/path.h"
#include "compile/both_ways.h"
#include "compile/bundle.h"
#include "compile/compilation.h"
#include "compile/workers.h"
#include "format/log.h"
#include "format/sha256.h"
#include "os/fs.h"
#include "os/reads.h"
#include "os/usage.h"
#include "rules/causes.h"
#include "steps/listing.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#define ALL_MEMORY UINT64_MAX

static Outcome compile_once(Compilation *c, Shortcuts shortcuts) {
    const CompileCall *call = c->call;
    bool is_kernel = str_ends(call->source, ".cu");
    c->record.ran = c->record.reused = (StrList){0};
    c->record.steps = (StepCosts){0};
    c->record.stepwise = c->record.divided = c->record.after_prefix = false;
    /* A launcher has a cache of its own, which wants to see each compile. */
    shortcuts.stored &= !c->launcher && call->source &&
                        is_kernel == str_eq(call->command.items[0], c->policy->nvcc);
    return (is_kernel ? kernel_file_compile : host_file_compile)(c, shortcuts);
}

static Blame blame_for(const Compilation *c, const Outcome *failure) {
    if (failure->status == 128 + SIGKILL)
        return BLAME_MEMORY;
    Complaints complaints = complaints_in(c->arena, c->rules, failure->output);
    return complaints_blame(c->arena, c->rules, &complaints);
}

/* A compile that was stopped to keep the build within its memory waits for twice what it had. One
 * that the system killed runs once more, alone. */
static Outcome within_budget(Compilation *c, Shortcuts shortcuts) {
    bool lean = shortcuts.lean;
    const LeanSettings *settings = &c->rules->lean_settings;
    int megabytes = lean ? settings->megabytes : settings->exact_megabytes;
    if (c->last.megabytes && lean == !c->last.in_full)
        megabytes = c->last.megabytes + c->last.megabytes / 8;

    for (uint64_t wanted = (uint64_t)megabytes * MEGABYTE;; c->record.restarts++) {
        budget_take(&c->budget, wanted);
        if (c->record.started <= 0)
            c->record.started = process_clock();

        Outcome outcome = compile_once(c, shortcuts);
        if (outcome.stopped)
            wanted = 2 * (c->peak > wanted ? c->peak : wanted);
        else if (!outcome.ok && blame_for(c, &outcome) == BLAME_MEMORY && wanted != ALL_MEMORY)
            wanted = ALL_MEMORY;
        else
            return outcome;
    }
}

/* A missing header, a lack of memory or disk, or a fault that has a repair would only come again,
 * slowly. */
static bool may_be_our_fault(const Compilation *c, const Outcome *failure) {
    Blame blame = blame_for(c, failure);
    Complaints complaints = complaints_in(c->arena, c->rules, failure->output);
    Language language = str_ends(c->call->source, ".cu") ? LANGUAGE_CUDA : LANGUAGE_CXX;
    return blame != BLAME_MEMORY && blame != BLAME_MACHINE &&
           !repairs_called_for(c->arena, c->rules, &complaints, c->call->command, language).count;
}

static Compilation compilation_of(Arena *arena, const Rules *rules, const CompilePolicy *policy,
                                  const CompileCall *call) {
    return (Compilation){arena,
                         rules,
                         policy,
                         call,
                         str_or(getenv(LAUNCHER_VARIABLE), NULL),
                         .budget = budget_join()};
}

Outcome compile_one_way(Arena *arena, const Rules *rules, const CompilePolicy *policy,
                        const CompileCall *call, Shortcuts shortcuts) {
    Compilation c = compilation_of(arena, rules, policy, call);
    Outcome outcome = within_budget(&c, shortcuts);
    budget_release(&c.budget);
    return outcome;
}

static void complete_record(Compilation *c) {
    CompileRecord *record = &c->record;
    uint64_t peak = c->peak > children_peak() ? c->peak : children_peak();
    record->name = c->call->name;
    record->in_full = record->refusal != NULL;
    record->refusal = str_or(record->refusal, c->unpruned);
    record->milliseconds = (int)((process_clock() - record->started) * 1000);
    record->cpu_milliseconds = (int)(children_cpu() * 1000);
    record->megabytes = (int)(peak / MEGABYTE) + 1;
    record->node = getenv("SLURMD_NODENAME");
}

static void log_bundled_headers(const Compilation *c) {
    Arena *arena = c->arena;
    const char *bundle = c->policy->bundle, *log = str_or(c->call->log, c->call->outer_log);
    const char *depfile = word_after(c->call->dependency_flags, "-MF");
    if (!bundle || !log || !depfile)
        return;

    const char *name = path_name(places_hide(arena, &c->policy->places, bundle));
    bool has_read_bundle = str_has(fs_read(arena, depfile, NULL), str_fmt(arena, "%s/ATen/", name));
    if (has_read_bundle && !bundle_log_sources(arena, bundle, log))
        reads_add(arena, log, (Read){.access = ACCESS_UNKNOWN, .path = "/"});
}

/* A kernel may get other code when cicc sees only some of its file. That code is as right as any
 * that nvcc makes, so it is reported, and the other shortcuts are audited without the dividing. */
static Outcome audit_compile(Compilation *c) {
    CompileRecord *record = &c->record;
    Shortcuts taken = {.lean = !record->in_full, .stored = true, .divided = record->divided};
    const char *difference = NULL;
    Outcome audit = compile_both_ways(c->arena, c->rules, c->policy, c->call, taken, &difference);
    if (!difference || !taken.divided)
        return audit;

    taken.divided = false;
    record->changed_by_dividing = difference;
    return compile_both_ways(c->arena, c->rules, c->policy, c->call, taken, &difference);
}

Outcome compile_file(Arena *arena, const Rules *rules, const CompilePolicy *policy,
                     const CompileCall *call) {
    Compilation c = compilation_of(arena, rules, policy, call);
    CompileRecord *record = &c.record;
    c.last = record_read(arena, call->record);
    const char *command_hash = short_hash(arena, strs_join(arena, call->command, "\n"));
    record->refusal = policy->exact ? "--exact was given" : call->refusal;
    if (!record->refusal && str_eq(c.last.failed_with, command_hash))
        record->refusal = c.last.refusal;

    Shortcuts shortcuts = {
        .lean = !record->refusal, .stored = !policy->exact, .divided = !record->refusal};
    Outcome outcome = within_budget(&c, shortcuts);
    if (!record->refusal && !outcome.ok && may_be_our_fault(&c, &outcome)) {
        record->refusal = str_fmt(arena, "it failed on the fast path: %s",
                                  str_until(arena, log_first_error(arena, outcome.output), "\n"));
        outcome = within_budget(&c, (Shortcuts){.stored = true});
    }
    budget_release(&c.budget);
    if (outcome.status > 128)
        outcome.output = str_fmt(arena, "%serror: the compiler was killed by signal %d\n",
                                 outcome.output, outcome.status - 128);
    if (!outcome.ok)
        return outcome;

    record->failed_with = record->refusal && !policy->exact ? command_hash : NULL;
    complete_record(&c);
    log_bundled_headers(&c);
    if (getenv(AUDIT_VARIABLE) && record_took_shortcuts(record)) {
        Outcome audit = audit_compile(&c);
        record->audited = audit.ok;
        if (!audit.ok) {
            unlink(call->object); /* or make would take it for done */
            return audit;
        }
    }
    record_write(arena, call->record, record);
    return outcome;
}
