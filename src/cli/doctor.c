/* The commands that look into trouble: doctor, explain and probe. */
#include "cli/commands.h"

#include "cli/report.h"
#include "diagnose/doctor.h"
#include "diagnose/explain.h"
#include "diagnose/rebuild.h"
#include "environment/change.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

/* Adds the toolchain that a build would take. Nothing is fetched or compiled. */
static const char *render(const Session *session, Search *search, const DoctorReport *report,
                          bool json) {
    Arena *arena = session->arena;
    Session look = session_look(session);
    Toolchain toolchain;
    bool found = obtain_for_torch(&look, search, &toolchain);
    if (json)
        return doctor_json(arena, report, session->facts,
                           found ? report_toolchain(session, &toolchain, NULL) : node_text(NULL),
                           !report->faults && !session->diags->problems.count);

    StrList lines =
        STRS(arena, found ? toolchain_title(arena, &toolchain)
                          : str_fmt(arena, "nothing: %s", look.diags->problems.items->what));
    StrList downloads = found ? toolchain_downloads(arena, &toolchain) : (StrList){0};
    if (downloads.count)
        PUSH(arena, lines,
             str_fmt(arena, "after fetching %s", strs_join(arena, downloads, " and ")));
    return doctor_text(arena, report, session->facts, lines);
}

/* A rebuild that fails takes back only itself. */
static bool run_and_fix(const Session *session, const Request *pattern,
                        const DoctorRequest *request, DoctorReport *report) {
    Change change;
    if (!change_begin(session, &change))
        return false;

    change.keeping = KEEPS_EACH;
    bool has_report = doctor_run(request, report, session->diags);
    return change_end(session, pattern, &change, has_report);
}

Output command_doctor(const Session *session, const Options *options) {
    Arena *arena = session->arena;
    const Settings *settings = &session->settings;
    const char *arch = options->request.arch;
    AddressTable addresses;
    Rebuilder rebuilder = {session, &options->request};
    DoctorRequest request = {
        session->facts,          session->rules,          &addresses,
        settings->facts != NULL, .files = options->words, .rebuild = options->fix ? rebuild : NULL,
        .context = &rebuilder};
    Search search;
    if (options->fix && !settings->dry_run && !settle_environment(session))
        return (Output){0};
    if (!search_start(session, arch, NULL, &search) ||
        !session_probe_target(session, options->words.count ? &request.elsewhere : NULL) ||
        !load_addresses(arena, &addresses, session->diags))
        return (Output){0};

    if (arch)
        request.gpus = search.needs.architectures.list;
    const Pair named[] = {
        {"--arch", arch}, {"--python", settings->python}, {"--facts", settings->facts}};
    for (const Pair *option = named; option < named + COUNT_OF(named); option++)
        if (option->value)
            strs_extend(arena, &request.target_words, STRS(arena, option->key, option->value));

    DoctorReport report;
    bool changes_environment = options->fix && !settings->dry_run && !request.elsewhere;
    request.imports = changes_environment && !request.given_facts && !request.files.count;
    bool has_report = changes_environment
                          ? run_and_fix(session, &options->request, &request, &report)
                          : doctor_run(&request, &report, session->diags);
    if (!has_report)
        return (Output){0};
    return (Output){render(session, &search, &report, options->json),
                    report.faults ? STATUS_FAILED : STATUS_OK};
}

/* From standard input if `path` is NULL. False, with errno set, if it cannot be read. */
static bool read_log(const char *path, Explainer *explainer) {
    int file = path ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    char bytes[1 << 16];
    ssize_t size = -1;
    while (file >= 0 && (size = read(file, bytes, sizeof bytes)) > 0)
        explainer_add(explainer, bytes, (size_t)size);
    if (path && file >= 0)
        close(file);
    return size == 0;
}

/* Each piece of a log takes a few megabytes and frees them. Asking the kernel for them anew each
 * time would be a fifth of the work. */
static void keep_freed_memory(void) {
#ifdef M_TRIM_THRESHOLD
    enum { KEPT_BYTES = 16 << 20 };
    mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
    mallopt(M_MMAP_THRESHOLD, KEPT_BYTES);
#endif
}

Output command_explain(const Session *session, const Options *options) {
    Arena *arena = session->arena;
    const char *path = str_eq(options->request.target, "-") ? NULL : options->request.target;
    if (!path && isatty(STDIN_FILENO))
        SAY(session->diags, LEVEL_NOTE, "paste the log, then press Ctrl-D");

    keep_freed_memory();
    Explainer *explainer = explainer_start(arena, session->rules);
    if (!read_log(path, explainer)) {
        FAIL(session->diags, STATUS_USAGE, "file", .why = str_copy(arena, strerror(errno)),
             .what = str_fmt(arena, "cannot read %s", str_or(path, "standard input")),
             .fix = "give the path of a log, or pipe one in: COMMAND 2>&1 | extbuild explain");
        return (Output){0};
    }

    Verdict verdict = explainer_finish(explainer);
    return (Output){options->json ? verdict_json(arena, &verdict) : verdict_text(arena, &verdict),
                    verdict.first.evidence.text ? STATUS_OK : STATUS_FAILED};
}

Output command_probe(const Session *session, const Options *options) {
    (void)options;
    return (Output){session_probe(session) ? facts_render(session->arena, session->facts) : NULL};
}
