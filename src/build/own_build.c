#include "build/own_build.h"

#include "base/path.h"
#include "build/promises.h"
#include "build/reuse.h"
#include "foreign/setting.h"
#include "foreign/stand_in.h"
#include "graph/ninja.h"
#include "os/fs.h"

static bool derivation_with_stand_ins(const Session *session, const Request *request,
                                      const Prepared *prepared, const Configured *configured,
                                      Derivation *out) {
    SettingInputs inputs = {
        session->facts,         session->rules,
        &configured->toolchain, ninja_find(session->arena, session->client, session->diags),
        request->exact,         prepared->cpu.level,
        .every_compiler = true, .audit = session->settings.workers.audit};
    *out = derivation_of(session, &prepared->project, configured);
    return inputs.ninja && setting_prepare(&inputs, &out->own_setting, session->diags);
}

bool own_build_fetch(const Session *session, const Request *request, const Prepared *prepared,
                     const Configured *configured, StrList *dependencies) {
    Derivation derivation;
    return derivation_with_stand_ins(session, request, prepared, configured, &derivation) &&
           derive_own_helpers(session->arena, &derivation, dependencies, session->diags);
}

static bool run(const Session *session, Derivation *derivation, bool exact, Derived *out) {
    Arena *arena = session->arena;
    WorkerOptions options = session->settings.workers;
    options.slurm = false; /* what other nodes read could not be observed */
    Workers workers;
    if (!workers_choose(&options, session->rules, &session->state->team, exact, &workers,
                        session->diags))
        return false;

    const char *count = str_fmt(arena, "%d", workers.jobs);
    PUSH(arena, workers.env, (Pair){"MAX_JOBS", count});
    PUSH(arena, workers.env, (Pair){"CMAKE_BUILD_PARALLEL_LEVEL", count});
    EACH (variable, workers.env)
        PUSH(arena, derivation->own_setting, *variable);

    SAY(session->diags, LEVEL_NOTE, "running its own build, up to %s files at a time", count);
    session_stage(session, "the project's own build");
    return derive_by_own_build(arena, derivation, out, session->diags);
}

/* What setup.py declares, and what the features provide. */
static ExpectedModules promised_modules(Arena *arena, const Derived *derived,
                                        FeatureList features) {
    StrList names = strs_concat(arena, derived->declared, (StrList){0});
    EACH (feature, features)
        EACH (name, (*feature)->provides)
            strs_add_new(arena, &names, *name);

    ExpectedModules modules = {0};
    EACH (name, names)
        PUSH(arena, modules,
             (ExpectedModule){*name, .sourceless = strs_has(derived->sourceless, *name)});
    return modules;
}

static void report_repairs(const Session *session, const Derived *derived, const char *records,
                           Entry *entry) {
    Arena *arena = session->arena;
    StrList notes = derived->repairs, files = fs_glob(arena, records, "*" NOTES_SUFFIX);
    EACH (file, files)
        notes = strs_concat(arena, notes, str_split(arena, fs_read(arena, *file, NULL), "\n"));

    EACH (note, notes) {
        if (!strs_has(entry->repairs, *note))
            SAY(session->diags, LEVEL_NOTE, "repair: %s", *note);
        strs_add_new(arena, &entry->repairs, *note);
    }
}

bool own_build_make(const Session *session, const Request *request, const Prepared *prepared,
                    const Configured *configured, Artifact *artifact, Recorder *recorder) {
    Arena *arena = session->arena;
    Derivation derivation;
    Derived derived = configured->derived;
    if (!derivation_with_stand_ins(session, request, prepared, configured, &derivation) ||
        !run(session, &derivation, request->exact, &derived) ||
        !stage_from_wheel(arena, derived.wheel, path_join(arena, configured->work, "stage"),
                          &artifact->stage, session->diags))
        return false;

    record_setup_py(recorder, &derived);
    recorder_add_variables(recorder, session->rules->input_settings.tool_variables);
    const char *records = path_parent(arena, derived.reads);
    StrList files = fs_glob(arena, records, "*.json");
    EACH (file, files)
        PUSH(arena, artifact->compiles,
             record_read(arena, str_slice(arena, *file, strlen(*file) - strlen(".json"))));
    artifact->entry.uses_cpu_level = fs_has(arena, records, USES_CPU_FILE);
    artifact->entry.own_targets = fs_has(arena, records, OWN_TARGETS_FILE);
    report_repairs(session, &derived, records, &artifact->entry);
    artifact->entry.settings = entry_switches(arena, derived.variables);
    artifact->package_root = derived.package_root;

    SAY(session->diags, LEVEL_NOTE, "verifying");
    artifact->expected.modules = promised_modules(arena, &derived, prepared->selection.features);
    Session attempt = session_attempt(session);
    if (!artifact_check_files(&attempt, artifact)) {
        if (first_fault(artifact->verification.findings)->kind == FINDING_NO_MODULES &&
            !check_features_named(request, &prepared->project.recipe, session->diags))
            return false;
        return diag_adopt(session->diags, attempt.diags);
    }

    artifact_take_found_modules(session, artifact);
    return true;
}
