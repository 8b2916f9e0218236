#include "support.h"

#include "format/yaml.h"
#include "os/fs.h"
#include "recipe/lock.h"
#include "recipe/select.h"

static Recipe sample(void) {
    Recipe recipe;
    if (!recipe_parse(test_arena, "r.yaml", fs_read(test_arena, TEST_DATA "/recipe-1.yaml", NULL),
                      &recipe, &test_diags))
        fail_msg("%s", first_problem());
    return recipe;
}

static const char *refusal(const char *lines) {
    Recipe recipe;
    assert_false(recipe_parse(test_arena, "r.yaml",
                              str_fmt(test_arena, "name: a\nversion: 1\n%s", lines), &recipe,
                              &test_diags));
    assert_int_equal(test_diags.problems.items[0].status, STATUS_USAGE);
    return first_problem();
}

static Selection selection_of(const Recipe *recipe, StrList features) {
    return (Selection){.features = select_features(test_arena, recipe, features),
                       .python_version = "3.11.2",
                       .package_version = "1.2.0",
                       .variables = {.source = "/src",
                                     .cuda_home = "/cuda",
                                     .torch_version = "2.4.0",
                                     .cuda_version = "12.1",
                                     .accelerator = "cuda"},
                       .cpu = "avx2",
                       .cpu_levels = LIST("avx2", "avx512")};
}

static ModuleList modules_of(const Recipe *recipe, const Selection *selection) {
    ModuleList modules;
    assert_true(select_modules(test_arena, recipe, selection, &modules, &test_diags));
    return modules;
}

TEST(a_format_1_recipe_opens_whole) {
    Recipe recipe = sample();
    Node stored, read = recipe_document(test_arena, &recipe);
    assert_true(yaml_parse(test_arena, "r.yaml",
                           fs_read(test_arena, TEST_DATA "/recipe-1.yaml", NULL), &stored,
                           &test_diags));
    assert_string_equal(yaml_render(test_arena, &read), yaml_render(test_arena, &stored));
}

TEST(an_unknown_name_gets_file_line_and_the_nearest) {
    static const struct {
        const char *lines, *place, *fix;
    } cases[] = {
        {"modules:\n  - name: m\n    soruces: [a.cpp]\n", "r.yaml:5: unknown key 'soruces'",
         "'sources'"},
        {"modules:\n  - name: m\n    sources:\n      - ${sorce}/a.cpp\n",
         "r.yaml:6: unknown variable 'sorce'", "'source'"},
        {"features: [{name: cuda-ext}]\nmodules:\n  - {name: m, when: {feature: cuda}}\n",
         "r.yaml:5: unknown feature", "'cuda-ext'"},
        {"requires:\n  troch: 2\n", "r.yaml:4: unknown key", "'torch'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *problem = refusal(cases[i].lines);
        assert_contains(problem, cases[i].place);
        assert_contains(str_after(problem, "fix: did you mean"), cases[i].fix);
    }
}

TEST(wrong_values_are_refused) {
    assert_contains(refusal("requires: {torch: newest}\n"), "must be a range");
    assert_contains(refusal("modules: [{sources: a.cpp}]\n"), "'name' is missing");
    assert_contains(refusal("modules: [{name: ../m}]\n"), "not a Python module name");
    assert_contains(refusal("modules: [{name: m, file: ../m.so}]\n"), "outside");
    assert_contains(refusal("modules: [{name: m, cuda: maybe}]\n"), "true or false");
    assert_contains(refusal("source: {git: a, url: b}\n"), "more than once");
    assert_contains(refusal("features: [{name: a-b}, {name: a_b}]\n"), "cannot name a feature");
    assert_contains(refusal("format: 2\nnew: 1\n"), "upgrade extbuild");
}

TEST(named_features_replace_the_default_ones) {
    Recipe recipe = sample();
    Selection plain = selection_of(&recipe, (StrList){0}),
              gpu = selection_of(&recipe, LIST("gpu_ops"));
    assert_int_equal(modules_of(&recipe, &plain).count, 1);
    assert_string_equal(modules_of(&recipe, &plain).items[0].name, "sample.host");
    assert_int_equal(modules_of(&recipe, &gpu).count, 1);
    assert_string_equal(modules_of(&recipe, &gpu).items[0].name, "sample.device");
    assert_int_equal(select_smoke_tests(test_arena, &recipe, &plain).count, 0);
    assert_string_equal(
        pairs_get(select_smoke_tests(test_arena, &recipe, &gpu).items[0].env, "DEVICE"), "cuda");
}

TEST(conditions_adjust_modules_and_variables_expand) {
    Recipe recipe = sample();
    Selection selection = selection_of(&recipe, LIST("gpu-ops"));
    Inputs inputs = modules_of(&recipe, &selection).items[0].inputs;
    assert_string_equal(JOINED(inputs.sources), "/src/device.cu /src/old_torch.cpp");
    assert_string_equal(JOINED(inputs.library_dirs), "/cuda/lib");
    assert_string_equal(JOINED(inputs.nvcc_flags), "-O3");
    assert_string_equal(JOINED(inputs.link_flags), "-Wl,-rpath,$ORIGIN:${ORIGIN}");
    selection.variables.torch_version = "2.10.0";
    assert_string_equal(JOINED(modules_of(&recipe, &selection).items[0].inputs.nvcc_flags),
                        "-O3 -lineinfo");
}

TEST(requirements_refuse_another_torch) {
    Recipe recipe = sample();
    Selection selection = selection_of(&recipe, (StrList){0});
    assert_true(select_check_requirements(test_arena, &recipe, &selection, &test_diags));
    selection.variables.torch_version = "1.13.1";
    assert_false(select_check_requirements(test_arena, &recipe, &selection, &test_diags));
    assert_contains(first_problem(), "needs torch >=2.1, and this is 1.13.1");
}

TEST(a_lock_file_of_format_1_opens_whole) {
    const char *text = fs_read(test_arena, TEST_DATA "/lock-1.yaml", NULL);
    Lock lock;
    assert_true(lock_parse(test_arena, "lock", text, &lock, &(Diagnostics){.arena = test_arena}));
    assert_contains(lock_render(test_arena, &lock), str_after(text, "\n"));
}
