/* What is found in a file's own code, the standard that follows from it, and the next attempts. */
#include "support.h"

#include "plan/standard.h"

static bool differs(const char *text, int sm, int other_sm) {
    Scanner scanner = scanner_for(test_arena, test_rules());
    ScannedText scanned = scan_text(&scanner, text);
    return traits_differ_between(&scanned.traits, sm, other_sm);
}

TEST(tests_of_the_gpu_are_worked_out_where_they_can_be) {
    static const struct {
        const char *text;
        bool differs_between_80_and_90;
    } cases[] = {
        {"#if __CUDA_ARCH__ >= 800", false},
        {"#if __CUDA_ARCH__ > 800", true},
        {"#if __CUDA_ARCH__ <= 900", false},
        {"#if defined(__CUDA_ARCH__) && (__CUDA_ARCH__ < 900)\n", true},
        {"#if 900 <= __CUDA_ARCH__", true},
        {"#if 900 < __CUDA_ARCH__", false},
        {"#if __CUDA_ARCH__ == 860", false},
        {"#if __CUDA_ARCH__ != 800", true},
        {"#if __CUDA_ARCH__ \\\n >= /* Volta */ 700 // or later\n", false},
        {"#ifdef __CUDA_ARCH__\n#if !__CUDA_ARCH__\n#if defined __CUDA_ARCH__\n", false},
        {"// __CUDA_ARCH__\nputs(\"__CUDA_ARCH__\");", false},
        {"#if __CUDA_ARCH__ >= 700 + STEP", true},
        {"#if __CUDA_ARCH__ / 100 == 8", true},
        {"constexpr int arch = __CUDA_ARCH__;", true},
        {"int n = 1'000; use(__CUDA_ARCH__);", true},
        {"NV_IF_TARGET(NV_PROVIDES_SM_90, (f();))", true},
        {"#include KERNELS", true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (differs(cases[i].text, 80, 90) != cases[i].differs_between_80_and_90)
            fail_msg("%s", cases[i].text);
}

static const char *source_text;

static char *read_project(Arena *arena, const char *path, size_t *size) {
    const Pair files[] = {
        {"/src/a.cpp", source_text},
        {"/src/inc/ops.h", "#include \"../cycle.h\"\n#include <torch/extension.h>\n"},
        {"/src/cycle.h", "#include <ops.h>\nfloat lerp(float t, float a, float b);\n"},
        {"/src/inc/c10/shim.h", ""},
        {"/cuda/include/helper.h", "float lerp(float t, float a, float b);\n"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (!str_eq(path, files[i].key))
            continue;
        if (size)
            *size = strlen(files[i].value);
        return str_copy(arena, files[i].value);
    }
    return NULL;
}

/* The standard and the guards of a file that names `named`, with a torch that needs C++20. */
static const char *settled(int named, const char *text) {
    const Rules *rules = test_rules();
    source_text = text;
    SourceFile source = {
        .reader = code_reader_new(test_arena, rules, read_project, LIST("/cuda/include")),
        .path = "a.cpp",
        .folder = "/src",
        .flags = flags_parse(test_arena, rules, TOOL_HOST, LIST("-Iinc", "-I/cuda/include"))};
    StandardRequest request = {.named = named, .usual = 20, .torch = 20};
    Standard standard = standard_for(test_arena, rules, request, &source, (Fallbacks){0});

    StrList words = LIST(str_fmt(test_arena, "%d", standard.std));
    EACH (guard, standard.guards)
        if ((*guard)->mentions.count) /* The others go to every raised file. */
            PUSH(test_arena, words, (*guard)->name);
    return JOINED(words);
}

#define TORCH "#include <ATen/ATen.h>\n"

TEST(only_a_file_that_reaches_torch_is_raised) {
    assert_string_equal(settled(14, "#include <vector>\n// #include <ATen/ATen.h>"), "14");
    assert_string_equal(settled(17, "#include <c10/shim.h>"), "17");
    assert_string_equal(settled(17, "#include <torch/csrc/stable/tensor.h>"), "17");
    assert_string_equal(settled(17, TORCH), "20");
    assert_string_equal(settled(23, TORCH), "23");
    assert_string_equal(settled(17, "#include \"cycle.h\""), "20 without-std-lerp");
}

TEST(a_raised_file_gets_only_the_guards_that_its_own_code_calls_for) {
    assert_string_equal(settled(0, TORCH "x = lerp(a, b, t);"), "20");
    assert_string_equal(settled(17, TORCH "#include <helper.h>\nx.lerp(y, 1);"), "20");
    assert_string_equal(settled(17, TORCH "x = std::lerp(a, b, t);"), "20");
    assert_string_equal(settled(17, TORCH "lerp(a, b, t); cuda::std::lerp(a, b, t);"),
                        "20 without-std-lerp");
    assert_string_equal(settled(17, TORCH "typedef char u8; puts(u8\"a\");"), "20 plain-u8");
    assert_string_equal(settled(17, TORCH "typedef char u8; popcount(1);"), "20");

    const char *both = TORCH "using namespace std; popcount(gcd(1, 2));";
    assert_string_equal(settled(17, both), "20 without-std-popcount");
    assert_string_equal(settled(14, both), "20 without-std-gcd without-std-popcount");
}

/* Each attempt as the kinds of its fallbacks, with a + between them. */
static const char *attempts_of(FailedCompile failed) {
    static const char *const kinds[] = {[FALLBACK_NO_REPAIRS] = "repairs",
                                        [FALLBACK_STANDARD] = "standard",
                                        [FALLBACK_TARGETS] = "targets",
                                        [FALLBACK_OLDEST_GPU] = "oldest",
                                        [FALLBACK_NO_GUARDS] = "guards"};
    failed.label = "a.cu";
    FallbackAttempts attempts = attempts_after(test_arena, test_rules(), &failed);
    StrList texts = {0};
    EACH (attempt, attempts) {
        StrList names = {0};
        EACH (fallback, *attempt) {
            PUSH(test_arena, names, kinds[fallback->kind]);
            strs_extend(test_arena, &names, fallback->guards);
        }
        PUSH(test_arena, texts, strs_join(test_arena, names, "+"));
    }
    return JOINED(texts);
}

TEST(the_next_attempts_take_back_each_change_and_then_all) {
    Arch built = {.sm = 75, .machine_code = true}, own = {.sm = 80, .machine_code = true};
    FailedCompile failed = {.output = "a.cu(1): error: expected a \";\"",
                            .std = 20,
                            .other_std = 17,
                            .borrowed_repairs = LIST("cfloat"),
                            .targets = {&built, 1, 1},
                            .own_targets = {&own, 1, 1}};
    assert_string_equal(attempts_of(failed), "targets standard repairs targets+standard+repairs");

    failed.gpus_guessed = true;
    failed.other_std = 23;
    failed.output = "ptxas a.ptx, line 9; error   : Feature 'x' requires .target sm_80 or higher";
    assert_string_equal(attempts_of(failed), "oldest repairs oldest+repairs standard");

    failed.output = "a.cu:1: fatal error: error writing to a.s: No space left on device";
    assert_string_equal(attempts_of(failed), "");
}

TEST(only_the_guard_that_an_error_names_is_given_up) {
    FailedCompile failed = {
        .output = "vec.h:5:9: error: 'clamp' is not a member of 'std'", .std = 20, .other_std = 14};
    PUSH(test_arena, failed.guards, repair_named(test_rules(), "without-std-clamp"));
    PUSH(test_arena, failed.guards, repair_named(test_rules(), "without-std-lerp"));
    assert_string_equal(attempts_of(failed), "standard guards+without-std-clamp");
}
