#include "verify/imports.h"

#include "base/path.h"
#include "os/fs.h"
#include "os/limits.h"
#include "os/memo.h"
#include "os/python.h"
#include "rules/causes.h"
#include "store/entry.h"
#include "wheel/installed.h"

#include <ctype.h>
#include <stdlib.h>
#include <sys/param.h>

enum { TRACEBACK_LINES = 8, MOST_AT_ONCE = 8 };

static bool is_identifier(const char *name) {
    for (const char *letter = name; *letter; letter++)
        if (!isalnum((unsigned char)*letter) && *letter != '_')
            return false;
    return *name && !isdigit((unsigned char)*name);
}

StrList import_names(Arena *arena, const char *distribution, StrList files) {
    StrList incidental = STRS(arena, "test*", "example*", "bench*", "demo*", "doc", "docs",
                              "scripts", "tools", "third_party", "build*", "setup*");
    StrList names = {0}, others = {0};
    EACH (file, files) {
        const char *top = str_until(arena, *file, "/."), *rest = *file + strlen(top);
        bool is_package = str_eq(rest, "/__init__.py");
        bool holds_module = *rest == '/' && str_ends(rest, ".so");
        bool is_lone_file = str_eq(rest, ".py");
        bool is_importable = is_package || holds_module || is_lone_file;
        if (!is_importable || !is_identifier(top))
            continue;

        bool has_its_name = distribution && str_same_name(arena, top, distribution);
        if (!has_its_name && strs_any_glob(incidental, top))
            continue;

        if (has_its_name || holds_module)
            strs_add_new(arena, &names, top);
        else if (is_package)
            strs_add_new(arena, &others, top);
    }
    return names.count ? names : others;
}

ImportResult import_result(Arena *arena, const Facts *facts, const Rules *rules, const char *name,
                           const Node *answer) {
    if (node_get_bool(answer, "passed"))
        return (ImportResult){.verdict = IMPORT_WORKS};

    const char *output = str_or(node_get_text(answer, "output"), "");
    PairList versions = {0};
    PUSH(arena, versions, (Pair){"torch", facts->torch.version});
    PUSH(arena, versions, (Pair){"Python", facts->python.version});
    Complaints complaints = complaints_in(arena, rules, output);
    Explanation known = explain_complaints(arena, rules, &complaints, versions);
    StrList reasons = STRS(arena, str_trim(arena, str_tail(arena, output, 1)), known.cause);

    const char *library = node_get_text(answer, "missing_library");
    ImportResult result = {
        .verdict = IMPORT_FAILS_IN_PYTHON,
        .failure = str_fmt(arena, "'import %s' fails: %s", name, strs_join(arena, reasons, "; ")),
        .output = output,
        .module = node_get_text(answer, "module"),
        .lacks_library = library != NULL,
        .lacks_module = node_get_bool(answer, "lacks_dependency"),
        .was_killed = node_get_bool(answer, "killed")};
    if (node_get_bool(answer, "compiled"))
        result.verdict = IMPORT_FAILS_IN_MODULE;

    bool is_of_driver = str_starts(library, "libcuda.so") || str_starts(library, "libnvidia-");
    if (is_of_driver && !facts->driver.cuda)
        result.verdict = IMPORT_NEEDS_DRIVER;
    return result;
}

const char *imports_environment_state(Arena *arena, const Facts *facts) {
    Layout layout = layout_of(arena, facts->python.site_packages);
    return str_fmt(arena, "torch %s\n%s", str_or(facts->torch.version, "none"),
                   snapshot_text(arena, snapshot_of(arena, &layout)));
}

static Question question_for(Arena *arena, const char *dist_info, const char *state) {
    return (Question){.topic = "imports", .subject = fs_real(arena, dist_info), .state = state};
}

void imports_note_success(Arena *arena, const Facts *facts, const char *dist_info) {
    memo_keep(arena, question_for(arena, dist_info, imports_environment_state(arena, facts)),
              "works");
}

/* A module may come without any package, so the names in Python's folders count too. */
static Question absence_question(Arena *arena, const Facts *facts, const char *dist_info) {
    StrList folders = str_split(arena, getenv("PYTHONPATH"), ":");
    STRS_ADD(arena, &folders, facts->python.site_packages, path_parent(arena, facts->torch.folder));

    StrList state = STRS(arena, imports_environment_state(arena, facts));
    EACH (folder, folders) {
        StrList names = fs_list(arena, *folder);
        EACH (name, names)
            if (**name != '.' && !str_eq(*name, "__pycache__"))
                PUSH(arena, state, *name);
    }
    return (Question){.topic = "absence",
                      .subject = fs_real(arena, dist_info),
                      .state = strs_join(arena, state, "\n")};
}

void imports_note_failure(Arena *arena, const Facts *facts, const char *dist_info,
                          const char *failure) {
    if (str_has(failure, "ModuleNotFoundError: "))
        memo_keep(arena, absence_question(arena, facts, dist_info), failure);
}

const char *imports_known_failure(Arena *arena, const Facts *facts, const char *dist_info) {
    return memo_recall(arena, absence_question(arena, facts, dist_info));
}

typedef VEC(InstalledImport *) Queue;

typedef enum { AFTER_TORCH, ALONE, SIDE_BY_SIDE /* each without torch */ } Way;

static bool run_trials(const Facts *facts, const Rules *rules, Queue queue, Way way,
                       Diagnostics *diags) {
    Arena *arena = diags->arena;
    Node trials = node_list(), answers;
    EACH (import, queue)
        EACH (name, (*import)->names)
            node_append(arena, &trials, MAP_OF(arena, {"package", node_text(*name)}));
    if (!queue.count || !trials.children.count)
        return true;

    Node request =
        MAP_OF(arena, {"trials", trials}, {"without_torch", node_bool(way != AFTER_TORCH)});
    if (way == SIDE_BY_SIDE)
        node_set(arena, &request, "at_once",
                 node_text(str_fmt(arena, "%d", MIN(usable_cores(arena), MOST_AT_ONCE))));
    ScriptRun run = {.python = facts->python.executable,
                     .script = "trial.py",
                     .request = request,
                     .observation = queue.items[0]->observation};
    if (!python_run(arena, &run, &answers, NULL, diags))
        return false;

    size_t next = 0;
    EACH (each, queue) {
        InstalledImport *import = *each;
        import->result = (ImportResult){.verdict = IMPORT_WORKS};
        EACH (name, import->names) {
            const Node *answer =
                next < answers.children.count ? &answers.children.items[next] : NULL;
            next++;
            strs_extend(arena, &import->sources, node_get_texts(arena, answer, "sources"));
            ImportResult result = import_result(arena, facts, rules, *name, answer);
            if (result.verdict > import->result.verdict)
                import->result = result;
        }
    }
    return true;
}

/* An extension may need torch to be imported first, and another package may clash with it. */
static bool try_both_ways(const Facts *facts, const Rules *rules, Queue queue, Diagnostics *diags) {
    Arena *arena = diags->arena;
    Diagnostics ignored = {.arena = arena};
    if (facts->torch.problem || !run_trials(facts, rules, queue, AFTER_TORCH, &ignored))
        return run_trials(facts, rules, queue, ALONE, diags);

    EACH (each, queue) {
        InstalledImport alone = **each, *only = &alone;
        if (alone.result.verdict != IMPORT_FAILS_IN_MODULE)
            continue;
        if (!run_trials(facts, rules, (Queue){&only, 1, 1}, ALONE, diags))
            return false;
        if (alone.result.verdict == IMPORT_WORKS)
            (*each)->result = alone.result;
    }
    return true;
}

/* A wrong answer costs only time. */
static bool may_use_torch(Arena *arena, const char *dist_info) {
    if (fs_has(arena, dist_info, ENTRY_FILE))
        return true;
    if (str_has(installed_name(arena, dist_info), "torch"))
        return true;
    return strs_has(installed_requirements(arena, dist_info, false), "torch");
}

/* Most packages of a list have nothing to do with torch, whose import takes seconds. Returns the
 * others, and each one that has failed here. */
static Queue pass_ordinary(Arena *arena, const Facts *facts, const Rules *rules, Queue queue) {
    Queue ordinary = {0}, rest = {0};
    EACH (import, queue) {
        if (may_use_torch(arena, (*import)->dist_info))
            PUSH(arena, rest, *import);
        else
            PUSH(arena, ordinary, *import);
    }
    if (!run_trials(facts, rules, ordinary, SIDE_BY_SIDE, &(Diagnostics){.arena = arena}))
        return queue;

    EACH (import, ordinary)
        if ((*import)->result.verdict != IMPORT_WORKS)
            PUSH(arena, rest, *import);
    return rest;
}

bool imports_try_now(const Facts *facts, const Rules *rules, InstalledImport *import,
                     Diagnostics *diags) {
    return try_both_ways(facts, rules, (Queue){&import, 1, 1}, diags);
}

bool imports_try(const Facts *facts, const Rules *rules, InstalledImports imports,
                 Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *state = imports_environment_state(arena, facts);
    Queue queue = {0};
    EACH (import, imports)
        if (import->names.count &&
            !memo_recall(arena, question_for(arena, import->dist_info, state)))
            PUSH(arena, queue, import);
    if (!try_both_ways(facts, rules, pass_ordinary(arena, facts, rules, queue), diags))
        return false;

    EACH (import, queue)
        if ((*import)->result.verdict <= IMPORT_NEEDS_DRIVER)
            memo_keep(arena, question_for(arena, (*import)->dist_info, state), "works");
    return true;
}

bool import_fail(Diagnostics *diags, const char *distribution, const ImportResult *result) {
    Arena *arena = diags->arena;
    const char *module = result->module ? result->module : "a compiled module";
    const char *fix =
        "extbuild doctor --fix builds a broken extension again; for any other package, "
        "choose a release that is made for this machine";
    if (result->lacks_library)
        fix = "install the library that it names, or add its folder to LD_LIBRARY_PATH";
    return FAIL(diags, STATUS_FAILED, "import", .fix = fix,
                .what = str_fmt(arena, "%s does not import, because of %s", distribution, module),
                .why = str_tail(arena, result->output, TRACEBACK_LINES));
}
