#include "diagnose/stale.h"

#include "base/path.h"
#include "diagnose/remedy.h"
#include "os/fs.h"

static Label label_of(Arena *arena, const Diagnosis *diagnosis) {
    const Distribution *distribution = diagnosis->distribution;
    LabelPlaces places = {.dist_info = distribution->metadata,
                          .version = distribution->version,
                          .wheel = str_or(distribution->given, distribution->url),
                          .requirements = distribution->requirements};
    Label label = label_of_package(arena, places);

    /* A record names the torch that a wheel with no label was accepted for. */
    if (!label.torch && diagnosis->record) {
        label.kind = LABEL_OURS;
        label.torch = diagnosis->record->torch;
    }
    return label;
}

/* The modules of an editable install lie in the user's tree, where any tool may build them anew. */
static bool was_rebuilt_since(Arena *arena, const Diagnosis *diagnosis, const FoundModule *module) {
    const Distribution *distribution = diagnosis->distribution;
    if (!distribution->editable || !distribution->metadata)
        return false;

    const char *dated = path_join(arena, distribution->metadata, "RECORD");
    if (diagnosis->record)
        dated = path_join(arena, diagnosis->record->folder, ENTRY_FILE);
    return fs_is_newer(path_join(arena, distribution->root, module->file), dated);
}

/* A module that uses only the stable ABI loads under any torch. But a setup.py chooses its sources
 * and macros by the torch that it meets, above all by whether that has CUDA. The maker of a wheel
 * has made that choice for its users. */
static bool holds_stable_modules(const Environment *environment, const Diagnosis *diagnosis) {
    Arena *arena = environment->verifier.arena;
    const Entry *record = diagnosis->record;
    bool is_prebuilt = diagnosis->distribution->given || (record && record->prebuilt);
    if (diagnosis->label.kind != LABEL_OURS || is_prebuilt || came_as_own_wheel(arena, diagnosis))
        return false;

    if (environment->is_strict && record)
        return true;
    return !label_fits_cuda(arena, &diagnosis->label, &environment->verifier.facts->torch);
}

void stale_check(const Environment *environment, Diagnosis *diagnosis) {
    Arena *arena = environment->verifier.arena;
    const Torch *torch = &environment->verifier.facts->torch;
    diagnosis->label = label_of(arena, diagnosis);
    const Label *label = &diagnosis->label;
    LabelFit fit = label_fit(arena, label, torch);
    if (fit == FIT_GOOD)
        return;

    const char *built_for = str_fmt(arena, "it was built for %s", label_title(arena, label));
    EACH (finding, diagnosis->result.findings)
        if (finding->kind == FINDING_OTHER_TORCH)
            PUSH(arena, finding->details, built_for);

    bool holds_every_module = holds_stable_modules(environment, diagnosis);
    bool must_fit = environment->is_strict && label->kind == LABEL_OURS;
    EACH (module, diagnosis->result.modules) {
        if (!module->loads || !(module->torch_abi || holds_every_module))
            continue;

        bool has_other_layouts = fit == FIT_OTHER_RELEASE && module->torch_abi;
        bool is_fault =
            (has_other_layouts || must_fit) && !was_rebuilt_since(arena, diagnosis, module);
        Finding finding = {.kind = FINDING_STALE,
                           .fault = is_fault,
                           /* A maker's wheel for another patch release is not worth hours. */
                           .rebuilding = is_fault || label->kind == LABEL_OURS,
                           .version = label->torch,
                           .module = module->name,
                           .file = module->file,
                           .cause = str_fmt(arena,
                                            "%s; it loads under %s, but may crash or "
                                            "miscalculate",
                                            built_for, torch->version)};
        if (!finding.rebuilding)
            finding.fix = "none, if it works; else install its wheel for this very torch";
        PUSH(arena, diagnosis->result.findings, finding);
    }
}
