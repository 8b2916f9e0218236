#include "build/candidates.h"

#include "base/path.h"
#include "build/given_wheel.h"
#include "build/locking.h"
#include "build/prebuilt.h"
#include "build/reuse.h"
#include "os/fs.h"

typedef enum { OFFER_NONE, OFFER_MADE, OFFER_FAILED } Offering;

/* An earlier result: an install, a stored wheel or a team's wheel. */
static Offering try_earlier(const Session *session, Build *build, Goal goal, Origin origin) {
    const Request *request = build->request;
    bool must_install = request->kept_modules.count > 0 || request->force;
    if (goal != GOAL_DELIVER || session->settings.workers.audit)
        return OFFER_NONE;
    if (origin == ARTIFACT_INSTALLED ? request->wheel_dir || must_install : request->editable)
        return OFFER_NONE;

    Reuse reuse = {.request = request,
                   .prepared = &build->prepared,
                   .origin = origin,
                   .work = build->delivery.work};
    if (!locking_pins_wheel(request) && reuse_find(session, &reuse, &build->key, &build->artifact))
        return OFFER_MADE;
    if (build->welcomes_prebuilt &&
        reuse_find(session, &reuse, &build->prebuilt_key, &build->artifact))
        return OFFER_MADE;
    return OFFER_NONE;
}

static Offering try_given_wheel(const Session *session, Build *build) {
    bool is_fit = given_wheel_take(session, build->request, &build->prepared, build->delivery.work,
                                   &build->artifact);
    return is_fit ? OFFER_MADE : OFFER_FAILED;
}

static Offering try_prebuilt(const Session *session, Build *build) {
    if (build->prepared.project.wheel)
        return try_given_wheel(session, build);
    if (!build->welcomes_prebuilt)
        return OFFER_NONE;
    if (prebuilt_find(session, build->request, &build->prepared, build->delivery.work,
                      &build->prebuilt_tried, &build->artifact))
        return OFFER_MADE;

    EACH (wheel, build->prebuilt_tried)
        build->prepared.has_pure_wheel |= str_ends(*wheel, "-none-any.whl");
    return locking_check_without_wheel(build->request, session->diags) ? OFFER_NONE : OFFER_FAILED;
}

static Offering try_build(const Session *session, Build *build, Goal goal) {
    const Request *request = build->request;
    const Prepared *prepared = &build->prepared;
    Configured *configured = &build->configured;
    Purpose purpose = goal == GOAL_DELIVER ? PURPOSE_BUILD : PURPOSE_LOOK;
    size_t fetched = session->state->fetched.count;
    clock_gettime(CLOCK_REALTIME, &build->started);
    session_stage(session, "configure");
    if (!configure(session, request, prepared, build->delivery.work, purpose, configured))
        return OFFER_FAILED;

    /* A stored wheel may have lacked only the tools that have now been fetched. */
    if (goal == GOAL_DELIVER && session->state->fetched.count > fetched &&
        (try_earlier(session, build, goal, ARTIFACT_STORED) == OFFER_MADE ||
         try_earlier(session, build, goal, ARTIFACT_TEAM) == OFFER_MADE)) {
        backend_end(configured->backend);
        build->next = CANDIDATE_BUILD;
        return OFFER_MADE;
    }

    build->artifact = artifact_to_build(session, request, prepared, configured);
    build->planned = (Planned){request, prepared, configured, &build->artifact};
    build->serving = (Serving){.planned = &build->planned};
    bool has_plan = configured->modules.count || !configured->derived.own_build;
    return !has_plan || planned_write(session, &build->planned) ? OFFER_MADE : OFFER_FAILED;
}

static Offering try_candidate(const Session *session, Build *build, Goal goal,
                              Candidate candidate) {
    switch (candidate) {
    case CANDIDATE_INSTALL:
        return try_earlier(session, build, goal, ARTIFACT_INSTALLED);
    case CANDIDATE_STORE:
        return try_earlier(session, build, goal, ARTIFACT_STORED);
    case CANDIDATE_TEAM:
        return try_earlier(session, build, goal, ARTIFACT_TEAM);
    case CANDIDATE_PREBUILT:
        return try_prebuilt(session, build);
    case CANDIDATE_BUILD:
        break;
    }
    return try_build(session, build, goal);
}

bool candidates_try(const Session *session, Build *build, Goal goal, Candidate last) {
    while (!build->has_artifact && build->next <= last) {
        Offering offering = try_candidate(session, build, goal, build->next++);
        if (offering == OFFER_FAILED)
            return false;
        build->has_artifact = offering == OFFER_MADE;
    }
    return true;
}

bool candidates_find_install(const Session *session, const Build *build, Artifact *out) {
    Build look = *build;
    if (try_earlier(session, &look, GOAL_DELIVER, ARTIFACT_INSTALLED) != OFFER_MADE)
        return false;

    *out = look.artifact;
    return true;
}

static const char *title_of(const Artifact *artifact) {
    if (artifact->entry.prebuilt)
        return path_name(artifact->wheel);
    return artifact->origin == ARTIFACT_TEAM ? "the team cache's wheel" : "the stored wheel";
}

void candidates_drop(const Session *session, Build *build, const Problem *reason) {
    const Artifact *artifact = &build->artifact;
    SAY(session->diags, LEVEL_WARNING, "%s is not used: %s", title_of(artifact), reason->what);
    if (artifact->origin == ARTIFACT_STORED)
        fs_remove(artifact->entry.folder, &(Diagnostics){.arena = session->arena});
    session->state->team.distrusted |= artifact->origin == ARTIFACT_TEAM;

    if (artifact->origin == ARTIFACT_PREBUILT) /* there may be more of them */
        build->next = CANDIDATE_PREBUILT;
    build->delivery = (Delivery){.work = build->delivery.work};
    build->artifact = (Artifact){0};
    build->has_artifact = false;
}
