/* The flow, for one target or many. Each stage is done for all targets before the next begins, so
 * that what can be refused is refused before anything is compiled. */
#pragma once

#include "build/deliver.h"
#include "build/planned.h"

typedef enum { GOAL_PLAN, GOAL_FETCH, GOAL_DELIVER } Goal;

/* What each stage gave for one target. Only build.c fills it in; a stage sees its own part. */
typedef struct {
    Request *request;
    Prepared prepared;
    Key key;
    bool welcomes_prebuilt;
    Key prebuilt_key;
    StrList prebuilt_tried;
    int lock; /* of the work folder */
    Configured configured;
    Planned planned;
    Recorder recorder;
    Artifact artifact;
    Delivery delivery;
} Build;
typedef VEC(Build *) BuildList;

bool build_all(const Session *session, RequestList requests, Goal goal, BuildList *out);

bool build_write_lock(const Session *session, BuildList builds, const char *path);
