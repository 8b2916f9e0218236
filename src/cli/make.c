/* From a toolchain and modules to checked files in the stage. A failure that a repair or a
 * download can cure changes the plan, and the build goes on from what is finished. */
#include "cli/mending.h"

#include "base/path.h"
#include "base/shell.h"
#include "cli/report.h"
#include "cli/timing.h"
#include "format/sha256.h"
#include "os/fs.h"
#include "os/limits.h"
#include "run/bundle.h"
#include "run/ninja.h"
#include "run/preflight.h"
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
    return plan_build(arena, &inputs, &job->plan, job->diags) &&
           ninja_write(arena, &job->plan, &job->facts, job->options->exact, job->diags);
}

int job_count(const Job *job) {
    const Options *options = job->options;
    int asked = options->jobs ? options->jobs : str_int(getenv("MAX_JOBS"));
    return asked > 0 ? asked : usable_cores(job->arena);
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

static bool mend_edge(Job *job, const FailedEdge *edge) {
    const char *folder = job->plan.build_folder;
    EACH (module, job->plan.modules) {
        if (str_has(edge->target, path_below(module->output, folder)))
            return mend_after(job, module, NULL, edge->output);
        EACH (unit, module->units)
            if (str_has(edge->target, path_below(unit->object, folder)))
                return mend_after(job, module, unit, edge->output);
    }
    return false;
}

/* With no targets, builds everything. */
static Step run_graph(Job *job, StrList targets) {
    NinjaRun run = {
        job->ninja,     &job->rules,
        job_count(job), job->project.folder,
        targets,        job->options->memory ? job->options->memory : usable_memory(job->arena)};
    Diagnostics failure = diag_attempt(job->diags);
    FailedEdge edge;
    if (ninja_run(job->arena, &job->plan, &run, &edge, &failure))
        return STEP_DONE;
    if (mend_edge(job, &edge))
        return STEP_AGAIN;
    diag_adopt(job->diags, &failure);
    return STEP_FAILED;
}

static Step check_files(Job *job) {
    Diagnostics failure = diag_attempt(job->diags);
    job->verification = (Verification){0};
    SAY(job->diags, LEVEL_NOTE, "verifying");
    timing_stage(job, "check the files");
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

static Step attempt(Job *job) {
    Arena *arena = job->arena;
    timing_stage(job, "look up includes and libraries");
    Preflight preflight = preflight_run(arena, &job->rules, &job->plan);
    if (preflight.missing)
        return cure_lack(job, &preflight);
    strs_extend(arena, &job->plan.repair_notes, preflight.notes);
    report_repairs(job);
    if (!supply_driver_stub(arena, &job->plan, job->diags))
        return STEP_FAILED;
    if (preflight.includes_operators &&
        !job->options->exact) /* without it, builds are only slower */
        bundle_make(job->facts.torch.include_dirs.items[0], &(Diagnostics){.arena = arena});
    timing_stage(job, "compile and link");
    Step step = preflight.risky_objects.count ? run_graph(job, preflight.risky_objects) : STEP_DONE;
    step = step == STEP_DONE ? run_graph(job, (StrList){0}) : step;
    if (step != STEP_DONE)
        return step;
    return stage_add_modules(arena, &job->stage, &job->plan, job->diags) ? check_files(job)
                                                                         : STEP_FAILED;
}

bool job_make(Job *job) {
    if (!job_find_ninja(job))
        return false;
    size_t files = plan_unit_count(&job->plan), modules = job->plan.modules.count;
    SAY(job->diags, LEVEL_NOTE, "building %zu module%s from %zu file%s, up to %d at a time",
        modules, modules == 1 ? "" : "s", files, files == 1 ? "" : "s", job_count(job));
    Step step = attempt(job);
    while (step == STEP_AGAIN && job_plan(job))
        step = attempt(job);
    return step == STEP_DONE;
}
