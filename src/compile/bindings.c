#include "compile/bindings.h"

#include "base/path.h"
#include "os/fs.h"
#include "prefix/leading.h"
#include "steps/host.h"

#include <unistd.h>

static bool forces_only_libraries(const Compilation *c, const PreprocessorOptions *options) {
    StrList libraries = {0};
    EACH (folder, c->policy->library_headers)
        PUSH(c->arena, libraries, fs_real(c->arena, *folder));
    EACH (forced, options->forced)
        if (!path_below_any(fs_real(c->arena, *forced), libraries))
            return false;
    return true;
}

/* An object for link-time optimisation cannot be joined to another as it is. */
static bool can_store_and_join(const Compilation *c, StrList command) {
    if (!str_eq(c->policy->family, "gcc") || command_has(command, STRS(c->arena, "-flto*")))
        return false;
    return host_facts(c->arena, c->rules, command, "/dev/null").count > 0;
}

bool runtime_plan(const Compilation *c, StrList command, RuntimePart *out) {
    Arena *arena = c->arena;
    const CompileCall *call = c->call;
    const LeanSettings *settings = &c->rules->lean_settings;
    if (!c->policy->shares_runtime)
        return false;

    PreprocessorOptions options;
    if (!options_read(arena, command, &options) || !forces_only_libraries(c, &options))
        return false;

    /* Nothing of the project's may come before the header, but for macros with no value. */
    Leading leading;
    if (!leading_read(arena, settings, &options, c->policy->library_headers, call->source,
                      &leading))
        return false;
    const char *include = str_fmt(arena, "#include <%s>", settings->bindings.header);
    if (!str_has(leading.text, include) || !can_store_and_join(c, command))
        return false;

    *out = (RuntimePart){.call = *call};
    out->call.source = path_join(arena, c->policy->folder, RUNTIME_SOURCE);
    out->call.object = str_fmt(arena, "%s.runtime.o", call->object);
    out->call.dependency_flags = (StrList){0};
    out->call.command = strs_concat(arena, call->command, (StrList){0});
    const char *before_header =
        str_slice(arena, leading.text, (size_t)(strstr(leading.text, include) - leading.text));
    EACH (name, leading.own_macros)
        if (str_has(before_header, str_fmt(arena, "#define %s\n", *name)))
            PUSH(arena, out->call.command, str_fmt(arena, "-D%s=", *name));
    return true;
}

static Outcome compile_runtime(Compilation *c, const RuntimePart *runtime) {
    const CompileCall *own_call = c->call;
    c->call = &runtime->call;
    Outcome outcome = host_part_compile(c, PART_RUNTIME);
    c->call = own_call;
    return outcome;
}

typedef struct {
    Compilation *c;
    const RuntimePart *runtime;
} Background;

/* The compile that started this process reports the memory of both. */
static void compile_in_background(void *context) {
    const Background *background = context;
    background->c->budget = (Budget){.file = -1};
    if (!compile_runtime(background->c, background->runtime).ok)
        unlink(background->runtime->call.object);
}

static uint64_t runtime_bytes(const Compilation *c) {
    return (uint64_t)c->rules->lean_settings.megabytes * MEGABYTE;
}

void runtime_start(Compilation *c, RuntimePart *runtime) {
    unlink(runtime->call.object);
    if (!budget_borrow(&c->budget, runtime_bytes(c)))
        return;

    runtime->pid = process_background(compile_in_background, &(Background){c, runtime});
    if (runtime->pid < 0) {
        runtime->pid = 0;
        budget_give_back(&c->budget, runtime_bytes(c));
    }
}

static Outcome join(Compilation *c, const RuntimePart *runtime, const char *own_object) {
    Arena *arena = c->arena;
    if (!fs_is_file(runtime->call.object)) {
        Outcome outcome = compile_runtime(c, runtime);
        if (!outcome.ok)
            return outcome;
    }

    /* The store may have written them, unseen, and they are gone again when the log is read. */
    const char *log = str_or(c->call->log, c->call->outer_log);
    StrList objects = STRS(arena, own_object, runtime->call.object);
    EACH (object, objects)
        if (log)
            reads_add(arena, log, (Read){.access = ACCESS_WRITE, .path = fs_real(arena, *object)});

    StrList linker = STRS(arena, c->call->command.items[0], "-r", "-nostdlib");
    StrList files = STRS(arena, own_object, runtime->call.object, "-o", c->call->object);
    return compilation_run(c, linker, files, false);
}

Outcome runtime_finish(Compilation *c, RuntimePart *runtime, const char *own_object) {
    if (runtime->pid) {
        process_await(&runtime->pid, !own_object);
        budget_give_back(&c->budget, runtime_bytes(c));
    }

    Outcome outcome = {.ok = true, .output = ""};
    if (own_object)
        outcome = join(c, runtime, own_object);
    unlink(runtime->call.object);
    return outcome;
}
