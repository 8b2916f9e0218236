#include "build/importing.h"

#include "base/path.h"
#include "os/fs.h"
#include "verify/imports.h"
#include "wheel/install.h"

/* The RECORD of an editable install lists neither its packages nor its modules. */
static StrList files_of(Arena *arena, const char *dist_info, const Build *build) {
    StrList files = {0};
    PairList listed = install_listed_files(arena, dist_info);
    EACH (file, listed)
        PUSH(arena, files, file->key);
    if (!build->request->editable)
        return files;

    StrList modules = {0};
    EACH (module, build->artifact.entry.modules) {
        PUSH(arena, modules, module->name);
        PUSH(arena, files, str_fmt(arena, "%s.so", str_replace(arena, module->name, ".", "/")));
    }

    const char *text = fs_read(arena, path_join(arena, dist_info, "top_level.txt"), NULL);
    StrList names = str_split(arena, text, "\r\n");
    EACH (name, names)
        if (!strs_has(modules, *name))
            PUSH(arena, files, str_fmt(arena, "%s/__init__.py", *name));
    return files;
}

/* NULL unless it is installed, and can run here. */
static const char *dist_info_of(const Session *session, const Build *build) {
    if (!build->delivery.installed || artifact_obstacle_to_running(session, &build->artifact))
        return NULL;

    const char *site = session->facts->python.site_packages;
    StrList found = install_dist_infos(session->arena, site, build->artifact.stage.name);
    return found.count ? found.items[0] : NULL;
}

/* The code of an editable install may be mended at any moment. */
static void note_failure(const Session *session, const Build *build, const char *dist_info) {
    if (dist_info && build->import_failure && !build->request->editable)
        imports_note_failure(session->arena, session->facts, dist_info, build->import_failure);
}

void importing_take_trials(const Session *session, BuildList builds) {
    EACH (build, builds) {
        const Verification *verification = &(*build)->artifact.verification;
        const char *dist_info = dist_info_of(session, *build);
        (*build)->import_failure = verification->import_failure;
        if (dist_info && verification->packages_import)
            imports_note_success(session->arena, session->facts, dist_info);
        note_failure(session, *build, dist_info);
    }
}

static bool check_installed(const Session *session, Build *build) {
    Arena *arena = session->arena;
    const Facts *facts = session->facts;
    const char *name = build->artifact.stage.name, *dist_info = dist_info_of(session, build);
    if (!dist_info)
        return true;

    build->import_failure = imports_known_failure(arena, facts, dist_info);
    if (build->import_failure)
        return true;

    InstalledImport import = {.dist_info = dist_info,
                              .names =
                                  import_names(arena, name, files_of(arena, dist_info, build))};
    if (!imports_try(facts, session->rules, (InstalledImports){&import, 1, 1}, session->diags))
        return false;
    if (import.result.verdict == IMPORT_FAILS_IN_MODULE)
        return import_fail(session->diags, name, &import.result);

    bool fails = import.result.verdict == IMPORT_FAILS_IN_PYTHON;
    build->import_failure = fails ? import.result.failure : NULL;
    note_failure(session, build, dist_info);
    return true;
}

bool importing_check(const Session *session, BuildList builds) {
    EACH (build, builds)
        if (!check_installed(session, *build))
            return false;
    return true;
}
