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

static bool check_installed(const Session *session, Build *build) {
    Arena *arena = session->arena;
    const Facts *facts = session->facts;
    const Artifact *artifact = &build->artifact;
    const char *name = artifact->stage.name;
    StrList dist_infos = install_dist_infos(arena, facts->python.site_packages, name);
    if (!dist_infos.count || artifact_obstacle_to_running(session, artifact))
        return true;

    const char *dist_info = dist_infos.items[0];
    if (build->delivery.proven && artifact->verification.packages_import) {
        imports_note_success(arena, facts, dist_info);
        return true;
    }

    InstalledImport import = {.dist_info = dist_info,
                              .names =
                                  import_names(arena, name, files_of(arena, dist_info, build))};
    if (!imports_try(facts, session->rules, (InstalledImports){&import, 1, 1}, session->diags))
        return false;
    if (import.result.verdict == IMPORT_FAILS_IN_MODULE)
        return import_fail(session->diags, name, &import.result);

    bool fails = import.result.verdict == IMPORT_FAILS_IN_PYTHON;
    build->import_failure = fails ? import.result.failure : NULL;
    return true;
}

bool importing_check(const Session *session, BuildList builds) {
    EACH (build, builds) {
        (*build)->import_failure = (*build)->artifact.verification.import_failure;
        if ((*build)->delivery.installed && !check_installed(session, *build))
            return false;
    }
    return true;
}
