#include "plan/virtual_targets.h"

#include "plan/targets.h"

/* The named architecture itself if nvcc still has it, or else the next that gives the same code. */
static int known_equivalent(StrList known, int named_sm, int sm, const CodeTraits *traits) {
    int oldest = sm;
    EACH (name, known) {
        int candidate = str_int(*name);
        bool is_between = candidate >= named_sm && candidate < oldest;
        if (is_between && !traits_differ_between(traits, named_sm, candidate))
            oldest = candidate;
    }
    return oldest;
}

static bool is_named(ArchList named, Arch target) {
    EACH (own, named) {
        bool names_every_gpu = own->sm == 0;
        if (names_every_gpu || (own->sm == target.sm && own->suffix == target.suffix))
            return true;
    }
    return false;
}

static int virtual_sm_for(StrList known, ArchList named, Arch target, SourceFile *source) {
    const Arch *newest = newest_plain_target(named, target.sm);
    if (!newest || is_named(named, target))
        return target.sm;

    const CodeTraits *traits = &own_code_of(source)->traits;
    if (!traits_differ_between(traits, newest->sm, target.sm))
        return target.sm;
    return known_equivalent(known, newest->sm, target.sm, traits);
}

ArchList targets_keeping_meaning(Arena *arena, StrList known, ArchList targets, ArchList named,
                                 SourceFile *source) {
    ArchList kept = {0};
    EACH (target, targets) {
        int virtual_sm = virtual_sm_for(known, named, *target, source);
        if (virtual_sm == target->sm) {
            arch_list_add(arena, &kept, *target);
            continue;
        }

        /* A suffix would allow no more instructions here, and nvcc refuses an `f`. */
        Arch machine_code = {
            .sm = target->sm, .machine_code = true, .lto = target->lto, .virtual_sm = virtual_sm};
        if (target->machine_code)
            arch_list_add(arena, &kept, machine_code);
        if (target->ptx)
            arch_list_add(arena, &kept, (Arch){.sm = virtual_sm, .ptx = true, .lto = target->lto});
    }
    return kept;
}

StrList virtual_target_notes(Arena *arena, const char *subject, ArchList targets, ArchList kept) {
    StrList notes = {0};
    EACH (target, kept)
        if (target->virtual_sm)
            PUSH(arena, notes,
                 str_fmt(arena,
                         "%s has other code for sm_%d, which its flags do not name, so that is "
                         "compiled from compute_%d, as the driver would",
                         subject, target->sm, target->virtual_sm));

    const char *kept_text = arch_list_text(arena, kept);
    if (!notes.count && !str_eq(kept_text, arch_list_text(arena, targets)))
        PUSH(arena, notes,
             str_fmt(arena, "%s has other code for GPUs that its flags do not name, so it gets %s",
                     subject, kept_text));
    return notes;
}

bool differs_from_specialised(ArchList named, int sm, SourceFile *source) {
    const CodeTraits *traits = &own_code_of(source)->traits;
    if (traits->tests_gpu_features)
        return true;
    EACH (target, named)
        if (!traits_differ_between(traits, target->sm, sm))
            return false;
    return true;
}
