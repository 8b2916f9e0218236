#include "toolchain/test_compile.h"

#include "base/path.h"
#include "compile/compile.h"
#include "graph/ninja.h"
#include "os/assets.h"
#include "os/fs.h"
#include "os/home.h"
#include "os/mirror.h"
#include "rules/causes.h"
#include "store/key.h"
#include "verify/verify.h"

#define HOST_FILE "host.cpp"
#define DEVICE_FILE "device.cu"

typedef struct {
    const Session *session;
    const Toolchain *toolchain;
    int std;
    bool without_intrinsics;
} Test;

static const char *const culprits[] = {[CULPRIT_NONE] = "nothing",
                                       [CULPRIT_COMPILER] = "compiler",
                                       [CULPRIT_TOOLKIT] = "toolkit",
                                       [CULPRIT_PAIR] = "pair"};
static const Field fields[] = {
    FIELD(TestVerdict, blames, ENUM_OF(culprits), .required = true),
    FIELDS(TestVerdict, error),
};
static const Schema schema = SCHEMA(TestVerdict, fields);

static Question question_of(const Test *test) {
    Arena *arena = test->session->arena;
    const Facts *facts = test->session->facts;
    Key key = key_for_target(arena, facts, test->session->rules);
    key_add_tools(&key, test->toolchain);
    key_add(&key, "torch's folder", facts->torch.folder);
    key_add(&key, "Python", facts->python.version);
    key_add(&key, "test",
            str_fmt(arena, "%d %d", test->without_intrinsics,
                    test->std > facts->torch.std ? test->std : 0));
    return (Question){.topic = "verdict", .subject = key_hash(&key)};
}

static bool plan_test(const Test *test, const char *folder, bool light_host_file, Plan *out) {
    const Session *session = test->session;
    Arena *arena = session->arena;
    Toolchain toolchain = *test->toolchain;
    ArchList *targets = &toolchain.architectures.list;
    targets->count = targets->count ? 1 : 0;
    toolchain.architectures.gpus = *targets;

    Module module = {.name = "extbuild_test"};
    Inputs *inputs = &module.inputs;
    StrList files = STRS(arena, HOST_FILE, toolchain.toolkit ? DEVICE_FILE : NULL);
    EACH (file, files) {
        const char *text =
            asset_find(arena, path_join(arena, "toolchains/test-compile", *file)).text;
        PUSH(arena, inputs->sources, path_join(arena, folder, *file));
        if (!fs_write(path_join(arena, folder, *file), text, session->diags))
            return false;
    }

    inputs->defines = STRS(arena, test->without_intrinsics ? "WITHOUT_INTRINSICS" : NULL);
    const char *standard = test->std ? str_fmt(arena, "-std=c++%02d", test->std) : NULL;
    inputs->cxx_flags = STRS(arena, "-O0", light_host_file ? "-DWITHOUT_PYBIND11" : NULL, standard);
    /* Unoptimised, all that nvcc writes for pybind11 would become code. */
    inputs->nvcc_flags = STRS(arena, "-Xcompiler=-O1", standard);
    EACH (flag, session->rules->lean_settings.gcc_flags) {
        if (!str_eq(toolchain.compiler->family, "gcc"))
            break;
        PUSH(arena, inputs->cxx_flags, *flag);
        PUSH(arena, inputs->nvcc_flags, str_fmt(arena, "-Xcompiler=%s", *flag));
    }

    PlanInputs plan = {session->facts,   session->rules,
                       &toolchain,       .modules = {&module, 1, 1},
                       .source = folder, .build_folder = folder};
    return plan_build(arena, &plan, out, session->diags) &&
           ninja_write(out,
                       policy_for(arena, session->facts, session->rules, &toolchain, folder, true),
                       session->diags);
}

static bool judge_loading(const Session *session, const Plan *plan, TestVerdict *out) {
    Arena *arena = session->arena;
    const PlannedModule *module = plan->modules.items;
    Stage stage = {path_parent(arena, module->output)};
    Verifier verifier = verifier_for(arena, session->facts, session->rules, false);
    ExpectedModule wanted = {module->name, module->file, .architectures = module->architectures};
    Expected expected = {SCOPE_PLANNED, {&wanted, 1, 1}};
    Trials trials = {.driver_stub = plan->driver_stub, .has_dependencies = true};

    Verification result = verify_files(&verifier, &expected, &stage);
    if (!first_fault(result.findings) && !session->settings.facts &&
        !verify_by_running(session->facts, session->rules, &expected, &stage, &trials, &result,
                           session->diags))
        return false;

    const Finding *fault = first_fault(result.findings);
    *out = (TestVerdict){CULPRIT_NONE};
    if (fault) {
        Problem problem = finding_problem(arena, fault, NULL);
        *out = (TestVerdict){CULPRIT_PAIR, problem.what};
        if (fault->kind == FINDING_IMPORT)
            out->error = str_tail(arena, problem.why, 1);
    }
    return true;
}

static bool run_test(const Test *test, const char *folder, bool light_host_file, TestVerdict *out) {
    const Session *session = test->session;
    Arena *arena = session->arena;
    const char *ninja = ninja_find(arena, session->client, session->diags);
    Plan plan;
    if (!ninja || !plan_test(test, folder, light_host_file, &plan))
        return false;

    Workers workers = {workers_count(arena, &session->settings.workers),
                       compiler_tuning(arena, session->rules)};
    NinjaRun run = {ninja, session->rules, workers, {(const Plan *[]){&plan}, 1, 1}, folder};
    Diagnostics quiet = {.arena = arena};
    FailedEdge edge;
    if (ninja_run(arena, &run, &edge, &quiet))
        return judge_loading(session, &plan, out);

    Complaints complaints = complaints_in(arena, session->rules, edge.output);
    Explanation known = explain_complaints(arena, session->rules, &complaints, (PairList){0});
    if (!edge.label || known.blames == BLAME_MACHINE || known.blames == BLAME_MEMORY)
        return diag_adopt(session->diags, &quiet);

    /* A header's own name says enough, and the whole path would fill the line. */
    const char *line = str_until(arena, edge.error, "\n"), *place = str_until(arena, line, ":");
    line += *line == '/' ? path_name(place) - place : 0;
    *out = (TestVerdict){CULPRIT_PAIR, strs_join(arena, STRS(arena, line, known.cause), "; ")};
    if (known.blames == BLAME_TOOLKIT)
        out->blames = CULPRIT_TOOLKIT;
    else if (str_eq(edge.label, HOST_FILE))
        out->blames = CULPRIT_COMPILER;
    return true;
}

static void announce(const Test *test) {
    Arena *arena = test->session->arena;
    const Toolkit *toolkit = test->toolchain->toolkit;
    StrList titles = STRS(arena, toolkit ? toolkit_title(arena, toolkit) : NULL,
                          compiler_title(arena, test->toolchain->compiler));
    SAY(test->session->diags, LEVEL_NOTE, "testing %s, once", strs_join(arena, titles, " with "));
}

static bool find_verdict(const Test *test, TestVerdict *out) {
    const Session *session = test->session;
    Arena *arena = session->arena;
    Question question = question_of(test);
    if (memo_recall_record(arena, question, &schema, out) || session->settings.only_plans) {
        out->question = question;
        return true;
    }

    /* The host compiler reads pybind11 in the device file too. Reading it alone only serves to tell
     * whose fault a failure is. */
    announce(test);
    const char *folder = fs_temporary_name(arena, home_in(arena, HOME_BUILDS, "test-compile"));
    bool light = test->toolchain->toolkit != NULL;
    if (!run_test(test, folder, light, out) ||
        (light && out->blames == CULPRIT_PAIR && !run_test(test, folder, false, out)))
        return false;

    out->question = question;
    memo_keep_record(arena, question, &schema, out);
    return fs_remove(folder, session->diags);
}

static bool uses_intrinsics(Arena *arena, const char *folder) {
    StrList files = folder ? mirror_code_files(arena, folder) : (StrList){0};
    bool found = false;
    EACH (file, files) {
        Arena scratch = {0};
        if (strs_any_glob(STRS(&scratch, "*.cu", "*.cuh", "*.h", "*.hpp"), *file))
            found |= str_has(fs_read(&scratch, *file, NULL), "intrin.h");
        arena_free(&scratch);
    }
    return found;
}

bool test_compile(const Session *session, Search *search, const Toolchain *toolchain,
                  TestVerdict *out) {
    Test test = {session, toolchain, search->needs.std};
    process_await(&search->early_test, false);
    if (!find_verdict(&test, out))
        return false;

    /* Some common pairs fail on that header alone, which few kernels include. */
    test.without_intrinsics = out->blames == CULPRIT_PAIR && str_has(out->error, "intrin.h") &&
                              !uses_intrinsics(session->arena, search->source);
    if (!test.without_intrinsics)
        return true;
    PUSH(session->arena, search->failed_verdicts, out->question);
    return find_verdict(&test, out);
}

/* A failure that is no verdict is met again, and told, by the real call. */
static void judge_silently(void *context) {
    Test *test = context;
    Session silent = session_attempt(test->session);
    silent.diags->show = NULL;
    test->session = &silent;
    find_verdict(test, &(TestVerdict){0});
    test->session = NULL;
}

void test_compile_early(const Session *session, Search *search, const Toolchain *toolchain) {
    Test test = {session, toolchain, search->needs.std};
    if (session->settings.only_plans || toolchain_downloads(session->arena, toolchain).count ||
        memo_recall(session->arena, question_of(&test)))
        return;

    announce(&test);
    search->early_test = process_background(judge_silently, &test);
}
