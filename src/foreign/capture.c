#include "foreign/capture.h"

#include "base/path.h"
#include "foreign/stand_in.h"
#include "os/fs.h"
#include "os/mirror.h"
#include "os/python.h"
#include "plan/python_flags.h"
#include "plan/reconcile.h"
#include "probe/probe.h"
#include "rules/causes.h"
#include "source/tree.h"

#include <stdlib.h>
#include <sys/stat.h>

static bool imports_any(const Feature *feature, StrList modules) {
    EACH (module, modules)
        if (strs_has(feature->imports, *module))
            return true;
    return false;
}

/* Features outrank the user's variables, and those outrank the recipe's. */
SetupPy capture_inputs(Arena *arena, const Derivation *derivation, StrList unmet) {
    const Recipe *recipe = derivation->recipe;
    FeatureList features = {0};
    FeatureList included = select_included(arena, recipe, derivation->selection->features);
    EACH (feature, included)
        if ((!(*feature)->cuda || derivation->toolchain->toolkit) && !imports_any(*feature, unmet))
            PUSH(arena, features, *feature);
    EACH (feature, derivation->selection->features)
        PUSH(arena, features, *feature);

    SetupPy inputs = {.where = recipe->setup_py.where,
                      .args = strs_concat(arena, recipe->setup_py.args, (StrList){0})};
    EACH (pair, recipe->setup_py.env)
        if (str_empty(getenv(pair->key)))
            PUSH(arena, inputs.env, *pair);
    EACH (feature, features) {
        strs_extend(arena, &inputs.args, (*feature)->setup_args);
        EACH (pair, (*feature)->setup_env)
            PUSH(arena, inputs.env, *pair);
    }
    return inputs;
}

/* The stand-ins of an own build leave their records in the same folder. */
const char *capture_records(const Capture *capture) {
    const Derivation *derivation = capture->derivation;
    return path_join(capture->arena, derivation->work,
                     derivation->own_setting.count ? "own-build" : "capture");
}

PairList capture_environment(const Capture *capture) {
    Arena *arena = capture->arena;
    const Derivation *derivation = capture->derivation;
    const Toolchain *toolchain = derivation->toolchain;
    PairList env =
        variables_expand_pairs(arena, &derivation->selection->variables, capture->setup_py.env);
    PUSH(arena, env, (Pair){"CXX", fs_which(arena, toolchain->compiler->path)});
    PUSH(arena, env, (Pair){"CC", c_compiler_beside(arena, toolchain->compiler->path)});
    PUSH(arena, env, (Pair){"GIT_CEILING_DIRECTORIES", derivation->work});
    if (!getenv("GIT_CONFIG_PARAMETERS")) /* else git reads every file, since its inode is new */
        PUSH(arena, env,
             (Pair){"GIT_CONFIG_PARAMETERS", "'core.checkStat=minimal' 'core.trustctime=false'"});
    if (toolchain->toolkit) {
        PUSH(arena, env, (Pair){"CUDA_HOME", capture->cuda_home});
        PUSH(arena, env, (Pair){"CUDA_PATH", capture->cuda_home});
        PUSH(arena, env,
             (Pair){"TORCH_CUDA_ARCH_LIST",
                    arch_list_for_torch(arena, toolchain->architectures.list)});
    }
    if (toolchain->toolkit &&
        !getenv("FORCE_CUDA")) /* the usual way to ask for kernels with no GPU in sight */
        PUSH(arena, env, (Pair){"FORCE_CUDA", "1"});
    EACH (variable, derivation->own_setting)
        PUSH(arena, env, *variable);
    PUSH(arena, env, (Pair){RECORDS_VARIABLE, capture_records(capture)});
    StrList path = STRS(arena, path_parent(arena, derivation->facts->python.executable),
                        capture->cuda_home ? path_join(arena, capture->cuda_home, "bin") : NULL,
                        str_or(pairs_get(env, "PATH"), getenv("PATH")));
    PUSH(arena, env, (Pair){"PATH", strs_join(arena, path, ":")});
    return env;
}

const char *capture_wheel_folder(const Capture *capture) {
    return path_join(capture->arena, capture->derivation->work,
                     capture->show_gpu ? "skeleton-gpu" : "skeleton");
}

const char *capture_log(const Capture *capture) {
    return path_join(capture->arena, capture->derivation->work,
                     capture->show_gpu ? "setup-gpu.log" : "setup.log");
}

StrList capture_shown_gpus(const Capture *capture) {
    StrList numbers = {0};
    EACH (arch, capture->derivation->toolchain->architectures.list)
        if (capture->show_gpu)
            strs_add_new(capture->arena, &numbers, str_fmt(capture->arena, "%d", arch->sm));
    return numbers;
}

/* What the plan gives a module unasked, so that its recipe need only hold the rest. */
static Node unasked_flags(Arena *arena, const Rules *rules, const Facts *facts) {
    StrList cxx = {0}, nvcc = {0};
    EACH (defaults, rules->default_flags) {
        if (!defaults->with_torch)
            continue;
        strs_extend(arena, &cxx, defaults->host);
        strs_extend(arena, &nvcc, defaults->nvcc);
    }
    strs_add_prefixed(arena, &cxx, "-D", torch_macros(arena, &facts->torch));
    strs_add_prefixed(arena, &nvcc, "-D", torch_macros(arena, &facts->torch));

    PythonFlags taken = python_flags(arena, rules, &facts->python);
    return MAP_OF(arena, {"compile", node_texts(arena, taken.compile)},
                  {"link", node_texts(arena, taken.link)}, {"cxx", node_texts(arena, cxx)},
                  {"nvcc", node_texts(arena, nvcc)}, {"std", node_number(arena, facts->torch.std)});
}

static StrList path_options(Arena *arena, const Rules *rules) {
    StrList names = {0};
    EACH (option, rules->options)
        if (option->role == ROLE_PATH || option->role == ROLE_FILE)
            strs_extend(arena, &names, option->names);
    return names;
}

static Node capture_request(const Capture *capture) {
    Arena *arena = capture->arena;
    const Variables *variables = &capture->derivation->selection->variables;
    const Torch *torch = &capture->derivation->facts->torch;
    Node folders = MAP_OF(arena, {"source", node_text(variables->source)},
                          {"torch_dir", node_text(variables->torch_dir)},
                          {"site_packages", node_text(variables->site_packages)});
    if (capture->cuda_home && !str_eq(capture->cuda_home, "/usr"))
        node_set(arena, &folders, "cuda_home", node_text(capture->cuda_home));

    const Rules *rules = capture->derivation->rules;
    StrList for_compilers = strs_concat(arena, rules->input_settings.compiler_variables,
                                        STRS(arena, "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"));
    StrList args = variables_expand_all(arena, variables, capture->setup_py.args), repairs = {0};
    EACH (repair, capture->repairs)
        PUSH(arena, repairs, (*repair)->python);
    return MAP_OF(arena, {"folders", folders}, {"args", node_texts(arena, args)},
                  {"repairs", node_texts(arena, repairs)},
                  {"scratch", node_text(path_join(arena, capture->derivation->work, "scratch"))},
                  {"helpers", node_texts(arena, capture->helpers)},
                  {"torch", node_text(torch->version)}, {"cuda", node_text(torch->cuda)},
                  {"supplied", node_texts(arena, capture->supplied)},
                  {"wheel_dir", node_text(capture_wheel_folder(capture))},
                  {"only_helpers", node_bool(capture->only_helpers)},
                  {"only_wheel_address", node_bool(capture->only_wheel_address)},
                  {"unasked", unasked_flags(arena, rules, capture->derivation->facts)},
                  {"path_options", node_texts(arena, path_options(arena, rules))},
                  {"compiler_variables", node_texts(arena, for_compilers)},
                  {"show_gpus", node_texts(arena, capture_shown_gpus(capture))});
}

static Mirror mirror_of(Arena *arena, const char *original, const char *work) {
    const char *real = fs_real(arena, original), *top = tree_top(arena, real);
    return (Mirror){top, path_join(arena, work, "tree"), path_relative(arena, top, real)};
}

const char *derive_copy_of(Arena *arena, const char *original, const char *work) {
    Mirror mirror = mirror_of(arena, original, work);
    return path_join(arena, mirror.copy, mirror.tree);
}

size_t derive_levels(Arena *arena, const char *original) {
    return str_split(arena, mirror_of(arena, original, "/").tree, "/").count;
}

static bool update_copy(const Derivation *derivation, Mirror *mirror, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *original = fs_real(arena, derivation->original);
    *mirror = mirror_of(arena, original, derivation->work);
    mirror->delegates = derivation->rules->input_settings.delegates;

    StrList trees = tree_siblings(arena, original);
    EACH (name, trees)
        *name = path_normal(arena, str_fmt(arena, "%s/../%s", mirror->tree, *name));
    PUSH(arena, trees, mirror->tree);
    if (!mirror_surround(mirror, trees, tree_setup_text(arena, original), diags))
        return false;
    EACH (tree, trees)
        if (!mirror_update(mirror, *tree, diags))
            return false;
    return true;
}

static bool run_once(const Capture *capture, Node *answer, Diagnostics *diags) {
    Arena *arena = capture->arena;
    const Derivation *derivation = capture->derivation;
    const char *copy = derivation->selection->variables.source, *log;
    Mirror mirror;
    if (!update_copy(derivation, &mirror, diags))
        return false;

    Observation observation = {path_join(arena, capture_records(capture), READS_FILE),
                               mirror_prepare, &mirror};
    if (!observe_possible())
        reads_add(arena, observation.log, (Read){ACCESS_UNKNOWN, "/"});
    ScriptRun run = {.python = derivation->facts->python.executable,
                     .script = derivation->own_setting.count ? "own_build.py" : "capture.py",
                     .request = capture_request(capture),
                     .env = capture_environment(capture),
                     .folder = copy,
                     .observation = &observation};
    return fs_empty_folder(capture_wheel_folder(capture), diags) &&
           fs_empty_folder(path_join(arena, derivation->work, "scratch"), diags) &&
           python_run(arena, &run, answer, &log, diags) &&
           fs_write(capture_log(capture), log, diags) && mirror_link_hollows(&mirror, "", diags);
}

/* A helper that we know for the module that failed, else what the project declares and lacks. */
static StrList wanted_helpers(const Capture *capture, const Node *answer) {
    const char *module =
        str_or(node_get_text(answer, "missing_module"), node_get_text(answer, "unfit_module"));
    EACH (helper, capture->derivation->rules->setup_helpers)
        if (str_eq(helper->module, module) && !strs_has(capture->supplied, helper->package))
            return STRS(capture->arena, helper->package);
    return node_get_texts(capture->arena, answer, "needs");
}

static bool ran_setuid_program(const Capture *capture) {
    Arena *arena = capture->arena;
    const char *path = path_join(arena, capture_records(capture), READS_FILE);
    ReadLog log = reads_parse(arena, fs_read(arena, path, NULL));
    struct stat status;
    EACH (read, log.reads)
        if (read->access == ACCESS_READ && stat(read->path, &status) == 0 &&
            status.st_mode & S_ISUID)
            return true;
    return false;
}

static bool add_repair(Capture *capture, const Node *answer) {
    Arena *arena = capture->arena;
    const Rules *rules = capture->derivation->rules;
    Complaints complaints = complaints_in(arena, rules, node_get_text(answer, "error"));
    EACH (repair, rules->repairs) {
        bool is_new = repair->scope == SCOPE_SETUP;
        EACH (made, capture->repairs)
            is_new &= *made != repair;
        if (is_new && symptom_shown(arena, &repair->symptom, &complaints)) {
            PUSH(arena, capture->repairs, repair);
            return true;
        }
    }
    return false;
}

/* A feature that was only included gives way when it needs a module that is not there. */
static bool leave_out_features(Capture *capture, const Node *answer) {
    Arena *arena = capture->arena;
    const Derivation *derivation = capture->derivation;
    StrList missing = STRS(arena, node_get_text(answer, "missing_module"));
    FeatureList included =
        select_included(arena, derivation->recipe, derivation->selection->features);
    EACH (feature, included) {
        if (imports_any(*feature, missing) && !imports_any(*feature, capture->unmet)) {
            strs_extend(arena, &capture->unmet, missing);
            capture->setup_py = capture_inputs(arena, derivation, capture->unmet);
            return true;
        }
    }
    return false;
}

/* Runs again for each exception that has a repair, and for each helper that turns out to be
 * missing, or to lack a name that it once had. */
bool capture_run(Capture *capture, Node *answer, Diagnostics *diags) {
    while (run_once(capture, answer, diags)) {
        if (observe_possible() && ran_setuid_program(capture)) {
            observe_no_more();
            continue;
        }

        if (add_repair(capture, answer) || leave_out_features(capture, answer))
            continue;

        StrList wanted = wanted_helpers(capture, answer);
        if (!wanted.count)
            return true;
        EACH (package, wanted) {
            const char *folder = packages_private(capture->derivation->client, *package, diags);
            if (!folder)
                return false;
            PUSH(capture->arena, capture->supplied, *package);
            PUSH(capture->arena, capture->helpers, folder);
        }
    }
    return false;
}
