#include "foreign/own_siblings.h"

#include "base/path.h"
#include "os/fs.h"
#include "plan/siblings.h"
#include "plan/targets.h"

/* Each line has what tells a kernel file from the others, a tab, and its GPUs, as in "86 90". */
static const char *saved_path(Arena *arena, const char *records) {
    return path_join(arena, path_parent(arena, records), "gpus-of-siblings");
}

/* Its object's path would not do, since a build may have a new temporary folder in each run. */
static const char *line_start(Arena *arena, const OwnCall *call) {
    return str_fmt(arena, "%s %s\t", strs_join(arena, call->sources, " "),
                   strs_join(arena, call->target_flags, " "));
}

static void add_kernels(Arena *arena, const Rules *rules, const OwnCall *call,
                        KernelModule *module) {
    ArchList named = targets_named(arena, flags_parse(arena, rules, TOOL_NVCC, call->target_flags));
    strs_extend(arena, &module->kernels, call->sources);
    EACH (target, named)
        arch_list_add(arena, &module->named, *target);
    if (!named.count) /* it is for every GPU, as with -arch=all */
        arch_list_add(arena, &module->named, (Arch){.machine_code = true});
}

static ArchList gpus_in_jit(Arena *arena, const Rules *rules, const ArchChoice *build,
                            const OwnCall *call) {
    KernelModule module = {0};
    EACH (macro, call->macros)
        module.name = str_or(str_after(*macro, "TORCH_EXTENSION_NAME="), module.name);
    if (!module.name)
        return (ArchList){0};

    add_kernels(arena, rules, call, &module);
    return gpus_of_unseen_siblings(arena, rules, build, &module);
}

ArchList own_siblings_gpus(Arena *arena, const Rules *rules, const ArchChoice *build,
                           const OwnCall *call, const char *records) {
    ArchList gpus = {0};
    if (!call->compiles_kernels)
        return gpus;
    if (!records)
        return gpus_in_jit(arena, rules, build, call);

    StrList lines = str_split(arena, fs_read(arena, saved_path(arena, records), NULL), "\n");
    EACH (line, lines) {
        if (!str_starts(*line, line_start(arena, call)))
            continue;
        StrList numbers = str_split(arena, str_after(*line, "\t"), " ");
        EACH (number, numbers)
            arch_list_add(arena, &gpus, (Arch){.sm = str_int(*number), .machine_code = true});
    }
    return gpus;
}

/* setuptools writes the objects of two modules to one path, if they share a source. */
static bool is_part_of(const OwnCall *compile, const OwnCall *link) {
    if (!compile->compiles_kernels || compile > link)
        return false;
    for (const OwnCall *later = compile + 1; later < link; later++)
        if (str_eq(later->output, compile->output))
            return false;
    return compile == link || strs_has(link->objects, compile->output);
}

/* Its file's suffix, or a build folder such as lib.linux-x86_64, may seem to name a GPU. */
static const char *module_name(Arena *arena, const char *library) {
    const char *name = str_until(arena, path_name(library), ".");
    const char *package = path_name(path_parent(arena, library));
    if (strpbrk(package, ".-"))
        return name;
    return str_fmt(arena, "%s.%s", package, name);
}

/* The libraries that have kernels. `links` gets the call that made each. */
static KernelModules modules_of(Arena *arena, const Rules *rules, OwnCalls calls, size_t *links) {
    KernelModules modules = {0};
    EACH (link, calls) {
        if (!str_has(path_name(link->output), ".so"))
            continue;

        KernelModule module = {.name = module_name(arena, link->output)};
        EACH (compile, calls)
            if (is_part_of(compile, link))
                add_kernels(arena, rules, compile, &module);
        if (!module.kernels.count)
            continue;
        links[modules.count] = (size_t)(link - calls.items);
        PUSH(arena, modules, module);
    }
    return modules;
}

static const char *numbers_of(Arena *arena, ArchList gpus) {
    StrList numbers = {0};
    EACH (gpu, gpus)
        strs_add_new(arena, &numbers, str_fmt(arena, "%d", gpu->sm));
    return strs_join(arena, numbers, " ");
}

/* A line for each kernel file of each module, with no GPUs if it leaves none to others. */
static StrList lines_for(Arena *arena, const Rules *rules, const ArchChoice *build,
                         OwnCalls calls) {
    size_t *links = arena_alloc(arena, (calls.count + 1) * sizeof *links);
    KernelModules modules = modules_of(arena, rules, calls, links);
    StrList lines = {0};
    for (size_t i = 0; i < modules.count; i++) {
        ArchList gpus = gpus_of_siblings(arena, rules, build, &modules.items[i], modules);
        EACH (compile, calls)
            if (is_part_of(compile, &calls.items[links[i]]))
                strs_add_new(
                    arena, &lines,
                    str_fmt(arena, "%s%s", line_start(arena, compile), numbers_of(arena, gpus)));
    }
    return lines;
}

/* A file that two modules compile alike leaves out only what both would. */
static bool is_contradicted(Arena *arena, const char *line, StrList lines) {
    const char *start = str_fmt(arena, "%s\t", str_until(arena, line, "\t"));
    EACH (other, lines)
        if (str_starts(*other, start) && !str_eq(*other, line))
            return true;
    return false;
}

bool own_siblings_update(const Rules *rules, const ArchChoice *build, const char *records,
                         Diagnostics *diags) {
    Arena *arena = diags->arena;
    StrList all = lines_for(arena, rules, build, own_calls_in(arena, records)), lines = {0};
    EACH (line, all)
        if (!str_ends(*line, "\t") && !is_contradicted(arena, *line, all))
            PUSH(arena, lines, *line);
    strs_sort(lines);

    const char *path = saved_path(arena, records), *text = strs_join(arena, lines, "\n");
    if (str_eq(text, str_or(fs_read(arena, path, NULL), "")))
        return false;
    return fs_write(path, text, diags);
}
