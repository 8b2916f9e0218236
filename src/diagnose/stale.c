#include "diagnose/stale.h"

#include "base/path.h"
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

    const char *dated = diagnosis->record ? ENTRY_FILE : "RECORD";
    return fs_is_newer(path_join(arena, distribution->root, module->file),
                       path_join(arena, distribution->metadata, dated));
}

void stale_check(const Verifier *verifier, Diagnosis *diagnosis) {
    Arena *arena = verifier->arena;
    const Torch *torch = &verifier->facts->torch;
    diagnosis->label = label_of(arena, diagnosis);
    const Label *label = &diagnosis->label;
    LabelFit fit = label_fit(arena, label, torch);
    if (fit == FIT_GOOD)
        return;

    const char *built_for = str_fmt(arena, "it was built for %s", label_title(arena, label));
    EACH (finding, diagnosis->result.findings)
        if (finding->kind == FINDING_OTHER_TORCH)
            PUSH(arena, finding->details, built_for);

    EACH (module, diagnosis->result.modules) {
        if (!module->loads || !module->torch_abi)
            continue;

        bool is_fault = fit == FIT_OTHER_RELEASE && !was_rebuilt_since(arena, diagnosis, module);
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
