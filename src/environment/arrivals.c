#include "environment/arrivals.h"

#include "diagnose/doctor.h"
#include "diagnose/rebuild.h"
#include "source/locate.h"
#include "toolchain/obtain.h"

static bool examine_and_mend(const Session *session, const Request *pattern, StrList names,
                             DoctorReport *report) {
    Arena *arena = session->arena;
    AddressTable addresses;
    Search search;
    if (!load_addresses(arena, &addresses, session->diags) ||
        !search_start(session, pattern->arch, NULL, &search))
        return false;

    /* A rebuild that fails leaves its problem, and the finding that called for it. */
    Rebuilder rebuilder = {session, pattern};
    DoctorRequest request = {session->facts,     session->rules,        &addresses,
                             .rebuild = rebuild, .context = &rebuilder, .names = names};
    if (pattern->arch)
        request.gpus = search.needs.architectures.list;
    return doctor_run(&request, report, session->diags);
}

static StrList arrived_names(Arena *arena, const Arrivals *arrivals) {
    return installed_names(arena, transaction_arrivals(arena, arrivals->transaction));
}

static void judge_findings(const Session *session, const DoctorReport *report, Arrivals *arrivals) {
    Arena *arena = session->arena;
    StrList arrived = arrived_names(arena, arrivals);
    EACH (each, report->findings) {
        const char *name = str_canonical_name(arena, each->package);
        bool is_arrival = strs_has(arrived, name) && !str_eq(name, "torch");
        if (!each->finding.fault || !each->finding.rebuilding || !is_arrival) {
            SAY(session->diags, each->finding.fault ? LEVEL_WARNING : LEVEL_DETAIL, "%s: %s; %s",
                each->package, each->finding.cause, each->finding.fix);
            continue;
        }

        strs_add_new(arena, &arrivals->broken, name);
        FAIL(session->diags, STATUS_FAILED, each->kind, .fix = each->finding.fix,
             .what = str_fmt(arena, "%s does not work here", each->package),
             .why = each->finding.cause);
    }

    EACH (name, report->rebuilt)
        PUSH(arena, arrivals->rebuilt, str_canonical_name(arena, *name));
}

/* A rebuild may bring dependencies of its own, so this goes on until nothing new has come. */
static bool examine_all(const Session *session, Arrivals *arrivals) {
    Arena *arena = session->arena;
    StrList examined = {0};
    for (;;) {
        StrList arrived = arrived_names(arena, arrivals), names = {0};
        EACH (name, arrived)
            if (!strs_has(examined, *name))
                PUSH(arena, names, *name);
        if (!names.count)
            return true;

        strs_extend(arena, &examined, names);
        if (strs_has(names, "torch"))
            names = (StrList){0};

        DoctorReport report;
        if (!examine_and_mend(session, arrivals->pattern, names, &report))
            return false;
        judge_findings(session, &report, arrivals);
    }
}

static void refuse_unfit(const Session *session, Arrivals *arrivals) {
    Arena *arena = session->arena;
    StrList arrived = arrived_names(arena, arrivals);
    EACH (name, arrivals->unfit) {
        if (!strs_has(arrived, *name) || strs_has(arrivals->rebuilt, *name))
            continue;

        strs_add_new(arena, &arrivals->broken, *name);
        FAIL(session->diags, STATUS_FAILED, "other-torch",
             .what = str_fmt(arena, "%s was built before torch became %s", *name,
                             session->facts->torch.version),
             .fix = "install that torch first, by itself; under uv, then: uv cache clean NAME");
    }
}

bool arrivals_judge(const Session *session, Arrivals *arrivals) {
    if (!session->facts->torch.problem && !examine_all(session, arrivals))
        return false;

    refuse_unfit(session, arrivals);
    arrivals->is_judged = true;
    return !session->diags->problems.count;
}

bool arrivals_check(const Session *session, const Request *pattern, Snapshot before,
                    StrList unfit) {
    Transaction none = {.rollback.before = before};
    none.journal.layout = layout_of(session->arena, session->facts->python.site_packages);
    return arrivals_judge(session,
                          &(Arrivals){.transaction = &none, .pattern = pattern, .unfit = unfit});
}
