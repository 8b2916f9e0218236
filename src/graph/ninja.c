#include "graph/ninja.h"

#include "base/path.h"
#include "base/secrets.h"
#include "base/version.h"
#include "compile/compile.h"
#include "format/sha256.h"
#include "graph/cost.h"
#include "graph/edge.h"
#include "graph/secret_flags.h"
#include "os/assets.h"
#include "os/budget.h"
#include "os/fs.h"
#include "os/process.h"
#include "plan/emit.h"
#include "rules/causes.h"
#include "store/unsteady.h"

#include <assert.h>
#include <unistd.h>

#define NINJA_RANGE ">=1.11"

typedef struct {
    Diagnostics *diags;
    int jobs, done, total;
    int links; /* left to do; they are too quick to count in the estimate */
    int compiled;
    double started, expected_end;
    const char *label;
    const char *budget;
} Progress;

static bool write_graph(const char *folder, PlanList plans, bool exact, Diagnostics *diags) {
    Arena scratch = {0}, *arena = &scratch; /* it may be tens of megabytes */
    StrMap costs = costs_expected(arena, plans);
    NinjaSettings settings = {asset_find(arena, "build.ninja.in").text, process_self(arena), exact,
                              &costs, secret_flags_quote};
    bool written = fs_write(path_join(diags->arena, folder, "build.ninja"),
                            emit_ninja(arena, plans, &settings), diags);
    arena_free(arena);
    return written;
}

const char *ninja_write_joint(Arena *arena, PlanList plans, bool exact, Diagnostics *diags) {
    assert(plans.items && plans.count > 1);
    StrList folders = {0};
    EACH (plan, plans)
        PUSH(arena, folders, (*plan)->build_folder);
    const char *folder = str_fmt(arena, "%s/joint-%s", plans.items[0]->build_folder,
                                 short_hash(arena, strs_join(arena, folders, "\n")));
    for (size_t i = 0; i < folders.count; i++)
        if (!fs_link(folders.items[i], str_fmt(arena, "%s/%zu", folder, i + 1), diags))
            return NULL;
    return write_graph(folder, plans, exact, diags) ? folder : NULL;
}

bool ninja_write(const Plan *plan, CompilePolicy policy, Diagnostics *diags) {
    Arena *arena = diags->arena, commands = {0};
    bool written = write_graph(plan->build_folder, (PlanList){&plan, 1, 1}, policy.exact, diags) &&
                   fs_write(path_join(arena, plan->build_folder, "compile_commands.json"),
                            emit_compile_commands(&commands, plan), diags);
    arena_free(&commands);

    policy_fit_plan(&policy, plan);
    policy.places = plan->places;
    if (policy.bundle)
        PUSH(arena, policy.places.links, (Pair){policy.bundle, "extbuild-bundle"});
    return written && policy_write(&policy, plan->compiler, plan->repairs, diags);
}

StrList ninja_outputs(Arena *arena, const Plan *plan) {
    StrList outputs = {0};
    EACH (module, plan->modules) {
        EACH (unit, module->units)
            PUSH(arena, outputs, unit->object);
        if (module->device_link.count)
            PUSH(arena, outputs, str_fmt(arena, "%s.device.o", module->output));
        PUSH(arena, outputs, module->output);
    }
    return outputs;
}

typedef enum {
    OUTPUT_STALE,
    /* It holds the time of its compile, or nobody saw which headers that looked for in vain. So it
     * serves only the build that made it. */
    OUTPUT_DATED,
    OUTPUT_FRESH,
} OutputState;

static OutputState state_of(const Rules *rules, const char *output, StrMap *stamps) {
    Arena scratch = {0};

    /* The build folder's name already stands for extbuild's own files. */
    StrList ignored = STRS(&scratch, process_self(&scratch), "*/policy.json");
    strs_extend(&scratch, &ignored, rules->input_settings.system_files);

    ReadLog log = reads_parse(&scratch, fs_read(&scratch, edge_log(&scratch, output), NULL));
    OutputState state = OUTPUT_FRESH;
    if (!reads_hold(log, ignored, stamps))
        state = OUTPUT_STALE;
    else if (!observe_changes_possible() || unsteady_flaw(&scratch, &rules->input_settings, &log))
        state = OUTPUT_DATED;
    arena_free(&scratch);
    return state;
}

void ninja_remove_stale(Arena *arena, const Rules *rules, const Plan *plan) {
    StrMap stamps = {.arena = arena};
    StrList outputs = ninja_outputs(arena, plan);
    EACH (output, outputs)
        if (state_of(rules, *output, &stamps) != OUTPUT_FRESH)
            unlink(*output);
}

bool ninja_module_is_fresh(Arena *arena, const Rules *rules, const PlannedModule *module) {
    StrMap stamps = {.arena = arena};
    EACH (unit, module->units)
        if (state_of(rules, unit->object, &stamps) == OUTPUT_STALE)
            return false;
    return !observe_changes_possible() || state_of(rules, module->output, &stamps) != OUTPUT_STALE;
}

const char *ninja_find(Arena *arena, const PackageClient *client, Diagnostics *diags) {
    StrList places =
        STRS(arena, fs_which(arena, "ninja"),
             fs_which(arena, path_join(arena, path_parent(arena, process_self(arena)), "ninja")),
             fs_which(arena, path_join(arena, path_parent(arena, client->python), "ninja")),
             fs_which(arena, "ninja-build"));
    EACH (place, places) {
        Outcome outcome =
            process_run(arena, &(Command){.argv = STRS(arena, *place, "--version"), .folder = "/"});
        if (outcome.ok && version_in_range(outcome.output, NINJA_RANGE))
            return *place;
    }
    const char *folder = packages_private(client, "ninja" NINJA_RANGE, diags);
    if (!folder)
        return NULL;
    /* Older wheels have only a Python launcher in bin. */
    return str_or(fs_which(arena, path_join(arena, folder, "ninja/data/bin/ninja")),
                  path_join(arena, folder, "bin/ninja"));
}

static const char *time_left(Arena *arena, const Progress *progress) {
    int seconds = (int)(progress->expected_end - process_clock());
    if (seconds < 1)
        return "";
    return seconds < 90 ? str_fmt(arena, ", about %d s left", seconds)
                        : str_fmt(arena, ", about %d min left", (seconds + 30) / 60);
}

static void count_edge(Progress *progress, const char *status) {
    const char *total = str_after(status, " ");
    progress->done = str_int(status);
    progress->total = str_int(total);
    progress->label = str_or(str_after(total, " "), "");
    if (str_starts(progress->label, "link "))
        progress->links--;
    else
        progress->compiled++;
    budget_announce(progress->budget, progress->total - progress->done - progress->links);
    /* The other jobs are about half done when one ends. */
    double now = process_clock(), head_start = (progress->jobs - 1) / 2.0;
    double left = progress->total - progress->done - progress->links - head_start;
    progress->expected_end =
        now + (progress->compiled
                   ? (now - progress->started) / (progress->compiled + head_start) * left
                   : 0);
}

static void watch_ninja(void *context, const char *line) {
    Progress *progress = context;
    Arena *arena = progress->diags->arena;
    bool is_status = str_starts(line, STATUS_MARK);
    if (is_status)
        count_edge(progress, line + strlen(STATUS_MARK));
    if (line && !is_status)
        diag_say(progress->diags, LEVEL_DETAIL, line);
    else if (progress->done)
        SAY(progress->diags, is_status ? LEVEL_PROGRESS : LEVEL_TICK, "[%d/%d%s] %s",
            progress->done, progress->total, time_left(arena, progress), progress->label);
    else
        SAY(progress->diags, LEVEL_TICK, "compiling, %d s so far",
            (int)(process_clock() - progress->started));
}

static bool report_failure(Arena *arena, const NinjaRun *run, const FailedEdge *edge,
                           const char *log, Diagnostics *diags) {
    const char *what =
        !edge->label
            ? "Ninja failed"
            : str_fmt(arena, str_starts(edge->label, "link ") ? "cannot %s" : "cannot compile %s",
                      edge->label);
    Complaints complaints = complaints_in(arena, run->rules, edge->output);
    Explanation known = explain_complaints(arena, run->rules, &complaints, run->versions);
    const char *error = edge->error;
    EACH (original, run->originals)
        error = str_replace(arena, error, original->key, original->value);
    return FAIL(diags, STATUS_FAILED, "compile", .what = what,
                .why = str_fmt(arena, "%s\n%s\nfull log: %s", error, str_or(known.cause, ""), log),
                .fix = str_or(known.fix, "correct that and run again; finished files are kept"));
}

/* Ninja tells how many edges it has only when the first one ends. */
static int missing_objects(const NinjaRun *run) {
    int count = 0;
    EACH (plan, run->plans)
        EACH (module, (*plan)->modules)
            EACH (unit, module->units)
                count += !fs_exists(unit->object);
    return run->targets.count ? (int)run->targets.count : count;
}

bool ninja_run(Arena *arena, const NinjaRun *run, FailedEdge *failed, Diagnostics *diags) {
    const char *log = path_join(arena, run->folder, str_or(run->log_name, "build.log"));
    Progress progress = {.diags = diags, .jobs = run->workers.jobs, .started = process_clock()};
    EACH (plan, run->plans)
        EACH (module, (*plan)->modules)
            progress.links += run->targets.count ? 0 : 1 + (module->device_link.count > 0);
    progress.budget = pairs_get(run->workers.env, BUDGET_VARIABLE);
    budget_announce(progress.budget, missing_objects(run));
    Command command = {.argv =
                           STRS(arena, run->ninja, "-j", str_fmt(arena, "%d", run->workers.jobs)),
                       .env = compiler_environment(arena),
                       .folder = run->folder,
                       .merge_errors = true,
                       .watch = watch_ninja,
                       .context = &progress};
    strs_extend(arena, &command.argv, run->targets);
    EACH (pair, run->workers.env)
        PUSH(arena, command.env, *pair);
    PairList secret_flags = secret_flags_variables(arena, run->plans);
    EACH (pair, secret_flags)
        PUSH(arena, command.env, *pair);
    PUSH(arena, command.env, (Pair){"NINJA_STATUS", STATUS_MARK "%f %t "});

    Outcome outcome = process_run(arena, &command);
    bool logged = fs_write(log, secrets_hide(arena, outcome.output), diags);
    *failed = log_first_failure(arena, outcome.ok ? "" : outcome.output);
    return outcome.ok ? logged : report_failure(arena, run, failed, log, diags);
}
