/* What doctor prints. */
#include "cli/doctor.h"

#include "cli/report.h"
#include "format/json.h"

enum { MODULES_SHOWN = 4 };

/* Why there is none, or NULL. Nothing is fetched or compiled. */
static const char *choose_toolchain(Job *job) {
    Diagnostics failure = {.arena = job->arena};
    job->only_looking = true;
    job->needs.cuda = job->facts.torch.cuda != NULL;
    return job_obtain_toolchain(job, true, &failure) ? NULL : failure.problems.items->what;
}

static void add_rows(Buffer *out, const char *title, StrList rows) {
    buffer_fmt(out, "%-10s %s\n", title,
               str_or(strs_join(out->arena, rows, "\n           "), "none"));
}

static const char *tool_row(Arena *arena, const char *title, const char *path,
                            const char *problem) {
    return problem ? str_fmt(arena, "%s: %s", path, problem)
                   : str_fmt(arena, "%s (%s)", title, path);
}

static void add_machine(Buffer *out, const Facts *facts) {
    Arena *arena = out->arena;
    const Torch *torch = &facts->torch;
    StrList gpus = {0}, toolkits = {0}, compilers = {0};
    EACH (gpu, facts->driver.gpus)
        PUSH(arena, gpus, str_fmt(arena, "%s (sm_%d)", str_or(gpu->name, "GPU"), gpu->sm));
    EACH (toolkit, facts->toolkits)
        PUSH(arena, toolkits,
             tool_row(arena, toolkit->problem ? NULL : toolkit_title(arena, toolkit), toolkit->root,
                      toolkit->problem));
    EACH (compiler, facts->compilers)
        PUSH(arena, compilers,
             tool_row(arena, compiler->problem ? NULL : compiler_title(arena, compiler),
                      compiler->path, compiler->problem));
    add_rows(out, "python",
             STRS(arena, tool_row(arena, facts->python.version, facts->python.executable, NULL)));
    add_rows(out, "torch",
             STRS(arena, torch->problem
                             ? NULL
                             : str_fmt(arena, "%s: CUDA %s, C++11 ABI %d", torch->version,
                                       str_or(torch->cuda, "none"), torch->cxx11_abi)));
    add_rows(out, "libraries",
             STRS(arena, str_fmt(arena, "glibc %s", str_or(facts->machine.glibc, "unknown")),
                  facts->runtime.libstdcxx
                      ? str_fmt(arena, "GLIBCXX %s (%s)", facts->runtime.glibcxx,
                                facts->runtime.libstdcxx)
                      : NULL));
    add_rows(out, "driver",
             STRS(arena, facts->driver.cuda ? str_fmt(arena, "CUDA %s", facts->driver.cuda) : NULL,
                  facts->driver.problem));
    add_rows(out, "GPUs", gpus);
    add_rows(out, "toolkits", toolkits);
    add_rows(out, "compilers", compilers);
}

static const char *subject_of(Arena *arena, const Finding *finding) {
    size_t count = finding->modules.count,
           shown = count > MODULES_SHOWN ? MODULES_SHOWN - 1 : count;
    if (!count || (count == 1 && str_eq(finding->modules.items[0], finding->package)))
        return finding->package;
    return str_fmt(arena, "%s (%s%s)", finding->package,
                   strs_join(arena, strs_from(arena, finding->modules.items, shown), ", "),
                   shown < count ? str_fmt(arena, " and %zu more", count - shown) : "");
}

static const char *counted(Arena *arena, size_t count, const char *noun) {
    return str_fmt(arena, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static const char *checkup_text(Job *job, const Checkup *checkup, const char *no_toolchain) {
    Arena *arena = job->arena;
    Buffer out = {.arena = arena};
    add_machine(&out, &job->facts);
    StrList downloads = no_toolchain ? (StrList){0} : toolchain_downloads(arena, &job->toolchain);
    add_rows(&out, "would use",
             STRS(arena,
                  no_toolchain ? str_fmt(arena, "nothing: %s", no_toolchain) : report_tools(job),
                  downloads.count
                      ? str_fmt(arena, "after fetching %s", strs_join(arena, downloads, " and "))
                      : NULL));
    size_t faults = 0;
    EACH (finding, checkup->findings) {
        faults += finding->fault;
        buffer_fmt(&out, "\n%s[%s]: %s: %s\n", finding->fault ? "fault" : "warning", finding->kind,
                   subject_of(arena, finding), finding->cause);
        EACH (detail, finding->details)
            buffer_fmt(&out, "  %s\n", *detail);
        buffer_fmt(&out, "  fix: %s\n", finding->fix);
    }
    buffer_add(&out, "\n");
    EACH (check, checkup->skipped)
        buffer_fmt(&out, "not checked: %s\n", *check);
    if (checkup->rebuilt.count)
        buffer_fmt(&out, "rebuilt %s\n", strs_join(arena, checkup->rebuilt, ", "));
    buffer_fmt(&out, "checked %s in %s: %s\n", counted(arena, checkup->modules, "module"),
               counted(arena, checkup->packages, "package"),
               faults ? counted(arena, faults, "fault") : "no fault");
    return out.text;
}

static const Field finding_fields[] = {
    FIELD(Finding, kind, FIELD_TEXT),    FIELD(Finding, fault, FIELD_BOOL),
    FIELD(Finding, package, FIELD_TEXT), FIELD(Finding, modules, FIELD_TEXTS),
    FIELD(Finding, files, FIELD_TEXTS),  FIELD(Finding, cause, FIELD_TEXT),
    FIELD(Finding, symbol, FIELD_TEXT),  FIELD(Finding, version, FIELD_TEXT),
    FIELD(Finding, library, FIELD_TEXT), FIELD(Finding, details, FIELD_TEXTS),
    FIELD(Finding, fix, FIELD_TEXT),
};
static const Schema finding_schema = SCHEMA(Finding, finding_fields);

static const char *checkup_json(Job *job, const Checkup *checkup, const char *no_toolchain) {
    Arena *arena = job->arena;
    Node root = node_map(), findings = node_list();
    EACH (finding, checkup->findings)
        node_append(arena, &findings, schema_write(arena, &finding_schema, finding, KEEP_EMPTY));
    node_set(arena, &root, "ok",
             node_bool(job->status == STATUS_OK && !job->diags->problems.count));
    node_set(arena, &root, "findings", findings);
    node_set(arena, &root, "modules", node_number(arena, (double)checkup->modules));
    node_set(arena, &root, "packages", node_number(arena, (double)checkup->packages));
    node_set(arena, &root, "rebuilt", node_texts(arena, checkup->rebuilt));
    node_set(arena, &root, "skipped", node_texts(arena, checkup->skipped));
    node_set(arena, &root, "toolchain", no_toolchain ? node_text(NULL) : report_toolchain(job));
    node_set(arena, &root, "facts", schema_write(arena, &facts_schema, &job->facts, KEEP_EMPTY));
    return json_render(arena, &root);
}

const char *checkup_report(Job *job, const Checkup *checkup) {
    const char *no_toolchain = choose_toolchain(job);
    return job->options->json ? checkup_json(job, checkup, no_toolchain)
                              : checkup_text(job, checkup, no_toolchain);
}
