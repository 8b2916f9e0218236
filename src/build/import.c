#include "build/configure.h"

#include "os/fs.h"
#include "os/http.h"

/* The recipe has no features, so a condition on one is decided now. */
static bool decide_features(Arena *arena, const Prepared *prepared, Condition *when) {
    bool holds =
        select_has_feature(arena, &prepared->project.recipe, prepared->selection.features, when);
    when->feature = (StrList){0};
    return holds;
}

bool import_recipe(const Session *session, const Request *request, Recipe *out) {
    Arena *arena = session->arena;
    Project project;
    const Recipe *found = &project.recipe;
    if (!find_project(session, request, &project))
        return false;
    if (!recipe_runs_setup_py(found) || found->modules.count)
        return FAIL(session->diags, STATUS_USAGE, "target", .where = {found->where.file, 0},
                    .what = "this recipe already lists its modules",
                    .fix = "give import a project that has a setup.py");

    Prepared prepared;
    Configured configured = {0};
    int lock = -1;
    if (!prepare(session, request, &project, &prepared))
        return false;
    const char *work = claim_work_folder(session, &prepared.project, &lock);
    bool settled = work && configure(session, request, &prepared, work, PURPOSE_LOOK, &configured);
    backend_end(configured.backend);
    fs_unlock(lock);
    if (!settled)
        return false;
    if (configured.derived.own_build)
        return FAIL(session->diags, STATUS_FAILED, "setup-py", .why = configured.derived.own_build,
                    .what = "extbuild cannot express this build as a recipe",
                    .fix = "build it all the same, by its own tools: leave out 'import'");

    *out = (Recipe){.format = RECIPE_FORMAT,
                    .name = configured.stage.name,
                    .version = configured.stage.version,
                    .source = prepared.project.source,
                    .requires = found->requires,
                    .setup_py = configured.derived.setup_py,
                    .modules = configured.described};
    if (out->source.url)
        out->source.url = url_redact(arena, out->source.url);
    if (out->source.git)
        out->source.git = url_redact(arena, out->source.git);
    EACH (adjustment, found->adjust)
        if (decide_features(arena, &prepared, &adjustment->when))
            PUSH(arena, out->adjust, *adjustment);
    EACH (test, found->smoke_tests)
        if (decide_features(arena, &prepared, &test->when))
            PUSH(arena, out->smoke_tests, *test);
    return true;
}
