#include "build/artifact.h"

#include "build/label.h"
#include "build/paths.h"
#include "build/promises.h"
#include "build/variables.h"
#include "os/fs.h"
#include "source/tree.h"
#include "store/key.h"

static Expected expected_for(const Session *session, const Request *request,
                             const Prepared *prepared, const Selection *selection, bool own_build) {
    Expected expected = {
        .scope = own_build ? SCOPE_OWN_BUILD : SCOPE_PLANNED,
        .cpu = prepared->cpu.level,
        .kept = request->kept_modules,
        .smoke_tests = select_smoke_tests(session->arena, &prepared->project.recipe, selection)};
    EACH (feature, prepared->selection.features)
        expected.kernels |= (*feature)->cuda;
    return expected;
}

/* Before a stored wheel is taken, the solver is asked the same again. */
static void note_needs(const Requirements *needs, Entry *entry) {
    entry->needs_cuda = needs->cuda;
    entry->same_cuda_minor = needs->same_cuda_minor;
    entry->std = needs->std;
}

void artifact_take_configuration(const Session *session, const Prepared *prepared,
                                 const Configured *configured, Artifact *artifact) {
    Arena *arena = session->arena;
    const Derived *derived = &configured->derived;
    Entry *entry = &artifact->entry;
    note_needs(&configured->search.needs, entry);
    entry->claimed_cuda = configured->claimed_cuda;
    entry->shown_gpus = derived->shown_gpus;
    entry->read_variables =
        variables_of_build(arena, session->rules, &prepared->project.recipe, derived->variables);
    entry->left_out = configured->left_out;
    entry->uses_file_names = configured->uses_file_names;
    entry->own_build = recipe_has_modules(&prepared->project) ? NULL : derived->own_build;

    artifact->toolchain = configured->toolchain;
    artifact->stage = configured->stage;
    artifact->package_root = derived->package_root;
    artifact->expected.smoke_tests =
        select_smoke_tests(arena, &prepared->project.recipe, &configured->selection);
}

void artifact_expect_route(const Session *session, const Prepared *prepared,
                           const Configured *configured, Artifact *artifact) {
    Arena *arena = session->arena;
    const Project *project = &prepared->project;
    Expected *expected = &artifact->expected;
    bool is_own_build = artifact->entry.own_build != NULL;
    expected->scope = is_own_build ? SCOPE_OWN_BUILD : SCOPE_PLANNED;
    expected->gpus = expected->optional_gpus = (ArchList){0};
    expect_gpus(expected, &configured->toolchain.architectures);
    if (is_own_build) {
        expected->nothing = false;
        expected->smoke_tests = select_smoke_tests(arena, &project->recipe, &configured->selection);
    }

    /* A project with no switch of its own drops its kernels without a word. */
    bool may_have_kernels = configured->search.needs.cuda && !expected->nothing;
    if (may_have_kernels && !accepts_cpu_only(session->facts, project) && is_own_build)
        expected->kernels |= tree_may_build_kernels(arena, project->folder);
}

Artifact artifact_to_build(const Session *session, const Request *request, const Prepared *prepared,
                           const Configured *configured) {
    Arena *arena = session->arena;
    Artifact artifact = {
        .origin = ARTIFACT_BUILT,
        .entry = {.format = ENTRY_FORMAT,
                  .features = feature_names(arena, prepared->selection.features),
                  .changed_flags = configured->derived.changes,
                  .has_real_file_names = paths_wants_file_names(arena, &prepared->project),
                  .repairs = configured->derived.repairs},
        .expected = expected_for(session, request, prepared, &configured->selection, false)};
    artifact_take_configuration(session, prepared, configured, &artifact);
    artifact_expect_route(session, prepared, configured, &artifact);
    return artifact;
}

static void expect_modules(const Session *session, Artifact *artifact) {
    Arena *arena = session->arena;
    artifact->expected.modules = (ExpectedModules){0};
    artifact->expected.nothing = !artifact->entry.modules.count;
    if (artifact->expected.nothing)
        artifact->expected.smoke_tests = (SmokeTestList){0};
    EACH (module, artifact->entry.modules) {
        ArchRequest named = {0};
        arch_request_parse(arena, session->rules, strs_join(arena, module->architectures, " "),
                           ENTRY_FILE, &named, &(Diagnostics){.arena = arena});
        PUSH(arena, artifact->expected.modules,
             (ExpectedModule){module->name, module->file, module->loaded_after, named.list});
    }
}

/* The record came with the wheel, so it may share the wheel's gaps. These follow from the request
 * and the source alone, as they would for a new build. */
static void expect_what_was_asked(const Session *session, const Prepared *prepared,
                                  Artifact *artifact) {
    Arena *arena = session->arena;
    const Project *project = &prepared->project;
    Expected *expected = &artifact->expected;
    StrList listed = {0};
    EACH (module, expected->modules)
        PUSH(arena, listed, module->name);

    EACH (feature, prepared->selection.features)
        EACH (name, (*feature)->provides)
            if (!strs_has(listed, *name))
                PUSH(arena, expected->modules, (ExpectedModule){.name = *name});

    if (!expected->nothing && !accepts_cpu_only(session->facts, project))
        expected->kernels |= tree_may_build_kernels(arena, project->folder);
}

Artifact artifact_reused(const Session *session, const Request *request, const Prepared *prepared,
                         Origin origin, const Entry *entry) {
    Selection selection = prepared->selection;
    selection.package_version = entry->version;
    Artifact artifact = {
        origin, .entry = *entry,
        .expected = expected_for(session, request, prepared, &selection, entry->own_build),
        .stage = {
            .name = entry->name, .version = entry->version, .requirements = entry->requirements}};
    if (!fs_exists(entry->driver_stub))
        artifact.entry.driver_stub = NULL;
    expect_modules(session, &artifact);

    /* reuse.c holds the record of a planned build to the request. An install is not checked again.
     */
    bool is_wheel_of_own_build =
        entry->own_build && !entry->prebuilt && origin != ARTIFACT_INSTALLED;
    if (is_wheel_of_own_build)
        expect_what_was_asked(session, prepared, &artifact);
    return artifact;
}

void artifact_take_plan(const Session *session, Artifact *artifact, const Plan *plan) {
    Arena *arena = session->arena;
    Entry *entry = &artifact->entry;
    artifact->build_folder = plan->build_folder;
    entry->changed_flags = plan->changes;
    entry->uses_cpu_level = plan->uses_cpu_level;
    entry->own_targets = plan->keeps_own_targets;
    entry->driver_stub = plan->driver_stub;

    entry->modules.count = 0;
    EACH (module, plan->modules) {
        EntryModule described = {module->name, module->file,
                                 arch_list_names(arena, module->architectures),
                                 module->loaded_after};
        EACH (unit, module->units)
            PUSH(arena, described.sources,
                 (EntrySource){plan_label(plan, unit), record_read(arena, unit->object).refusal});
        PUSH(arena, entry->modules, described);
    }
    expect_modules(session, artifact);
}

void artifact_take_found_modules(const Session *session, Artifact *artifact) {
    Arena *arena = session->arena;
    Entry *entry = &artifact->entry;
    Entry planned = *entry;
    entry->modules.items = NULL;
    entry->modules.count = 0;

    EACH (found, artifact->verification.modules) {
        EntryModule module = {.name = found->name,
                              .file = found->file,
                              .architectures = arch_list_names(arena, found->architectures)};
        EACH (known, planned.modules)
            if (str_eq(known->file, found->file) ||
                (strs_has(entry->in_place, found->file) && str_eq(known->name, found->name)))
                module = *known;
        PUSH(arena, entry->modules, module);
    }
}

bool artifact_is_reused(const Artifact *artifact) {
    return artifact->origin != ARTIFACT_BUILT;
}

const char *artifact_cpu_level(const Artifact *artifact) {
    return artifact->entry.uses_cpu_level ? artifact->expected.cpu->name : NULL;
}

/* Says the warnings after the first `told`. */
static void warn(const Session *session, const Artifact *artifact, size_t told) {
    StrList warnings =
        verification_warnings(session->arena, &artifact->verification, artifact->stage.name);
    for (size_t i = told; i < warnings.count; i++)
        diag_say(session->diags, LEVEL_WARNING, warnings.items[i]);
}

/* Only the variables that the build asked for by name: a wheel is to be the same in every shell. */
static void add_label(const Session *session, Artifact *artifact) {
    Arena *arena = session->arena;
    StrList named = {0};
    EACH (pattern, artifact->entry.read_variables)
        if (!str_has(*pattern, "*"))
            PUSH(arena, named, *pattern);
    artifact->stage.label =
        label_lines(arena, &session->facts->torch, &artifact->verification,
                    artifact->entry.features, variables_set_now(arena, session->rules, named));
}

bool artifact_check_files(const Session *session, Artifact *artifact) {
    Verifier verifier = verifier_for(session->arena, session->facts, session->rules, false);
    session_stage(session, "check the files");
    artifact->stage.cpu_level = artifact_cpu_level(artifact);
    artifact->expected.own_targets = artifact->entry.own_targets;
    artifact->verification = verify_files(&verifier, &artifact->expected, &artifact->stage);
    if (!verification_passed(&artifact->verification, artifact->stage.name, session->diags))
        return false;

    if (artifact->origin == ARTIFACT_BUILT)
        add_label(session, artifact);
    warn(session, artifact, 0);
    return true;
}

const char *artifact_obstacle_to_running(const Session *session, const Artifact *artifact) {
    const CpuLevel *cpu = artifact->expected.cpu;
    if (session->settings.facts)
        return "the build is for another machine";
    if (artifact->entry.uses_cpu_level && !cpu_supports(&session->facts->machine, cpu))
        return str_fmt(session->arena, "this CPU lacks %s", cpu->name);
    return NULL;
}

bool artifact_check_by_running(const Session *session, Artifact *artifact, bool has_dependencies) {
    const Facts *facts = session->facts;
    Trials trials = {.driver_stub = artifact->entry.driver_stub,
                     .has_dependencies = has_dependencies,
                     .early = &artifact->early_python};
    if (facts->driver.gpus.count) /* smoke tests use the first */
        trials.gpu_is_target =
            arch_list_runs_on(session->rules, artifact->toolchain.architectures.list,
                              (Device){facts->driver.gpus.items[0].sm, facts->driver.cuda}, true);
    trials.cannot_run = artifact_obstacle_to_running(session, artifact);

    session_stage(session, "import and test");
    Verification *result = &artifact->verification;
    size_t told = result->findings.count;
    Stage stage = artifact->stage;
    if (artifact->tree) /* the stage then only points there */
        stage.folder = artifact->tree;
    if (!verify_by_running(facts, session->rules, &artifact->expected, &stage, &trials, result,
                           session->diags) ||
        !verification_passed(result, artifact->stage.name, session->diags))
        return false;

    warn(session, artifact, told);
    return true;
}
