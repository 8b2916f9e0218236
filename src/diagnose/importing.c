#include "diagnose/importing.h"

#include "verify/imports.h"
#include "wheel/install.h"

static StrList names_of(Arena *arena, const Diagnosis *diagnosis) {
    if (!diagnosis->record || first_fault(diagnosis->result.findings))
        return (StrList){0};

    StrList files = {0};
    PairList listed = install_listed_files(arena, diagnosis->distribution->metadata);
    EACH (file, listed)
        PUSH(arena, files, file->key);

    /* The RECORD of an editable install lists neither its packages nor its modules. */
    EACH (module, diagnosis->record->modules)
        PUSH(arena, files, str_fmt(arena, "%s.so", str_replace(arena, module->name, ".", "/")));
    return import_names(arena, diagnosis->distribution->name, files);
}

static Finding finding_for(const ImportResult *result) {
    if (result->verdict == IMPORT_FAILS_IN_MODULE)
        return (Finding){.kind = FINDING_IMPORT, .fault = true, .cause = result->failure};
    return (Finding){.kind = FINDING_PACKAGE_IMPORT,
                     .cause = result->failure,
                     .fix = "install what its Python code needs, or correct that code"};
}

bool import_diagnosed(const Verifier *verifier, DiagnosisList diagnoses, Diagnostics *diags) {
    Arena *arena = verifier->arena;
    InstalledImports imports = {0};
    EACH (diagnosis, diagnoses)
        PUSH(arena, imports,
             (InstalledImport){.dist_info = diagnosis->distribution->metadata,
                               .names = names_of(arena, diagnosis)});
    if (!imports_try(verifier->facts, verifier->rules, imports, diags))
        return false;

    for (size_t i = 0; i < imports.count; i++) {
        const ImportResult *result = &imports.items[i].result;
        if (result->verdict > IMPORT_NEEDS_DRIVER)
            PUSH(arena, diagnoses.items[i].result.findings, finding_for(result));
    }
    return true;
}
