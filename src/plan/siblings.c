#include "plan/siblings.h"

#include "plan/device.h"

/* The compute capability of all its targets, or 0 if it names none or several. */
static int only_gpu(ArchList named) {
    if (!named.count)
        return 0;
    int sm = named.items[0].sm;
    return named.items[named.count - 1].sm == sm ? sm : 0;
}

static bool is_named_after(Arena *arena, const Rules *rules, const Module *module, int sm) {
    if (str_has(module->name, str_fmt(arena, "%d", sm)))
        return true;

    const char *dotted = str_fmt(arena, "%d.%d", sm / 10, sm % 10);
    EACH (row, rules->architecture_names)
        if (str_has(row->list, dotted) && strcasestr(module->name, row->name))
            return true;
    return false;
}

static bool share_kernels(const Module *module, const Module *other) {
    EACH (source, module->inputs.sources)
        if (str_ends(*source, ".cu") && strs_has(other->inputs.sources, *source))
            return true;
    return false;
}

/* A setup.py that takes its flags from the first GPU names the build's oldest one, and its module
 * is still meant for them all. So for that GPU, the flags alone prove nothing. */
static bool is_made_for_one_gpu(Arena *arena, const PlanInputs *inputs, const Module *module,
                                int sm, const Module *sibling) {
    const ArchChoice *build = &inputs->toolchain->architectures;
    bool names_oldest = sm == build->gpus.items[0].sm || sm == build->list.items[0].sm;
    if (!names_oldest)
        return true;
    return is_named_after(arena, inputs->rules, module, sm) || share_kernels(module, sibling);
}

ArchList gpus_of_siblings(Arena *arena, const PlanInputs *inputs, const Module *module) {
    const ArchChoice *build = &inputs->toolchain->architectures;
    int sm = only_gpu(module_named_targets(arena, inputs->rules, module));
    ArchList gpus = {0};
    if (!sm || !build->gpus.count)
        return gpus;

    EACH (other, inputs->modules) {
        ArchList named = module_named_targets(arena, inputs->rules, other);
        bool is_for_a_newer_gpu = module_has_kernels(other) && only_gpu(named) > sm;
        if (!is_for_a_newer_gpu || !is_made_for_one_gpu(arena, inputs, module, sm, other))
            continue;
        EACH (gpu, build->gpus)
            if (targets_allow(inputs->rules, named, gpu->sm))
                arch_list_add(arena, &gpus, *gpu);
    }
    return gpus;
}
