/* Finds the best pair of tools among those that break no limit. */
#include "resolve/resolve.h"

#include "base/version.h"
#include "resolve/offers.h"
#include "resolve/reasons.h"

#include <stdlib.h>

typedef VEC(const Toolkit *) Toolkits;
typedef VEC(const Compiler *) Compilers;

/* A pair's merits are compared in this order; higher is better. Among equals the first one found
 * wins. */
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

/* Without CUDA, one NULL. */
static Toolkits usable_toolkits(const Constraints *constraints, bool with_offers) {
    Arena *arena = constraints->arena;
    const Facts *facts = constraints->facts;
    const Requirements *needs = constraints->needs;
    Toolkits usable = {0};
    if (!needs->cuda) {
        PUSH(arena, usable, NULL);
        return usable;
    }

    EACH (toolkit, facts->toolkits)
        if (!toolkit_objection(constraints, toolkit))
            PUSH(arena, usable, toolkit);

    OfferList offers =
        toolkit_offers(arena, constraints->rules, &facts->machine, facts->torch.cuda);
    EACH (offer, offers) {
        if (!with_offers || strs_has(needs->spent_offers, offer->name))
            continue;
        Toolkit *offered = NEW(arena, Toolkit);
        *offered = offered_toolkit(arena, constraints->rules, offer, str_or(needs->store, "/"));
        if (!toolkit_objection(constraints, offered))
            PUSH(arena, usable, offered);
    }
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

static ToolPair best_pair(const Constraints *constraints, bool with_offers) {
    Compilers compilers = all_compilers(constraints, with_offers);
    Toolkits toolkits = usable_toolkits(constraints, with_offers);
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

/* Whatever the compilers. */
static const Toolkit *best_installed_toolkit(const Constraints *constraints) {
    Toolkits toolkits = usable_toolkits(constraints, false);
    const Toolkit *best = NULL;
    EACH (toolkit, toolkits)
        if (!best || beats(constraints, (ToolPair){*toolkit}, (ToolPair){best}))
            best = *toolkit;
    return best;
}

StrList toolchain_downloads(Arena *arena, const Toolchain *toolchain) {
    return STRS(arena, toolchain->toolkit ? toolchain->toolkit->to_fetch : NULL,
                toolchain->compiler ? toolchain->compiler->to_fetch : NULL);
}

static bool check_torch(Arena *arena, const Facts *facts, const Requirements *needs,
                        Diagnostics *diags) {
    const Torch *torch = &facts->torch;
    if (torch->problem)
        return FAIL(diags, STATUS_NO_TOOLCHAIN, "torch",
                    .what = str_fmt(arena, "%s cannot import torch", facts->python.executable),
                    .why = torch->problem,
                    .fix = "install torch there, or give --python the interpreter that has it");
    if (!facts->python.include_dirs.count)
        return FAIL(
            diags, STATUS_NO_TOOLCHAIN, "python-headers",
            .what = str_fmt(arena, "%s has no Python.h", facts->python.executable),
            .fix = str_fmt(
                arena,
                "install its headers: python%s-dev on Debian and Ubuntu, python3-devel on Red Hat",
                version_major_minor(arena, facts->python.version)));
    if (needs->cuda && !torch->cuda)
        return FAIL(diags, STATUS_NO_TOOLCHAIN, "torch",
                    .what = str_fmt(arena, "this build needs CUDA, and torch %s is a %s build",
                                    torch->version, torch->hip ? "ROCm" : "CPU-only"),
                    .fix =
                        "install a CUDA build of torch, or leave out the features that need CUDA");
    return true;
}

bool resolve_toolchain(Arena *arena, const Facts *facts, const Rules *rules,
                       const Requirements *needs, Toolchain *out, Diagnostics *diags) {
    Constraints constraints = {arena, facts, rules, needs};
    *out = (Toolchain){0};
    if (!check_torch(arena, facts, needs, diags))
        return false;

    ToolPair pair = best_pair(&constraints, needs->may_fetch && !needs->offline);
    if (!pair.compiler) {
        out->toolkit = best_installed_toolkit(&constraints);
        return refuse_toolchain(&constraints, best_pair(&constraints, true), out, diags);
    }

    out->toolkit = pair.toolkit;
    out->compiler = pair.compiler;
    out->static_libstdcxx = compiler_outruns_runtime(&constraints, pair.compiler);
    if (pair.toolkit)
        arch_choose(arena, rules, facts, pair.toolkit, &needs->architectures, &out->architectures);
    explain_choice(&constraints, out);
    return true;
}

PairList toolchain_versions(Arena *arena, const Facts *facts, const Toolchain *toolchain) {
    PairList versions = {0};
    PUSH(arena, versions, (Pair){"torch", facts->torch.version});
    PUSH(arena, versions, (Pair){"Python", facts->python.version});
    if (toolchain->toolkit)
        PUSH(arena, versions, (Pair){"CUDA", toolchain->toolkit->version});
    return versions;
}
