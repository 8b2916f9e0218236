/* extbuild doctor [FILE ...] [--fix] */
#include "cli/doctor.h"

#include "base/path.h"
#include "cli/project.h"
#include "diagnose/device.h"
#include "diagnose/explain.h"
#include "os/fs.h"
#include "wheel/journal.h"

#include <stdlib.h>

typedef VEC(Chart) ChartList;

static bool open_clinic(Job *job, Clinic *clinic) {
    *clinic = (Clinic){job->arena, &job->facts, &job->rules};
    if (!job_load_rules(job) || !job_start_requirements(job) ||
        !job_load_facts_of_target(job, job->options->words.count ? &clinic->elsewhere : NULL))
        return false;
    clinic->loader = loader_for(job->arena, clinic->elsewhere ? &(Facts){.python.executable = "/"}
                                                              : &job->facts);
    if (job->options->arch)
        clinic->gpus = job->needs.architectures.list;
    if (!clinic->gpus.count)
        EACH (gpu, job->facts.driver.gpus)
            arch_list_add(job->arena, &clinic->gpus, (Arch){.sm = gpu->sm, .machine_code = true});
    return true;
}

static Finding broken_torch(const Job *job) {
    Arena *arena = job->arena;
    const char *problem = job->facts.torch.problem;
    Explanation known =
        explain_log(arena, &job->rules, paste_lines(arena, problem, strlen(problem)))
            .first.explanation;
    return (Finding){"torch",
                     .fault = true,
                     .cause = "this Python cannot import it",
                     .details = STRS(arena, problem, known.cause),
                     .package = "torch",
                     .fix =
                         str_or(known.fix, "install torch, or name another Python with --python")};
}

static bool examine_files(Job *job, Clinic *clinic, DistributionList installed, ChartList *charts) {
    Arena *arena = job->arena;
    const char *scratch =
        fs_temporary_name(arena, path_join(arena, str_or(getenv("TMPDIR"), "/tmp"), "extbuild"));
    bool ok = true;
    EACH (path, job->options->words) {
        Distribution *given = NEW(arena, Distribution);
        ok = ok && distribution_of_file(*path, scratch, given, job->diags);
        if (ok)
            PUSH(arena, *charts, examine(clinic, given, installed));
    }
    return fs_remove(scratch, job->diags) && ok;
}

static bool examine_all(Job *job, Clinic *clinic, ChartList *charts) {
    DistributionList installed = {0};
    *charts = (ChartList){0};
    if (!clinic->elsewhere &&
        !distributions_installed(job->facts.python.executable, &installed, job->diags))
        return false;
    if (job->options->words.count)
        return examine_files(job, clinic, installed, charts);
    EACH (distribution, installed)
        if (!str_eq(distribution->name, "torch") && !str_eq(distribution->name, "functorch") &&
            !str_starts(distribution->name, "nvidia"))
            PUSH(job->arena, *charts, examine(clinic, distribution, installed));
    return true;
}

static bool wants_rebuilding(const Chart *chart) {
    EACH (finding, chart->findings)
        if (finding->rebuilding && !finding->fix)
            return true;
    return false;
}

static void rebuild_broken(Job *job, const Clinic *clinic, ChartList charts,
                           const AddressTable *addresses, Checkup *checkup) {
    EACH (chart, charts) {
        Remedy remedy =
            wants_rebuilding(chart) ? remedy_for(clinic, chart, addresses) : (Remedy){0};
        if (remedy.target && remedy_apply(job, chart, remedy))
            PUSH(job->arena, checkup->rebuilt, chart->distribution->name);
    }
}

static void add_chart(Job *job, const Clinic *clinic, const Chart *chart,
                      const AddressTable *addresses, Checkup *checkup) {
    checkup->modules += chart->modules.count;
    checkup->packages += chart->modules.count > 0;
    EACH (found, chart->findings) {
        Finding finding = *found;
        if (!finding.fix) {
            Remedy remedy = remedy_for(clinic, chart, addresses);
            finding.fix = remedy.target ? remedy_command(job, chart, &remedy) : remedy.instead;
        }
        PUSH(job->arena, checkup->findings, finding);
    }
}

static bool check_up(Job *job, Clinic *clinic, Checkup *checkup) {
    Arena *arena = job->arena;
    AddressTable addresses;
    ChartList charts;
    const char *site_packages = job->facts.python.site_packages;
    if ((job->options->fix && !journal_recover(site_packages, job->diags)) ||
        !load_addresses(arena, &addresses, job->diags) || !examine_all(job, clinic, &charts))
        return false;
    if (job->options->fix)
        rebuild_broken(job, clinic, charts, &addresses, checkup);
    if (checkup->rebuilt.count && !examine_all(job, clinic, &charts))
        return false;
    checkup->findings = diagnose_torch_and_driver(clinic);
    if (!job->options->words.count && journal_exists(arena, site_packages))
        PUSH(arena, checkup->findings,
             (Finding){"interrupted", .fault = true, .package = "this environment",
                       .cause = "an install was cut short, or is still running",
                       .fix = "extbuild doctor --fix"});
    EACH (chart, charts)
        add_chart(job, clinic, chart, &addresses, checkup);
    if (clinic->elsewhere)
        PUSH(arena, checkup->skipped,
             "symbols and libraries: the Python and torch in the facts are not on this machine");
    if (!clinic->gpus.count && job->facts.torch.cuda)
        PUSH(arena, checkup->skipped, "device code: no GPU is visible; name one with --arch");
    return true;
}

const char *command_doctor(Job *job) {
    const Options *options = job->options;
    if (options->fix && options->words.count) {
        FAIL(job->diags, STATUS_USAGE, "usage", .what = "--fix mends what is installed, not a file",
             .fix = "leave out the file, or --fix");
        return NULL;
    }
    Clinic clinic;
    Checkup checkup = {0};
    if (!open_clinic(job, &clinic))
        return NULL;
    if (job->facts.torch.problem)
        PUSH(job->arena, checkup.findings, broken_torch(job));
    else if (!check_up(job, &clinic, &checkup))
        return NULL;
    EACH (finding, checkup.findings)
        job->status = finding->fault ? STATUS_FAILED : job->status;
    return checkup_report(job, &checkup);
}
