#include "plan/targets.h"

static bool names_only_code(const Flag *flag) {
    const char *option = flag->words.items[0];
    return str_starts(option, "-code") || str_starts(option, "--gpu-code");
}

/* -arch=sm_80 has PTX too, as has code=[sm_80,compute_80]. */
static bool asks_for_ptx(const Flag *flag) {
    const char *codes = str_after(flag->value, "code=");
    return !codes || str_has(codes, "compute_");
}

/* Each word such as sm_90a, compute_90 or lto_90 in the text. */
static ArchList targets_in(Arena *arena, const char *text) {
    StrList words = str_split(arena, text, "=,[]\"'\\ ");
    ArchList targets = {0};
    EACH (word, words) {
        Arch arch;
        if (str_has(*word, "_") && arch_parse(str_replace(arena, *word, "lto_", "sm_"), &arch))
            PUSH(arena, targets, arch);
    }
    return targets;
}

/* The option's virtual architecture, with the kinds of code that it makes from it. */
static Arch virtual_target(Arena *arena, const Flag *flag) {
    const char *pair = str_after(flag->value, "arch=");
    ArchList targets = targets_in(arena, str_or(pair, flag->value));
    if (!targets.count)
        return (Arch){.machine_code = true};

    Arch target = {targets.items[0].sm, targets.items[0].suffix, .machine_code = !pair};
    ArchList codes = targets_in(arena, flag->value);
    EACH (code, codes)
        target.machine_code |= code->machine_code;
    target.ptx = !target.machine_code;
    return target;
}

ArchList targets_named(Arena *arena, FlagList nvcc_flags) {
    bool has_code_option = false;
    EACH (flag, nvcc_flags)
        has_code_option |= flag->role == ROLE_ARCHITECTURE && names_only_code(flag);

    ArchList named = {0};
    EACH (flag, nvcc_flags) {
        if (flag->role != ROLE_ARCHITECTURE || names_only_code(flag))
            continue;
        Arch target = virtual_target(arena, flag);
        arch_list_add(arena, &named, target);
        /* -arch=sm_90a is short for that code, its PTX, and the PTX of plain compute_90. */
        if (target.suffix && !has_code_option && str_starts(flag->value, "sm_"))
            arch_list_add(arena, &named, (Arch){target.sm, .ptx = true});
    }
    return named;
}

static bool targets_are_specialised(ArchList named) {
    EACH (target, named)
        if (!target->suffix)
            return false;
    return named.count > 0;
}

ArchList targets_known(Arena *arena, ArchList targets, StrList known) {
    ArchList list = {0};
    EACH (target, targets)
        if (strs_has(known, arch_name(arena, *target)))
            PUSH(arena, list, *target);
    return list;
}

static const Arch *find_target(ArchList list, int sm, char suffix) {
    EACH (arch, list)
        if (arch->sm == sm && arch->suffix == suffix)
            return arch;
    return NULL;
}

const Arch *newest_plain_target(ArchList named, int sm) {
    const Arch *newest = NULL;
    EACH (target, named)
        if (!target->suffix && target->sm <= sm)
            newest = target;
    return newest;
}

bool targets_allow(const Rules *rules, ArchList named, int sm) {
    if (!named.count || newest_plain_target(named, sm))
        return true;
    return arch_list_runs_on(rules, named, (Device){.sm = sm}, true);
}

/* Adds the project's `a` and `f` targets that run on the GPU, and says whether there are any. */
static bool add_specialised(Arena *arena, const Rules *rules, ArchList own, int sm, ArchList *out) {
    bool any = false;
    EACH (target, own) {
        if (!target->suffix || !machine_code_runs_on(rules, *target, (Device){sm}))
            continue;
        arch_list_add(arena, out, (Arch){target->sm, target->suffix, .machine_code = true});
        any = true;
    }
    return any;
}

/* Beside specialised code, plain code is only what the project itself compiles: its source may use
 * instructions that a plain target lacks. */
static void add_plain_beside(Arena *arena, ArchList own, Arch gpu, ArchList *out) {
    const Arch *plain = find_target(own, gpu.sm, 0);
    if (plain && plain->machine_code)
        arch_list_add(arena, out, (Arch){gpu.sm, .machine_code = true});

    const Arch *newest = newest_plain_target(own, gpu.sm);
    if (gpu.ptx && !gpu.suffix && newest && newest->sm)
        arch_list_add(arena, out, (Arch){.sm = newest->sm, .ptx = true});
}

/* The GPU's own targets, or else those that stand in for it. */
static ArchList targets_serving(Arena *arena, const Rules *rules, ArchList targets, int sm) {
    ArchList own = {0}, others = {0};
    EACH (target, targets) {
        if (target->sm == sm)
            PUSH(arena, own, *target);
        else if (arch_runs_on(rules, *target, (Device){sm}, true))
            PUSH(arena, others, *target);
    }
    return own.count ? own : others;
}

/* nvcc refuses machine code for both sm_100 and sm_100f, which run on the same GPUs. */
static ArchList without_twins(Arena *arena, ArchList targets) {
    ArchList list = {0};
    EACH (target, targets) {
        Arch arch = *target;
        const Arch *family = find_target(targets, arch.sm, 'f');
        if (!arch.suffix && family && family->machine_code)
            arch.machine_code = false;
        if (arch.machine_code || arch.ptx)
            PUSH(arena, list, arch);
    }
    return list;
}

static bool may_have_plain(ArchList named, Arch target, bool is_needed) {
    if (!named.count || newest_plain_target(named, target.sm))
        return true;
    return is_needed && target.sm >= named.items[0].sm;
}

ArchList targets_for(Arena *arena, const Rules *rules, StrList known, const ArchChoice *build,
                     ArchList named, ArchList needed) {
    /* With no plain code to fall back on, it is for nvcc to refuse a target that it lacks. */
    bool only_specialised = targets_are_specialised(named);
    ArchList own = named, list = {0};
    if (!only_specialised || build->is_guess)
        own = targets_known(arena, named, known);

    EACH (gpu, build->gpus) {
        bool specialised = add_specialised(arena, rules, own, gpu->sm, &list);
        if (specialised)
            add_plain_beside(arena, own, *gpu, &list);

        ArchList serving = targets_serving(arena, rules, build->list, gpu->sm);
        EACH (target, serving) {
            bool wanted = may_have_plain(named, *target, arch_list_has(needed, gpu->sm));
            if (specialised) /* then only what the user asked for by its suffix */
                wanted = target->suffix &&
                         (!only_specialised || find_target(own, target->sm, target->suffix));
            if (wanted)
                arch_list_add(arena, &list, *target);
        }
    }

    /* A guess rules out none of the GPUs that the project has special code for. */
    EACH (target, own)
        if (build->is_guess && target->suffix)
            arch_list_add(arena, &list, (Arch){target->sm, target->suffix, .machine_code = true});

    /* Nor does it rule out the project's lowest target, which may lie between two of its own. */
    bool lacks_lowest = own.count && own.items[0].sm == named.items[0].sm && list.count &&
                        list.items[0].sm > own.items[0].sm;
    bool lowest_is_above_guess =
        build->is_guess && lacks_lowest && own.items[0].sm > build->list.items[0].sm;
    if (lowest_is_above_guess)
        arch_list_add(arena, &list, (Arch){.sm = own.items[0].sm, .machine_code = true});

    /* It is for other GPUs. Whether the package can do without it is for the verifier to say. */
    if (!list.count) {
        own = targets_known(arena, named, known);
        return own.count ? own : named;
    }
    return without_twins(arena, list);
}

ArchChoice build_from_gpu(Arena *arena, ArchChoice build, int sm) {
    ArchList newer = {0};
    EACH (target, build.list)
        if (target->sm >= sm)
            PUSH(arena, newer, *target);
    if (newer.count)
        build.list = build.gpus = newer;
    return build;
}

bool targets_leave_out_a_gpu(const Rules *rules, const ArchChoice *build, ArchList targets) {
    EACH (gpu, build->gpus)
        if (!arch_list_runs_on(rules, targets, (Device){.sm = gpu->sm}, true))
            return true;
    return false;
}

const char *targets_note(Arena *arena, const char *subject, ArchList targets, ArchList of_build) {
    const char *built = arch_list_text(arena, targets), *asked = arch_list_text(arena, of_build);
    if (str_eq(built, asked))
        return NULL;
    return str_fmt(arena, "%s is built for %s in place of %s, in keeping with its own flags",
                   subject, built, asked);
}

ArchList targets_written(Arena *arena, FlagList nvcc_flags) {
    ArchList named = targets_named(arena, nvcc_flags);
    EACH (flag, nvcc_flags) {
        if (flag->role != ROLE_ARCHITECTURE || names_only_code(flag))
            continue;
        Arch target = virtual_target(arena, flag);
        target.ptx = asks_for_ptx(flag);
        arch_list_add(arena, &named, target);
    }
    return named;
}

ArchList targets_as_written(Arena *arena, const Rules *rules, StrList known,
                            const ArchChoice *build, FlagList nvcc_flags) {
    ArchList written = targets_written(arena, nvcc_flags);
    ArchList own = without_twins(arena, targets_known(arena, written, known));
    bool serves_one = false;
    EACH (gpu, build->gpus) {
        bool serves = arch_list_runs_on(rules, own, (Device){gpu->sm}, true);
        bool is_below_lowest = written.count && gpu->sm < written.items[0].sm;
        if (!serves && !is_below_lowest && !arch_list_has(build->optional, gpu->sm))
            return (ArchList){0};
        serves_one |= serves;
    }
    return serves_one ? own : (ArchList){0};
}

static void add_gencode(Arena *arena, StrList *words, const char *from, const char *kind,
                        const char *name) {
    strs_add_new(arena, words,
                 str_fmt(arena, "-gencode=arch=compute_%s,code=%s_%s", from, kind, name));
}

StrList target_flags(Arena *arena, ArchList targets) {
    StrList words = {0};
    EACH (arch, targets) {
        const char *name = arch_name(arena, *arch);
        const char *from = arch->virtual_sm ? str_fmt(arena, "%d", arch->virtual_sm) : name;
        if (arch->machine_code && arch->lto)
            add_gencode(arena, &words, from, "lto", from);
        else if (arch->machine_code)
            add_gencode(arena, &words, from, "sm", name);

        /* As with -dlto itself, the PTX serves a device link that lacks that option. */
        if (arch->ptx || arch->lto)
            add_gencode(arena, &words, from, "compute", from);
    }
    return words;
}

bool flag_names_target(Arena *arena, const Flag *flag, ArchList targets) {
    ArchList codes = targets_in(arena, flag->value);
    if (names_only_code(flag)) {
        EACH (code, codes)
            if (find_target(targets, code->sm, code->suffix))
                return true;
        return false;
    }

    /* arch=compute_80,code=sm_90 is kept only by just that, not by code for either one. */
    Arch named = virtual_target(arena, flag);
    EACH (code, codes) {
        if (named.suffix || code->sm == named.sm)
            continue;
        const Arch *made = find_target(targets, code->sm, code->suffix);
        return made && made->virtual_sm == named.sm;
    }

    const Arch *kept = find_target(targets, named.sm, named.suffix);
    if (!kept || named.suffix)
        return kept != NULL;
    return named.machine_code ? kept->machine_code : kept->ptx;
}

const char *flag_lost_ptx(Arena *arena, const Flag *flag, ArchList targets) {
    if (names_only_code(flag) || !asks_for_ptx(flag))
        return NULL;

    Arch named = virtual_target(arena, flag);
    const Arch *kept = find_target(targets, named.sm, named.suffix);
    return kept && !kept->ptx ? str_fmt(arena, "compute_%s", arch_name(arena, named)) : NULL;
}
