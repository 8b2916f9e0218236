/* Situations from users' reports, and properties of the solver over generated facts. */
#include "support.h"

#include "base/version.h"
#include "resolve/offers.h"
#include "resolve/resolve.h"

#include <assert.h>

static Toolchain try_to_solve(const Facts *facts, const char *architectures, Requirements needs) {
    Toolchain toolchain;
    needs.cuda = needs.may_fetch = true;
    needs.store = "/store";
    assert_true(arch_request_parse(test_arena, test_rules(), architectures, "--arch",
                                   &needs.architectures, &test_diags));
    return resolve_toolchain(test_arena, facts, test_rules(), &needs, &toolchain, &test_diags)
               ? toolchain
               : (Toolchain){0};
}

static Toolchain solve(const Facts *facts, const char *architectures, Requirements needs) {
    Toolchain toolchain = try_to_solve(facts, architectures, needs);
    assert(toolchain.compiler && toolchain.toolkit);
    return toolchain;
}

static const char *downloads(const Facts *facts, const char *architectures) {
    Toolchain toolchain = try_to_solve(facts, architectures, (Requirements){0});
    return toolchain.compiler ? JOINED(toolchain_downloads(test_arena, &toolchain))
                              : first_problem();
}

/* One toolkit, and the g++ 11 of the sample facts. */
static Facts with_only(const char *nvcc, const char *torch, const char *torch_cuda) {
    Facts facts = test_facts();
    facts.toolkits.items++;
    facts.compilers.items++;
    facts.toolkits.count = facts.compilers.count = 1;
    facts.toolkits.capacity = facts.compilers.capacity = 1;
    facts.toolkits.items->version = nvcc;
    facts.torch.version = torch;
    facts.torch.cuda = torch_cuda;
    return facts;
}

TEST(ubuntus_nvcc_11_5_never_meets_gcc_11) {
    Facts facts = with_only("11.5.119", "1.13.1", "11.7");
    facts.toolkits.items->root = "/usr";
    Toolchain toolchain = solve(&facts, "8.6", (Requirements){0});
    assert_string_equal(toolchain.toolkit->to_fetch, "cuda-11.7");
    assert_contains(rejections_render(test_arena, &toolchain), "std_function.h");

    toolchain = solve(&facts, "8.6", (Requirements){.cuda_option = "/usr"});
    assert_string_equal(toolchain.compiler->to_fetch, "gcc-10-glibc2.28");
    assert_contains(rejections_render(test_arena, &toolchain), "std_function.h");
}

TEST(centos_7s_libstdcxx_makes_gcc_9_link_its_own) {
    Facts facts = with_only("11.3.109", "1.11.0+cu113", "11.3");
    facts.torch.std = 14;
    facts.machine.glibc = "2.17";
    facts.runtime.glibcxx = "3.4.19";
    *facts.compilers.items = (Compiler){.path = "/opt/gcc-9.3/bin/g++",
                                        .family = "gcc",
                                        .version = "9.3.0",
                                        .libstdcxx_release = 9,
                                        .glibc = "2.17"};
    Toolchain toolchain = solve(&facts, "8.0", (Requirements){0});
    assert_string_equal(toolchain.compiler->path, "/opt/gcc-9.3/bin/g++");
    assert_true(toolchain.static_libstdcxx);
}

TEST(a_driver_older_than_nvcc_gets_machine_code) {
    Facts facts = with_only("11.7.99", "1.13.1", "11.7");
    facts.driver.cuda = "11.1";
    PUSH(test_arena, facts.driver.gpus, (Gpu){"A100", 80});
    assert_string_equal(JOINED(arch_list_names(
                            test_arena, solve(&facts, "", (Requirements){0}).architectures.list)),
                        "8.0");
    ArchChoice choice = solve(&facts, "7.0+PTX", (Requirements){0}).architectures;
    assert_string_equal(JOINED(arch_list_names(test_arena, choice.list)), "7.0+PTX 8.0");
    assert_contains(choice.note, "cannot compile the PTX");
    facts.driver.cuda = "11.7";
    assert_int_equal(solve(&facts, "7.0+PTX", (Requirements){0}).architectures.list.count, 1);
}

TEST(what_cannot_run_on_the_gpu_is_said) {
    Facts facts = with_only("12.9.86", "2.4.0", "12.1");
    PUSH(test_arena, facts.toolkits.items->architectures, "120");
    facts.driver.cuda = "11.8";
    PUSH(test_arena, facts.driver.gpus, (Gpu){"RTX 5090", 120});
    const char *said = JOINED(solve(&facts, "8.0", (Requirements){0}).warnings);
    assert_contains(said, "will not run on the sm_120 GPU");
    assert_contains(said, "torch 2.4.0 has no machine code for the sm_120");
    assert_contains(said, "the driver runs CUDA 11.8 at most");
}

TEST(the_toolkit_to_fetch_is_torchs_or_the_nearest_that_has_the_gpu) {
    Facts facts = with_only("13.0.88", "2.8.0", "12.8");
    assert_string_equal(downloads(&facts, "9.0"), "cuda-12.8");
    assert_string_equal(downloads(&facts, "10.3"), "cuda-12.9");
    assert_contains(downloads(&facts, "11.0"), "CUDA 12.8 would not help");
    facts.torch.cuda = "11.3";
    assert_string_equal(downloads(&facts, "8.6"), "cuda-11.6");
    facts.torch.cuda = "14.2";
    assert_string_equal(downloads(&facts, "9.0"), "cuda-14.2");
}

TEST(offline_names_the_download_that_would_do) {
    Facts facts = with_only("13.0.88", "2.8.0", "12.8");
    assert_null(try_to_solve(&facts, "9.0", (Requirements){.offline = true}).compiler);
    assert_int_equal(test_diags.problems.items[0].status, STATUS_NO_TOOLCHAIN);
    assert_contains(first_problem(), "will fetch cuda-12.8 (about 90 MB from conda-forge)");
}

TEST(a_toolset_without_the_new_abi_serves_only_an_old_abi_torch) {
    Facts facts = with_only("11.8.89", "2.7.0", "11.8");
    facts.compilers.items->old_abi_only = true;
    assert_string_equal(downloads(&facts, "8.0"), "");
    facts.torch.cxx11_abi = true;
    assert_string_equal(downloads(&facts, "8.0"), "gcc-11-glibc2.28");
}

TEST(aarch64_gets_its_own_downloads) {
    Facts facts = with_only("12.0.140", "2.6.0", "12.6");
    facts.machine = (Machine){"aarch64", "2.39"};
    facts.compilers.items->glibc = "2.39";
    Toolchain toolchain =
        solve(&facts, "9.0", (Requirements){.cuda_option = facts.toolkits.items->root});
    assert_contains(rejections_render(test_arena, &toolchain), "math-vector.h");
    assert_contains(toolchain.compiler->path, "/bin/aarch64-conda-linux-gnu-g++");
    assert_string_equal(
        JOINED(offer_named(test_arena, test_rules(), &facts.machine, "gcc-11")->packages),
        "gxx_impl_linux-aarch64=11 sysroot_linux-aarch64=2.28");
    assert_string_equal(
        offer_named(test_arena, test_rules(), &facts.machine, "cuda-11.8")->platform, "linux-sbsa");
}

TEST(a_rocm_torch_is_named_and_still_gets_a_host_compiler) {
    Facts facts = test_facts();
    facts.torch.cuda = NULL;
    facts.torch.hip = "6.2";
    assert_contains(downloads(&facts, "8.0"), "is a ROCm build");
    Toolchain toolchain;
    assert_true(resolve_toolchain(test_arena, &facts, test_rules(), &(Requirements){0}, &toolchain,
                                  &test_diags));
}

/* The property test. Its rules are written out again here, apart from the solver's. */

typedef struct {
    Arena *arena;
    uint64_t state;
} Dice;

static size_t roll(Dice *dice, size_t sides) {
    dice->state = dice->state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (size_t)(dice->state >> 33) % sides;
}

static const char *one_of(Dice *dice, const char *words) {
    StrList choices = str_split(dice->arena, words, " ");
    return choices.items[roll(dice, choices.count)];
}

#define GLIBCS "2.17 2.28 2.31 2.35 2.35 2.39 2.42"

static Compiler any_compiler(Dice *dice, size_t index, const char *glibc) {
    const char *version =
        one_of(dice, "4.8.5 7.5.0 9.4.0 10.3.0 11.4.0 12.3.0 13.3.0 14.2.0 16.1.0");
    return (Compiler){.path = str_fmt(dice->arena, "/compiler/%zu", index),
                      .origin = one_of(dice, "PATH PATH CXX environment"),
                      .problem = roll(dice, 10) ? NULL : "broken",
                      .family = one_of(dice, "gcc gcc gcc clang"),
                      .version = version,
                      .libstdcxx_release = version_part(version, 0),
                      .glibc = roll(dice, 5) ? glibc : one_of(dice, GLIBCS),
                      .old_abi_only = !roll(dice, 12)};
}

static Toolkit any_toolkit(Dice *dice, const Rules *rules, size_t index, const char *torch_cuda) {
    const char *version =
        roll(dice, 3)
            ? one_of(dice,
                     "10.2.89 11.3.109 11.5.119 11.8.89 12.1.105 12.4.131 12.9.86 13.0.88 13.4.59")
            : torch_cuda;
    Offer offer = {.name = str_fmt(dice->arena, "%zu", index), .version = version};
    Toolkit toolkit = offered_toolkit(dice->arena, rules, &offer, "/toolkit");
    toolkit.to_fetch = NULL;
    toolkit.origin = one_of(dice, "system PATH CUDA_HOME");
    toolkit.problem = roll(dice, 10) ? NULL : "broken";
    return toolkit;
}

static Facts any_facts(Dice *dice, const Rules *rules, const Facts *sample) {
    Facts facts = {.python = sample->python, .torch = sample->torch};
    facts.machine = (Machine){one_of(dice, "x86_64 x86_64 aarch64"), one_of(dice, GLIBCS)};
    facts.torch.version = one_of(dice, "1.10.2 1.13.1 2.1.2 2.2.2 2.6.0 2.10.0 2.14.1");
    facts.torch.cuda = one_of(dice, "10.2 11.3 11.8 12.1 12.4 12.8 13.0 13.2");
    facts.torch.std = str_int(one_of(dice, "14 17 17 20"));
    facts.torch.cxx11_abi = roll(dice, 2);
    facts.runtime.glibcxx = one_of(dice, "3.4.19 3.4.28 3.4.30 3.4.34");
    for (size_t count = roll(dice, 4); count; count--)
        PUSH(dice->arena, facts.compilers, any_compiler(dice, count, facts.machine.glibc));
    for (size_t count = roll(dice, 4); count; count--)
        PUSH(dice->arena, facts.toolkits, any_toolkit(dice, rules, count, facts.torch.cuda));
    facts.driver.cuda = one_of(dice, "11.1 11.8 12.4 13.0 13.4");
    PUSH(dice->arena, facts.driver.gpus,
         (Gpu){"GPU", str_int(one_of(dice, "61 70 75 80 86 89 90 120"))});
    return facts;
}

static bool is_known_bad(const Rules *rules, const Facts *facts, const Toolkit *toolkit,
                         const Compiler *compiler) {
    bool gcc = str_eq(compiler->family, "gcc");
    EACH (bad, rules->known_bad) {
        const ToolRanges *in = &bad->tools;
        if (version_in_range(toolkit->version, in->cuda) && (!in->gcc || gcc) &&
            version_in_range(compiler->version, in->gcc) &&
            (!in->libstdcxx || str_int(in->libstdcxx) == compiler->libstdcxx_release) &&
            version_in_range(compiler->glibc, in->glibc) &&
            version_in_range(facts->torch.version, in->torch) &&
            (!in->machine || str_eq(in->machine, facts->machine.architecture)))
            return true;
    }
    return false;
}

static bool versions_agree(const Rules *rules, const Facts *facts, const Toolkit *toolkit,
                           const Compiler *compiler) {
    bool gcc = str_eq(compiler->family, "gcc");
    int major = version_part(compiler->version, 0);
    EACH (floor, rules->compiler_floors)
        if (facts->torch.std >= floor->std &&
            version_in_range(facts->torch.version, floor->torch) &&
            major < (gcc ? floor->min_gcc : floor->min_clang))
            return false;
    EACH (release, rules->cuda_releases)
        if (version_in_range(toolkit->version, release->cuda))
            return major <= (gcc ? release->max_gcc : release->max_clang) &&
                   facts->torch.std <= release->max_std;
    return true;
}

static bool driver_compiles_ptx_of(const Facts *facts, const Toolkit *toolkit) {
    return version_part(facts->driver.cuda, 0) * 100 + version_part(facts->driver.cuda, 1) >=
           version_part(toolkit->version, 0) * 100 + version_part(toolkit->version, 1);
}

static bool serves_gpu(const Facts *facts, const Toolkit *toolkit, int sm, bool ptx) {
    int gpu = facts->driver.gpus.items->sm;
    return sm <= gpu && (sm / 10 == gpu / 10 || (ptx && driver_compiles_ptx_of(facts, toolkit)));
}

static bool fits(const Rules *rules, const Facts *facts, const Toolkit *toolkit,
                 const Compiler *compiler) {
    bool has_gpu = false;
    EACH (name, toolkit->architectures)
        has_gpu |= serves_gpu(facts, toolkit, str_int(*name), true);
    return has_gpu && !toolkit->problem && !compiler->problem &&
           str_int(toolkit->version) == str_int(facts->torch.cuda) &&
           !(compiler->old_abi_only && facts->torch.cxx11_abi) &&
           version_compare(compiler->glibc, facts->machine.glibc) <= 0 &&
           versions_agree(rules, facts, toolkit, compiler) &&
           !is_known_bad(rules, facts, toolkit, compiler);
}

static bool any_pair_fits(const Rules *rules, const Facts *facts) {
    EACH (toolkit, facts->toolkits)
        EACH (compiler, facts->compilers)
            if (fits(rules, facts, toolkit, compiler))
                return true;
    return false;
}

static Facts with_all_offers(Arena *arena, const Rules *rules, Facts facts) {
    OfferList toolkits = toolkit_offers(arena, rules, &facts.machine, facts.torch.cuda),
              compilers = compiler_offers(arena, rules, &facts.machine);
    EACH (offer, toolkits)
        PUSH(arena, facts.toolkits, offered_toolkit(arena, rules, offer, "/store"));
    EACH (offer, compilers)
        PUSH(arena, facts.compilers, offered_compiler(arena, &facts.machine, offer, "/store"));
    return facts;
}

static bool choice_is_sound(const Rules *rules, const Facts *facts, const Toolchain *choice) {
    bool has_code = false, outruns = false;
    EACH (arch, choice->architectures.list)
        has_code |= serves_gpu(facts, choice->toolkit, arch->sm, arch->ptx);
    EACH (release, rules->libstdcxx_releases)
        outruns |= release->gcc <= choice->compiler->libstdcxx_release &&
                   version_compare(release->glibcxx, facts->runtime.glibcxx) > 0;
    return has_code && outruns == choice->static_libstdcxx &&
           fits(rules, facts, choice->toolkit, choice->compiler);
}

enum { INSTALLED, FETCHED, REFUSED, WRONG };

static int judge_seed(Arena *arena, const Rules *rules, const Facts *sample, uint64_t seed) {
    Dice dice = {arena, seed};
    Facts facts = any_facts(&dice, rules, sample),
          everything = with_all_offers(arena, rules, facts);
    Requirements needs = {
        .cuda = true, .may_fetch = true, .offline = roll(&dice, 2), .store = "/store"};
    Toolchain choice;
    if (!resolve_toolchain(arena, &facts, rules, &needs, &choice, &(Diagnostics){.arena = arena}))
        return any_pair_fits(rules, needs.offline ? &facts : &everything) ? WRONG : REFUSED;
    bool fetches = toolchain_downloads(arena, &choice).count > 0;
    if (!choice_is_sound(rules, &facts, &choice) ||
        (fetches && (needs.offline || any_pair_fits(rules, &facts))))
        return WRONG;
    return fetches ? FETCHED : INSTALLED;
}

TEST(the_solver_breaks_no_rule_and_refuses_only_when_nothing_fits) {
    const Rules *rules = test_rules();
    Facts sample = test_facts();
    int outcomes[WRONG] = {0};
    for (uint64_t seed = 1; seed <= 5000; seed++) {
        Arena arena = {0};
        int outcome = judge_seed(&arena, rules, &sample, seed);
        arena_free(&arena);
        if (outcome == WRONG)
            fail_msg("the solver is wrong for seed %d", (int)seed);
        else
            outcomes[outcome]++;
    }
    for (int outcome = 0; outcome < WRONG; outcome++)
        assert_true(outcomes[outcome] > 500);
}
