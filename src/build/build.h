/* The flow, for one target or many. Each stage is done for all targets before the next begins, so
 * that what can be refused is refused before anything is compiled. */
#pragma once

#include "build/deliver.h"
#include "build/environment.h"
#include "build/serving.h"

typedef enum { GOAL_PLAN, GOAL_FETCH, GOAL_DELIVER } Goal;

/* In the order in which they are tried. */
typedef enum {
    CANDIDATE_INSTALL,
    CANDIDATE_STORE,
    CANDIDATE_TEAM,
    CANDIDATE_PREBUILT,
    CANDIDATE_BUILD
} Candidate;

/* What each stage gave for one target. A stage sees only its own part. */
typedef struct {
    Request *request;
    DependencyCheck *check_dependencies; /* or NULL */
    Prepared prepared;
    Key key;
    bool welcomes_prebuilt;
    Key prebuilt_key;
    StrList prebuilt_tried;
    int lock; /* of the work folder */
    Candidate next;
    bool has_artifact;
    struct timespec started; /* when a build began to read its inputs */
    Configured configured;
    Planned planned;
    Serving serving;
    Artifact artifact;
    Delivery delivery;
    const char *import_failure; /* of its own Python code, as a sentence; or NULL */
} Build;
typedef VEC(Build *) BuildList;

/* Installs all the targets or none. It is for a caller that goes on to mend other packages, and
 * only then checks what came along and whether the targets import. */
bool build_all(const Session *session, RequestList requests, Goal goal, BuildList *out);
/* The same, but complete: `check` judges a target's dependencies before the target is tried. */
bool build_all_checked(const Session *session, RequestList requests, Goal goal,
                       DependencyCheck *check, BuildList *out);

bool build_write_lock(const Session *session, BuildList builds, const char *path);
