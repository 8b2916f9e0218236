/* Which code runs on which GPU, and the code that planned and foreign commands get. */
#include "support.h"

#include "foreign/command.h"
#include "resolve/offers.h"

#define GENCODE(target) "-gencode=arch=compute_" target ",code=sm_" target " "

#define BEFORE_HOPPER "#if __CUDA_ARCH__ < 900\n#endif\n"

static const char *gpus_running(const char *code, const char *driver) {
    static const int gpus[] = {70, 72, 75, 80, 86, 87, 89, 90, 100, 103, 107, 110, 120, 121};
    Arch arch;
    assert_true(arch_parse(code, &arch));
    StrList names = {0};
    for (size_t i = 0; i < COUNT_OF(gpus); i++)
        if (arch_runs_on(test_rules(), arch, (Device){gpus[i], driver}, true))
            PUSH(test_arena, names, str_fmt(test_arena, "%d", gpus[i]));
    return JOINED(names);
}

TEST(each_kind_of_code_runs_where_nvidia_says) {
    static const Pair cases[] = {
        {"sm_70", "70 75"},         {"sm_72", "72"},
        {"sm_80", "80 86 89"},      {"sm_87", "87"},
        {"sm_100", "100 103 107"},  {"sm_101", "110"},
        {"sm_90a", "90"},           {"sm_100a", "100"},
        {"sm_100f", "100 103 107"}, {"sm_103f", "103 107"},
        {"sm_120f", "120 121"},     {"compute_86", "86 87 89 90 100 103 107 110 120 121"},
        {"compute_90a", "90"},      {"compute_100f", "100 103 107"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(gpus_running(cases[i].key, "13.0"), cases[i].value);
    assert_string_equal(gpus_running("sm_80", "13.2"), "80 86 87 89");
}

typedef struct {
    const char *cuda;      /* NULL for 13.0 */
    const char *arch;      /* as for --arch */
    const char *inherited; /* as for TORCH_CUDA_ARCH_LIST */
    int gpu;
    const char *kernel; /* the text of the source */
} Situation;

static Toolchain toolchain_in(Situation situation, Facts *facts) {
    *facts = test_facts();
    facts->torch.architectures = LIST("75", "80", "86", "90", "100", "120");
    facts->driver.cuda = "13.4";
    if (situation.gpu)
        PUSH(test_arena, facts->driver.gpus, (Gpu){"a GPU", situation.gpu});

    Toolkit *toolkit = NEW(test_arena, Toolkit);
    Offer offer = {"cuda", str_or(situation.cuda, "13.0")};
    *toolkit = offered_toolkit(test_arena, test_rules(), &offer, "/store");
    Toolchain toolchain = {facts->compilers.items, toolkit};

    ArchRequest request;
    assert_true(arch_request_parse(test_arena, test_rules(),
                                   str_or(situation.arch, situation.inherited), "a list", &request,
                                   &test_diags));
    request.inherited = !situation.arch;
    assert_null(
        arch_choose(test_arena, test_rules(), facts, toolkit, &request, &toolchain.architectures));
    return toolchain;
}

static const char *targets_in(Situation situation) {
    Facts facts;
    return JOINED(arch_list_names(test_arena, toolchain_in(situation, &facts).architectures.list));
}

TEST(a_gpu_that_nvcc_does_not_know_never_gets_tegra_code) {
    assert_string_equal(targets_in((Situation){"11.7", .gpu = 89}), "8.6");
    assert_string_equal(targets_in((Situation){"11.7", .gpu = 90}), "8.6+PTX");
    assert_string_equal(targets_in((Situation){"12.8", .gpu = 103}), "10.0");
    assert_string_equal(targets_in((Situation){"12.8", .gpu = 110}), "10.1");
    assert_string_equal(targets_in((Situation){"12.6", .gpu = 87}), "8.7");
    assert_string_equal(targets_in((Situation){"13.0", .gpu = 107}), "10.3");
}

TEST(a_name_means_what_the_toolkit_can_build_of_it) {
    assert_string_equal(targets_in((Situation){"13.4", "Rubin"}), "10.7+PTX");
    assert_string_equal(targets_in((Situation){"13.0", "Blackwell"}), "10.0 10.3 12.0 12.1+PTX");
    assert_string_equal(targets_in((Situation){"12.8", "Blackwell"}), "10.0 12.0+PTX");
    assert_string_equal(targets_in((Situation){"12.8", "Blackwell+Tegra+PTX"}), "10.1+PTX");
}

/* The command's `code=` values, with the architecture before any that is made from another. */
static const char *codes_of(StrList command) {
    StrList codes = {0};
    EACH (word, command) {
        if (!str_starts(*word, "-gencode="))
            continue;
        const char *from = str_until(test_arena, str_after(*word, "arch=compute_"), ",");
        const char *code = str_after(*word, ",code=");
        if (!str_eq(from, str_after(code, "_")))
            code = str_fmt(test_arena, "%s>%s", from, code);
        PUSH(test_arena, codes, code);
    }
    return JOINED(codes);
}

static Module module_with(const char *flags) {
    return (Module){
        .name = "ops",
        .inputs = {.sources = LIST("/src/a.cu"), .nvcc_flags = str_split(test_arena, flags, " ")}};
}

/* The text of each source file in the test that is running. */
static const char *kernel_text = "";

static char *read_kernel(Arena *arena, const char *path, size_t *size) {
    if (!str_ends(path, ".cu"))
        return NULL;
    if (size)
        *size = strlen(kernel_text);
    return str_copy(arena, kernel_text);
}

static bool is_kernel(const char *path) {
    return str_ends(path, ".cu");
}

static bool try_plan(Situation situation, ModuleList modules, Plan *out) {
    Facts facts;
    Toolchain toolchain = toolchain_in(situation, &facts);
    PlanInputs inputs = {.facts = &facts,
                         .rules = test_rules(),
                         .toolchain = &toolchain,
                         .modules = modules,
                         .source = "/src",
                         .build_folder = "/out",
                         .lookups = &(Lookups){.exists = is_kernel, .read = read_kernel}};
    kernel_text = str_or(situation.kernel, "");
    return plan_build(test_arena, &inputs, out, &test_diags);
}

static Plan plan_in(Situation situation, ModuleList modules) {
    Plan plan;
    if (!try_plan(situation, modules, &plan))
        fail_msg("%s", first_problem());
    return plan;
}

static const char *refusal_in(Situation situation, const char *flags) {
    Module module = module_with(flags);
    Plan plan;
    assert_false(try_plan(situation, (ModuleList){&module, 1, 1}, &plan));
    return first_problem();
}

static StrList first_command(Plan plan) {
    return plan.modules.items[0].units.items[0].command;
}

static const char *planned(Situation situation, const char *flags) {
    Module module = module_with(flags);
    return codes_of(first_command(plan_in(situation, (ModuleList){&module, 1, 1})));
}

static StrList foreign(Situation situation, const char *words) {
    Facts facts;
    Toolchain toolchain = toolchain_in(situation, &facts);
    CompilePolicy policy = policy_for(test_arena, &facts, test_rules(), &toolchain, "/jit", true);
    ToolCall call = {TOOL_NVCC, false, str_split(test_arena, words, " "), "/src", ""};
    call.reader = code_reader_new(test_arena, test_rules(), read_kernel, (StrList){0});
    kernel_text = str_or(situation.kernel, "");
    return tool_command(test_arena, test_rules(), &policy, &call).words;
}

static const char *foreign_codes(Situation situation, const char *flags) {
    return codes_of(foreign(situation, str_fmt(test_arena, "-c a.cu -o a.o %s", flags)));
}

TEST(both_routes_keep_a_projects_own_targets_where_they_apply) {
    static const struct {
        Situation situation;
        const char *flags, *codes;
    } cases[] = {
        {{.arch = "10.3"}, GENCODE("100f"), "sm_100f"},
        {{.arch = "12.1"}, GENCODE("100f") GENCODE("120f"), "sm_120f"},
        {{.arch = "10.0 10.3"}, GENCODE("100f") GENCODE("103a"), "sm_100f sm_103a"},
        {{.arch = "10.0"}, GENCODE("80") GENCODE("103f"), "sm_100"},
        {{.arch = "9.0"}, GENCODE("90") GENCODE("90a"), "sm_90a sm_90"},
        {{.arch = "8.6 9.0"}, GENCODE("80") GENCODE("90a"), "sm_86 sm_90a"},
        {{.arch = "10.0"}, GENCODE("80") GENCODE("90a"), "sm_100"},
        {{.arch = "11.0"}, GENCODE("80") GENCODE("100f"), "sm_110"},
        /* The PTX of an `a` target would serve no later GPU. */
        {{.arch = "9.0+PTX"}, GENCODE("80") GENCODE("90a"), "compute_80 sm_90a"},
        {{.arch = "9.0+PTX"}, "-arch=sm_90a", "sm_90a compute_90"},
        {{.arch = "9.0"}, GENCODE("90a") "-gencode arch=compute_90,code=compute_90", "sm_90a"},
        /* The target stands in for a GPU that would not run its `a` code. */
        {{"12.8", .gpu = 103}, GENCODE("80") GENCODE("100a"), "sm_100"},
        {{.arch = "9.0"}, "--gpu-architecture compute_90a --gpu-code sm_90a", "sm_90a"},
        {{.arch = "9.0"}, "--generate-code=arch=compute_90a,code=[compute_90a,sm_90a]", "sm_90a"},
        {{.arch = "10.3"}, "-gencode code=sm_103,arch=compute_100f", "sm_100f"},
        {{.arch = "9.0"}, "-arch=native", "sm_90"},
        {{.arch = "9.0a"}, GENCODE("90"), "sm_90a"},
        {{.arch = "10.0 10.0f"}, "", "sm_100f"},
        {{.arch = "compute_90"}, "", "compute_90"},
        {{.inherited = "8.0 9.0 12.0+PTX"}, GENCODE("90a"), "sm_90a"},
        {{0}, GENCODE("90a") GENCODE("103a"), "sm_90a sm_103a"},
        /* Nothing is built below the lowest target. */
        {{.arch = "7.5 8.6 9.0"}, GENCODE("80"), "sm_86 sm_90"},
        {{.arch = "8.0 10.0 12.0"}, GENCODE("90a") GENCODE("120"), "sm_120"},
        {{0}, GENCODE("89"), "sm_89 sm_90 sm_100 sm_120 compute_120"},
        /* Code that differs for a newer GPU is compiled from the newest named architecture. */
        {{.arch = "8.6 9.0", .kernel = BEFORE_HOPPER}, GENCODE("80"), "sm_86 80>sm_90"},
        {{.arch = "9.0", .kernel = BEFORE_HOPPER}, GENCODE("75") GENCODE("86"), "86>sm_90"},
        {{.arch = "12.0", .kernel = BEFORE_HOPPER}, GENCODE("80") GENCODE("90"), "sm_120"},
        {{.arch = "9.0+PTX", .kernel = BEFORE_HOPPER}, "-arch=sm_80", "compute_80 80>sm_90"},
        {{.arch = "10.0f", .kernel = BEFORE_HOPPER}, GENCODE("80"), "80>sm_100"},
        {{.arch = "9.0", .kernel = BEFORE_HOPPER}, GENCODE("60"), "75>sm_90"},
        {{.arch = "9.0", .kernel = BEFORE_HOPPER}, GENCODE("80") GENCODE("90a"), "sm_90a"},
        {{.arch = "9.0", .kernel = BEFORE_HOPPER}, "-arch=native", "sm_90"},
        {{.arch = "9.0", .kernel = BEFORE_HOPPER}, "", "sm_90"},
        {{.arch = "9.0"}, GENCODE("80") "-DLEVEL=__CUDA_ARCH__", "80>sm_90"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(planned(cases[i].situation, cases[i].flags), cases[i].codes);
        assert_string_equal(foreign_codes(cases[i].situation, cases[i].flags), cases[i].codes);
    }
}

TEST(a_module_for_one_gpu_is_widened_only_if_the_package_needs_it) {
    assert_string_equal(planned((Situation){.arch = "8.0 9.0"}, GENCODE("90a")), "sm_90a");
    assert_string_equal(planned((Situation){.inherited = "9.0 12.0", .gpu = 120}, GENCODE("90a")),
                        "sm_90a sm_120");
    assert_string_equal(planned((Situation){.inherited = "12.0"}, GENCODE("90a")), "sm_120");

    Module modules[] = {module_with(GENCODE("90a")), module_with("")};
    modules[1].name = "others";
    Plan plan = plan_in((Situation){.arch = "8.0 9.0"}, (ModuleList){modules, 2, 2});
    assert_string_equal(codes_of(first_command(plan)), "sm_90a");
    assert_contains(JOINED(plan.changes), "ops is built for 9.0a in place of 8.0, 9.0");

    assert_string_equal(foreign_codes((Situation){.arch = "8.0"}, GENCODE("90a")), "sm_90a");
}

TEST(a_gpu_that_the_projects_flags_rule_out_is_refused_with_the_cause) {
    const char *said = refusal_in((Situation){.inherited = "8.0 9.0", .gpu = 86}, GENCODE("90"));
    assert_contains(said, "rule out the sm_80 GPU");
    assert_contains(said, "ops is written for 9.0");
    assert_contains(refusal_in((Situation){.arch = "8.0"}, GENCODE("90a")), "written for 9.0a");

    Situation stub = {.arch = "12.0", .kernel = "#ifdef __CUDA_ARCH_FEAT_SM90_ALL\n#endif\n"};
    assert_contains(refusal_in(stub, GENCODE("90a")), "rule out the sm_120 GPU");
}

/* The codes of the first of two modules, of which the second is made for 9.0. */
static const char *beside_hopper_module(const char *arch, const char *name, const char *flags) {
    Module modules[] = {module_with(flags), module_with(GENCODE("90"))};
    modules[0].name = name;
    modules[1].inputs.sources = LIST("/src/b.cu");
    return codes_of(first_command(plan_in((Situation){.arch = arch}, (ModuleList){modules, 2, 2})));
}

TEST(a_module_for_one_gpu_leaves_the_newer_ones_to_their_own_modules) {
    assert_string_equal(beside_hopper_module("8.0 8.6 9.0 12.0", "ops_sm80", GENCODE("80")),
                        "sm_80 sm_86");
    assert_string_equal(beside_hopper_module("8.0 9.0", "ampere", "-arch=sm_80"),
                        "sm_80 compute_80");
    assert_string_equal(beside_hopper_module("8.6 9.0", "older", GENCODE("80")), "sm_86");

    /* Its flags may only be those of the first GPU that setup.py was shown. */
    assert_string_equal(beside_hopper_module("8.0 9.0", "common", GENCODE("80")), "sm_80 sm_90");
}

TEST(link_time_optimisation_reaches_both_steps) {
    Situation hopper = {.arch = "9.0"};
    StrList spellings = LIST("-rdc=true -dlto", "--dlink-time-opt -arch=sm_90",
                             "-rdc true -gencode arch=compute_90,code=lto_90");
    EACH (flags, spellings) {
        Module module = module_with(*flags);
        Plan plan = plan_in(hopper, (ModuleList){&module, 1, 1});
        assert_string_equal(codes_of(first_command(plan)), "lto_90 compute_90");
        assert_false(command_has(first_command(plan), LIST("-dlto", "--dlink-time-opt")));
        assert_true(strs_has(plan.modules.items[0].device_link, "-dlto"));
        assert_string_equal(codes_of(plan.modules.items[0].device_link), "sm_90");
        assert_string_equal(foreign_codes(hopper, *flags), "lto_90 compute_90");
    }

    assert_false(strs_has(foreign(hopper, "-c a.cu -dlto"), "-dlto"));
    StrList link = foreign(hopper, "-dlink -dlto a.o -o b.o");
    assert_true(strs_has(link, "-dlto"));
    assert_string_equal(codes_of(link), "sm_90");
}

TEST(a_device_link_says_what_it_loses) {
    Module module = module_with("-rdc=true");
    module.inputs.device_link_flags = LIST("-dlink", "-dlto");
    Plan plan = plan_in((Situation){.arch = "8.0 compute_90"}, (ModuleList){&module, 1, 1});
    assert_string_equal(codes_of(plan.modules.items[0].device_link), "sm_80 sm_90");
    assert_false(strs_has(plan.modules.items[0].device_link, "-dlto"));
    assert_contains(JOINED(plan.changes), "keeps no PTX");
    assert_contains(JOINED(plan.changes), "-dlto was dropped");
}

TEST(the_profilers_header_can_be_fetched_for_cuda_11) {
    Facts facts = test_facts();
    static const Pair cases[] = {{"11.8.89", "cuda_profiler_api"}, {"11.7.99", "cuda_nvprof"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Offer *offer = header_offer(test_arena, test_rules(), &facts.machine, cases[i].key,
                                          "cuda_profiler_api.h");
        assert_non_null(offer);
        assert_string_equal(JOINED(offer->packages), cases[i].value);
    }
}
