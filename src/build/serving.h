/* Serves a project's backend until it has written its wheel: builds what it predicts, and hands
 * over the results. */
#pragma once

#include "build/planned.h"

typedef VEC(Plan) Plans;

/* What the graph has done for one run of a backend. */
typedef struct {
    Planned *planned;
    Plans plans;           /* one for each prediction */
    const char *error;     /* of the module that the backend is waiting for, or NULL */
    Diagnostics passed_on; /* each failure that the backend was left to deal with */
} Serving;
typedef VEC(Serving *) ServingList;

/* Builds the plans of them all in one graph. Where a module fails that its backend may yet build in
 * another way or do without, that plan is cut short before it, and the rest goes on. */
bool serve_graph(const Session *session, ServingList all);

/* For a backend whose first stop has been served. Ends with its wheel in the configured stage. */
bool serve_to_end(const Session *session, Serving *serving);

/* The modules that the backend took, as one plan. */
Plan served_plan(Arena *arena, const Serving *serving);
