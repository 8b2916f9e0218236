#include "foreign/first_gpu.h"

#include "base/path.h"
#include "foreign/backend_request.h"
#include "foreign/own_calls.h"
#include "foreign/stand_in.h"
#include "format/json.h"
#include "os/fs.h"
#include "os/reads.h"

#include <stdlib.h>

static StrList targets_of(const Backend *backend) {
    Arena *arena = backend->arena;
    return str_split(arena, backend_shown_gpus(arena, &backend->inputs.toolchain), " ");
}

static int shown_first(const Backend *backend) {
    return backend->first_gpu ? backend->first_gpu : str_int(targets_of(backend).items[0]);
}

/* CMake's answer reaches a project only through one variable. */
static bool reads_cmakes_answer(const Backend *backend) {
    Arena scratch = {0};
    const char *path = path_join(&scratch, backend_records(backend), READS_FILE);
    ReadLog log = reads_parse(&scratch, fs_read(&scratch, path, NULL));

    bool found = false;
    EACH (read, log.reads) {
        bool is_script = str_ends(read->path, "/CMakeLists.txt") || str_ends(read->path, ".cmake");
        bool is_projects = path_below(read->path, backend->inputs.selection.variables.source);
        if (is_script && is_projects && !read->written)
            found |= str_has(fs_read(&scratch, read->path, NULL), "CUDA_ARCHITECTURES_NATIVE");
    }
    arena_free(&scratch);
    return found;
}

static bool asked_about_only_some(const Backend *backend) {
    Arena *arena = backend->arena;
    size_t target_count = targets_of(backend).count;
    const char *path = path_join(arena, backend_records(backend), GPUS_ASKED_FILE);
    StrList lines = str_split(arena, fs_read(arena, path, NULL), "\n"), indices = {0};
    if (target_count < 2)
        return false;
    if (strs_has(lines, ASKED_BY_PROGRAM))
        return true;

    EACH (line, lines)
        if (!str_eq(*line, ASKED_BY_CMAKE))
            strs_add_new(arena, &indices, *line);
    if (indices.count && indices.count < target_count)
        return true;
    return strs_has(lines, ASKED_BY_CMAKE) && reads_cmakes_answer(backend);
}

static void add_macros(Arena *arena, GpuView *view, StrList definitions) {
    EACH (definition, definitions)
        if (!str_ends(*definition, "=0"))
            strs_add_new(arena, &view->macros, str_until(arena, *definition, "="));
}

static void add_module(Arena *arena, GpuView *view, const Module *module) {
    const Inputs *inputs = &module->inputs;
    EACH (source, inputs->sources)
        PUSH(arena, view->parts, str_fmt(arena, "%s in %s", path_name(*source), module->name));

    Module without_sources = *module;
    without_sources.inputs.sources = (StrList){0};
    Node node = schema_write(arena, &module_schema, &without_sources, KEEP_EMPTY);
    PUSH(arena, view->settings, json_render(arena, &node));

    add_macros(arena, view, inputs->defines);
    StrList flags = strs_concat(arena, inputs->cxx_flags, inputs->nvcc_flags);
    EACH (flag, flags)
        if (str_starts(*flag, "-D"))
            add_macros(arena, view, STRS(arena, *flag + strlen("-D")));
}

static GpuView view_of(const Backend *backend, StrList names, ModuleList planned) {
    Arena *arena = backend->arena;
    GpuView view = {.sm = shown_first(backend),
                    .modules = names,
                    .parts = strs_concat(arena, names, (StrList){0})};
    EACH (module, planned)
        add_module(arena, &view, module);
    return view;
}

static GpuView view_at_first_stop(const Backend *backend, const Derived *derived) {
    GpuView view = view_of(backend, derived->declared, derived->modules);
    if (view.parts.count && !derived->modules.count) /* its flags are not known, so may differ */
        PUSH(backend->arena, view.settings, str_fmt(backend->arena, "%d", view.sm));
    return view;
}

GpuView first_gpu_view(const Backend *backend, StrList libraries, ModuleList planned) {
    Arena *arena = backend->arena;
    GpuView view = view_of(backend, libraries, planned);
    OwnCalls calls = own_calls_in(arena, backend_records(backend));
    EACH (call, calls) {
        add_macros(arena, &view, call->macros);
        EACH (source, call->sources) {
            PUSH(arena, view.parts, *source);
            PUSH(arena, view.settings,
                 str_fmt(arena, "%s %s %s", *source, strs_join(arena, call->macros, " "),
                         strs_join(arena, call->target_flags, " ")));
        }
    }
    return view;
}

/* The first item that only `list` has, or NULL. */
static const char *beyond(StrList list, StrList other) {
    EACH (item, list)
        if (!strs_has(other, *item))
            return *item;
    return NULL;
}

/* Where each has an item of its own, those are alternatives, and the older one runs on both GPUs.
 */
static bool only_adds_to(StrList list, StrList other) {
    return beyond(list, other) && !beyond(other, list);
}

/* The view that serves most targets. Where it lacks something for one, `lacking` says what. */
typedef struct {
    const GpuView *chosen, *other;
    const char *lacking;
} Verdict;

static Verdict compare_views(const Backend *backend, GpuViews views) {
    const GpuView *oldest = views.items, *fullest = oldest;
    EACH (view, views) {
        bool is_fuller = !view->has_failed && only_adds_to(view->parts, fullest->parts);
        if (is_fuller && !beyond(oldest->settings, view->settings))
            fullest = view;
    }

    /* With no GPU named, a package that runs on all is of more use than a refusal. */
    bool macros_count = !backend->inputs.toolchain.architectures.is_guess;
    EACH (view, views) {
        const char *lacking = beyond(view->modules, fullest->modules);
        if (!lacking && (view->has_failed || only_adds_to(view->parts, oldest->parts)))
            lacking = beyond(view->parts, fullest->parts);
        if (!lacking && macros_count && only_adds_to(view->macros, oldest->macros))
            lacking = beyond(view->macros, fullest->macros);
        if (lacking)
            return (Verdict){.chosen = fullest, .other = view, .lacking = lacking};
    }
    return (Verdict){.chosen = fullest};
}

/* pip builds for the GPU that is here, whatever else a variable lists. --arch promises more. */
static const GpuView *view_of_this_machine(const Backend *backend, GpuViews views) {
    const Driver *driver = &backend->inputs.facts->driver;
    const char *origin = backend->inputs.toolchain.architectures.origin;
    if (!driver->gpus.count || !str_eq(origin, "TORCH_CUDA_ARCH_LIST"))
        return NULL;

    EACH (view, views)
        if (view->sm == driver->gpus.items[0].sm && !view->has_failed)
            return view;
    return NULL;
}

static int by_gpu(const void *one, const void *other) {
    return ((const GpuView *)one)->sm - ((const GpuView *)other)->sm;
}

bool first_gpu_settle(Backend *backend, GpuViews views, Diagnostics *diags) {
    Arena *arena = backend->arena;
    qsort(views.items, views.count, sizeof *views.items, by_gpu);
    Verdict verdict = compare_views(backend, views);
    backend->first_gpu = verdict.chosen->sm;
    if (!verdict.lacking)
        return true;

    const GpuView *local = view_of_this_machine(backend, views);
    if (local) {
        SAY(diags, LEVEL_WARNING,
            "the project builds for one kind of GPU at a time, so it is made for this machine's "
            "sm_%d, as by pip",
            local->sm);
        backend->first_gpu = local->sm;
        return true;
    }

    int sm = verdict.other->sm;
    return FAIL(
        diags, STATUS_FAILED, "device-code",
        .what = "the project builds for one kind of GPU at a time",
        .why = str_fmt(arena,
                       "its build asks only what the first GPU is. For an sm_%d it adds "
                       "%s and has other flags or files than for an sm_%d, so no one "
                       "package serves both",
                       sm, verdict.lacking, verdict.chosen->sm),
        .fix = str_fmt(arena, "name the GPU that it is for, as in --arch %d.%d", sm / 10, sm % 10));
}

static StrList targets_not_first(const Backend *backend) {
    StrList all = targets_of(backend), others = {0};
    EACH (gpu, all)
        if (str_int(*gpu) != shown_first(backend))
            PUSH(backend->arena, others, *gpu);
    return others;
}

bool first_gpu_choose(Backend *backend, Derived *derived, Diagnostics *diags) {
    Arena *arena = backend->arena;
    bool waits_for_whole_runs =
        derived->stop == STOP_OWN_STEP && backend->inputs.purpose == PURPOSE_BUILD;
    if (backend->first_gpu || waits_for_whole_runs || !asked_about_only_some(backend))
        return true;

    SAY(diags, LEVEL_NOTE, "setup.py goes by the first GPU, so it is asked once for each target");
    GpuViews views = {0};
    PUSH(arena, views, view_at_first_stop(backend, derived));
    StrList others = targets_not_first(backend);
    EACH (gpu, others) {
        /* A project may refuse a GPU that it does not know. It then gets the oldest one's build. */
        Diagnostics ignored = {.arena = arena};
        backend->first_gpu = str_int(*gpu);
        if (derive_start(backend, derived, &ignored))
            PUSH(arena, views, view_at_first_stop(backend, derived));
    }
    return first_gpu_settle(backend, views, diags) && derive_start(backend, derived, diags);
}

StrList first_gpu_others(const Backend *backend, const Derived *derived) {
    bool first_stop_told_all = backend->first_gpu && !derived->own_build;
    if (backend->first_gpu_is_settled || first_stop_told_all || !asked_about_only_some(backend))
        return (StrList){0};
    return targets_not_first(backend);
}
