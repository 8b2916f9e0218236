#include "environment/change.h"

#include "build/importing.h"
#include "environment/arrivals.h"

bool change_begin(const Session *session, Change *out) {
    *out = (Change){0};
    const Python *python = &session->facts->python;
    const char *torch = torch_stamp(session);
    bool was_pending = transaction_is_pending(session->arena, python);
    if (!transaction_begin(python, &out->transaction, session->diags))
        return false;

    bool facts_hold = !was_pending && str_eq(torch, torch_stamp(session));
    if (facts_hold || session_probe_again(session))
        return true;

    transaction_roll_back(&out->transaction, session->diags);
    return false;
}

/* Whether each package that was there at the beginning is untouched. */
static bool has_only_added(Arena *arena, const Transaction *transaction) {
    Snapshot now = snapshot_of(arena, &transaction->journal.layout);
    return !snapshot_changes(arena, now, transaction->rollback.before).count;
}

/* The names of the arrivals that are not broken, and require none that is. */
static StrList sound_arrivals(Arena *arena, const Transaction *transaction, StrList broken) {
    StrList arrived = transaction_arrivals(arena, transaction);
    for (size_t i = 0; i < broken.count; i++)
        EACH (dist_info, arrived)
            if (strs_has(installed_requirements(arena, *dist_info, false), broken.items[i]))
                strs_add_new(arena, &broken, installed_name(arena, *dist_info));

    StrList sound = {0};
    EACH (dist_info, arrived)
        if (!strs_has(broken, installed_name(arena, *dist_info)))
            PUSH(arena, sound, installed_name(arena, *dist_info));
    return sound;
}

static bool may_keep_some(Arena *arena, const Change *change) {
    if (change->keeping == KEEPS_ADDITIONS)
        return has_only_added(arena, &change->transaction);
    return change->keeping == KEEPS_EACH;
}

/* Adds to `broken` each that a compiled module keeps from importing. */
static void check_builds(const Session *session, BuildList builds, StrList *broken) {
    EACH (build, builds) {
        const char *name = str_canonical_name(session->arena, (*build)->artifact.stage.name);
        if (!strs_has(*broken, name) && !importing_check(session, (BuildList){build, 1, 1}))
            PUSH(session->arena, *broken, name);
    }
}

bool change_end(const Session *session, const Request *pattern, Change *change, bool succeeded) {
    Arena *arena = session->arena;
    Transaction *transaction = &change->transaction;
    if (!succeeded && !may_keep_some(arena, change)) {
        transaction_roll_back(transaction, session->diags);
        return false;
    }

    Session checking = session_attempt(session);
    Arrivals arrivals = {.transaction = transaction, .pattern = pattern, .unfit = change->unfit};
    arrivals_judge(&checking, &arrivals);
    if (succeeded && arrivals.is_judged)
        check_builds(&checking, change->builds, &arrivals.broken);
    diag_adopt(session->diags, checking.diags);
    if (succeeded && !checking.diags->problems.count) {
        transaction_commit(transaction, session->diags);
        return true;
    }

    /* Mending may have replaced a package, and a check that broke off has cleared none. */
    StrList staying = {0};
    if (arrivals.is_judged && may_keep_some(arena, change))
        staying = sound_arrivals(arena, transaction, arrivals.broken);
    transaction_roll_back_except(transaction, staying, session->diags);
    if (staying.count)
        SAY(session->diags, LEVEL_NOTE,
            "the other packages stay installed; running again goes on with the rest");
    return false;
}

/* The options that were given for the target are not for its dependencies. */
static bool check_dependencies(const Session *session, const Request *request,
                               const Transaction *transaction) {
    Request pattern = {.arch = request->arch,
                       .cpu = request->cpu,
                       .exact = request->exact,
                       .no_prebuilt = request->no_prebuilt,
                       .wheels = request->wheels};
    Session checking = session_attempt(session);
    Arrivals arrivals = {.transaction = transaction, .pattern = &pattern};
    return arrivals_judge(&checking, &arrivals) || diag_adopt(session->diags, checking.diags);
}

bool change_build(const Session *session, RequestList requests, Goal goal, BuildList *out) {
    return build_all_checked(session, requests, goal, check_dependencies, out);
}
