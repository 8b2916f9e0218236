/* What must hold for any input: seeded random cases, and the fuzzers' seeds and findings. */
#include "support.h"

#include "../fuzz/targets.h"
#include "base/path.h"
#include "base/shell.h"
#include "format/yaml.h"
#include "os/fs.h"
#include "plan/plan.h"
#include "plan/reconcile.h"
#include "recipe/select.h"

enum { ROUNDS = 300 };

static size_t below(uint64_t *seed, size_t limit) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*seed >> 33) % limit;
}

static const char *odd_text(uint64_t *seed) {
    StrList pieces = LIST("a", " ", "'", "\"", "$", "\\", "é", ":", "#", "\n", "*", "`", ",", "~",
                          "null", "12.10", "- ");
    Buffer text = {.arena = test_arena};
    for (size_t length = below(seed, 6); length > 0; length--)
        buffer_add(&text, pieces.items[below(seed, pieces.count)]);
    return buffer_text(&text);
}

static StrList some_flags(uint64_t *seed) {
    StrList pool =
        LIST("-std=c++14", "--std c++20", "-std=gnu++17", "-D_GLIBCXX_USE_CXX11_ABI=0", "-D X=1",
             "-U_GLIBCXX_USE_CXX11_ABI", "-Iinclude", "-isystem /vendor", "-O3", "-march=native",
             "-mtune=native", "-Xcompiler -fPIC,-std=c++11", "-Xcompiler=-march=native",
             "-ccbin clang++", "-arch=sm_70", "-gencode arch=compute_80,code=sm_80", "-Xptxas -O2");
    StrList flags = {0};
    for (size_t count = below(seed, 8); count > 0; count--)
        strs_extend(test_arena, &flags,
                    str_split(test_arena, pool.items[below(seed, pool.count)], " "));
    return flags;
}

TEST(reconciling_twice_changes_nothing) {
    Arch target = {90, 0, true, true};
    for (uint64_t round = 0, seed = 1; round < ROUNDS; round++) {
        Reconciler first = {test_arena,
                            test_rules(),
                            20,
                            LIST("_GLIBCXX_USE_CXX11_ABI=1"),
                            "/bin/g++",
                            {&target, 1, 1},
                            test_rules()->cpu_levels.items + 1,
                            "/src"},
                   second = first;
        Language language = (Language)below(&seed, LANGUAGE_COUNT);
        StrList once = reconcile_flags(&first, language, some_flags(&seed));
        assert_string_equal(JOINED(reconcile_flags(&second, language, once)), JOINED(once));
        assert_string_equal(JOINED(second.changes), "");
    }
}

TEST(any_words_survive_quoting) {
    for (uint64_t round = 0, seed = 2; round < ROUNDS; round++) {
        StrList words = LIST(odd_text(&seed), odd_text(&seed), odd_text(&seed));
        StrList back = shell_split(test_arena, shell_join(test_arena, words));
        assert_string_equal(strs_join(test_arena, back, "|"), strs_join(test_arena, words, "|"));
    }
}

static const char *commands_of(const Recipe *recipe) {
    Facts facts = test_facts();
    Toolchain toolchain;
    Plan plan;
    PlanInputs inputs = {&facts, test_rules(), &toolchain, .source = "/src",
                         .build_folder = "/build"};
    assert_true(resolve_toolchain(test_arena, &facts, test_rules(), &(Requirements){.cuda = true},
                                  &toolchain, &test_diags));
    assert_true(select_modules(test_arena, recipe, &(Selection){.variables.source = "/src"},
                               &inputs.modules, &test_diags));
    assert_true(plan_build(test_arena, &inputs, &plan, &test_diags));
    Buffer text = {.arena = test_arena};
    EACH (unit, plan.modules.items[0].units)
        buffer_fmt(&text, "%s %s\n", unit->source, shell_join(test_arena, unit->command));
    return str_fmt(test_arena, "%s%s", text.text,
                   shell_join(test_arena, plan.modules.items[0].link_flags));
}

TEST(a_printed_recipe_gives_the_same_plan_when_read_back) {
    for (uint64_t round = 0, seed = 3; round < ROUNDS; round++) {
        Inputs inputs = {LIST(str_fmt(test_arena, "%s.cu", odd_text(&seed)), "b.cpp")};
        inputs.defines = LIST(odd_text(&seed));
        inputs.cxx_flags = some_flags(&seed);
        inputs.nvcc_flags = some_flags(&seed);
        inputs.link_flags = LIST(odd_text(&seed));
        Module module = {.name = "ops", .inputs = inputs};
        Recipe printed = {.name = "ops", .version = "1.10", .modules = {&module, 1, 1}}, read;
        Node document = recipe_document(test_arena, &printed);
        assert_true(
            recipe_parse(test_arena, "r", yaml_render(test_arena, &document), &read, &test_diags));
        assert_string_equal(commands_of(&read), commands_of(&printed));
    }
}

TEST(the_fuzzers_seeds_and_findings_pass) {
    StrList files = fs_walk(test_arena, TEST_DATA "/fuzz");
    assert_true(files.count > 0);
    EACH (file, files) {
        size_t size = 0;
        const char *bytes =
            fs_read(test_arena, path_join(test_arena, TEST_DATA "/fuzz", *file), &size);
        if (!fuzz_run(str_until(test_arena, *file, "/"), (const unsigned char *)bytes, size))
            fail_msg("%s", *file);
    }
}
