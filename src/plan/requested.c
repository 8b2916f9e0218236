#include "plan/requested.h"

#include "base/path.h"
#include "base/version.h"
#include "plan/python_flags.h"

const char *plan_borrowed_headers(Arena *arena, const PlanInputs *inputs) {
    if (!inputs->toolchain->compiler->sysroot)
        return NULL;
    return path_join(arena, inputs->build_folder, "system");
}

/* The chosen one, or else any of torch's CUDA major. NULL when there is none. */
static const Toolkit *toolkit_for_headers(const Facts *facts, const Toolchain *toolchain) {
    if (toolchain->toolkit)
        return toolchain->toolkit;
    EACH (toolkit, facts->toolkits) {
        if (toolkit->problem || !facts->torch.cuda)
            continue;
        if (version_part(toolkit->version, 0) == version_part(facts->torch.cuda, 0))
            return toolkit;
    }
    return NULL;
}

StrList gpu_library_folders(Arena *arena, const Facts *facts, const Toolchain *toolchain) {
    StrList folders = strs_concat(arena, facts->torch.cuda_include_dirs, (StrList){0});
    const Toolkit *toolkit = toolkit_for_headers(facts, toolchain);
    if (toolkit)
        EACH (folder, toolkit->include_dirs)
            strs_add_new(arena, &folders, *folder);
    return folders;
}

/* nvcc searches such a folder by itself, after all that a project names. */
static bool is_nested(Arena *arena, const Toolkit *toolkit, const char *folder) {
    return strs_has(toolkit->include_dirs, path_parent(arena, folder));
}

static void add_includes(Arena *arena, const PlanInputs *inputs, const Module *module,
                         StrList *words) {
    const Facts *facts = inputs->facts;
    const Toolkit *toolkit = inputs->toolchain->toolkit;
    StrList folders = strs_concat(arena, module->inputs.include_dirs,
                                  module->without_torch ? (StrList){0} : facts->torch.include_dirs);
    if (module_uses_cuda(module))
        EACH (folder, toolkit->include_dirs)
            if (!is_nested(arena, toolkit, *folder))
                PUSH(arena, folders, *folder);
    strs_extend(arena, &folders, module->inputs.late_include_dirs);
    if (facts->python.base_prefix && !str_eq(facts->python.prefix, facts->python.base_prefix))
        PUSH(arena, folders, path_join(arena, facts->python.prefix, "include"));
    strs_extend(arena, &folders, facts->python.include_dirs);
    strs_add_prefixed(arena, words, "-I", folders);
}

/* They only supply what all other folders lack, such as Thrust, or cuBLAS from torch's wheels. */
static void add_last_includes(Arena *arena, const PlanInputs *inputs, StrList *words) {
    const Toolkit *toolkit = inputs->toolchain->toolkit;
    EACH (folder, toolkit->include_dirs)
        if (is_nested(arena, toolkit, *folder))
            PUSH(arena, *words, str_fmt(arena, "-I%s", *folder));
    EACH (folder, inputs->facts->torch.cuda_include_dirs)
        if (!strs_has(toolkit->include_dirs, *folder) &&
            !strs_has(*words, str_fmt(arena, "-I%s", *folder)))
            STRS_ADD(arena, words, "-isystem", *folder);
}

/* Python's, the rules' and the user's variables', in the order in which setuptools passes them. */
static FlagList unasked_flags(Arena *arena, const PlanInputs *inputs, const Module *module,
                              Language language) {
    const EnvironmentFlags *environment = &inputs->environment;
    bool device = language == LANGUAGE_CUDA;
    StrList words = {0};
    if (!device)
        words =
            python_flags_without(arena, inputs->rules,
                                 python_flags(arena, inputs->rules, &inputs->facts->python).compile,
                                 module->without_flags);
    EACH (defaults, inputs->rules->default_flags)
        if (!defaults->with_torch || !module->without_torch)
            strs_extend(arena, &words, device ? defaults->nvcc : defaults->host);

    const StrList users[] = {[LANGUAGE_C] = environment->c,
                             [LANGUAGE_CXX] = environment->cxx,
                             [LANGUAGE_CUDA] = environment->nvcc_before};
    strs_extend(arena, &words, users[language]);
    if (!device)
        strs_extend(arena, &words, module->inputs.early_cxx_flags);
    return flags_parse(arena, inputs->rules, device ? TOOL_NVCC : TOOL_HOST, words);
}

/* conda's activation puts its own toolkit in CFLAGS, and that must not hide the chosen one. */
static bool names_another_toolkit(const PlanInputs *inputs, const Flag *flag) {
    const Toolkit *chosen = inputs->toolchain->toolkit;
    if (!chosen || flag->role != ROLE_PATH || strs_has(chosen->include_dirs, flag->value))
        return false;
    EACH (toolkit, inputs->facts->toolkits)
        if (strs_has(toolkit->include_dirs, flag->value))
            return true;
    return false;
}

/* Later flags win, and earlier folders, so the order is: defaults, the user's variables, the
 * project. */
StrList requested_flags(Reconciler *reconciler, const PlanInputs *inputs, const Module *module,
                        Language language) {
    Arena *arena = reconciler->arena;
    bool device = language == LANGUAGE_CUDA;
    StrList words = {0}, postponed = {0};
    FlagList unasked = unasked_flags(arena, inputs, module, language);
    EACH (flag, unasked) {
        const char *text = strs_join(arena, flag->words, " ");
        bool waits = module_uses_cuda(module) && names_another_toolkit(inputs, flag);
        strs_extend(arena, waits ? &postponed : &words, flag->words);
        if (waits)
            strs_add_new(arena, &reconciler->changes,
                         str_fmt(arena, "%s was moved behind the chosen toolkit's headers", text));
    }

    add_includes(arena, inputs, module, &words);
    strs_extend(arena, &words, postponed);
    strs_add_prefixed(arena, &words, "-D", module->inputs.defines);
    strs_extend(arena, &words, device ? module->inputs.nvcc_flags : module->inputs.cxx_flags);
    if (device)
        strs_extend(arena, &words, inputs->environment.nvcc_after);

    if (module_uses_cuda(module))
        add_last_includes(arena, inputs, &words);
    if (plan_borrowed_headers(arena, inputs))
        STRS_ADD(arena, &words, device ? "-isystem" : "-idirafter",
                 plan_borrowed_headers(arena, inputs));
    return words;
}
