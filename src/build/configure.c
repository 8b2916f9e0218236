/* A setup.py inspects its environment, so it runs under a provisional toolchain; when what it asks
 * for needs another, it runs again. */
#include "build/configure.h"

#include "base/path.h"
#include "base/version.h"
#include "build/promises.h"
#include "compile/bundle.h"
#include "os/fs.h"
#include "os/process.h"
#include "source/tree.h"
#include "store/key.h"
#include "toolchain/test_compile.h"

#include <stdlib.h>

enum { MAX_ROUNDS = 3 };

const char *claim_work_folder(const Session *session, const Project *project, int *lock) {
    Arena *arena = session->arena;
    const Facts *facts = session->facts;
    Key key = key_for_target(arena, facts, session->rules);
    key_add(&key, "source", fs_real(arena, project->folder));
    key_add(&key, "environment", facts->python.prefix);
    key_add(&key, "torch's folder", facts->torch.folder);

    const char *name =
        str_replace(arena, str_canonical_name(arena, project->recipe.name), " ", "-");
    const char *work = home_path(arena, str_fmt(arena, "builds/%s-%.16s", name, key_hash(&key)));
    *lock = fs_lock(path_join(arena, work, "lock"), session->diags);
    fs_touch(work);
    return *lock >= 0 ? fs_real(arena, work) : NULL; /* as setup.py will see it */
}

Derivation derivation_of(const Session *session, const Project *project,
                         const Configured *configured) {
    return (Derivation){session->facts,  session->rules,   &configured->toolchain,
                        session->client, &project->recipe, &configured->selection,
                        project->folder, configured->work, configured->claimed_cuda};
}

/* With `claimed_cuda`, setup.py is told that nvcc has that version. */
static bool stage_package(const Session *session, const Project *project, const char *claimed_cuda,
                          Configured *out) {
    Arena *arena = session->arena;
    const Toolkit *toolkit = out->toolchain.toolkit;
    const char *folder = path_join(arena, out->work, "stage");
    Variables *variables = &out->selection.variables;
    variables->cuda_home = toolkit ? toolkit->root : NULL;
    variables->cuda_version =
        toolkit ? version_major_minor(arena, toolkit->version) : session->facts->torch.cuda;
    out->claimed_cuda = claimed_cuda;

    if (!recipe_runs_setup_py(&project->recipe)) {
        variables->source = project->folder;
        return stage_from_recipe(arena, &project->recipe, project->folder, folder, &out->stage,
                                 session->diags);
    }

    SAY(session->diags, LEVEL_NOTE, "asking setup.py what to build");
    variables->source = derive_copy_of(arena, project->folder, out->work);
    out->stage = (Stage){.name = project->recipe.name};
    Derivation derivation = derivation_of(session, project, out);
    if (derive_modules(arena, &derivation, &out->derived, session->diags))
        return out->derived.own_build ||
               stage_from_wheel(arena, out->derived.wheel, folder, &out->stage, session->diags);

    if (out->derived.trouble.lacks_files)
        advise_repository(project, session->diags);
    return false;
}

/* Leaves the toolchain as it was when no toolkit of torch's minor version can be had. */
static bool switch_to_same_minor(const Session *session, bool may_fetch, Configured *out) {
    Session attempt = session_attempt(session);
    Requirements *needs = &out->search.needs;
    bool could_fetch = needs->may_fetch;
    needs->cuda = needs->same_cuda_minor = true;
    needs->may_fetch &= may_fetch;

    Toolchain other;
    needs->same_cuda_minor = obtain_toolchain(&attempt, &out->search, UNTESTED, &other);
    needs->may_fetch = could_fetch;
    if (needs->same_cuda_minor)
        out->toolchain = other;
    return needs->same_cuda_minor;
}

static bool stage_with_fitting_toolkit(const Session *session, const Prepared *prepared,
                                       Configured *out) {
    const Project *project = &prepared->project;
    const char *torch_cuda = session->facts->torch.cuda;
    Session first = session_attempt(session);
    if (stage_package(&first, project, NULL, out))
        return true;

    const Toolkit *toolkit = out->toolchain.toolkit;
    SetupTrouble trouble = out->derived.trouble;
    if (!toolkit && torch_cuda && tree_offers_cuda(session->arena, project->folder))
        diag_adopt(session->diags, &prepared->without_cuda);
    if (!toolkit || !trouble.concerns_cuda)
        return diag_adopt(session->diags, first.diags);

    if (toolkit->to_fetch && !session->settings.only_plans) { /* it wants more than its version */
        out->search.needs.cuda = true;
        return obtain_toolchain(session, &out->search, UNTESTED, &out->toolchain) &&
               stage_with_fitting_toolkit(session, prepared, out);
    }
    if (version_in_range(toolkit->version, torch_cuda))
        return diag_adopt(session->diags, first.diags);

    /* Many projects refuse any toolkit but torch's own minor version. Claiming that version shows
     * whether this is one, and is the way past its check when the real thing cannot be had. */
    if (switch_to_same_minor(session, false, out))
        return stage_package(session, project, NULL, out);
    Session claiming = session_attempt(session);
    bool insists = stage_package(&claiming, project, torch_cuda, out);
    if ((insists || trouble.names_torchs_cuda) && switch_to_same_minor(session, true, out))
        return stage_package(session, project, NULL, out);
    return insists || diag_adopt(session->diags, first.diags);
}

static bool find_sources(const Project *project, Module *module, Configured *out,
                         Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *root = out->selection.variables.source;
    StrList found = {0};
    EACH (source, module->inputs.sources) {
        if (fs_is_file(*source)) {
            PUSH(arena, found, *source);
            continue;
        }

        const char *relative = str_or(path_below(*source, root), *source);
        StrList matches = fs_glob(arena, root, relative);
        strs_extend(arena, &found, matches);
        PUSH(arena, out->patterns, path_join(arena, fs_real(arena, root), relative));
        if (matches.count)
            continue;

        FAIL(diags, project->derived ? STATUS_FAILED : STATUS_USAGE, "missing-source",
             .where = module->where,
             .what = str_fmt(arena, "%s needs %s, which is not in %s", module->name, relative,
                             project->folder),
             .fix = "correct the path; a clone may need git submodule update --init, and a source "
                    "release may lack files that git has");
        advise_repository(project, diags);
        return false;
    }
    module->inputs.sources = found;
    return true;
}

static bool choose_modules(const Project *project, Configured *out, Diagnostics *diags) {
    Recipe recipe = project->recipe;
    if (!recipe.modules.count)
        recipe.modules = out->derived.modules;
    out->selection.package_version = out->stage.version;
    if (!select_check_requirements(diags->arena, &recipe, &out->selection, diags) ||
        !select_modules(diags->arena, &recipe, &out->selection, &out->modules, diags))
        return false;

    EACH (module, out->modules)
        if (!find_sources(project, module, out, diags))
            return false;
    return true;
}

static const char *nvcc_of(const Toolchain *toolchain) {
    return toolchain->toolkit && !toolchain->toolkit->to_fetch ? toolchain->toolkit->nvcc : "";
}

static bool settle(const Session *session, const Request *request, const Prepared *prepared,
                   Configured *out) {
    Arena *arena = session->arena;
    const Project *project = &prepared->project;
    Requirements *needs = &out->search.needs;
    for (int round = 1;; round++) {
        out->selection.features = prepared->selection.features;
        if (!stage_with_fitting_toolkit(session, prepared, out))
            return false;
        if (out->derived.own_build) {
            needs->cuda |= session->facts->torch.cuda && !str_eq(getenv("FORCE_CUDA"), "0") &&
                           tree_has_kernels(arena, project->folder);
            return obtain_toolchain(session, &out->search, TESTED, &out->toolchain);
        }

        settle_included(session, project, out);
        if (!choose_modules(project, out, session->diags) ||
            !check_promises(session, request, prepared, out))
            return false;

        needs->cuda = modules_need_cuda(out->modules);
        if (!out->modules.count)
            return obtain_toolchain(session, &out->search, UNTESTED, &out->toolchain);
        EACH (module, out->modules) {
            int std = module_standard(arena, session->rules, module);
            needs->std = std > needs->std ? std : needs->std;
        }
        if (out->search.early_test && !request->exact) /* in time that would go to waiting for it */
            bundle_make(arena, session->facts->torch.include_dirs);

        const char *provisional = nvcc_of(&out->toolchain);
        if (!obtain_toolchain(session, &out->search, TESTED, &out->toolchain))
            return false;
        if (!needs->cuda || str_eq(nvcc_of(&out->toolchain), provisional) || round == MAX_ROUNDS)
            return true;
    }
}

bool configure(const Session *session, const Request *request, const Prepared *prepared,
               const char *work, Configured *out) {
    const Project *project = &prepared->project;
    *out = (Configured){work, prepared->search, prepared->provisional, prepared->selection};
    bool likely_cuda =
        out->search.needs.cuda ||
        (!project->recipe.features.count && tree_offers_cuda(session->arena, project->folder));
    if (recipe_runs_setup_py(&project->recipe) && likely_cuda)
        test_compile_early(session, &out->search, &out->toolchain);

    bool settled = settle(session, request, prepared, out);
    process_await(&out->search.early_test, true);
    return settled;
}
