#include "foreign/first_gpu.h"

#include "base/path.h"
#include "foreign/backend_request.h"
#include "format/json.h"
#include "os/fs.h"

/* What the backend would build with one target as its first GPU. */
typedef struct {
    int sm;
    StrList parts; /* the names of its modules, and each of their sources */
    ModuleList modules;
} View;

static bool asked_about_only_some(const Backend *backend, size_t gpu_count) {
    Arena *arena = backend->arena;
    const char *path = path_join(arena, backend_records(backend), GPUS_ASKED_FILE);
    StrList lines = str_split(arena, fs_read(arena, path, NULL), "\n"), asked = {0};
    EACH (line, lines)
        strs_add_new(arena, &asked, *line);
    return asked.count > 0 && asked.count < gpu_count;
}

static View view_of(Arena *arena, int sm, const Derived *derived) {
    View view = {.sm = sm, .modules = derived->modules};
    strs_extend(arena, &view.parts, derived->declared);
    EACH (module, derived->modules)
        EACH (source, module->inputs.sources)
            PUSH(arena, view.parts, str_fmt(arena, "%s in %s", path_name(*source), module->name));
    return view;
}

/* The first part that only `view` has, or NULL. */
static const char *part_beyond(const View *view, const View *other) {
    EACH (part, view->parts)
        if (!strs_has(other->parts, *part))
            return *part;
    return NULL;
}

/* Where each has a part of its own, those are alternatives, and the older one runs on both GPUs. */
static bool only_adds_to(const View *view, const View *other) {
    return part_beyond(view, other) && !part_beyond(other, view);
}

static const char *flags_text(Arena *arena, const Module *module) {
    Module without_sources = *module;
    without_sources.inputs.sources = (StrList){0};
    Node node = schema_write(arena, &module_schema, &without_sources, KEEP_EMPTY);
    return json_render(arena, &node);
}

/* Whether the older view's modules are compiled alike in the newer, and so still suit their GPU. */
static bool keeps_flags(Arena *arena, const View *older, const View *newer) {
    bool flags_are_unknown = older->parts.count && !older->modules.count;
    if (flags_are_unknown)
        return false;

    EACH (module, older->modules) {
        bool is_kept = false;
        EACH (other, newer->modules)
            is_kept |= str_eq(flags_text(arena, module), flags_text(arena, other));
        if (!is_kept)
            return false;
    }
    return true;
}

static bool refuse(const View *oldest, const View *fuller, Diagnostics *diags) {
    Arena *arena = diags->arena;
    return FAIL(diags, STATUS_FAILED, "device-code",
                .what = "the project builds for one kind of GPU at a time",
                .why = str_fmt(arena,
                               "its setup.py asks only what the first GPU is. For an sm_%d it adds "
                               "%s and has other flags than for an sm_%d, so no one package serves "
                               "both",
                               fuller->sm, part_beyond(fuller, oldest), oldest->sm),
                .fix = str_fmt(arena, "name the GPU that it is for, as in --arch %d.%d",
                               fuller->sm / 10, fuller->sm % 10));
}

bool first_gpu_choose(Backend *backend, Derived *derived, Diagnostics *diags) {
    Arena *arena = backend->arena;
    StrList gpus = str_split(arena, backend_shown_gpus(arena, &backend->inputs.toolchain), " ");
    if (backend->first_gpu || !asked_about_only_some(backend, gpus.count))
        return true;

    SAY(diags, LEVEL_NOTE, "setup.py goes by the first GPU, so it is asked once for each target");
    View oldest = view_of(arena, str_int(gpus.items[0]), derived), fullest = oldest;
    StrList newer = strs_skip(arena, gpus, 1);
    EACH (gpu, newer) {
        /* A project may refuse a GPU that it does not know. It then gets the oldest one's build. */
        Diagnostics ignored = {.arena = arena};
        backend->first_gpu = str_int(*gpu);
        if (!derive_start(backend, derived, &ignored))
            continue;

        View view = view_of(arena, backend->first_gpu, derived);
        if (!only_adds_to(&view, &oldest))
            continue;
        if (!keeps_flags(arena, &oldest, &view))
            return refuse(&oldest, &view, diags);
        if (only_adds_to(&view, &fullest))
            fullest = view;
        else if (part_beyond(&view, &fullest))
            return refuse(&fullest, &view, diags);
    }

    backend->first_gpu = fullest.sm;
    return derive_start(backend, derived, diags);
}
