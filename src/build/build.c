#include "build/build.h"

#include "base/path.h"
#include "build/announce.h"
#include "build/candidates.h"
#include "build/locking.h"
#include "build/package.h"
#include "build/pasted.h"
#include "build/prebuilt.h"
#include "build/recording.h"
#include "build/reuse.h"
#include "build/timeline.h"
#include "graph/ninja.h"
#include "os/fs.h"
#include "os/process.h"
#include "wheel/install.h"
#include "wheel/journal.h"

#include <stdlib.h>

static bool find(const Session *session, Build *build, Goal goal) {
    Project project;
    session_stage(session, "find the source and probe");
    if (!find_project(session, build->request, &project))
        return false;
    build->request->features =
        pasted_features(session->arena, &project.recipe, build->request->features);
    if (!prepare(session, build->request, &project, &build->prepared))
        return false;
    if (goal != GOAL_PLAN && !journal_recover(session->facts->python.site_packages, session->diags))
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
    bool was_checked =
        str_eq(before.name, stage->name) && str_eq(strs_join(arena, before.requirements, "\n"),
                                                   strs_join(arena, stage->requirements, "\n"));
    return was_checked ||
           deliver_possible(session, build->request, &build->prepared.project, stage);
}

static bool make(const Session *session, BuildList builds) {
    ServingList waiting = {0};
    EACH (build, builds)
        if ((*build)->artifact.origin == ARTIFACT_BUILT)
            PUSH(session->arena, waiting, &(*build)->serving);
    if (!serve_graph(session, waiting))
        return false;

    /* A backend that has all its modules only packs them, and leaves the other cores idle. */
    Build *first = builds.items[0];
    if (builds.count == 1 && waiting.count && first->configured.derived.is_complete &&
        !session->settings.facts)
        first->artifact.early_python =
            early_python_start(session->arena, session->facts, first->delivery.work);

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
    return deliver_prove(session, build->request, project, artifact, &build->delivery);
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
        if (check_artifact(&attempt, build))
            break;

        bool is_faulty =
            str_empty(artifact->stage.dist_info) || first_fault(artifact->verification.findings);
        if (artifact->origin == ARTIFACT_BUILT || !is_faulty)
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

static bool hand_over(const Session *session, Build *build, BuildList all) {
    if (!build->delivery.proven || build->delivery.installed)
        return true;
    if (!deliver(session, build->request, &build->prepared.project, &build->artifact,
                 &build->delivery))
        return false;
    if (build->artifact.origin == ARTIFACT_BUILT && build->configured.backend)
        backend_keep_changes(build->configured.backend);

    EACH (other, all) /* going back to any of these would take this install along */
        (*other)->delivery.packages_before = (PairList){0};
    return true;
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
              hand_over(session, all.items[other], all)))
            return false;
    return prove(session, build);
}

static bool deliver_all(const Session *session, BuildList builds) {
    bool *entered = arena_alloc(session->arena, builds.count), ok = true;
    for (size_t i = 0; i < builds.count; i++)
        ok = ok && prove_after_required(session, builds, i, entered);
    EACH (build, builds)
        ok = ok && hand_over(session, *build, builds);
    if (ok)
        return true;

    PairList before = {0}; /* the earliest list is the shortest */
    EACH (build, builds) {
        const Delivery *delivery = &(*build)->delivery;
        size_t count = delivery->packages_before.count;
        if (count && (!before.count || count < before.count))
            before = delivery->packages_before;
        if (delivery->installed && delivery->proven)
            SAY(session->diags, LEVEL_NOTE, "%s passed its checks, and stays installed",
                (*build)->artifact.stage.name);
    }
    install_undo(session->client, before, session->diags);
    return false;
}

bool build_all(const Session *session, RequestList requests, Goal goal, BuildList *out) {
    *out = (BuildList){0};
    if (!requests.count)
        return true;

    bool ok = true;
    EACH (request, requests) {
        Build *build = NEW(session->arena, Build);
        *build = (Build){request, .lock = -1};
        PUSH(session->arena, *out, build);
        ok = ok && find(session, build, goal);
    }

    ok = ok && claim_folders(session, *out);
    EACH (build, *out)
        ok = ok && decide(session, *build, goal);
    EACH (build, *out)
        ok = ok && (goal != GOAL_FETCH || fetch_the_rest(session, *build));
    if (goal == GOAL_DELIVER)
        ok = ok && make(session, *out) && deliver_all(session, *out);

    EACH (build, *out) {
        process_await(&(*build)->artifact.recorder, true);
        early_python_end(&(*build)->artifact.early_python);
        backend_end((*build)->configured.backend);
        fs_unlock((*build)->lock);
    }
    return ok;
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
