#include "build/planned.h"

#include "base/path.h"
#include "base/shell.h"
#include "build/falling_back.h"
#include "compile/bundle.h"
#include "graph/driver_stub.h"
#include "graph/edge.h"
#include "graph/ninja.h"
#include "graph/preflight.h"
#include "os/fs.h"
#include "plan/emit.h"
#include "rules/causes.h"
#include "toolchain/library_repairs.h"

#include <stdlib.h>

typedef enum { STEP_DONE, STEP_AGAIN, STEP_FAILED } Step;

static StrList flags_in(Arena *arena, const char *variable) {
    return shell_split(arena, getenv(variable));
}

static const char *build_folder(Arena *arena, const Configured *configured) {
    /* A compiler upgraded in place leaves the commands, which are all that Ninja sees, the same. */
    Key tools = {arena};
    key_add_tools(&tools, &configured->toolchain);
    return str_fmt(arena, "%s/ninja-%.8s", configured->work, key_hash(&tools));
}

bool planned_with(const Session *session, const Planned *build, const Amendments *amendments,
                  Plan *out) {
    Arena *arena = session->arena;
    const Configured *configured = build->configured;

    /* setuptools gives CFLAGS to C++ files too, and projects' instructions count on it. */
    StrList c = strs_concat(arena, flags_in(arena, "CPPFLAGS"), flags_in(arena, "CFLAGS"));
    EnvironmentFlags environment = {c, strs_concat(arena, c, flags_in(arena, "CXXFLAGS")),
                                    flags_in(arena, "NVCC_PREPEND_FLAGS"),
                                    flags_in(arena, "NVCC_APPEND_FLAGS"),
                                    flags_in(arena, "LDFLAGS")};
    PlanInputs inputs = {session->facts,
                         session->rules,
                         &configured->toolchain,
                         build->prepared->cpu.level,
                         configured->modules,
                         environment,
                         configured->selection.variables.source,
                         build_folder(arena, configured),
                         amendments->repairs,
                         &(Lookups){.exists = fs_exists, .read = fs_read},
                         amendments->fallbacks};
    return plan_build(arena, &inputs, out, session->diags);
}

bool planned_write(const Session *session, Planned *build) {
    Arena *arena = session->arena;
    const Toolchain *toolchain = &build->configured->toolchain;
    const char *folder = build_folder(arena, build->configured);
    if (!str_eq(folder, build->plan.build_folder)) {
        build->amendments = amendments_read(arena, folder);
        if (!fallbacks_review(session, build))
            return false;
    }
    if (!planned_with(session, build, &build->amendments, &build->plan))
        return false;

    build->artifact->toolchain = *toolchain;
    artifact_take_plan(session, build->artifact, &build->plan);
    if (session->settings.dry_run)
        build->artifact->entry.repairs =
            strs_concat(arena, build->configured->derived.repairs, build->plan.repair_notes);

    CompilePolicy policy =
        policy_for(arena, session->facts, session->rules, toolchain, folder, build->request->exact);
    policy.keeps_line_paths = build->request->editable;
    return ninja_write(&build->plan, policy, session->diags);
}

static const char *empty_submodule(Arena *arena, const char *folder) {
    const char *rest = fs_read(arena, path_join(arena, folder, ".gitmodules"), NULL);
    while ((rest = str_after(rest, "path = "))) {
        const char *path = str_until(arena, rest, "\r\n");
        if (!fs_list(arena, path_join(arena, folder, path)).count)
            return path;
    }
    return NULL;
}

static void refuse_lack(const Session *session, const Planned *build, const Preflight *lack,
                        const Offer *offer) {
    Arena *arena = session->arena;
    const Project *project = &build->prepared->project;
    Complaints complaints = complaint_about(arena, lack->missing);
    Explanation known = explain_complaints(
        arena, session->rules, &complaints,
        toolchain_versions(arena, session->facts, &build->configured->toolchain));
    if (known.last_resort && !str_eq(known.kind, "unknown-name"))
        known = (Explanation){0}; /* there is more to say below */
    bool is_projects =
        lack->unit && !offer && (!known.fix || str_eq(known.kind, "missing-sources"));
    const char *submodule = is_projects ? empty_submodule(arena, project->folder) : NULL;

    const char *fix = known.fix;
    if (submodule)
        fix =
            str_fmt(arena, "the submodule %s is empty: run git submodule update --init --recursive",
                    submodule);
    else if (!fix && offer)
        fix = str_fmt(arena, "while online, run 'extbuild toolchain install %s'; or install %s",
                      offer->name, strs_join(arena, offer->packages, " "));
    else if (!fix)
        fix = str_fmt(arena, "install the package that has it, or add its folder to %s",
                      lack->unit ? "CPPFLAGS with -I" : "LDFLAGS with -L");

    const char *user = lack->unit ? plan_label(&build->plan, lack->unit) : lack->module->name;
    const char *error = str_replace(arena, log_first_error(arena, lack->output), build->plan.source,
                                    project->folder);
    FAIL(session->diags, offer ? STATUS_NO_TOOLCHAIN : STATUS_FAILED,
         lack->unit ? "missing-header" : "missing-library",
         .what = str_fmt(arena, "%s needs %s, which cannot be found", user, lack->missing),
         .why = str_fmt(arena, "%s\n%s", error, str_or(known.cause, "")), .fix = fix);
    if (is_projects)
        advise_repository(project, session->diags);
}

/* STEP_DONE if the toolchain passes its test, so that the fault is the project's. */
static Step test_tools(const Session *session, Planned *build) {
    switch (configure_test_tools(session, build->request, build->prepared, build->configured)) {
    case TOOLS_WORK:
        return STEP_DONE;
    case TOOLS_REPLACED:
        return STEP_AGAIN;
    default:
        return STEP_FAILED;
    }
}

/* For a file that has failed, or with `unit` NULL for a module that lacks `library`. STEP_DONE if
 * no other library, such as Eigen, is the cause. */
static Step supply_library(const Session *session, Planned *build, const PlannedModule *module,
                           const Unit *unit, const char *output, const char *library) {
    const Project *project = &build->prepared->project;
    RepairUses *uses = &build->amendments.repairs;
    LibrarySupply supply;
    if (unit)
        supply = library_repair_unit(session, &build->plan, unit, project->folder, output, uses);
    else
        supply = library_repair_module(session, module, library, uses);

    if (supply == LIBRARY_NOT_OURS)
        return STEP_DONE;
    if (supply == LIBRARY_SUPPLIED)
        return STEP_AGAIN;

    if (supply == LIBRARY_NOT_CHECKED_OUT)
        advise_repository(project, session->diags);
    build->failed_module = module->name;
    build->failed_to_link = !unit;
    return STEP_FAILED;
}

static Step cure_lack(const Session *session, Planned *build, const Preflight *lack) {
    Arena *arena = session->arena;
    Configured *configured = build->configured;
    const Toolkit *toolkit = configured->toolchain.toolkit;
    RepairUses *uses = &build->amendments.repairs;
    Step supplied =
        supply_library(session, build, lack->module, lack->unit, lack->output, lack->missing);
    if (supplied != STEP_DONE)
        return supplied;

    StrList suggestions = {0};
    if (lack->unit
            ? repair_unit(session, &build->plan, lack->unit, lack->output, uses, &suggestions)
            : repair_module(session, &configured->toolchain, lack->module->name, lack->output,
                            uses))
        return STEP_AGAIN;

    StrList *spent = &configured->search.needs.spent_offers;
    const Offer *offer = NULL;
    if (toolkit)
        offer = header_offer(arena, session->rules, &session->facts->machine, toolkit->version,
                             lack->missing);
    if (offer && strs_has(*spent, offer->name))
        offer = NULL;

    Session fetching = session_attempt(session);
    if (offer && !session->settings.offline && obtain_offer(&fetching, offer)) {
        strs_add_new(arena, spent, offer->name);
        bool obtained =
            obtain_toolchain(session, &configured->search, TESTED, &configured->toolchain);
        return obtained ? STEP_AGAIN : STEP_FAILED;
    }

    Step tested = test_tools(session, build);
    if (tested != STEP_DONE)
        return tested;

    refuse_lack(session, build, lack, offer);
    add_suggestions(session->diags, suggestions);
    build->failed_module = lack->module->name;
    build->failed_to_link = !lack->unit;
    diag_adopt(session->diags, fetching.diags);
    return STEP_FAILED;
}

/* Looks up includes and libraries. `risky` receives the objects that had better be compiled first.
 */
static Step look_ahead(const Session *session, Planned *build, StrList *risky) {
    Arena *arena = session->arena;
    ninja_remove_stale(arena, session->rules, &build->plan);
    Preflight preflight = preflight_run(arena, session->rules, &build->plan);
    if (preflight.missing)
        return cure_lack(session, build, &preflight);

    StrList *told = &build->artifact->entry.repairs;
    StrList notes = strs_concat(arena, build->plan.repair_notes, preflight.notes);
    EACH (note, notes) {
        if (!strs_has(*told, *note))
            SAY(session->diags, LEVEL_NOTE, "repair: %s", *note);
        strs_add_new(arena, told, *note);
    }

    *risky = preflight.risky_objects;
    if (preflight.includes_operators && !build->request->exact)
        bundle_make(arena, session->facts->torch.include_dirs);
    return supply_driver_stub(&build->plan, session->diags) ? STEP_DONE : STEP_FAILED;
}

static bool amend(const Session *session, Planned *build) {
    return amendments_save(&build->amendments, build->plan.build_folder, session->diags) &&
           planned_write(session, build);
}

bool planned_fetch_headers(const Session *session, Planned *build) {
    StrList risky;
    Step step = test_tools(session, build); /* another could not be fetched later */
    if (step == STEP_DONE)
        step = look_ahead(session, build, &risky);
    while (step == STEP_AGAIN && amend(session, build))
        step = look_ahead(session, build, &risky);
    return step == STEP_DONE;
}

static bool is_output_of(Arena *arena, const FailedEdge *edge, PlanList plans, const Plan *plan,
                         const char *path) {
    return str_has(edge->target, str_fmt(arena, " %s", emit_target(arena, plans, plan, path)));
}

static Step run_graph(const Session *session, PlannedList builds, const NinjaRun *run) {
    Arena *arena = session->arena;
    Diagnostics failure = diag_attempt(session->diags);
    FailedEdge edge;
    if (ninja_run(arena, run, &edge, &failure))
        return STEP_DONE;

    /* This comes before any repair or fallback, each of which would cost a compile. */
    EACH (build, builds) {
        Step tested = edge.label ? test_tools(session, *build) : STEP_DONE;
        if (tested != STEP_DONE)
            return tested;
    }

    EACH (build, builds) {
        const Plan *plan = &(*build)->plan;
        RepairUses *uses = &(*build)->amendments.repairs;
        EACH (module, plan->modules) {
            const char *name = module->name;
            if (is_output_of(arena, &edge, run->plans, plan, module->output)) {
                if (repair_module(session, &(*build)->configured->toolchain, name, edge.output,
                                  uses))
                    return STEP_AGAIN;
                (*build)->failed_module = name;
                (*build)->failed_to_link = true;
            }

            EACH (unit, module->units) {
                if (!is_output_of(arena, &edge, run->plans, plan, unit->object))
                    continue;
                Step supplied = supply_library(session, *build, module, unit, edge.output, NULL);
                if (supplied != STEP_DONE)
                    return supplied;

                StrList suggestions = {0};
                if (repair_unit(session, plan, unit, edge.output, uses, &suggestions) ||
                    fall_back(session, *build, run, (FailedUnit){*module, *unit, edge.output}))
                    return STEP_AGAIN;
                (*build)->failed_module = name;
                (*build)->failed_to_link = false;
                add_suggestions(&failure, suggestions);
                diag_adopt(session->diags, &failure);
                return STEP_FAILED;
            }
        }
    }
    diag_adopt(session->diags, &failure);
    return STEP_FAILED;
}

bool planned_repair_fault(const Session *session, Planned *build) {
    const Artifact *artifact = build->artifact;
    const Finding *fault = first_fault(artifact->verification.findings);
    if (!fault || !build->plan.build_folder)
        return false;

    Session attempt = session_attempt(session);
    if (test_tools(&attempt, build) == STEP_AGAIN)
        return true;
    if (repair_finding(session, &artifact->toolchain, fault, &build->amendments.repairs))
        return amendments_save(&build->amendments, build->plan.build_folder, session->diags);

    EACH (module, build->plan.modules) /* so that the next run links it again */
        if (fault->kind == FINDING_DAMAGED)
            fs_remove(module->output, session->diags);
    return false;
}

static Step attempt(const Session *session, PlannedList builds, NinjaRun run) {
    Arena *arena = session->arena;
    session_stage(session, "look up includes and libraries");
    EACH (build, builds) {
        StrList risky = {0};
        Step step = look_ahead(session, *build, &risky);
        if (step != STEP_DONE)
            return step;
        EACH (object, risky)
            PUSH(arena, run.targets, emit_target(arena, run.plans, &(*build)->plan, *object));
    }

    const Planned *first = builds.items[0];
    run.folder = first->plan.build_folder;
    if (builds.count > 1)
        run.folder = ninja_write_joint(arena, run.plans, first->request->exact, session->diags);
    if (!run.folder)
        return STEP_FAILED;

    session_stage(session, "compile and link");
    Step step = run.targets.count ? run_graph(session, builds, &run) : STEP_DONE;
    run.targets = (StrList){0};
    if (step == STEP_DONE)
        step = run_graph(session, builds, &run);
    return step;
}

bool planned_make(const Session *session, PlannedList builds) {
    Arena *arena = session->arena;
    NinjaRun run = {ninja_find(arena, session->client, session->diags), session->rules};
    if (!run.ninja ||
        !workers_choose(&session->settings.workers, session->rules, &session->state->team,
                        builds.items[0]->request->exact, &run.workers, session->diags))
        return false;

    run.versions =
        toolchain_versions(arena, session->facts, &builds.items[0]->configured->toolchain);
    size_t files = 0, modules = 0;
    EACH (build, builds) {
        const Plan *plan = &(*build)->plan;
        (*build)->failed_module = NULL;
        PUSH(arena, run.plans, plan);
        PUSH(arena, run.originals, (Pair){plan->source, (*build)->prepared->project.folder});
        files += plan_unit_count(plan);
        modules += plan->modules.count;
    }
    SAY(session->diags, files ? LEVEL_NOTE : LEVEL_DETAIL,
        "building %zu module%s from %zu file%s, up to %d at a time", modules,
        modules == 1 ? "" : "s", files, files == 1 ? "" : "s", run.workers.jobs);

    Step step;
    while ((step = attempt(session, builds, run)) == STEP_AGAIN)
        EACH (build, builds)
            if (!amend(session, *build))
                return false;
    return step == STEP_DONE;
}

void planned_record(const Plan *plan, Recorder *recorder) {
    Arena *arena = recorder->here.arena;
    StrList outputs = ninja_outputs(arena, plan);
    EACH (output, outputs)
        recorder_add_log(recorder, edge_log(arena, *output));
    EACH (path, plan->looked_up)
        recorder_add_pattern(recorder, *path, false);
}
