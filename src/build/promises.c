#include "build/promises.h"

#include "base/path.h"
#include "os/fs.h"
#include "source/repository.h"
#include "source/tree.h"

#include <stdlib.h>

bool check_features_named(const Request *request, const Recipe *recipe, Diagnostics *diags) {
    Arena *arena = diags->arena;
    if (!recipe->features.count || request->features.count)
        return true;

    return FAIL(diags, STATUS_USAGE, "feature",
                .what = str_fmt(arena, "%s compiles nothing unless you name one of its features",
                                recipe->name),
                .why = recipe_feature_lines(arena, recipe),
                .fix = str_fmt(arena, "add the ones that you need: extbuild %s --FEATURE",
                               request->target));
}

bool accepts_cpu_only(const Facts *facts, const Project *project) {
    EACH (feature, project->recipe.features)
        if (!feature->takes_value)
            return true;
    return !project->derived || !facts->torch.cuda || str_eq(getenv("FORCE_CUDA"), "0");
}

/* The first of these that is not among the modules, or NULL. */
static const char *first_lacking(ModuleList modules, StrList names) {
    EACH (name, names) {
        bool found = false;
        EACH (module, modules)
            found |= str_eq(module->name, *name);
        if (!found)
            return *name;
    }
    return NULL;
}

static const char *no_modules_advice(Arena *arena, const Project *project) {
    const char *advice = "if it is pure Python, install it with pip";
    const char *metadata = fs_read(arena, path_join(arena, project->folder, "PKG-INFO"), NULL);
    const char *command = repository_command(arena, metadata);
    return command
               ? str_fmt(arena, "%s; if only its repository has the kernels: %s", advice, command)
               : advice;
}

/* Those that setup.py itself spells out: torch and setuptools read many more. */
static const char *variables_advice(Arena *arena, const Project *project, const Derived *derived) {
    const char *text = tree_setup_text(arena, project->folder);
    StrList own = {0};
    EACH (name, derived->variables)
        if (str_has(text, str_fmt(arena, "\"%s\"", *name)) ||
            str_has(text, str_fmt(arena, "'%s'", *name)))
            PUSH(arena, own, *name);
    return str_fmt(arena, "set the variable that the project asks for%s; or %s",
                   own.count ? str_fmt(arena, " (it read %s)", strs_join(arena, own, ", ")) : "",
                   derived->modules.count ? "set FORCE_CUDA=0 to accept a build without them"
                                          : "install it with pip, for its Python code alone");
}

void settle_included(const Session *session, const Project *project, Configured *configured) {
    Arena *arena = session->arena;
    FeatureList *chosen = &configured->selection.features;
    FeatureList included = select_included(arena, &project->recipe, *chosen), all = {0};
    EACH (feature, *chosen)
        PUSH(arena, all, *feature);

    configured->left_out = (StrList){0};
    EACH (feature, included) {
        bool is_declared = true;
        EACH (name, (*feature)->provides)
            is_declared &= strs_has(configured->derived.declared, *name);
        if (is_declared) {
            PUSH(arena, all, *feature);
            continue;
        }

        const char *reason = str_or((*feature)->hint, "this release does not have it, or its "
                                                      "setup.py takes it not to suit this machine");
        if ((*feature)->cuda && !configured->toolchain.toolkit)
            reason = "it needs a torch with CUDA, and a toolkit";
        PUSH(arena, configured->left_out, str_fmt(arena, "--%s: %s", (*feature)->name, reason));
    }
    *chosen = all;
}

bool check_promises(const Session *session, const Request *request, const Prepared *prepared,
                    const Configured *configured) {
    Arena *arena = session->arena;
    Diagnostics *diags = session->diags;
    const Project *project = &prepared->project;
    const char *package = configured->stage.name, *see_log = "check the conditions in the recipe";
    if (recipe_runs_setup_py(&project->recipe))
        see_log = str_fmt(arena, "see what setup.py said, in %s/setup.log", configured->work);
    ModuleList modules = configured->modules;
    bool has_kernels = false;
    EACH (module, modules)
        has_kernels |= module_has_kernels(module);

    EACH (feature, prepared->selection.features) {
        const char *lacking = first_lacking(modules, (*feature)->provides);
        if (lacking || ((*feature)->cuda && !has_kernels))
            return FAIL(diags, STATUS_FAILED, "missing-module",
                        .what =
                            str_fmt(arena, "--%s was asked for, but %s would not build %s",
                                    (*feature)->name, package, str_or(lacking, "any CUDA kernel")),
                        .why = (*feature)->hint, .fix = see_log);
    }

    const char *lost = first_lacking(modules, request->kept_modules);
    if (lost)
        return FAIL(
            diags, STATUS_FAILED, "missing-module", .why = see_log,
            .what = str_fmt(arena, "%s was left as it is: a rebuild would lose %s", package, lost),
            .fix = "set the variables that it was built with, or build it by name with the "
                   "features that you want");

    /* An installer's list may hold a project whose author means it to compile nothing. A wheel
     * of pure Python shows the same. */
    bool may_be_pure = request->for_installer || request->is_listed || prepared->has_pure_wheel;
    if (!modules.count && may_be_pure &&
        (configured->toolchain.toolkit || !tree_offers_cuda(arena, project->folder) ||
         accepts_cpu_only(session->facts, project))) {
        SAY(diags, LEVEL_NOTE, "%s compiles nothing as it stands", package);
        return true;
    }

    /* A project with no switch of its own drops its kernels without a word. */
    if (!accepts_cpu_only(session->facts, project) && !modules_need_cuda(modules) &&
        tree_offers_cuda(arena, project->folder)) {
        diag_adopt(diags, &prepared->without_cuda);
        return FAIL(
            diags, STATUS_FAILED, "cpu-only", .why = see_log,
            .what = str_fmt(arena, "%s has CUDA kernels, but its setup.py would build none of them",
                            package),
            .fix = variables_advice(arena, project, &configured->derived));
    }

    if (!modules.count && check_features_named(request, &project->recipe, diags))
        FAIL(diags, STATUS_FAILED, "no-modules", .why = see_log,
             .what = str_fmt(arena, "%s has no module to compile", package),
             .fix = no_modules_advice(arena, project));
    return modules.count > 0;
}
