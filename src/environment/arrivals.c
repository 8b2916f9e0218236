#include "environment/arrivals.h"

#include "base/path.h"
#include "diagnose/doctor.h"
#include "diagnose/rebuild.h"
#include "os/fs.h"
#include "os/reads.h"
#include "source/locate.h"
#include "toolchain/obtain.h"

Snapshot snapshot_take(const Session *session) {
    Arena *arena = session->arena;
    StrList folders = fs_glob(arena, session->facts->python.site_packages, "*.dist-info");
    Snapshot snapshot = {0};
    EACH (folder, folders)
        PUSH(arena, snapshot,
             (Pair){path_name(*folder), reads_stamp(arena, path_join(arena, *folder, "RECORD"))});
    return snapshot;
}

StrList snapshot_arrivals(const Session *session, Snapshot before) {
    Arena *arena = session->arena;
    Snapshot now = snapshot_take(session);
    StrList names = {0};
    EACH (package, now)
        if (!str_eq(pairs_get(before, package->key), package->value))
            PUSH(arena, names, str_canonical_name(arena, str_until(arena, package->key, "-")));
    return names;
}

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

static void remove_again(const Session *session, StrList names) {
    if (names.count && packages_uninstall(session->client, names, session->diags))
        SAY(session->diags, LEVEL_NOTE, "removed again: %s", strs_join(session->arena, names, " "));
}

bool arrivals_check(const Session *session, const Request *pattern, Snapshot before,
                    StrList unfit) {
    Arena *arena = session->arena;
    StrList arrived = snapshot_arrivals(session, before), broken = {0};
    EACH (name, unfit)
        if (strs_has(arrived, *name))
            PUSH(arena, broken, *name);
    remove_again(session, broken);
    if (broken.count)
        return FAIL(session->diags, STATUS_FAILED, "other-torch",
                    .what = str_fmt(arena, "%s was built before torch became %s",
                                    strs_join(arena, broken, ", "), session->facts->torch.version),
                    .fix = "run the same command again; under uv, first: uv cache clean NAME");
    if (!arrived.count || session->facts->torch.problem)
        return true;

    DoctorReport report;
    if (!examine_and_mend(session, pattern, strs_has(arrived, "torch") ? (StrList){0} : arrived,
                          &report))
        return false;
    EACH (each, report.findings) {
        const char *name = str_canonical_name(arena, each->package);
        if (!each->finding.fault || !each->finding.rebuilding || str_eq(name, "torch") ||
            !strs_has(arrived, name)) {
            SAY(session->diags, each->finding.fault ? LEVEL_WARNING : LEVEL_DETAIL, "%s: %s; %s",
                each->package, each->finding.cause, each->finding.fix);
            continue;
        }
        strs_add_new(arena, &broken, name);
        FAIL(session->diags, STATUS_FAILED, each->kind, .fix = each->finding.fix,
             .what = str_fmt(arena, "%s does not work here", each->package),
             .why = each->finding.cause);
    }
    remove_again(session, broken);
    return !session->diags->problems.count;
}
