#include "resolve/search.h"

#include "base/version.h"
#include "resolve/offers.h"

#include <stdlib.h>

typedef VEC(const Toolkit *) Toolkits;
typedef VEC(const Compiler *) Compilers;

/* Compared in order; higher is better. Among equals the first one found wins. */
enum {
    FEW_DOWNLOADS,
    TOOLKIT_NAMED,
    SAME_MINOR,
    TOOLKIT_HERE,
    NEAR_MINOR,
    DYNAMIC_LIBSTDCXX,
    COMPILER_NAMED,
    IS_GCC,
    CRITERIA
};
typedef struct {
    int of[CRITERIA];
} Merit;

/* Variables, unlike places, are written in capitals. */
bool is_preferred(const char *origin) {
    return origin && *origin >= 'A' && *origin <= 'Z' && !str_eq(origin, "PATH");
}

static Merit merit_of(const Constraints *constraints, ToolPair pair) {
    Merit merit = {0};
    if (pair.toolkit) {
        int ahead = version_part(pair.toolkit->version, 1) -
                    version_part(constraints->facts->torch.cuda, 1);
        merit.of[FEW_DOWNLOADS] -= pair.toolkit->to_fetch != NULL;
        merit.of[TOOLKIT_NAMED] = is_preferred(pair.toolkit->origin);
        merit.of[SAME_MINOR] = ahead == 0;
        merit.of[TOOLKIT_HERE] = !pair.toolkit->to_fetch;
        merit.of[NEAR_MINOR] = -2 * abs(ahead) + (ahead > 0);
    }
    if (pair.compiler) {
        merit.of[FEW_DOWNLOADS] -= pair.compiler->to_fetch != NULL;
        merit.of[DYNAMIC_LIBSTDCXX] = !compiler_outruns_runtime(constraints, pair.compiler);
        merit.of[COMPILER_NAMED] = is_preferred(pair.compiler->origin);
        merit.of[IS_GCC] = str_eq(pair.compiler->family, "gcc");
    }
    return merit;
}

static bool beats(const Constraints *constraints, ToolPair challenger, ToolPair holder) {
    Merit first = merit_of(constraints, challenger), second = merit_of(constraints, holder);
    for (int i = 0; i < CRITERIA; i++)
        if (first.of[i] != second.of[i])
            return first.of[i] > second.of[i];
    return false;
}

static Toolkits usable_toolkits(const Constraints *constraints, bool with_offers) {
    Arena *arena = constraints->arena;
    const Facts *facts = constraints->facts;
    Toolkits all = {0}, usable = {0};
    EACH (toolkit, facts->toolkits)
        PUSH(arena, all, toolkit);
    OfferList offers =
        toolkit_offers(arena, constraints->rules, &facts->machine, facts->torch.cuda);
    EACH (offer, offers) {
        if (!with_offers || strs_has(constraints->needs->spent_offers, offer->name))
            continue;
        Toolkit *offered = NEW(arena, Toolkit);
        *offered = offered_toolkit(arena, constraints->rules, offer,
                                   str_or(constraints->needs->store, "/"));
        PUSH(arena, all, offered);
    }
    EACH (toolkit, all)
        if (!toolkit_objection(constraints, *toolkit))
            PUSH(arena, usable, *toolkit);
    return usable;
}

static Compilers all_compilers(const Constraints *constraints, bool with_offers) {
    Arena *arena = constraints->arena;
    const Facts *facts = constraints->facts;
    Compilers all = {0};
    EACH (compiler, facts->compilers)
        PUSH(arena, all, compiler);
    OfferList offers = compiler_offers(arena, constraints->rules, &facts->machine);
    EACH (offer, offers) {
        if (!with_offers || strs_has(constraints->needs->spent_offers, offer->name))
            continue;
        Compiler *offered = NEW(arena, Compiler);
        *offered =
            offered_compiler(arena, &facts->machine, offer, str_or(constraints->needs->store, "/"));
        PUSH(arena, all, offered);
    }
    return all;
}

ToolPair best_pair(const Constraints *constraints, bool with_offers) {
    Compilers compilers = all_compilers(constraints, with_offers);
    Toolkits toolkits = {0};
    if (constraints->needs->cuda)
        toolkits = usable_toolkits(constraints, with_offers);
    else
        PUSH(constraints->arena, toolkits, NULL);
    ToolPair best = {0};
    EACH (toolkit, toolkits) {
        EACH (compiler, compilers) {
            ToolPair pair = {*toolkit, *compiler};
            if (!compiler_objection(constraints, *compiler, *toolkit) &&
                (!best.compiler || beats(constraints, pair, best)))
                best = pair;
        }
    }
    return best;
}

const Toolkit *best_installed_toolkit(const Constraints *constraints) {
    Toolkits toolkits = usable_toolkits(constraints, false);
    const Toolkit *best = NULL;
    EACH (toolkit, toolkits)
        if (!best || beats(constraints, (ToolPair){*toolkit}, (ToolPair){best}))
            best = *toolkit;
    return best;
}

bool has_installed_compiler(const Constraints *constraints, const Toolkit *toolkit) {
    EACH (compiler, constraints->facts->compilers)
        if (!compiler_objection(constraints, compiler, toolkit))
            return true;
    return false;
}
