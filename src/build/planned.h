/* From modules to a Ninja graph, and from that to linked files in the build folder. A failure that
 * a repair or a download can cure changes the plan, and the build goes on from what is finished. */
#pragma once

#include "build/artifact.h"
#include "build/repairing.h"
#include "store/recorder.h"

typedef struct {
    const Request *request;
    const Prepared *prepared;
    Configured *configured; /* a download of headers changes its toolchain */
    Artifact *artifact;
    Plan plan;
    Amendments amendments; /* of the plan's build folder */

    /* After planned_make has failed, if that was in one of this plan's modules. */
    const char *failed_module;
    bool failed_to_link;
} Planned;
typedef VEC(Planned *) PlannedList;

/* Makes the plan, writes its Ninja file, and describes it in the artifact. */
bool planned_write(const Session *session, Planned *build);
/* The plan that these amendments would give. Nothing is written. */
bool planned_with(const Session *session, const Planned *build, const Amendments *amendments,
                  Plan *out);
/* Fetches the headers that the build would find lacking. */
bool planned_fetch_headers(const Session *session, Planned *build);
/* Builds them all in one graph. */
bool planned_make(const Session *session, PlannedList builds);
/* After the check of the artifact's files has failed: true if a new repair is in store for the next
 * plan. */
bool planned_repair_fault(const Session *session, Planned *build);
/* Adds what the plan's compiles and links read. */
void planned_record(const Plan *plan, Recorder *recorder);
