#include "environment/arrivals.h"

#include "build/run_time_note.h"
#include "build/waiting_record.h"
#include "diagnose/doctor.h"
#include "diagnose/rebuild.h"
#include "source/locate.h"
#include "toolchain/obtain.h"
#include "verify/imports.h"
#include "wheel/install.h"

static StrList arrived_names(Arena *arena, const Arrivals *arrivals) {
    return installed_names(arena, transaction_arrivals(arena, arrivals->transaction));
}

static bool examine_and_mend(const Session *session, const Arrivals *arrivals, StrList names,
                             DoctorReport *report) {
    const Request *pattern = arrivals->pattern;
    Arena *arena = session->arena;
    AddressTable addresses;
    Search search;
    if (!load_addresses(arena, &addresses, session->diags) ||
        !search_start(session, pattern->arch, NULL, &search))
        return false;

    /* A rebuild that fails leaves its problem, and the finding that called for it. */
    Rebuilder rebuilder = {
        .session = session, .options = pattern, .arrived = arrived_names(arena, arrivals)};
    DoctorRequest request = {.facts = session->facts,
                             .rules = session->rules,
                             .addresses = &addresses,
                             .rebuild = rebuild,
                             .context = &rebuilder,
                             .is_strict = true,
                             .names = names};
    if (pattern->arch)
        request.gpus = search.needs.architectures.list;
    return doctor_run(&request, report, session->diags);
}

static void judge_findings(const Session *session, const DoctorReport *report, Arrivals *arrivals) {
    Arena *arena = session->arena;
    StrList arrived = arrived_names(arena, arrivals);
    EACH (each, report->findings) {
        const char *name = str_canonical_name(arena, each->package);
        bool is_arrival = strs_has(arrived, name) && !str_eq(name, "torch");
        bool is_our_doing = is_arrival || each->is_ours_for_other_torch;
        if (!each->finding.fault || !each->finding.rebuilding || !is_our_doing) {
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
        if (!examine_and_mend(session, arrivals, names, &report))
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

/* None for pure Python, which no installer tries either. */
static StrList names_to_import(Arena *arena, const char *dist_info) {
    PairList listed = install_listed_files(arena, dist_info);
    StrList files = {0}, top_modules = {0};
    bool is_compiled = false;
    EACH (file, listed) {
        PUSH(arena, files, file->key);
        bool is_library = str_ends(file->key, ".so");
        is_compiled |= is_library;
        if (is_library && !str_has(file->key, "/"))
            PUSH(arena, top_modules, str_until(arena, file->key, "."));
    }
    if (!is_compiled)
        return (StrList){0};

    /* A package may have to prepare for its modules, so those count only where there is none. */
    StrList names = import_names(arena, installed_name(arena, dist_info), files);
    return names.count ? names : top_modules;
}

/* A Dockerfile may install a system library after the package that needs it. */
static bool is_failure(Arena *arena, const Arrivals *arrivals, const InstalledImport *import) {
    if (import->result.verdict != IMPORT_FAILS_IN_MODULE)
        return false;

    const char *name = installed_name(arena, import->dist_info);
    bool is_new = !snapshot_find(arena, arrivals->transaction->rollback.before, name).count;
    return !is_new || !import->result.lacks_library;
}

static bool import_all(const Session *session, Arrivals *arrivals) {
    Arena *arena = session->arena;
    if (session->settings.facts) /* they are for another machine */
        return true;

    StrList arrived = transaction_arrivals(arena, arrivals->transaction);
    InstalledImports imports = {0};
    EACH (dist_info, arrived)
        if (!strs_has(arrivals->broken, installed_name(arena, *dist_info)))
            PUSH(arena, imports,
                 (InstalledImport){.dist_info = *dist_info,
                                   .names = names_to_import(arena, *dist_info)});
    if (!imports_try(session->facts, session->rules, imports, session->diags))
        return false;

    EACH (import, imports) {
        const char *name = installed_name(arena, import->dist_info);
        if (is_failure(arena, arrivals, import)) {
            PUSH(arena, arrivals->broken, name);
            import_fail(session->diags, name, &import->result);
        } else if (import->result.verdict > IMPORT_NEEDS_DRIVER) {
            SAY(session->diags, LEVEL_WARNING, "%s is installed, but %s", name,
                import->result.failure);
        }
    }
    return true;
}

static void attach_records(Arena *arena, const Arrivals *arrivals) {
    StrList arrived = transaction_arrivals(arena, arrivals->transaction);
    EACH (dist_info, arrived)
        waiting_record_attach(arena, *dist_info);
}

static void note_those_that_compile(const Session *session, const Arrivals *arrivals) {
    StrList arrived = transaction_arrivals(session->arena, arrivals->transaction);
    EACH (dist_info, arrived)
        run_time_note(session, *dist_info);
}

bool arrivals_judge(const Session *session, Arrivals *arrivals) {
    attach_records(session->arena, arrivals);
    if (!session->facts->torch.problem && !examine_all(session, arrivals))
        return false;

    refuse_unfit(session, arrivals);
    if (!import_all(session, arrivals))
        return false;

    note_those_that_compile(session, arrivals);
    arrivals->is_judged = true;
    return !session->diags->problems.count;
}
