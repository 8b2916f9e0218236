#include "cli/job.h"

#include "base/path.h"
#include "cli/report.h"
#include "cli/reuse.h"
#include "cli/timing.h"
#include "os/assets.h"
#include "os/fs.h"

static bool build(Job *job) {
    Arena *arena = job->arena;
    timing_stage(job, "configure");
    if (!job_configure(job) || !job_plan(job))
        return false;
    report_choices(job);
    if (job->options->dry_run)
        return true;
    if (!job_can_deliver(job) || !job_make(job))
        return false;
    timing_summary(job);
    timing_stage(job, "pack");
    /* Packed before any of it runs, so that nothing a test writes ends up inside. */
    const char *packed = stage_pack(arena, &job->stage, job->facts.python.wheel_tag,
                                    path_join(arena, job->work, "wheel"), job->diags);
    return packed && job_deliver(job, packed);
}

/* A stored wheel is verified like a new one: this environment may differ in what no key holds. */
static bool deliver_stored(Job *job) {
    Arena *arena = job->arena;
    const char *wheel = job->wheel;
    report_choices(job);
    report_repairs(job);
    SAY(job->diags, LEVEL_NOTE, "nothing to compile: a wheel from the same inputs is in the cache");
    timing_stage(job, "check the files");
    return job_claim_work_folder(job) &&
           stage_from_wheel(arena, wheel, path_join(arena, job->work, "stage"), &job->stage,
                            job->diags) &&
           job_can_deliver(job) &&
           verify_files(arena, &job->facts, &job->plan, job->stage.folder, &job->verification,
                        job->diags) &&
           job_deliver(job, wheel);
}

static bool check_editable(Job *job) {
    const Options *options = job->options;
    const char *obstacle = options->wheel_dir ? "--wheel-dir installs nothing"
                           : !job->project.source.path || !fs_is_folder(job->project.source.path)
                               ? "the source is not a folder of yours"
                               : NULL;
    return !options->editable || !obstacle ||
           FAIL(job->diags, STATUS_USAGE, "usage", .what = "cannot build in place", .why = obstacle,
                .fix = options->wheel_dir ? "leave out one of -e and --wheel-dir"
                                          : "clone or unpack it, and give extbuild that folder");
}

const char *command_build(Job *job) {
    timing_stage(job, "find the source and probe");
    if (!job_find_project(job, false) || !check_editable(job) || !job_prepare(job))
        return NULL;
    Reuse reuse = reuse_find(job);
    job->reused = reuse == REUSE_INSTALL ? "install" : reuse == REUSE_WHEEL ? "wheel" : NULL;
    if (reuse == REUSE_INSTALL) {
        job->installed = true;
        job->repairs_told = job->plan.repair_notes;
        SAY(job->diags, LEVEL_NOTE, "nothing to do: it is already installed from the same inputs");
    } else if (!(reuse == REUSE_WHEEL ? deliver_stored(job) : build(job))) {
        return NULL;
    }
    return timing_trace(job) ? report_result(job) : NULL;
}
