#include "build/serving.h"

#include "build/announce.h"
#include "graph/ninja.h"
#include "os/fs.h"

/* False if the build is bound to fail at that module. */
static bool cut_prediction(const Session *session, Serving *serving, const Problem *problem) {
    Planned *planned = serving->planned;
    Configured *configured = planned->configured;
    if (!configured->backend || configured->purpose != PURPOSE_BUILD)
        return false;

    size_t before = 0;
    while (!str_eq(configured->modules.items[before].name, planned->failed_module))
        before++;

    /* A link may need a library that the backend has yet to put in its place. */
    bool is_optional = strs_has(configured->derived.optional, planned->failed_module);
    bool came_too_early = planned->failed_to_link && before > 0;
    if (!is_optional && !came_too_early)
        return false;

    if (before == 0) {
        serving->error = problem->what;
        PUSH(session->arena, serving->passed_on.problems, *problem);
    }
    configured->modules.count = before;
    return true;
}

static Serving *the_one_that_failed(ServingList all) {
    EACH (serving, all)
        if ((*serving)->planned->failed_module)
            return *serving;
    return NULL;
}

static PlannedList those_with_modules(Arena *arena, ServingList all) {
    PlannedList builds = {0};
    EACH (serving, all) {
        (*serving)->planned->failed_module = NULL;
        if ((*serving)->planned->configured->modules.count)
            PUSH(arena, builds, (*serving)->planned);
    }
    return builds;
}

/* What an interrupted audit has passed stays, so that it resumes. */
static void remove_unaudited(const Session *session, const Plan *plan) {
    EACH (module, plan->modules)
        EACH (unit, module->units) {
            CompileRecord record = record_read(session->arena, unit->object);
            if (!record.audited && record_took_shortcuts(&record))
                fs_remove(unit->object, session->diags);
        }
}

bool serve_graph(const Session *session, ServingList all) {
    Arena *arena = session->arena;
    EACH (serving, all)
        if (session->settings.workers.audit && (*serving)->planned->configured->modules.count)
            remove_unaudited(session, &(*serving)->planned->plan);

    for (PlannedList builds; (builds = those_with_modules(arena, all)).count;) {
        Session attempt = session_attempt(session);
        if (planned_make(&attempt, builds))
            break;

        Serving *failed = the_one_that_failed(all);
        if (!failed || !cut_prediction(session, failed, attempt.diags->problems.items))
            return diag_adopt(session->diags, attempt.diags);
        if (!planned_write(session, failed->planned))
            return false;
    }

    EACH (serving, all)
        if ((*serving)->planned->configured->modules.count)
            PUSH(arena, (*serving)->plans, (*serving)->planned->plan);
    return true;
}

/* As it was built last. */
static const PlannedModule *module_named(const Serving *serving, const char *name) {
    const PlannedModule *last = NULL;
    EACH (plan, serving->plans)
        EACH (module, plan->modules)
            if (str_eq(module->name, name))
                last = module;
    return last;
}

static Node files_of(Arena *arena, const PlannedModule *module) {
    StrList objects = {0};
    EACH (unit, module->units)
        PUSH(arena, objects, unit->object);
    if (module->device_link.count)
        PUSH(arena, objects, str_fmt(arena, "%s.device.o", module->output));
    return MAP_OF(arena, {"objects", node_texts(arena, objects)},
                  {"module", node_text(module->output)});
}

static Node reply_to_prediction(Arena *arena, Serving *serving) {
    const Configured *configured = serving->planned->configured;
    Node built = node_map();
    EACH (module, configured->modules)
        if (configured->purpose == PURPOSE_BUILD)
            node_set(arena, &built, module->name,
                     files_of(arena, module_named(serving, module->name)));

    Node reply = MAP_OF(arena, {"built", built}, {"error", node_text(serving->error)});
    serving->error = NULL;
    return reply;
}

static bool reply_to_check(const Session *session, const Serving *serving, Node *reply) {
    Arena *arena = session->arena;
    const Configured *configured = serving->planned->configured;
    if (!backend_lend_tree(configured->backend, session->diags))
        return false;

    const PlannedModule *module = module_named(serving, configured->derived.checked);
    bool is_fresh = ninja_module_is_fresh(arena, session->rules, module);
    *reply = MAP_OF(arena, {"is_fresh", node_bool(is_fresh)});
    return true;
}

static bool serve_prediction(const Session *session, Serving *serving) {
    Planned *planned = serving->planned;
    StrList told = planned->artifact->entry.changed_flags;
    if (!planned_write(session, planned))
        return false;

    announce_changes(planned->artifact->entry.changed_flags, told, session->diags);
    return serve_graph(session, (ServingList){&serving, 1, 1});
}

bool serve_to_end(const Session *session, Serving *serving) {
    Planned *planned = serving->planned;
    Configured *configured = planned->configured;
    const Derived *derived = &configured->derived;
    while (derived->stop != STOP_END) {
        Node reply = node_map();
        if (derived->stop == STOP_PREDICTION)
            reply = reply_to_prediction(session->arena, serving);
        if (derived->stop == STOP_CHECK && !reply_to_check(session, serving, &reply))
            return false;
        if (derived->stop == STOP_OWN_STEP)
            SAY(session->diags, LEVEL_NOTE, "running its own build, up to %d files at a time",
                workers_count(session->arena, &session->settings.workers));

        if (derived->stop != STOP_CHECK)
            session_stage(session,
                          derived->own_build ? "the project's own build" : "make the wheel");
        if (!configure_next(session, planned->request, planned->prepared, configured, reply))
            return false;

        bool waits = derived->stop == STOP_PREDICTION && configured->purpose == PURPOSE_BUILD;
        if (waits && !serve_prediction(session, serving))
            return false;
    }
    return true;
}

Plan served_plan(Arena *arena, const Serving *serving) {
    const Derived *derived = &serving->planned->configured->derived;
    Plan all = serving->planned->plan;
    all.modules.items = NULL;
    all.modules.count = 0;
    all.changes = strs_concat(arena, derived->changes, (StrList){0});
    EACH (plan, serving->plans) {
        all.uses_cpu_level |= plan->uses_cpu_level;
        all.keeps_own_targets |= plan->keeps_own_targets;
        all.driver_stub = str_or(plan->driver_stub, all.driver_stub);
        EACH (change, plan->changes)
            strs_add_new(arena, &all.changes, *change);
    }

    StrList names = {0};
    EACH (name, derived->taken)
        strs_add_new(arena, &names, *name);
    EACH (name, names)
        PUSH(arena, all.modules, *module_named(serving, *name));
    return all;
}
