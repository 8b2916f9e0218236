#include "verify/verify.h"

#include "base/path.h"
#include "os/python.h"

enum { TRIAL_SECONDS = 600, TRACEBACK_LINES = 8 };

typedef struct {
    StrList titles;
    Node requests;
} Queue;

static void enqueue(Arena *arena, Queue *queue, const char *title, Node request,
                    const char *obstacle, Verification *out) {
    if (obstacle) {
        PUSH(arena, out->skipped, str_fmt(arena, "%s: %s", title, obstacle));
        return;
    }
    PUSH(arena, queue->titles, title);
    node_append(arena, &queue->requests, request);
}

static void enqueue_loads(Arena *arena, const Trials *trials, Queue *queue, Verification *out) {
    EACH (module, trials->plan->modules) {
        Node request = node_map();
        node_set(arena, &request, "module", node_text(module->name));
        node_set(arena, &request, "path", node_text(path_join(arena, trials->stage, module->file)));
        node_set(arena, &request, "has_init", node_bool(strs_has(out->with_init, module->name)));
        node_set(arena, &request, "loaded_before",
                 node_texts(arena,
                            plan_files_loaded_before(arena, trials->plan, module, trials->stage)));
        bool unloadable = strs_has(out->need_driver, module->name) && !trials->plan->driver_stub;
        enqueue(arena, queue, str_fmt(arena, "importing %s", module->name), request,
                str_or(trials->cannot_run, unloadable ? "it needs a CUDA driver" : NULL), out);
    }
}

static void enqueue_smoke_tests(Arena *arena, const Trials *trials, Queue *queue,
                                Verification *out) {
    EACH (test, trials->smoke_tests) {
        Node request = node_map();
        node_set(arena, &request, "code", node_text(test->python));
        node_set(arena, &request, "env", node_pairs(arena, test->env));
        bool lacks_gpu = test->needs_gpu && !trials->gpu_is_target;
        enqueue(arena, queue, str_fmt(arena, "the smoke test '%s'", test->name), request,
                str_or(trials->cannot_run,
                       lacks_gpu ? "it needs a GPU of the target architecture" : NULL),
                out);
    }
}

static bool judge(Arena *arena, const Trials *trials, const char *title, const Node *result,
                  Verification *out, Diagnostics *diags) {
    const char *output = node_get_text(result, "output");
    if (node_get_bool(result, "passed")) {
        SAY(diags, LEVEL_DETAIL, "passed: %s", title);
        return true;
    }
    if (node_get_bool(result, "lacks_dependency") && !trials->has_dependencies) {
        PUSH(arena, out->skipped,
             str_fmt(arena, "%s: a dependency is not installed (%s)", title,
                     str_tail(arena, output, 1)));
        return true;
    }
    return FAIL(diags, STATUS_FAILED, "verify",
                .what = str_fmt(arena, "%s failed, so nothing was installed", title),
                .why = str_tail(arena, output, TRACEBACK_LINES),
                .fix = str_fmt(
                    arena,
                    "to look into it, put %s on PYTHONPATH; --exact rules out extbuild's shortcuts",
                    trials->stage));
}

bool verify_by_running(Arena *arena, const Trials *trials, Verification *out, Diagnostics *diags) {
    Queue queue = {.requests = node_list()};
    enqueue_loads(arena, trials, &queue, out);
    enqueue_smoke_tests(arena, trials, &queue, out);
    if (!queue.titles.count)
        return true;
    ScriptRun run = {.python = trials->facts->python.executable,
                     .script = "trial.py",
                     .request = node_map(),
                     .folder =
                         str_or(trials->plan->build_folder, path_parent(arena, trials->stage))};
    node_set(arena, &run.request, "trials", queue.requests);
    node_set(arena, &run.request, "stage", node_text(trials->stage));
    node_set(arena, &run.request, "driver_stub",
             node_text(out->need_driver.count ? trials->plan->driver_stub : NULL));
    node_set(arena, &run.request, "timeout", node_number(arena, TRIAL_SECONDS));
    Node results;
    if (!python_run(arena, &run, &results, NULL, diags))
        return false;
    for (size_t i = 0; i < queue.titles.count; i++)
        if (!judge(arena, trials, queue.titles.items[i],
                   i < results.children.count ? &results.children.items[i] : NULL, out, diags))
            return false;
    return true;
}
