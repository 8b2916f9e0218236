#include "plan/siblings.h"

#include "plan/targets.h"

/* The compute capability of all its targets, or 0 if it names none or several. */
static int only_gpu(ArchList named) {
    if (!named.count)
        return 0;
    int sm = named.items[0].sm;
    return named.items[named.count - 1].sm == sm ? sm : 0;
}

static bool is_named_after(Arena *arena, const Rules *rules, const KernelModule *module, int sm) {
    if (str_has(module->name, str_fmt(arena, "%d", sm)))
        return true;

    const char *dotted = str_fmt(arena, "%d.%d", sm / 10, sm % 10);
    EACH (row, rules->architecture_names)
        if (str_has(row->list, dotted) && strcasestr(module->name, row->name))
            return true;
    return false;
}

static bool share_kernels(const KernelModule *module, const KernelModule *other) {
    EACH (source, module->kernels)
        if (strs_has(other->kernels, *source))
            return true;
    return false;
}

/* A setup.py that takes its flags from the first GPU names the build's oldest one, and its module
 * is still meant for them all. So for that GPU, the flags alone prove nothing. */
static bool is_made_for_one_gpu(Arena *arena, const Rules *rules, const ArchChoice *build,
                                const KernelModule *module, const KernelModule *sibling) {
    int sm = only_gpu(module->named);
    bool names_oldest = sm == build->gpus.items[0].sm || sm == build->list.items[0].sm;
    if (!names_oldest)
        return true;
    return is_named_after(arena, rules, module, sm) || share_kernels(module, sibling);
}

ArchList gpus_of_siblings(Arena *arena, const Rules *rules, const ArchChoice *build,
                          const KernelModule *module, KernelModules package) {
    int sm = only_gpu(module->named);
    ArchList gpus = {0};
    if (!sm || !build->gpus.count)
        return gpus;

    EACH (other, package) {
        if (only_gpu(other->named) <= sm ||
            !is_made_for_one_gpu(arena, rules, build, module, other))
            continue;
        EACH (gpu, build->gpus)
            if (targets_allow(rules, other->named, gpu->sm))
                arch_list_add(arena, &gpus, *gpu);
    }
    return gpus;
}

/* A program that names a module after its GPU has others for the other GPUs. But if that GPU is not
 * here, the module can only be wanted for those that are. */
ArchList gpus_of_unseen_siblings(Arena *arena, const Rules *rules, const ArchChoice *build,
                                 const KernelModule *module) {
    int sm = only_gpu(module->named);
    if (!arch_list_has(build->gpus, sm) || !is_named_after(arena, rules, module, sm))
        return (ArchList){0};

    bool is_here = !arch_list_has(build->optional, sm);
    KernelModules siblings = {0};
    EACH (gpu, build->gpus) {
        if (!is_here && !arch_list_has(build->optional, gpu->sm))
            return (ArchList){0};

        KernelModule sibling = {0};
        PUSH(arena, sibling.named, (Arch){.sm = gpu->sm, .machine_code = true});
        PUSH(arena, siblings, sibling);
    }
    return gpus_of_siblings(arena, rules, build, module, siblings);
}

ArchChoice build_without_gpus(Arena *arena, ArchChoice build, ArchList left_out) {
    ArchList rest = {0};
    EACH (gpu, build.gpus)
        if (!arch_list_has(left_out, gpu->sm))
            PUSH(arena, rest, *gpu);
    build.gpus = rest;
    return build;
}

void add_own_ptx(Arena *arena, StrList known, FlagList nvcc_flags, ArchList *targets) {
    ArchList written = targets_known(arena, targets_written(arena, nvcc_flags), known);
    EACH (target, written)
        if (target->ptx && !target->suffix)
            arch_list_add(arena, targets, (Arch){.sm = target->sm, .ptx = true});
}
