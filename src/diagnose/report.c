/* What doctor prints. */
#include "diagnose/doctor.h"

#include "format/json.h"
#include "resolve/resolve.h"

enum { MODULES_SHOWN = 4 };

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

static const char *title_of(Arena *arena, const ReportedFinding *finding) {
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

static const char *last_line(Arena *arena, const DoctorReport *report) {
    const char *line =
        str_fmt(arena, "checked %s in %s: %s", counted(arena, report->modules, "module"),
                counted(arena, report->packages, "package"),
                report->faults ? counted(arena, report->faults, "fault") : "no fault");
    if (!report->import_failures.count)
        return line;
    return str_fmt(arena, "%s; but %s", line, strs_join(arena, report->import_failures, "; and "));
}

const char *doctor_text(Arena *arena, const DoctorReport *report, const Facts *facts,
                        StrList would_use) {
    Buffer out = {.arena = arena};
    add_machine(&out, facts);
    add_rows(&out, "would use", would_use);

    EACH (reported, report->findings) {
        const Finding *finding = &reported->finding;
        buffer_fmt(&out, "\n%s[%s]: %s: %s\n", finding->fault ? "fault" : "warning", reported->kind,
                   title_of(arena, reported), finding->cause);
        EACH (detail, finding->details)
            buffer_fmt(&out, "  %s\n", *detail);
        buffer_fmt(&out, "  fix: %s\n", finding->fix);
    }

    buffer_add(&out, "\n");
    EACH (check, report->skipped)
        buffer_fmt(&out, "not checked: %s\n", *check);
    if (report->rebuilt.count)
        buffer_fmt(&out, "rebuilt %s\n", strs_join(arena, report->rebuilt, ", "));
    if (!report->modules && !report->faults)
        buffer_add(&out, "no torch extension is installed, so there was nothing to check\n");
    else
        buffer_fmt(&out, "%s\n", last_line(arena, report));
    return out.text;
}

static Node finding_node(Arena *arena, const ReportedFinding *reported) {
    const Finding *finding = &reported->finding;
    Node node = node_map();
    node_set(arena, &node, "kind", node_text(reported->kind));
    node_set(arena, &node, "fault", node_bool(finding->fault));
    node_set(arena, &node, "package", node_text(reported->package));
    node_set(arena, &node, "modules", node_texts(arena, reported->modules));
    node_set(arena, &node, "files", node_texts(arena, reported->files));
    node_set(arena, &node, "cause", node_text(finding->cause));
    node_set(arena, &node, "symbol", node_text(finding->symbol));
    node_set(arena, &node, "version", node_text(finding->version));
    node_set(arena, &node, "library", node_text(finding->library));
    node_set(arena, &node, "details", node_texts(arena, finding->details));
    node_set(arena, &node, "fix", node_text(finding->fix));
    return node;
}

const char *doctor_json(Arena *arena, const DoctorReport *report, const Facts *facts,
                        Node toolchain, bool ok) {
    Node root = node_map(), findings = node_list();
    EACH (finding, report->findings)
        node_append(arena, &findings, finding_node(arena, finding));

    node_set(arena, &root, "ok", node_bool(ok));
    node_set(arena, &root, "findings", findings);
    node_set(arena, &root, "modules", node_number(arena, (double)report->modules));
    node_set(arena, &root, "packages", node_number(arena, (double)report->packages));
    node_set(arena, &root, "rebuilt", node_texts(arena, report->rebuilt));
    const char *failures = strs_join(arena, report->import_failures, "; and ");
    node_set(arena, &root, "import_failure", node_text(str_or(failures, NULL)));
    node_set(arena, &root, "skipped", node_texts(arena, report->skipped));
    node_set(arena, &root, "toolchain", toolchain);
    node_set(arena, &root, "facts", schema_write(arena, &facts_schema, facts, KEEP_EMPTY));
    return json_render(arena, &root);
}
