#include "build/whole_runs.h"

#include "foreign/backend_request.h"
#include "foreign/first_gpu.h"
#include "foreign/own_siblings.h"
#include "verify/contents.h"

bool run_again(const Session *session, Serving *serving) {
    Planned *build = serving->planned;
    Configured *configured = build->configured;
    *serving = (Serving){.planned = build};
    if (configured->backend &&
        !configure_again(session, build->request, build->prepared, configured))
        return false;
    if (configured->modules.count && !planned_write(session, build))
        return false;
    return serve_graph(session, (ServingList){&serving, 1, 1});
}

static bool run_whole(const Session *session, Serving *serving) {
    return run_again(session, serving) && serve_to_end(session, serving);
}

static GpuView view_of_run(Arena *arena, const Configured *configured) {
    StrList libraries = libraries_in(arena, configured->stage.folder);
    EACH (file, configured->derived.in_place)
        strs_add_new(arena, &libraries, file->key);
    return first_gpu_view(configured->backend, libraries, configured->described);
}

/* A project may refuse a GPU that it does not know, so a failure counts only for what it compiled.
 */
static GpuView view_with_first(const Session *session, Serving *serving, int sm) {
    Configured *configured = serving->planned->configured;
    Session attempt = session_attempt(session);
    configured->backend->first_gpu = sm;
    if (run_whole(&attempt, serving))
        return view_of_run(session->arena, configured);

    GpuView view = first_gpu_view(configured->backend, (StrList){0}, configured->described);
    view.has_failed = true;
    return view;
}

static bool settle_first_gpu(const Session *session, Serving *serving) {
    Arena *arena = session->arena;
    Configured *configured = serving->planned->configured;
    Backend *backend = configured->backend;
    StrList others = first_gpu_others(backend, &configured->derived);
    if (!others.count)
        return true;

    SAY(session->diags, LEVEL_NOTE,
        "its build may go by the first GPU, so it runs once for each target");
    GpuViews views = {0};
    PUSH(arena, views, view_of_run(arena, configured));
    EACH (gpu, others) {
        GpuView view = view_with_first(session, serving, str_int(*gpu));
        PUSH(arena, views, view);
    }

    GpuView last = views.items[views.count - 1];
    backend->first_gpu_is_settled = true;
    if (!first_gpu_settle(backend, views, session->diags))
        return false;
    bool last_will_do = backend->first_gpu == last.sm && !last.has_failed;
    return last_will_do || run_whole(session, serving);
}

bool run_until_settled(const Session *session, Serving *serving) {
    const Configured *configured = serving->planned->configured;
    if (!serve_to_end(session, serving))
        return false;
    if (configured->purpose != PURPOSE_BUILD)
        return true;
    if (!settle_first_gpu(session, serving))
        return false;

    const Backend *backend = configured->backend;
    if (!own_siblings_update(session->rules, &backend->inputs.toolchain.architectures,
                             backend_records(backend), session->diags))
        return true;
    SAY(session->diags, LEVEL_NOTE,
        "its build runs again, now that it is known which modules are made for one GPU");
    return run_whole(session, serving);
}
