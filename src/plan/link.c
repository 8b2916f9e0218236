#include "plan/link.h"

#include "base/path.h"
#include "plan/flags.h"
#include "plan/python_flags.h"

typedef struct {
    Arena *arena;
    const PlanInputs *inputs;
    const Module *module;
    const char *installed_folder; /* where the module will lie */
    StrList words, run_path;
} Link;

/* NVIDIA's wheels have libcudart.so.13 but no libcudart.so, so -lcudart would not find it. */
static const char *find_library(Arena *arena, StrList paths, const char *name) {
    StrList patterns = STRS(arena, str_fmt(arena, "lib%s.so", name),
                            str_fmt(arena, "lib%s.so.*", name), str_fmt(arena, "lib%s.a", name));
    EACH (pattern, patterns)
        EACH (path, paths)
            if (str_glob(path_name(*path), *pattern))
                return *path;
    return NULL;
}

/* A relative run path, so that the environment can move and the wheel can be shared. */
static void add_run_path(Link *link, const char *folder) {
    bool beside = path_below(folder, link->inputs->facts->python.prefix);
    strs_add_new(link->arena, &link->run_path,
                 beside ? str_fmt(link->arena, "$ORIGIN/%s",
                                  path_relative(link->arena, link->installed_folder, folder))
                        : folder);
}

/* The toolkit's stub, else the driver itself, else a stub of our own. None goes on the run path. */
static void add_driver(Link *link, Plan *plan) {
    const Facts *facts = link->inputs->facts;
    const Toolkit *chosen = link->inputs->toolchain->toolkit;
    const char *stub = chosen ? chosen->driver_stub : NULL;
    if (!stub && !facts->driver.library && chosen)
        stub = path_join(link->arena, plan->build_folder, "stubs/libcuda.so");
    EACH (toolkit, facts->toolkits)
        stub = stub || facts->driver.library ? stub : toolkit->driver_stub;
    plan->driver_stub = stub;
    if (stub)
        strs_add_new(link->arena, &plan->repair_notes,
                     str_fmt(link->arena,
                             "linked -lcuda against the stub %s, which is not used at run time",
                             stub));
    PUSH(link->arena, link->words, str_or(stub, str_or(facts->driver.library, "-lcuda")));
}

static bool holds_a_toolkit(const Facts *facts, const char *folder) {
    EACH (toolkit, facts->toolkits)
        if (path_below(folder, toolkit->root) && !str_eq(toolkit->root, "/usr"))
            return true;
    return false;
}

/* The project's own copy of a library, or that in CUDNN_HOME, outranks the one that torch brings.
 */
static bool has_own_copy(const Link *link, const char *name) {
    Arena *arena = link->arena;
    const PlanInputs *inputs = link->inputs;
    if (str_eq(name, "cudart")) /* it must be the one that nvcc compiled for */
        return false;

    StrList files = STRS(arena, str_fmt(arena, "lib%s.so", name), str_fmt(arena, "lib%s.a", name));
    EACH (folder, link->module->inputs.library_dirs)
        EACH (file, files)
            if (!holds_a_toolkit(inputs->facts, *folder) &&
                lookups_find(arena, inputs->lookups, path_join(arena, *folder, *file)))
                return true;
    return false;
}

static void add_library(Link *link, const char *name) {
    Arena *arena = link->arena;
    const Facts *facts = link->inputs->facts;
    const Toolkit *toolkit = link->inputs->toolchain->toolkit;
    const char *in_wheels = find_library(arena, facts->torch.cuda_libraries, name),
               *in_toolkit = toolkit ? find_library(arena, toolkit->libraries, name) : NULL,
               *loaded = find_library(arena, facts->runtime.libraries, name);

    if ((in_wheels || in_toolkit || loaded) && has_own_copy(link, name)) {
        PUSH(arena, link->words, str_fmt(arena, "-l%s", name));
        return;
    }

    /* A fetched toolkit may be deleted, so the module must not need it at run time. */
    if (in_toolkit && !in_wheels && !loaded && str_eq(toolkit->origin, ORIGIN_FETCHED)) {
        const char *archive =
            find_library(arena, toolkit->libraries, str_fmt(arena, "%s_static", name));
        PUSH(arena, link->words, str_or(archive, in_toolkit));
        if (archive)
            STRS_ADD(arena, &link->words, "-lrt", "-ldl");
        return;
    }

    bool of_cuda = str_starts(name, "cu") || str_starts(name, "nv");
    const char *path = str_or(in_toolkit, str_or(in_wheels, of_cuda ? loaded : NULL));
    PUSH(arena, link->words, str_or(path, str_fmt(arena, "-l%s", name)));
    if (!path || str_ends(path, ".a"))
        return;
    /* At run time the copy that torch loads is the one that counts. */
    const char *at_run_time = str_or(in_wheels, str_or(loaded, path));
    if (!loaded || path_below(at_run_time, facts->python.prefix))
        add_run_path(link, path_parent(arena, at_run_time));
}

StrList system_library_flags(Arena *arena, const Machine *machine) {
    return STRS(arena, "-Wl,-L/usr/local/lib",
                str_fmt(arena, "-Wl,-L/usr/lib/%s-linux-gnu", machine->architecture),
                "-Wl,-L/usr/lib64");
}

/* setuptools links with CFLAGS and its kin too, which -fopenmp, -flto and -fsanitize count on. */
static StrList users_flags(Arena *arena, const PlanInputs *inputs) {
    StrList words = strs_concat(arena, inputs->environment.link, (StrList){0});
    FlagList flags = flags_parse(arena, inputs->rules, TOOL_HOST, inputs->environment.cxx);
    EACH (flag, flags)
        if (flag->role == ROLE_OTHER || flag->role == ROLE_FILE || flag->role == ROLE_LIBRARY_DIR ||
            flag->role == ROLE_LIBRARY)
            strs_extend(arena, &words, flag->words);
    return words;
}

static StrList requested_flags(Arena *arena, const PlanInputs *inputs, const Module *module,
                               const PythonFlags *python) {
    StrList words = {0};
    EACH (defaults, inputs->rules->default_flags)
        if (!defaults->with_torch || !module->without_torch)
            strs_extend(arena, &words, defaults->link);
    strs_extend(arena, &words,
                python_flags_without(arena, inputs->rules, python->link, module->without_flags));
    strs_extend(arena, &words, users_flags(arena, inputs));
    strs_add_prefixed(arena, &words, "-L", module->inputs.library_dirs);
    PUSH(arena, words, str_fmt(arena, "-L%s", inputs->facts->torch.library_dir));
    strs_extend(arena, &words, module->inputs.link_flags);
    RepairList repairs =
        repairs_for(arena, inputs->rules, inputs->repair_uses, module->name, NULL, LANGUAGE_CUDA);
    EACH (repair, repairs)
        strs_extend(arena, &words, repair_link_flags(arena, inputs->build_folder, *repair));
    if (inputs->toolchain->compiler->sysroot)
        strs_extend(arena, &words, system_library_flags(arena, &inputs->facts->machine));

    bool cuda = module_uses_cuda(module);
    strs_add_prefixed(arena, &words, "-l", module->inputs.libraries);
    STRS_ADD(arena, &words, cuda ? "-lcudart" : NULL);
    if (!module->without_torch)
        STRS_ADD(arena, &words, "-lc10", "-ltorch", "-ltorch_cpu",
                 module->limited_api ? NULL : "-ltorch_python");
    if (!module->without_torch && cuda)
        STRS_ADD(arena, &words, "-lc10_cuda", "-ltorch_cuda");
    return strs_concat(arena, words, module->inputs.late_link_flags);
}

/* conda-forge's torch keeps its libraries there, and links to only some of them from its own. */
static bool pythons_folders_have(const Link *link, const PythonFlags *python, const char *option) {
    Arena *arena = link->arena;
    const char *file = str_fmt(arena, "lib%s.so", option + strlen("-l"));
    EACH (folder, python->run_path)
        if (lookups_find(arena, link->inputs->lookups, path_join(arena, *folder, file)))
            return true;
    return false;
}

/* Whether the linker may take a library from Python's folders. */
static bool may_use_pythons_folders(const Link *link, const PythonFlags *python) {
    StrList torchs = STRS(link->arena, "-lc10*", "-ltorch*");
    EACH (word, link->words) {
        if (strs_has(python->run_path, path_parent(link->arena, *word)))
            return true;
        if (!str_starts(*word, "-l"))
            continue;
        if (!strs_any_glob(torchs, *word) || pythons_folders_have(link, python, *word))
            return true;
    }
    return false;
}

/* They come last, so that a conda prefix hides neither the project's libraries nor torch's. A
 * module that takes nothing from them has no run path there, and so is the same on every machine.
 */
static void add_pythons_folders(Link *link, const PythonFlags *python, Plan *plan) {
    Arena *arena = link->arena;
    bool used = may_use_pythons_folders(link, python);
    EACH (folder, python->library_dirs)
        strs_add_new(arena, &link->words, str_fmt(arena, "-L%s", *folder));
    EACH (folder, python->run_path) {
        if (used)
            add_run_path(link, *folder);
        else
            strs_add_new(arena, &plan->left_out, str_fmt(arena, "-Wl,-rpath,%s", *folder));
    }
}

void plan_link(Arena *arena, const PlanInputs *inputs, const Module *module, PlannedModule *planned,
               Plan *plan) {
    const Facts *facts = inputs->facts;
    Link link = {arena, inputs, module,
                 .installed_folder = path_parent(
                     arena, path_join(arena, facts->python.site_packages, planned->file))};
    if (!module->without_torch && path_below(facts->torch.library_dir, facts->python.prefix))
        add_run_path(&link, facts->torch.library_dir);

    PythonFlags python = python_flags(arena, inputs->rules, &facts->python);
    FlagList flags = flags_parse(arena, inputs->rules, TOOL_HOST,
                                 requested_flags(arena, inputs, module, &python));
    EACH (flag, flags) {
        if (flag->role == ROLE_LIBRARY_DIR)
            PUSH(arena, link.words,
                 str_fmt(arena, "-L%s", path_join(arena, inputs->source, flag->value)));
        else if (flag->role != ROLE_LIBRARY)
            strs_extend(arena, &link.words, flag->words);
        else if (str_eq(flag->value, "cuda"))
            add_driver(&link, plan);
        else
            add_library(&link, flag->value);
    }
    add_pythons_folders(&link, &python, plan);

    const Toolkit *toolkit = inputs->toolchain->toolkit;
    if (planned->device_link.count)
        STRS_ADD(arena, &link.words, find_library(arena, toolkit->libraries, "cudadevrt"));
    StrList debugging = STRS(arena, "-[gG]", "-g[1-3]");
    if (module_has_kernels(module) && !command_has(module->inputs.nvcc_flags, debugging) &&
        !command_has(module->inputs.cxx_flags, debugging))
        strs_extend(arena, &link.words, plan->places.link_flags);
    if (link.run_path.count)
        STRS_ADD(arena, &link.words, "-Xlinker", "-rpath", "-Xlinker",
                 strs_join(arena, link.run_path, ":"));
    planned->link_flags = link.words;
}
