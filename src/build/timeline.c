#include "build/timeline.h"

#include "format/json.h"
#include "os/fs.h"
#include "os/process.h"

#include <stdlib.h>

enum { SLOWEST_SHOWN = 3, REFUSALS_SHOWN = 3 };

typedef VEC(CompileRecord) RecordList;

static int slowest_first(const void *a, const void *b) {
    return ((const CompileRecord *)b)->milliseconds - ((const CompileRecord *)a)->milliseconds;
}

static int earliest_first(const void *a, const void *b) {
    double first = ((const CompileRecord *)a)->started,
           second = ((const CompileRecord *)b)->started;
    return (first > second) - (first < second);
}

/* Those of this run. */
static RecordList compiles_of(const Session *session, BuildList builds,
                              int (*order)(const void *, const void *)) {
    RecordList compiles = {0};
    double start = session->state->timeline.items[0].start;
    EACH (build, builds)
        EACH (record, (*build)->artifact.compiles)
            if (record->started >= start && record->started <= process_clock())
                PUSH(session->arena, compiles, *record);
    if (compiles.count)
        qsort(compiles.items, compiles.count, sizeof *compiles.items, order);
    return compiles;
}

/* Each reason with its count, as in "it is C (2); it does not use torch (1)". */
static const char *reasons_for_missing(Arena *arena, RecordList compiles) {
    StrList reasons = {0};
    EACH (record, compiles)
        if (record->refusal)
            strs_add_new(arena, &reasons, str_until(arena, record->refusal, ":"));

    EACH (reason, reasons) {
        size_t count = 0;
        EACH (record, compiles)
            count += str_starts(record->refusal, *reason);
        *reason = str_fmt(arena, "%s (%zu)", *reason, count);
    }
    return strs_join(arena, reasons, "; ");
}

void timeline_summary(const Session *session, BuildList builds) {
    Arena *arena = session->arena;
    Diagnostics *diags = session->diags;
    RecordList compiles = compiles_of(session, builds, slowest_first);
    if (!compiles.count)
        return;

    StrList slowest = {0}, nodes = {0};
    size_t refused = 0, in_full = 0, steps = 0, reused = 0;
    double cpu = 0;
    EACH (record, compiles) {
        cpu += record->cpu_milliseconds / 1e3;
        refused += record->refusal != NULL;
        in_full += record->in_full;
        steps += record->ran.count + record->reused.count;
        reused += record->reused.count;
        if (record->stepwise)
            SAY(diags, LEVEL_DETAIL, "%s ran: %s; from the store: %s", record->name,
                str_or(strs_join(arena, record->ran, ", "), "nothing"),
                str_or(strs_join(arena, record->reused, ", "), "nothing"));
        strs_add_new(arena, &nodes, record->node);
        if (slowest.count < SLOWEST_SHOWN)
            PUSH(arena, slowest,
                 str_fmt(arena, "%s (%.0f s, %.1f GB)", record->name, record->milliseconds / 1e3,
                         record->megabytes / 1024.0));
        if (record->restarts)
            SAY(diags, LEVEL_NOTE, "%s was compiled again, with more memory to itself",
                record->name);
        if (record->refusal && !builds.items[0]->request->exact)
            SAY(diags, record->in_full && in_full <= REFUSALS_SHOWN ? LEVEL_NOTE : LEVEL_DETAIL,
                "%s was compiled in full: %s", record->name, record->refusal);
    }

    SAY(diags, LEVEL_NOTE,
        "compiled %zu file%s, %zu by the fast path, in %.0f s of CPU time; the slowest: %s",
        compiles.count, compiles.count == 1 ? "" : "s", compiles.count - refused, cpu,
        strs_join(arena, slowest, ", "));
    if (refused && !builds.items[0]->request->exact)
        SAY(diags, LEVEL_NOTE, "%zu missed the fast path: %s", refused,
            reasons_for_missing(arena, compiles));
    if (reused)
        SAY(diags, LEVEL_NOTE, "%zu of their %zu steps came from the store", reused, steps);
    strs_sort(nodes);
    if (session->settings.workers.slurm)
        SAY(diags, LEVEL_NOTE, "compiled on %s", strs_join(arena, nodes, ", "));
}

void timeline_audit_summary(const Session *session, BuildList builds) {
    size_t audited = 0, all = 0;
    EACH (build, builds)
        EACH (record, (*build)->artifact.compiles) {
            all++;
            audited += record->audited;
            if (record->changed_by_dividing)
                SAY(session->diags, LEVEL_NOTE,
                    "audit: %s is divided by its kernels, and for that reason alone %s",
                    record->name, record->changed_by_dividing);
        }

    if (audited)
        SAY(session->diags, LEVEL_NOTE,
            "audit: %zu of %zu files took shortcuts, and each is the same program as in full",
            audited, all);
    else
        SAY(session->diags, LEVEL_WARNING, "audit: no file took a shortcut, so none was compared");
}

static Node event(const Session *session, const char *name, size_t lane, double start, double end) {
    Arena *arena = session->arena;
    double origin = session->state->timeline.items[0].start;
    return MAP_OF(arena, {"name", node_text(name)}, {"ph", node_text("X")},
                  {"pid", node_number(arena, 1)}, {"tid", node_number(arena, (double)lane)},
                  {"ts", node_number(arena, (double)(int64_t)((start - origin) * 1e6))},
                  {"dur", node_number(arena, (double)(int64_t)((end - start) * 1e6))});
}

bool timeline_write(const Session *session, BuildList builds, const char *path) {
    Arena *arena = session->arena;
    Node events = node_list();
    session_stage(session, NULL);
    EACH (stage, session->state->timeline)
        if (stage->name)
            node_append(arena, &events,
                        event(session, stage->name, 1, stage->start, stage[1].start));

    /* The stages are the first lane. Each compile takes the first other one that is free. */
    RecordList compiles = compiles_of(session, builds, earliest_first);
    double *busy_until = arena_alloc(arena, compiles.count * sizeof *busy_until);
    EACH (record, compiles) {
        size_t lane = 0;
        while (busy_until[lane] > record->started)
            lane++;
        busy_until[lane] = record->started + record->milliseconds / 1e3;

        Node steps = node_list();
        EACH (step, record->steps)
            node_append(arena, &steps, schema_write(arena, &step_cost_schema, step, KEEP_EMPTY));

        Node node = event(session, record->name, lane + 2, record->started, busy_until[lane]);
        node_set(arena, &node, "args",
                 MAP_OF(arena, {"cpu_seconds", node_number(arena, record->cpu_milliseconds / 1e3)},
                        {"peak_megabytes", node_number(arena, record->megabytes)},
                        {"compiled_in_full_because", node_text(record->refusal)},
                        {"divided_by_kernels", node_bool(record->divided)}, {"steps", steps},
                        {"steps_run", node_texts(arena, record->ran)},
                        {"steps_reused", node_texts(arena, record->reused)}));
        node_append(arena, &events, node);
    }

    Node root = MAP_OF(arena, {"traceEvents", events});
    if (!fs_write(path, json_render(arena, &root), session->diags))
        return false;
    SAY(session->diags, LEVEL_NOTE, "wrote the timeline to %s; open it in Perfetto", path);
    return true;
}
