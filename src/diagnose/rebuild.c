#include "diagnose/rebuild.h"

#include "build/build.h"
#include "os/fs.h"
#include "os/http.h"

#include <stdlib.h>

/* How many of the modules to be kept these features would build. */
static size_t modules_with(const Session *session, Request request, const Project *project,
                           StrList features) {
    Session look = session_look(session);
    StrList wanted = request.kept_modules;
    request.kept_modules = (StrList){0};
    request.features = features;

    Prepared prepared;
    Configured configured = {0};
    int lock = -1;
    if (!prepare(&look, &request, project, &prepared))
        return 0;
    const char *work = claim_work_folder(&look, &prepared.project, &lock);
    bool settled = work && configure(&look, &request, &prepared, work, PURPOSE_LOOK, &configured);
    backend_end(configured.backend);
    fs_unlock(lock);
    if (!settled)
        return 0;

    size_t count = 0;
    EACH (module, configured.modules)
        count += strs_has(wanted, module->name);
    return count;
}

static bool seems_related(Arena *arena, const Feature *feature, StrList modules) {
    return feature->cuda || strs_has(str_split(arena, feature->name, "-"), "ext") ||
           str_has(strs_join(arena, modules, " "), str_replace(arena, feature->name, "-", "_"));
}

/* Nothing records which switches pip was given, but the modules show it. A recipe says which
 * feature provides which; a setup.py has to be asked, the likeliest switches first. */
static bool find_features(const Session *session, Request *request) {
    Arena *arena = session->arena;
    StrList modules = request->kept_modules, chosen = {0}, likely = {0}, others = {0};
    Project project;
    if (!find_project(session, request, &project))
        return false;
    EACH (feature, project.recipe.features) {
        if (feature->takes_value || feature->includes.count)
            continue;
        if (!feature->provides.count)
            strs_add_new(arena, seems_related(arena, feature, modules) ? &likely : &others,
                         feature->name);
        else if (strs_has(modules, feature->provides.items[0]))
            PUSH(arena, chosen, feature->name);
    }

    StrList candidates = strs_concat(arena, likely, others);
    size_t built = candidates.count ? modules_with(session, *request, &project, chosen) : 0;
    for (size_t i = 0; i < candidates.count && built < modules.count; i++) {
        SAY(session->diags, LEVEL_PROGRESS, "finding the switches that it was built with: --%s",
            candidates.items[i]);
        StrList more = strs_concat(arena, chosen, STRS(arena, candidates.items[i]));
        size_t count = modules_with(session, *request, &project, more);
        if (count > built) {
            chosen = more;
            built = count;
        }
    }
    request->features = chosen;
    return true;
}

static Request request_for(const Rebuilder *rebuilder, const Diagnosis *diagnosis,
                           const Remedy *remedy) {
    Arena *arena = rebuilder->session->arena;
    Request request = *rebuilder->options;
    request.target = remedy->target;
    request.features = remedy->features;
    request.editable = remedy->editable;
    request.kept_modules = diagnosis->extensions;
    request.exact |= strs_has(remedy->options, "--exact");
    request.no_deps |= strs_has(remedy->options, "--no-deps");
    request.no_prebuilt |= strs_has(remedy->options, "--no-prebuilt");
    EACH (option, remedy->options)
        request.cpu = str_or(request.cpu, str_after(*option, "--cpu="));

    /* With no GPU to go by, it gets the architectures that it had, less those that nvcc has
     * dropped. */
    if (!rebuilder->session->facts->driver.gpus.count && diagnosis->architectures.count &&
        str_empty(getenv("TORCH_CUDA_ARCH_LIST")))
        request.former_architectures =
            strs_join(arena, arch_list_names(arena, diagnosis->architectures), ",");
    return request;
}

bool rebuild(void *context, const Diagnosis *diagnosis, Remedy remedy) {
    const Session *session = ((const Rebuilder *)context)->session;
    SAY(session->diags, LEVEL_NOTE, "rebuilding %s from %s", diagnosis->distribution->name,
        url_redact(session->arena, remedy.target));
    StrList restored = {0};
    EACH (setting, remedy.settings)
        if (!getenv(setting->key) && setenv(setting->key, setting->value, 0) == 0)
            PUSH(session->arena, restored, setting->key);

    Request request = request_for(context, diagnosis, &remedy);
    Goal goal = session->settings.dry_run ? GOAL_PLAN : GOAL_DELIVER;
    BuildList builds;
    bool built = (remedy.knows_features || find_features(session, &request)) &&
                 build_all(session, (RequestList){&request, 1, 1}, goal, &builds);

    EACH (name, restored)
        unsetenv(*name);
    if (built)
        EACH (check, builds.items[0]->artifact.verification.skipped)
            SAY(session->diags, LEVEL_WARNING, "skipped %s", *check);
    return built && builds.items[0]->delivery.installed;
}
