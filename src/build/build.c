#include "build/build.h"

#include "base/path.h"
#include "build/announce.h"
#include "build/candidates.h"
#include "build/importing.h"
#include "build/locking.h"
#include "build/package.h"
#include "build/pasted.h"
#include "build/prebuilt.h"
#include "build/recording.h"
#include "build/reuse.h"
#include "build/run_time_note.h"
#include "build/timeline.h"
#include "graph/ninja.h"
#include "os/fs.h"
#include "os/process.h"
#include "wheel/guardian.h"
#include "wheel/install.h"
#include "wheel/tree_changes.h"

#include <stdlib.h>

static bool find(const Session *session, Build *build, Goal goal) {
    Project project;
    session_stage(session, "find the source and probe");
    if (!find_project(session, build->request, &project))
        return false;
    build->request->features =
        pasted_features(session->arena, &project.recipe, build->request->features);
    pasted_own_switches(session->arena, &project.recipe, build->request->pips_words,
                        &build->request->features);
    if (!prepare(session, build->request, &project, &build->prepared))
        return false;

    build->key = wheel_key(session, build->request, &build->prepared);
    build->welcomes_prebuilt =
        goal != GOAL_PLAN && prebuilt_is_welcome(session, build->request, &build->prepared);
    build->prebuilt_key = prebuilt_key(session, build->request, &build->key);

    /* This one needs no work folder, so an unchanged project waits for no lock. */
    return candidates_try(session, build, goal, CANDIDATE_INSTALL);
}

static int by_folder(const void *a, const void *b) {
    const Build *first = *(Build *const *)a, *second = *(Build *const *)b;
    return strcmp(fs_real(first->key.arena, first->prepared.project.folder),
                  fs_real(first->key.arena, second->prepared.project.folder));
}

/* In an order that all commands share, so that no two wait for each other. */
static bool claim_folders(const Session *session, BuildList builds) {
    BuildList sorted = {0};
    EACH (build, builds)
        PUSH(session->arena, sorted, *build);
    if (sorted.count)
        qsort(sorted.items, sorted.count, sizeof *sorted.items, by_folder);

    EACH (build, sorted) {
        const Project *project = &(*build)->prepared.project;
        if (build > sorted.items && by_folder(build - 1, build) == 0)
            return FAIL(session->diags, STATUS_USAGE, "usage",
                        .what = str_fmt(session->arena, "%s is named twice", project->folder),
                        .fix = "name it once, followed by all its features");
        if ((*build)->artifact.origin == ARTIFACT_INSTALLED)
            continue;
        (*build)->delivery.work = claim_work_folder(session, project, &(*build)->lock);
        if (!(*build)->delivery.work)
            return false;
    }
    return true;
}

/* Takes the next artifact, says what was chosen, and refuses what could not be delivered. */
static bool decide(const Session *session, Build *build, Goal goal) {
    Artifact *artifact = &build->artifact;
    if (!candidates_try(session, build, goal, CANDIDATE_BUILD) ||
        !locking_check_toolchain(build->request, artifact, session->diags))
        return false;

    announce_choices(session, build->request, &build->prepared, artifact,
                     build->configured.derived.notes);
    bool is_new = artifact->origin == ARTIFACT_BUILT || artifact->origin == ARTIFACT_PREBUILT;
    if (goal != GOAL_DELIVER || !is_new)
        return true;
    return deliver_possible(session, build->request, &build->prepared.project, &artifact->stage);
}

static bool fetch_the_rest(const Session *session, Build *build) {
    Artifact *artifact = &build->artifact;
    const Configured *configured = &build->configured;
    if (artifact->origin == ARTIFACT_PREBUILT)
        reuse_remember(session, &build->prepared.project, &build->prebuilt_key, artifact);

    if (configured->modules.count && !planned_fetch_headers(session, &build->planned))
        return false;
    if (artifact->origin == ARTIFACT_BUILT &&
        !ninja_find(session->arena, session->client, session->diags))
        return false;

    return build->request->no_deps ||
           install_download_dependencies(session->client, &artifact->stage,
                                         build->prepared.project.extras, build->delivery.work,
                                         session->diags);
}

/* The wheel may require other packages than setup() was given. */
static bool finish(const Session *session, Build *build) {
    Arena *arena = session->arena;
    Stage before = build->artifact.stage;
    if (!package_finish(session, &build->serving))
        return false;
    recording_start(session, &build->serving, &build->key, build->started);

    const Stage *stage = &build->artifact.stage;
    bool has_same_requirements = str_eq(strs_join(arena, before.requirements, "\n"),
                                        strs_join(arena, stage->requirements, "\n"));
    bool has_same_pythons =
        str_eq(str_or(before.requires_python, ""), str_or(stage->requires_python, ""));
    bool was_checked =
        str_eq(before.name, stage->name) && has_same_requirements && has_same_pythons;
    return was_checked ||
           deliver_possible(session, build->request, &build->prepared.project, stage);
}

/* That Python imports torch while the files compile. The import would be wasted if a build with
 * steps of its own, or another target, went on to change the environment. */
static void start_python_for_trials(const Session *session, BuildList builds) {
    Build *build = builds.items[0];
    bool is_only_build = builds.count == 1 && build->artifact.origin == ARTIFACT_BUILT;
    bool is_for_this_machine = !session->settings.facts;
    bool only_compiles = !build->configured.backend || build->configured.derived.is_complete;
    if (is_only_build && is_for_this_machine && only_compiles)
        build->artifact.early_python =
            early_python_start(session->arena, session->facts, build->delivery.work);
}

static bool make(const Session *session, BuildList builds) {
    ServingList waiting = {0};
    EACH (build, builds)
        if ((*build)->artifact.origin == ARTIFACT_BUILT)
            PUSH(session->arena, waiting, &(*build)->serving);

    start_python_for_trials(session, builds);
    if (!serve_graph(session, waiting))
        return false;

    EACH (build, builds)
        if ((*build)->artifact.origin == ARTIFACT_BUILT && !finish(session, *build))
            return false;

    /* One target's install could change what another has read. */
    EACH (build, builds)
        if (builds.count > 1)
            recording_finish(session->arena, &(*build)->artifact);

    timeline_summary(session, builds);
    if (session->settings.workers.audit)
        timeline_audit_summary(session, builds);
    return true;
}

/* A stored wheel is verified like a new one: this environment may differ in what no key holds. */
static bool check_artifact(const Session *session, Build *build) {
    Artifact *artifact = &build->artifact;
    const Project *project = &build->prepared.project;
    if (artifact->origin == ARTIFACT_STORED || artifact->origin == ARTIFACT_TEAM) {
        const char *folder = path_join(session->arena, build->delivery.work, "stage");
        if (!stage_from_wheel(session->arena, artifact->wheel, folder, &artifact->stage,
                              session->diags) ||
            !deliver_possible(session, build->request, project, &artifact->stage) ||
            !artifact_check_files(session, artifact))
            return false;
    }
    return deliver_prove(session, build->request, project, build->check_dependencies, artifact,
                         &build->delivery);
}

/* Nothing is stored before it has passed, and then whatever becomes of the install. */
static void keep(const Session *session, Build *build) {
    Artifact *artifact = &build->artifact;
    const Project *project = &build->prepared.project;
    recording_finish(session->arena, artifact);
    if (artifact->origin == ARTIFACT_TEAM)
        reuse_store(session, artifact);
    else if (artifact->origin == ARTIFACT_PREBUILT)
        reuse_remember(session, project, &build->prebuilt_key, artifact);
    else if (build->request->editable)
        reuse_describe(session, project, &build->key, artifact);
    else if (artifact->origin == ARTIFACT_BUILT)
        reuse_remember(session, project, &build->key, artifact);
}

/* A wheel from elsewhere that fails its checks only leads to the next candidate. */
static bool prove(const Session *session, Build *build) {
    const Artifact *artifact = &build->artifact;
    if (artifact->origin == ARTIFACT_INSTALLED)
        return build->delivery.installed = true;

    for (;;) {
        Session attempt = session_attempt(session);
        Transaction part = {0}; /* the dependencies of a wheel that is dropped go with it */
        if (!build->request->wheel_dir &&
            !transaction_begin(&session->facts->python, &part, session->diags))
            return false;

        bool has_passed = check_artifact(&attempt, build);
        transaction_end(&part, has_passed, session->diags);
        if (has_passed)
            break;

        bool is_faulty =
            str_empty(artifact->stage.dist_info) || first_fault(artifact->verification.findings);
        bool is_last = artifact->origin == ARTIFACT_BUILT || build->prepared.project.wheel;
        if (is_last || !is_faulty)
            return diag_adopt(session->diags, attempt.diags);

        candidates_drop(session, build, attempt.diags->problems.items);
        if (!decide(session, build, GOAL_DELIVER) || !make(session, (BuildList){&build, 1, 1}))
            return false;
    }
    keep(session, build);
    return true;
}

static bool requires(Arena *arena, const Build *user, const Build *other) {
    EACH (requirement, user->artifact.stage.requirements)
        if (str_same_name(arena, requirement_name(arena, *requirement), other->artifact.stage.name))
            return true;
    return false;
}

static bool hand_over(const Session *session, Build *build) {
    if (!build->delivery.proven || build->delivery.installed)
        return true;
    return deliver(session, build->request, &build->prepared.project, &build->artifact,
                   &build->delivery);
}

/* A target is installed before all have passed their checks only if another requires it, so that
 * pip does not set about building it. `entered` ends a cycle. */
static bool prove_after_required(const Session *session, BuildList all, size_t index,
                                 bool *entered) {
    if (entered[index])
        return true;
    entered[index] = true;

    Build *build = all.items[index];
    for (size_t other = 0; other < all.count && !build->request->wheel_dir; other++)
        if (requires(session->arena, build, all.items[other]) &&
            !(prove_after_required(session, all, other, entered) &&
              hand_over(session, all.items[other])))
            return false;
    return prove(session, build);
}

static bool has_run_backend(const Build *build) {
    return build->artifact.origin == ARTIFACT_BUILT && build->configured.backend;
}

static void note_those_that_compile(const Session *session, BuildList builds) {
    const char *site = session->facts->python.site_packages;
    EACH (each, builds) {
        const Build *build = *each;
        if (!build->delivery.installed || build->artifact.origin == ARTIFACT_INSTALLED)
            continue;

        StrList dist_infos = install_dist_infos(session->arena, site, build->artifact.stage.name);
        EACH (dist_info, dist_infos)
            run_time_note(session, *dist_info);
    }
}

/* Ends the transaction, if there is one. */
static bool deliver_all(const Session *session, BuildList builds, Transaction *transaction) {
    bool *entered = arena_alloc(session->arena, builds.count), ok = true;
    for (size_t i = 0; i < builds.count; i++)
        ok = ok && prove_after_required(session, builds, i, entered);

    /* What is left is soon done, so a signal waits for it. */
    bool holds_signals = transaction->is_open;
    if (holds_signals)
        guardian_hold_signals();
    EACH (build, builds)
        ok = ok && hand_over(session, *build);
    if (ok)
        importing_take_trials(session, builds);
    if (ok && builds.items[0]->check_dependencies)
        ok = importing_check(session, builds);
    if (ok && builds.items[0]->check_dependencies)
        note_those_that_compile(session, builds);
    EACH (build, builds)
        if (ok && has_run_backend(*build))
            ok = tree_changes_adopt((*build)->artifact.stage.name,
                                    backend_undo_folder((*build)->configured.backend),
                                    session->diags);
    transaction_end(transaction, ok, session->diags);

    EACH (build, builds)
        if (ok && has_run_backend(*build))
            backend_keep_changes((*build)->configured.backend);
    if (holds_signals)
        guardian_release_signals();
    return ok;
}

/* One go through the stages, for all targets. */
typedef struct {
    RequestList requests;
    Goal goal;
    DependencyCheck *check_dependencies;
    bool installs;

    Transaction transaction;
    Snapshot seen;     /* the packages, when the targets' installs were last looked for */
    const char *torch; /* its stamp, when the builds were configured */
    bool starts_again; /* with the environment's lock held from the start */
} Pass;

/* Whether the environment has changed since the last time that this was asked. */
static bool has_changed(const Session *session, Pass *pass) {
    Snapshot before = pass->seen;
    pass->seen = snapshot_take(session);
    return !snapshot_equals(session->arena, before, pass->seen);
}

/* Takes an install that another command has made meanwhile. False if one that we counted on is
 * gone. */
static bool look_again(const Session *session, BuildList builds) {
    EACH (each, builds) {
        Build *build = *each;
        bool has_changed_its_tree = build->request->editable && build->configured.backend;
        Artifact found;
        if (has_changed_its_tree || !candidates_find_install(session, build, &found)) {
            if (build->artifact.origin == ARTIFACT_INSTALLED)
                return false;
            continue;
        }

        process_await(&build->artifact.recorder, true);
        early_python_end(&build->artifact.early_python);
        build->artifact = found;
        build->has_artifact = true;
    }
    return true;
}

/* Comes after the wait for the work folders, in which another rank may have done our work. */
static bool look_after_waiting(const Session *session, Pass *pass, BuildList builds) {
    if (!pass->installs || !has_changed(session, pass))
        return true;

    pass->starts_again = !look_again(session, builds);
    return !pass->starts_again;
}

/* The lock's holder may be waiting for one of our work folders, so we must not wait for it. */
static bool lock_environment(const Session *session, Pass *pass, BuildList builds) {
    const Python *python = &session->facts->python;
    if (!pass->installs || pass->transaction.is_open)
        return true;

    bool has_work = transaction_is_pending(session->arena, python);
    EACH (build, builds)
        has_work |= (*build)->artifact.origin != ARTIFACT_INSTALLED;
    if (!has_work)
        return true;

    if (!transaction_try_begin(python, &pass->transaction, session->diags))
        return false;

    if (!pass->transaction.is_open || !str_eq(pass->torch, torch_stamp(session))) {
        pass->starts_again = true;
        return false;
    }
    return look_after_waiting(session, pass, builds);
}

/* The package's name or the module that both would deliver, as far as is known yet; or NULL. */
static const char *delivered_by_both(Arena *arena, const Build *first, const Build *second) {
    const Artifact *one = &first->artifact, *other = &second->artifact;
    bool installs = !first->request->wheel_dir;
    bool are_named = one->stage.name && other->stage.name;
    bool has_same_name = are_named && str_same_name(arena, one->stage.name, other->stage.name);
    if (has_same_name && (installs || str_eq(one->stage.version, other->stage.version)))
        return str_fmt(arena, "the package %s", other->stage.name);
    if (!installs)
        return NULL;

    EACH (module, one->entry.modules)
        EACH (twin, other->entry.modules)
            if (str_eq(module->file, twin->file))
                return str_fmt(arena, "the module %s", module->file);
    return NULL;
}

/* A repository may hold two copies of an extension, and the second would replace the first. */
static bool check_apart(const Session *session, BuildList builds) {
    Arena *arena = session->arena;
    for (size_t i = 0; i < builds.count; i++) {
        for (size_t j = i + 1; j < builds.count; j++) {
            const Build *first = builds.items[i], *second = builds.items[j];
            const char *shared = delivered_by_both(arena, first, second);
            if (shared)
                return FAIL(session->diags, STATUS_USAGE, "target",
                            .what = str_fmt(arena, "%s and %s both make %s", first->request->target,
                                            second->request->target, shared),
                            .why = "one would replace the other",
                            .fix = "name only one of them; 'extbuild list FOLDER' shows the "
                                   "projects of a repository");
        }
    }
    return true;
}

static bool run_stages(const Session *session, Pass *pass, BuildList builds) {
    EACH (build, builds)
        if (!find(session, *build, pass->goal))
            return false;
    if (!claim_folders(session, builds) || !look_after_waiting(session, pass, builds))
        return false;

    EACH (build, builds)
        if (!decide(session, *build, pass->goal))
            return false;
    EACH (build, builds)
        if (pass->goal == GOAL_FETCH && !fetch_the_rest(session, *build))
            return false;
    if (pass->goal != GOAL_DELIVER)
        return true;

    /* A project with a build of its own tells its name and its modules only afterwards. */
    if (!check_apart(session, builds) || !make(session, builds) || !check_apart(session, builds))
        return false;
    if (!lock_environment(session, pass, builds))
        return false;
    return deliver_all(session, builds, &pass->transaction);
}

static bool run_pass(const Session *session, Pass *pass, BuildList *out) {
    *out = (BuildList){0};
    EACH (request, pass->requests) {
        Build *build = NEW(session->arena, Build);
        *build =
            (Build){.request = request, .check_dependencies = pass->check_dependencies, .lock = -1};
        PUSH(session->arena, *out, build);
    }

    pass->starts_again = false;
    pass->seen = snapshot_take(session);
    pass->torch = torch_stamp(session);
    bool ok = run_stages(session, pass, *out);

    EACH (build, *out) {
        process_await(&(*build)->artifact.recorder, true);
        early_python_end(&(*build)->artifact.early_python);
        backend_end((*build)->configured.backend);
        fs_unlock((*build)->lock);
    }
    transaction_roll_back(&pass->transaction, session->diags);
    return ok;
}

bool build_all_checked(const Session *session, RequestList requests, Goal goal,
                       DependencyCheck *check, BuildList *out) {
    *out = (BuildList){0};
    if (!requests.count)
        return true;

    Pass pass = {.requests = requests, .goal = goal, .check_dependencies = check};
    EACH (request, requests)
        pass.installs |= goal == GOAL_DELIVER && !request->wheel_dir;
    if (pass.installs && !settle_environment(session))
        return false;

    while (!run_pass(session, &pass, out)) {
        if (!pass.starts_again)
            return false;
        if (!transaction_begin(&session->facts->python, &pass.transaction, session->diags))
            return false;
        if (!session_probe_again(session)) {
            transaction_roll_back(&pass.transaction, session->diags);
            return false;
        }
    }
    return true;
}

bool build_all(const Session *session, RequestList requests, Goal goal, BuildList *out) {
    return build_all_checked(session, requests, goal, NULL, out);
}

bool build_write_lock(const Session *session, BuildList builds, const char *path) {
    Lock lock = {LOCK_FIRST_FORMAT, session->facts->python.wheel_tag,
                 session->facts->torch.version};
    EACH (build, builds)
        if (!locking_add(&lock, (*build)->request, &(*build)->prepared, &(*build)->artifact,
                         session->diags))
            return false;
    if (!fs_write(path, lock_render(session->arena, &lock), session->diags))
        return false;

    SAY(session->diags, LEVEL_NOTE, "wrote %s", path);
    return true;
}
