#include "diagnose/doctor.h"

#include "base/path.h"
#include "base/shell.h"
#include "base/version.h"
#include "diagnose/explain.h"
#include "diagnose/importing.h"
#include "os/fs.h"
#include "verify/links.h"
#include "wheel/transaction.h"

#include <stdlib.h>

/* Returns the one that it joins, if another module of the package has the same trouble. */
static ReportedFinding *add_finding(Arena *arena, DoctorReport *report, const char *package,
                                    Finding finding) {
    EACH (known, report->findings)
        if (known->package == package && known->finding.kind == finding.kind &&
            known->finding.fault == finding.fault && str_eq(known->finding.cause, finding.cause))
            return known;

    PUSH(arena, report->findings,
         (ReportedFinding){finding, finding_kind_name(finding.kind), package});
    report->faults += finding.fault;
    return &report->findings.items[report->findings.count - 1];
}

static Finding broken_torch(Arena *arena, const Rules *rules, const char *problem) {
    Explanation known = explain_log(arena, rules, problem, strlen(problem)).first.explanation;
    return (Finding){FINDING_TORCH, .fault = true, .cause = "this Python cannot import it",
                     .details = STRS(arena, problem, known.cause),
                     .fix =
                         str_or(known.fix, "install torch, or name another Python with --python")};
}

/* What keeps torch itself from using the driver or the GPUs. */
static void check_torch(Arena *arena, const Rules *rules, const Facts *facts, ArchList gpus,
                        DoctorReport *report) {
    const Torch *torch = &facts->torch;
    const char *driver = facts->driver.cuda;
    if (torch->cuda && facts->driver.problem)
        add_finding(arena, report, "torch",
                    (Finding){FINDING_DRIVER, .fault = true,
                              .cause = "it cannot count on any GPU, since the driver does not work",
                              .details = STRS(arena, facts->driver.problem),
                              .library = str_or(facts->driver.library, DRIVER_LIBRARY),
                              .fix = "mend the driver's install; no rebuild is needed"});

    if (torch->cuda && driver && version_part(driver, 0) < version_part(torch->cuda, 0))
        add_finding(
            arena, report, "torch",
            (Finding){FINDING_DRIVER, .fault = true,
                      .cause =
                          str_fmt(arena, "it is for CUDA %s, and the driver runs only up to %s",
                                  torch->cuda, driver),
                      .version = torch->cuda, .library = DRIVER_LIBRARY,
                      .fix = str_fmt(arena, "install a torch for CUDA %d, or a newer driver",
                                     version_part(driver, 0))});

    EACH (gpu, gpus)
        if (torch_lacks_gpu(rules, facts, gpu->sm))
            add_finding(
                arena, report, "torch",
                (Finding){FINDING_NO_DEVICE_CODE,
                          .cause = str_fmt(arena,
                                           "it has no machine code for the sm_%d GPU, so its own "
                                           "operators may fail there",
                                           gpu->sm),
                          .fix = "install a torch that was built for that GPU"});
}

static bool examine_files(Environment *environment, StrList files, DiagnosisList *out,
                          Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *scratch = fs_temporary_name(
        arena, fs_absolute(arena, path_join(arena, str_or(getenv("TMPDIR"), "/tmp"), "extbuild")));
    EACH (path, files) {
        Distribution *given = NEW(arena, Distribution);
        Diagnosis diagnosis;
        bool examined = distribution_of_file(*path, scratch, given, diags) &&
                        examine(environment, given, &diagnosis, diags);
        if (!fs_remove(scratch, diags) || !examined)
            return false;
        PUSH(arena, *out, diagnosis);
    }
    return true;
}

static bool examine_all(Environment *environment, const DoctorRequest *request, DiagnosisList *out,
                        Diagnostics *diags) {
    StrList files = request->files;
    const Verifier *verifier = &environment->verifier;
    *out = (DiagnosisList){0};
    if (!verifier->elsewhere && !distributions_installed(verifier->facts->python.executable,
                                                         &environment->installed, diags))
        return false;
    if (files.count)
        return examine_files(environment, files, out, diags);

    EACH (distribution, environment->installed) {
        const char *name = distribution->name;
        if (str_eq(name, "torch") || str_eq(name, "functorch") || str_starts(name, "nvidia") ||
            (request->names.count &&
             !strs_has(request->names, str_canonical_name(diags->arena, name))))
            continue;
        Diagnosis diagnosis;
        if (!examine(environment, distribution, &diagnosis, diags))
            return false;
        PUSH(diags->arena, *out, diagnosis);
    }
    return true;
}

static StrList rebuild_broken(const DoctorRequest *request, const Verifier *verifier,
                              DiagnosisList diagnoses) {
    StrList rebuilt = {0};
    EACH (diagnosis, diagnoses) {
        bool curable = false;
        EACH (finding, diagnosis->result.findings)
            curable |= finding->rebuilding && !finding->fix;
        if (!curable)
            continue;

        Remedy remedy = remedy_for(verifier, diagnosis, request->addresses);
        if (remedy.target && request->rebuild(request->context, diagnosis, remedy))
            PUSH(verifier->arena, rebuilt, diagnosis->distribution->name);
    }
    return rebuilt;
}

/* How to build the package again, as a user would type it. */
static const char *advice_for(const DoctorRequest *request, const Verifier *verifier,
                              const Diagnosis *diagnosis) {
    Arena *arena = verifier->arena;
    Remedy remedy = remedy_for(verifier, diagnosis, request->addresses);
    if (!remedy.target)
        return remedy.instead;

    if (diagnosis->distribution->given || diagnosis->check || request->rebuild)
        return remedy_command(arena, &remedy, request->target_words);

    StrList words = STRS(arena, "extbuild", "doctor", "--fix");
    return shell_join(arena, strs_concat(arena, words, request->target_words));
}

static void add_diagnosis(const DoctorRequest *request, const Verifier *verifier,
                          const Diagnosis *diagnosis, DoctorReport *report) {
    Arena *arena = verifier->arena;
    const Distribution *distribution = diagnosis->distribution;
    report->modules += diagnosis->result.modules.count;
    report->packages += diagnosis->result.modules.count > 0;
    if (distribution->given)
        strs_extend(arena, &report->skipped, diagnosis->result.skipped);

    const Label *label = &diagnosis->label;
    bool is_ours_for_other_torch =
        label->kind == LABEL_OURS && label_fit(arena, label, &verifier->facts->torch) != FIT_GOOD;
    EACH (finding, diagnosis->result.findings) {
        ReportedFinding *reported = add_finding(arena, report, distribution->name, *finding);
        reported->is_ours_for_other_torch = is_ours_for_other_torch;
        if (finding->kind == FINDING_KNOWN_PACKAGE)
            reported->kind = diagnosis->check->kind;
        if (finding->kind == FINDING_PACKAGE_IMPORT)
            PUSH(arena, report->import_failures, finding->cause);
        if (!reported->finding.fix)
            reported->finding.fix = advice_for(request, verifier, diagnosis);
        if (!finding->file)
            continue;

        /* A wheel's files are named as they lie inside it. */
        const char *root = str_ends(distribution->given, ".whl") ? NULL : distribution->root;
        PUSH(arena, reported->modules, finding->module);
        PUSH(arena, reported->files, root ? path_join(arena, root, finding->file) : finding->file);
    }
}

bool doctor_run(const DoctorRequest *request, DoctorReport *out, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const Facts *facts = request->facts;
    *out = (DoctorReport){0};
    if (!request->files.count && transaction_is_pending(arena, &facts->python))
        add_finding(arena, out, "this environment",
                    (Finding){FINDING_INTERRUPTED, .fault = true,
                              .cause = "an install was cut short, or is still running",
                              .fix = "extbuild doctor --fix"});
    if (facts->torch.problem) {
        add_finding(arena, out, "torch", broken_torch(arena, request->rules, facts->torch.problem));
        return true;
    }

    Environment environment = {.verifier =
                                   verifier_for(arena, facts, request->rules, request->elsewhere),
                               .gpus = request->gpus,
                               .is_strict = request->is_strict};
    if (request->given_facts)
        environment.cannot_run = "the facts are another machine's";
    if (!request->gpus.count)
        EACH (gpu, facts->driver.gpus)
            arch_list_add(arena, &environment.gpus, (Arch){.sm = gpu->sm, .machine_code = true});

    DiagnosisList diagnoses;
    if (!examine_all(&environment, request, &diagnoses, diags))
        return false;
    if (request->rebuild)
        out->rebuilt = rebuild_broken(request, &environment.verifier, diagnoses);
    if (out->rebuilt.count && !examine_all(&environment, request, &diagnoses, diags))
        return false;

    if (request->imports && !import_diagnosed(&environment.verifier, diagnoses, diags))
        return false;

    check_torch(arena, request->rules, facts, environment.gpus, out);
    EACH (diagnosis, diagnoses)
        add_diagnosis(request, &environment.verifier, diagnosis, out);

    if (request->elsewhere)
        PUSH(arena, out->skipped,
             "symbols and libraries: the Python and torch in the facts are not on this machine");
    if (!environment.gpus.count && facts->torch.cuda)
        PUSH(arena, out->skipped, "device code: no GPU is visible; name one with --arch");
    return true;
}
