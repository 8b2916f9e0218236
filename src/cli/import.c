#include "cli/job.h"

#include "format/json.h"
#include "format/yaml.h"
#include "os/http.h"

/* The printed recipe has no features, so a condition on one is decided now. */
static bool decide_features(const Job *job, Condition *when) {
    bool holds =
        select_has_feature(job->arena, &job->project.recipe, job->selection.features, when);
    when->feature = (StrList){0};
    return holds;
}

static SourceSpec without_credentials(Arena *arena, SourceSpec source) {
    source.url = source.url ? url_redact(arena, source.url) : NULL;
    source.git = str_starts(source.git, "http") ? url_redact(arena, source.git) : source.git;
    return source;
}

const char *command_import(Job *job) {
    Arena *arena = job->arena;
    const Recipe *found = &job->project.recipe;
    if (!job_find_project(job, true))
        return NULL;
    if (!recipe_runs_setup_py(found) || found->modules.count) {
        FAIL(job->diags, STATUS_USAGE, "target", .where = {found->where.file, 0},
             .what = "this recipe already lists its modules",
             .fix = "give import a project that has a setup.py");
        return NULL;
    }
    if (!job_prepare(job) || !job_configure(job))
        return NULL;
    if (job->derived.own_build) {
        FAIL(job->diags, STATUS_FAILED, "setup-py",
             .what = "extbuild cannot express this build as a recipe",
             .why = job->derived.own_build,
             .fix = "build it all the same, by its own tools: leave out 'import'");
        return NULL;
    }
    Recipe recipe = {.format = RECIPE_FORMAT,
                     .name = job->stage.name,
                     .version = job->stage.version,
                     .source = without_credentials(arena, job->project.source),
                     .requires = found->requires,
                     .setup_py = job->derived.setup_py,
                     .modules = job->derived.modules};
    EACH (written, found->adjust) {
        Adjustment adjustment = *written;
        if (decide_features(job, &adjustment.when))
            PUSH(arena, recipe.adjust, adjustment);
    }
    EACH (written, found->smoke_tests) {
        SmokeTest test = *written;
        if (decide_features(job, &test.when))
            PUSH(arena, recipe.smoke_tests, test);
    }
    Node document = recipe_document(arena, &recipe);
    return job->options->json ? json_render(arena, &document) : yaml_render(arena, &document);
}
