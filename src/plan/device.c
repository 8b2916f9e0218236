#include "plan/device.h"

#include "base/path.h"
#include "plan/lto.h"
#include "plan/siblings.h"
#include "plan/virtual_targets.h"

static StrList nvcc_flags_of(Arena *arena, const PlanInputs *inputs, const Module *module) {
    const EnvironmentFlags *variables = &inputs->environment;
    return strs_concat(arena, strs_concat(arena, variables->nvcc_before, module->inputs.nvcc_flags),
                       variables->nvcc_after);
}

static ArchList named_in(Arena *arena, const Rules *rules, StrList nvcc_flags) {
    return targets_named(arena, flags_parse(arena, rules, TOOL_NVCC, nvcc_flags));
}

ArchList module_named_targets(Arena *arena, const Rules *rules, const Module *module) {
    return named_in(arena, rules, module->inputs.nvcc_flags);
}

ArchList plan_named_targets(Arena *arena, const PlanInputs *inputs, const Module *module) {
    ArchList named = named_in(arena, inputs->rules, nvcc_flags_of(arena, inputs, module));

    /* nvcc's variables add to the module's targets, or to torch's if it names none. */
    if (named.count && !module_named_targets(arena, inputs->rules, module).count)
        EACH (target, inputs->toolchain->architectures.list)
            arch_list_add(arena, &named, *target);
    return named;
}

/* Whether some module of the package is meant to have kernels for the GPU. */
static bool package_serves(Arena *arena, const PlanInputs *inputs, int sm) {
    EACH (module, inputs->modules) {
        if (!module_has_kernels(module))
            continue;
        if (targets_allow(inputs->rules, module_named_targets(arena, inputs->rules, module), sm))
            return true;
    }
    return false;
}

/* The GPUs that the package has no code for and cannot do without: those that are here, or all if
 * it serves none. */
static ArchList unserved_gpus(Arena *arena, const PlanInputs *inputs, const ArchChoice *build) {
    ArchList all = {0}, required = {0};
    EACH (gpu, build->gpus) {
        if (build->is_guess || package_serves(arena, inputs, gpu->sm))
            continue;
        PUSH(arena, all, *gpu);
        if (!arch_list_has(build->optional, gpu->sm))
            PUSH(arena, required, *gpu);
    }
    return all.count == build->gpus.count ? all : required;
}

static bool has_relocatable_code(Arena *arena, const PlanInputs *inputs, const Module *module) {
    StrList words = nvcc_flags_of(arena, inputs, module);
    if (module->inputs.device_link_flags.count || asks_for_lto(arena, inputs->rules, words))
        return true;

    const char *flags =
        str_fmt(arena, " %s ", str_replace(arena, strs_join(arena, words, " "), "=", " "));
    return strs_any_glob(STRS(arena, "* -rdc true *", "* --relocatable-device-code true *",
                              "* -dc *", "* --device-c *"),
                         flags);
}

/* torch adds -dlto to every device link, which some toolkits then fail. Without it nothing changes,
 * unless an object or a library holds code for it. */
static bool links_with_lto(Arena *arena, const PlanInputs *inputs, const Module *module) {
    StrList flags = module->inputs.device_link_flags;
    if (asks_for_lto(arena, inputs->rules, nvcc_flags_of(arena, inputs, module)))
        return true;
    return asks_for_lto(arena, inputs->rules, flags) &&
           command_has(flags, STRS(arena, "-l*", "*.[ao]"));
}

/* A device link keeps no PTX, but can make machine code of it. */
static ArchList linked_targets(Arena *arena, ArchList compiled) {
    ArchList list = {0};
    EACH (arch, compiled)
        if (arch->machine_code)
            arch_list_add(arena, &list, (Arch){arch->sm, arch->suffix, .machine_code = true});
    EACH (arch, compiled)
        if (!arch_list_has(list, arch->sm))
            arch_list_add(arena, &list, (Arch){arch->sm, arch->suffix, .machine_code = true});
    return list;
}

static void plan_relocatable(Reconciler *reconciler, const PlanInputs *inputs,
                             const Module *module) {
    Arena *arena = reconciler->arena;
    const char *linked = arch_list_text(arena, linked_targets(arena, reconciler->architectures));
    if (!str_eq(linked, arch_list_text(arena, reconciler->architectures)))
        PUSH(arena, reconciler->changes,
             str_fmt(arena, "%s runs only on %s: its device link keeps no PTX", module->name,
                     linked));

    if (asks_for_lto(arena, inputs->rules, nvcc_flags_of(arena, inputs, module))) {
        reconciler->architectures = targets_with_lto(arena, reconciler->architectures);
        PUSH(arena, reconciler->changes,
             "-dlto is given as -rdc=true and lto_ targets to compile, and as itself to link");
    } else if (asks_for_lto(arena, inputs->rules, module->inputs.device_link_flags) &&
               !links_with_lto(arena, inputs, module)) {
        PUSH(arena, reconciler->changes,
             "-dlto was dropped from the device link: no file is compiled for it");
    }
}

ArchList plan_own_targets(Arena *arena, const PlanInputs *inputs, const Module *module) {
    if (!module_has_kernels(module))
        return (ArchList){0};

    const Toolchain *toolchain = inputs->toolchain;
    FlagList flags = flags_parse(arena, inputs->rules, TOOL_NVCC, module->inputs.nvcc_flags);
    return targets_as_written(arena, inputs->rules, toolchain->toolkit->architectures,
                              &toolchain->architectures, flags);
}

/* Of the GPUs that the package lacks, those for which this module's kernels would be the same code
 * as for the `a` and `f` targets that it names. */
static ArchList gpus_to_widen_to(Arena *arena, ArchList unserved, ArchList named,
                                 SourceFiles kernels) {
    ArchList gpus = {0};
    EACH (gpu, unserved) {
        bool is_same_code = named.count && gpu->sm >= named.items[0].sm;
        EACH (kernel, kernels)
            if (is_same_code && differs_from_specialised(named, gpu->sm, *kernel))
                is_same_code = false;
        if (is_same_code)
            PUSH(arena, gpus, *gpu);
    }
    return gpus;
}

static KernelModule kernel_module(Arena *arena, const Rules *rules, const Module *module) {
    KernelModule summary = {.name = module->name,
                            .named = module_named_targets(arena, rules, module)};
    EACH (source, module->inputs.sources)
        if (str_ends(*source, ".cu"))
            PUSH(arena, summary.kernels, *source);
    return summary;
}

static ArchList gpus_left_to_siblings(Arena *arena, const PlanInputs *inputs,
                                      const Module *module) {
    KernelModules package = {0};
    EACH (other, inputs->modules)
        if (module_has_kernels(other))
            PUSH(arena, package, kernel_module(arena, inputs->rules, other));

    KernelModule summary = kernel_module(arena, inputs->rules, module);
    return gpus_of_siblings(arena, inputs->rules, &inputs->toolchain->architectures, &summary,
                            package);
}

static ArchList usual_targets(Reconciler *reconciler, const PlanInputs *inputs,
                              const Module *module, ArchChoice build, SourceFiles kernels) {
    Arena *arena = reconciler->arena;
    ArchList named = plan_named_targets(arena, inputs, module);
    ArchList needed = gpus_to_widen_to(arena, unserved_gpus(arena, inputs, &build), named, kernels);
    if (needed.count)
        PUSH(arena, reconciler->changes,
             str_fmt(arena, "%s is written for %s alone; its kernels may not work on %s",
                     module->name, arch_list_text(arena, named), arch_list_text(arena, needed)));

    StrList known = inputs->toolchain->toolkit->architectures;
    ArchList of_siblings = gpus_left_to_siblings(arena, inputs, module);
    build = build_without_gpus(arena, build, of_siblings);
    ArchList targets = targets_for(arena, inputs->rules, known, &build, named, needed);
    if (of_siblings.count)
        add_own_ptx(arena, known,
                    flags_parse(arena, inputs->rules, TOOL_NVCC, module->inputs.nvcc_flags),
                    &targets);
    return targets;
}

void plan_targets(Reconciler *reconciler, const PlanInputs *inputs, const Module *module,
                  SourceFiles kernels) {
    Arena *arena = reconciler->arena;
    if (!module_has_kernels(module))
        return;

    ArchChoice build = inputs->toolchain->architectures;
    Fallbacks fallbacks = fallbacks_of(arena, inputs->fallbacks, module->name, NULL);
    const Fallback *oldest = fallback_of_kind(fallbacks, FALLBACK_OLDEST_GPU);
    if (oldest)
        build = build_from_gpu(arena, build, oldest->number);

    if (fallback_of_kind(fallbacks, FALLBACK_TARGETS))
        reconciler->architectures = plan_own_targets(arena, inputs, module);
    else
        reconciler->architectures = usual_targets(reconciler, inputs, module, build, kernels);

    STRS_ADD(arena, &reconciler->changes,
             targets_note(arena, module->name, reconciler->architectures, build.list));
    if (has_relocatable_code(arena, inputs, module))
        plan_relocatable(reconciler, inputs, module);
}

void plan_device_link(Reconciler reconciler, const PlanInputs *inputs, const Module *module,
                      PlannedModule *planned) {
    Arena *arena = reconciler.arena;
    const Toolkit *toolkit = inputs->toolchain->toolkit;
    if (!module_has_kernels(module) || !has_relocatable_code(arena, inputs, module))
        return;

    EACH (unit, planned->units)
        if (unit->cuda)
            replace_lto_option(unit->command);
    planned->architectures = linked_targets(arena, reconciler.architectures);

    bool lto = links_with_lto(arena, inputs, module);
    StrList words = STRS(arena, "-dlink", "-Xcompiler=-fPIC", lto ? "-dlto" : NULL);
    EACH (library, toolkit->libraries)
        if (str_ends(*library, "/libcudadevrt.a"))
            PUSH(arena, words, str_fmt(arena, "-L%s", path_parent(arena, *library)));
    EACH (flag, module->inputs.device_link_flags)
        if (!str_eq(*flag, "-dlink") && !is_lto_option(*flag))
            PUSH(arena, words, *flag);

    const char *nvcc = toolkit->nvcc;
    if (lto && misplaced_nvvm(arena, toolkit))
        nvcc = path_join(arena, inputs->build_folder, LTO_TOOLKIT "/bin/nvcc");
    reconciler.architectures = planned->architectures;
    reconciler.macros = (StrList){0};
    reconciler.std = 0;
    planned->device_link =
        strs_concat(arena, STRS(arena, nvcc), reconcile_flags(&reconciler, LANGUAGE_CUDA, words));
}

static bool plan_serves(const PlanInputs *inputs, const Plan *plan, int sm) {
    Device gpu = {.sm = sm, .driver = inputs->facts->driver.cuda};
    EACH (module, plan->modules)
        if (arch_list_runs_on(inputs->rules, module->architectures, gpu, true))
            return true;
    return false;
}

static bool refuse_gpu(Arena *arena, const PlanInputs *inputs, int sm, Diagnostics *diags) {
    StrList lines = {0};
    EACH (module, inputs->modules) {
        ArchList named = plan_named_targets(arena, inputs, module);
        if (module_has_kernels(module) && named.count)
            PUSH(
                arena, lines,
                str_fmt(arena, "%s is written for %s", module->name, arch_list_text(arena, named)));
    }
    PUSH(arena, lines, "compiled for another GPU, its kernels could be empty or wrong");
    return FAIL(diags, STATUS_FAILED, "device-code",
                .what = str_fmt(arena, "the project's own flags rule out the sm_%d GPU", sm),
                .why = strs_join(arena, lines, "\n"),
                .fix = "name only GPUs that the project is for in --arch; or, if its kernels do "
                       "run on this one, add it to the project's -gencode flags");
}

bool plan_check_gpus(Arena *arena, const PlanInputs *inputs, Plan *plan, Diagnostics *diags) {
    const ArchChoice *build = &inputs->toolchain->architectures;
    for (size_t i = 0; i < plan->modules.count; i++) {
        ArchList targets = plan->modules.items[i].architectures;
        if (targets.count && plan_named_targets(arena, inputs, &inputs->modules.items[i]).count)
            plan->keeps_own_targets |= targets_leave_out_a_gpu(inputs->rules, build, targets);
    }
    if (!plan->keeps_own_targets || build->is_guess)
        return true;

    bool serves_one = false;
    EACH (gpu, build->gpus) {
        if (plan_serves(inputs, plan, gpu->sm))
            serves_one = true;
        else if (!arch_list_has(build->optional, gpu->sm))
            return refuse_gpu(arena, inputs, gpu->sm, diags);
    }
    if (!serves_one)
        return refuse_gpu(arena, inputs, build->gpus.items[0].sm, diags);
    return true;
}
