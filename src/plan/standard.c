#include "plan/standard.h"

#include <sys/param.h>

/* The default of gcc 11 to 15, clang 16 and nvcc 12. It is also the last standard under which
 * nearly all code for older releases of torch was built. */
enum { LONG_USUAL_STANDARD = 17 };

int standard_of_torch(int usual, RepairList repairs) {
    int needed = usual;
    EACH (repair, repairs)
        needed = MAX(needed, (*repair)->std);
    return needed;
}

static RepairList guards_between(Arena *arena, const Rules *rules, int from, int to,
                                 SourceFile *source, Fallbacks fallbacks) {
    const Fallback *dropped = fallback_of_kind(fallbacks, FALLBACK_NO_GUARDS);
    RepairList guards = {0};
    EACH (guard, rules->repairs) {
        if (guard->raised_to <= from || guard->raised_to > to)
            continue;
        if (dropped && strs_has(dropped->guards, guard->name))
            continue;
        if (traits_call_for(&own_code_of(source)->traits, guard))
            PUSH(arena, guards, guard);
    }
    return guards;
}

static int other_standard(StandardRequest request, int own, int used) {
    if (own && used > own)
        return own;

    /* It may reach torch by a way that its text does not show, or count on its module's flags. */
    int highest = MAX(request.torch, request.highest);
    if (highest > used)
        return highest;

    if (!request.named && used > LONG_USUAL_STANDARD)
        return LONG_USUAL_STANDARD;
    return used;
}

static int own_standard(StandardRequest request) {
    return request.named ? request.named : request.usual;
}

int standard_forced(StandardRequest request, SourceFile *source) {
    if (own_standard(request) < request.torch && own_code_of(source)->needs_torchs_standard)
        return request.torch;
    return 0;
}

Standard standard_for(Arena *arena, const Rules *rules, StandardRequest request, SourceFile *source,
                      Fallbacks fallbacks) {
    int own = own_standard(request);
    Standard standard = {.std = MAX(own, standard_forced(request, source))};

    /* Under two standards, one header could give a struct two layouts within one library. */
    if (standard.std < request.others && own_code_of(source)->has_header_testing_standard)
        standard.std = request.others;
    standard.other_std = other_standard(request, own, standard.std);

    const Fallback *fallback = fallback_of_kind(fallbacks, FALLBACK_STANDARD);
    if (fallback)
        standard.std = standard.other_std = fallback->number;

    int written_for = own ? own : LONG_USUAL_STANDARD;
    standard.guards = guards_between(arena, rules, written_for, standard.std, source, fallbacks);
    return standard;
}
