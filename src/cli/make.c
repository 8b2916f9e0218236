/* From a toolchain and modules to checked files in the stage. A failure that a repair or a
 * download can cure changes the plan, and the build goes on from what is finished. */
#include "cli/mending.h"

#include "base/path.h"
#include "base/shell.h"
#include "cli/report.h"
#include "cli/targets.h"
#include "cli/timing.h"
#include "format/sha256.h"
#include "os/fs.h"
#include "os/limits.h"
#include "plan/emit.h"
#include "run/bundle.h"
#include "run/ninja.h"
#include "run/preflight.h"
#include "run/slurm.h"
#include "run/supplies.h"

#include <stdlib.h>

typedef enum { STEP_DONE, STEP_AGAIN, STEP_FAILED } Step;

static StrList flags_in(Arena *arena, const char *variable) {
    return shell_split(arena, getenv(variable));
}

/* setuptools gives CFLAGS to C++ files too, and projects' instructions count on it. */
static EnvironmentFlags environment_flags(Arena *arena) {
    StrList c = strs_concat(arena, flags_in(arena, "CPPFLAGS"), flags_in(arena, "CFLAGS"));
    return (EnvironmentFlags){c, strs_concat(arena, c, flags_in(arena, "CXXFLAGS")),
                              flags_in(arena, "NVCC_PREPEND_FLAGS"),
                              flags_in(arena, "NVCC_APPEND_FLAGS"), flags_in(arena, "LDFLAGS")};
}

bool job_plan(Job *job) {
    Arena *arena = job->arena;
    const Toolchain *toolchain = &job->toolchain;
    /* A compiler upgraded in place leaves the commands, which are all that Ninja sees, the same. */
    const char *tools = str_fmt(arena, "%s %s", toolchain->compiler->version,
                                toolchain->toolkit ? toolchain->toolkit->version : "");
    const char *folder = str_fmt(arena, "%s/ninja-%.8s", job->work, short_hash(arena, tools));
    PlanInputs inputs = {&job->facts,
                         &job->rules,
                         toolchain,
                         job->cpu.level,
                         job->modules,
                         environment_flags(arena),
                         job->selection.variables.source,
                         folder,
                         mends_load(job, folder)};
    if (!plan_build(arena, &inputs, &job->plan, job->diags))
        return false;
    job->plan.in_place = job->options->editable;
    if (job->derived.own_build) /* there is no graph */
        job->plan = (Plan){.source = inputs.source};
    return job->derived.own_build ||
           ninja_write(arena, &job->plan, &job->facts, job->options->exact, job->diags);
}

int job_count(const Job *job) {
    const Options *options = job->options;
    int asked = options->jobs ? options->jobs : str_int(getenv("MAX_JOBS"));
    return asked > 0 ? asked : usable_cores(job->arena);
}

uint64_t job_memory(const Job *job) {
    return job->options->memory ? job->options->memory : usable_memory(job->arena);
}

bool job_find_ninja(Job *job) {
    job->ninja = job->ninja ? job->ninja : ninja_find(job->arena, &job->client, job->diags);
    return job->ninja != NULL;
}

static const char *empty_submodule(const Job *job) {
    Arena *arena = job->arena;
    const char *folder = job->project.folder;
    const char *rest = fs_read(arena, path_join(arena, folder, ".gitmodules"), NULL);
    while ((rest = str_after(rest, "path = "))) {
        const char *path = str_until(arena, rest, "\r\n");
        if (!fs_list(arena, path_join(arena, folder, path)).count)
            return path;
    }
    return NULL;
}

static void refuse_lack(Job *job, const Preflight *lack, const Offer *offer) {
    Arena *arena = job->arena;
    Complaints complaints = complaint_about(arena, lack->missing);
    Explanation known = explain_complaints(arena, &job->rules, &complaints);
    const char *submodule = lack->unit ? empty_submodule(job) : NULL;
    const char *fix = lack->unit
                          ? "install the package that has it, or add its folder to CPPFLAGS with -I"
                          : "install the package that has it, or add its folder to LDFLAGS with -L";
    if (offer)
        fix = str_fmt(arena, "while online, run 'extbuild toolchain install %s'; or install %s",
                      offer->name, strs_join(arena, offer->packages, " "));
    else if (submodule)
        fix =
            str_fmt(arena, "the submodule %s is empty: run git submodule update --init --recursive",
                    submodule);
    const char *error = str_replace(arena, log_first_error(arena, lack->output), job->plan.source,
                                    job->project.folder);
    FAIL(job->diags, offer ? STATUS_NO_TOOLCHAIN : STATUS_FAILED,
         lack->unit ? "missing-header" : "missing-library",
         .what = str_fmt(arena, "%s needs %s, which cannot be found",
                         lack->unit ? plan_label(&job->plan, lack->unit) : lack->module->name,
                         lack->missing),
         .why = str_fmt(arena, "%s\n%s", error, str_or(known.cause, "")),
         .fix = str_or(known.fix, fix));
}

static Step cure_lack(Job *job, const Preflight *lack) {
    const Toolkit *toolkit = job->toolchain.toolkit;
    if (lack->unit && mend_after(job, lack->module, lack->unit, lack->output))
        return STEP_AGAIN;
    const Offer *offer = toolkit ? header_offer(job->arena, &job->rules, &job->facts.machine,
                                                toolkit->version, lack->missing)
                                 : NULL;
    if (offer && strs_has(job->needs.spent_offers, offer->name))
        offer = NULL;
    Diagnostics failure = diag_attempt(job->diags);
    if (offer && !job->options->offline && job_fetch(job, offer, &failure))
        return job_obtain_toolchain(job, true, job->diags) ? STEP_AGAIN : STEP_FAILED;
    refuse_lack(job, lack, offer);
    diag_adopt(job->diags, &failure);
    return STEP_FAILED;
}

/* Looks up includes and libraries. `risky` gains the objects that had better be compiled first. */
static Step look_ahead(Job *job, StrList *risky) {
    Arena *arena = job->arena;
    Preflight preflight = preflight_run(arena, &job->rules, &job->plan);
    Step step = preflight.missing ? cure_lack(job, &preflight) : STEP_DONE;
    if (step == STEP_FAILED)
        targets_name_repository(job);
    if (step != STEP_DONE)
        return step;
    *risky = preflight.risky_objects;
    strs_extend(arena, &job->plan.repair_notes, preflight.notes);
    report_repairs(job);
    if (preflight.includes_operators &&
        !job->options->exact) /* without it, builds are only slower */
        bundle_make(job->facts.torch.include_dirs.items[0], &(Diagnostics){.arena = arena});
    return supply_driver_stub(arena, &job->plan, job->diags) ? STEP_DONE : STEP_FAILED;
}

bool job_fetch_headers(Job *job) {
    StrList risky;
    Step step = job->derived.own_build ? STEP_DONE : look_ahead(job, &risky);
    while (step == STEP_AGAIN && job_plan(job))
        step = look_ahead(job, &risky);
    return step == STEP_DONE;
}

static bool made_by(Arena *arena, const NinjaRun *run, const Job *job, const FailedEdge *edge,
                    const char *path) {
    return str_has(edge->target,
                   str_fmt(arena, " %s", emit_target(arena, run->plans, &job->plan, path)));
}

static bool mend_edge(Job *job, const NinjaRun *run, const FailedEdge *edge) {
    EACH (module, job->plan.modules) {
        if (made_by(job->arena, run, job, edge, module->output))
            return mend_after(job, module, NULL, edge->output);
        EACH (unit, module->units)
            if (made_by(job->arena, run, job, edge, unit->object))
                return mend_after(job, module, unit, edge->output);
    }
    return false;
}

static Step run_graph(JobList jobs, const NinjaRun *run) {
    const Job *first = jobs.items[0];
    Diagnostics failure = diag_attempt(first->diags);
    FailedEdge edge;
    if (ninja_run(first->arena, run, &edge, &failure))
        return STEP_DONE;
    EACH (job, jobs)
        if (mend_edge(*job, run, &edge))
            return STEP_AGAIN;
    diag_adopt(first->diags, &failure);
    return STEP_FAILED;
}

static Step check_files(Job *job) {
    Diagnostics failure = diag_attempt(job->diags);
    job->verification = (Verification){0};
    if (!stage_add_modules(job->arena, &job->stage, &job->plan, job->diags))
        return STEP_FAILED;
    if (verify_files(job->arena, &job->facts, &job->plan, job->stage.folder, &job->verification,
                     &failure))
        return STEP_DONE;
    const Problem *problem = failure.problems.items;
    if (mend_after(job, job->verification.failed, NULL,
                   str_fmt(job->arena, "%s\n%s", problem->what, str_or(problem->why, ""))))
        return STEP_AGAIN;
    diag_adopt(job->diags, &failure);
    return STEP_FAILED;
}

static Step attempt(JobList jobs, NinjaRun run) {
    Job *first = jobs.items[0];
    Arena *arena = first->arena;
    Step step = STEP_DONE;
    timing_stage(first, "look up includes and libraries");
    EACH (job, jobs) {
        StrList risky = {0};
        step = step == STEP_DONE ? look_ahead(*job, &risky) : step;
        EACH (object, risky)
            PUSH(arena, run.targets, emit_target(arena, run.plans, &(*job)->plan, *object));
    }
    if (step != STEP_DONE)
        return step;
    run.folder = jobs.count == 1
                     ? first->plan.build_folder
                     : ninja_write_joint(arena, run.plans, first->options->exact, first->diags);
    if (!run.folder)
        return STEP_FAILED;
    timing_stage(first, "compile and link");
    step = run.targets.count ? run_graph(jobs, &run) : STEP_DONE;
    run.targets = (StrList){0};
    step = step == STEP_DONE ? run_graph(jobs, &run) : step;
    if (step != STEP_DONE)
        return step;
    SAY(first->diags, LEVEL_NOTE, "verifying");
    timing_stage(first, "check the files");
    EACH (job, jobs)
        step = step == STEP_DONE ? check_files(*job) : step;
    return step;
}

/* Where the compiles run, and how many at once. */
static bool choose_workers(Job *job, NinjaRun *run) {
    const Options *options = job->options;
    const LeanSettings *costs = &job->rules.lean_settings;
    *run =
        (NinjaRun){job->ninja, &job->rules, job_count(job), .memory = job_memory(job),
                   .launcher = options->launcher ? fs_which(job->arena, options->launcher) : NULL};
    if (options->launcher && !run->launcher)
        return FAIL(job->diags, STATUS_USAGE, "launcher",
                    .what = str_fmt(job->arena, "there is no program named %s", options->launcher),
                    .fix = "install ccache or sccache, or give --launcher its path");
    if (!options->slurm)
        return true;
    if (!slurm_allocation(options->exact ? costs->exact_megabytes : costs->megabytes, &run->slots,
                          job->diags))
        return false;
    if (options->jobs && (size_t)options->jobs < run->slots.count)
        run->slots.count = (size_t)options->jobs;
    run->jobs = (int)run->slots.count;
    return true;
}

bool jobs_make(JobList jobs) {
    Job *first = jobs.items[0];
    NinjaRun run;
    if (!job_find_ninja(first) || !choose_workers(first, &run))
        return false;
    size_t files = 0, modules = 0;
    EACH (job, jobs) {
        PUSH(first->arena, run.plans, &(*job)->plan);
        PUSH(first->arena, run.originals, (Pair){(*job)->plan.source, (*job)->project.folder});
        files += plan_unit_count(&(*job)->plan);
        modules += (*job)->plan.modules.count;
    }
    SAY(first->diags, LEVEL_NOTE, "building %zu module%s from %zu file%s, up to %d at a time",
        modules, modules == 1 ? "" : "s", files, files == 1 ? "" : "s", run.jobs);
    Step step;
    while ((step = attempt(jobs, run)) == STEP_AGAIN)
        EACH (job, jobs)
            if (!job_plan(*job))
                return false;
    return step == STEP_DONE;
}
