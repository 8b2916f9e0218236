#include "support.h"

#include "plan/emit.h"

static Plan plan_of(const Facts *facts, Module module, EnvironmentFlags environment) {
    const Rules *rules = test_rules();
    Requirements needs = {.cuda = true};
    Toolchain toolchain;
    assert_true(arch_request_parse(test_arena, rules, "8.0 9.0", "--arch", &needs.architectures,
                                   &test_diags));
    assert_true(resolve_toolchain(test_arena, facts, rules, &needs, &toolchain, &test_diags));
    module.name = "pkg.ops";
    if (!module.inputs.sources.count)
        module.inputs.sources = LIST("/src/a.cpp", "/src/a.cu", "/src/a.c");
    PlanInputs inputs = {facts,           rules,       &toolchain, &rules->cpu_levels.items[1],
                         {&module, 1, 1}, environment, "/src",     "/out"};
    Plan plan;
    if (!plan_build(test_arena, &inputs, &plan, &test_diags))
        fail_msg("%s", first_problem());
    return plan;
}

static Plan plan_with(Inputs inputs) {
    Facts facts = test_facts();
    return plan_of(&facts, (Module){.inputs = inputs}, (EnvironmentFlags){0});
}

enum { CXX_FILE, CUDA_FILE, C_FILE };

/* The words of one file's command that hold `part`. */
static const char *words_with(const Plan *plan, size_t unit, const char *part) {
    StrList found = {0};
    EACH (word, plan->modules.items[0].units.items[unit].command)
        if (str_has(*word, part))
            PUSH(test_arena, found, *word);
    return JOINED(found);
}

TEST(each_file_gets_one_standard_abi_host_compiler_and_architecture_list) {
    Facts facts = test_facts();
    Module module = {
        .inputs = {.defines = LIST("_GLIBCXX_USE_CXX11_ABI=1"),
                   .cxx_flags = LIST("-std=c++14", "-D", "_GLIBCXX_USE_CXX11_ABI=0", "--std=c++11"),
                   .nvcc_flags = LIST("-std", "c++14", "-ccbin", "/usr/bin/gcc", "-gencode",
                                      "arch=compute_35,code=sm_35", "-arch=sm_80", "-Xcompiler",
                                      "-Wall,-std=c++11,-D_GLIBCXX_USE_CXX11_ABI=1")}};
    Plan plan = plan_of(&facts, module,
                        (EnvironmentFlags){.c = LIST("-std=c11"),
                                           .cxx = LIST("-std=c11"),
                                           .nvcc_before = LIST("--compiler-bindir=/conda/c++")});
    for (size_t unit = CXX_FILE; unit <= CUDA_FILE; unit++) {
        assert_string_equal(words_with(&plan, unit, "std="), "-std=c++17");
        assert_string_equal(words_with(&plan, unit, "CXX11_ABI"), "-D_GLIBCXX_USE_CXX11_ABI=0");
        assert_string_equal(words_with(&plan, unit, "BUILD_ABI"),
                            "-DPYBIND11_BUILD_ABI=\"_cxxabi1011\"");
        assert_string_equal(words_with(&plan, unit, "EXTENSION_NAME"),
                            "-DTORCH_EXTENSION_NAME=ops");
    }
    assert_string_equal(words_with(&plan, C_FILE, "std="), "-std=c11");
    assert_string_equal(words_with(&plan, CUDA_FILE, "bin"),
                        "/usr/local/cuda-11.8/bin/nvcc -ccbin /usr/bin/g++-11");
    assert_string_equal(words_with(&plan, CUDA_FILE, "arch"),
                        "-gencode=arch=compute_80,code=sm_80 -gencode=arch=compute_90,code=sm_90");
    assert_string_equal(words_with(&plan, CUDA_FILE, "-Wall"), "-Xcompiler=-Wall");
    assert_contains(JOINED(plan.changes), "-std=c++14 became C++17");
    assert_contains(JOINED(plan.changes), "sm_35 was dropped");
    assert_lacks(JOINED(plan.changes), "sm_80 was dropped");
    assert_contains(JOINED(plan.changes), "-arch=sm_80 gives no PTX for compute_80");
}

TEST(a_higher_standard_and_the_gnu_dialect_are_kept_for_the_files_that_name_them) {
    Plan plan = plan_with((Inputs){.cxx_flags = LIST("-std=gnu++2a")});
    assert_string_equal(words_with(&plan, CXX_FILE, "std="), "-std=gnu++20");
    assert_string_equal(words_with(&plan, CUDA_FILE, "std="), "-std=c++17");
}

TEST(values_of_other_options_are_left_alone) {
    Plan plan =
        plan_with((Inputs){.nvcc_flags = LIST("-Xptxas", "-arch=sm_52", "-I/research", "-Irelative",
                                              "-U__CUDA_NO_HALF_OPERATORS__")});
    const char *command = JOINED(plan.modules.items[0].units.items[CUDA_FILE].command);
    assert_contains(command, "-Xptxas -arch=sm_52 -I/research -I /src/relative");
    assert_contains(str_after(command, "-D__CUDA_NO_HALF_OPERATORS__"),
                    "-U__CUDA_NO_HALF_OPERATORS__");
    assert_contains(command, "code=sm_90");
}

TEST(a_project_that_asks_only_for_90a_keeps_to_it) {
    Facts facts = test_facts();
    facts.torch.cuda = "12.1";
    Plan plan = plan_of(
        &facts, (Module){.inputs.nvcc_flags = LIST("-gencode=arch=compute_90a,code=sm_90a")},
        (EnvironmentFlags){0});
    assert_string_equal(JOINED(arch_list_names(test_arena, plan.modules.items[0].architectures)),
                        "9.0a");
}

TEST(native_becomes_the_chosen_cpu_level) {
    Plan plan = plan_with((Inputs){.cxx_flags = LIST("-march=native", "-mtune=native")});
    assert_string_equal(words_with(&plan, CXX_FILE, "native"), "");
    assert_string_equal(words_with(&plan, CXX_FILE, "avx"), "-mavx2");
    assert_true(plan.uses_cpu_level);
    assert_false(plan_with((Inputs){0}).uses_cpu_level);
}

TEST(host_files_of_a_cuda_module_see_the_toolkit) {
    Plan with_kernels = plan_with((Inputs){0}),
         without = plan_with((Inputs){.sources = LIST("/src/a.cpp")});
    assert_string_equal(words_with(&with_kernels, CXX_FILE, "cuda-11.8"),
                        "-I/usr/local/cuda-11.8/include");
    assert_string_equal(words_with(&without, CXX_FILE, "cuda"), "");
    assert_lacks(JOINED(without.modules.items[0].link_flags), "cuda");
}

TEST(cuda_libraries_link_by_path_and_a_stub_stays_off_the_run_path) {
    Plan plan =
        plan_with((Inputs){.libraries = LIST("cublas", "aio"), .link_flags = LIST("-lcuda")});
    const char *link = JOINED(plan.modules.items[0].link_flags);
    assert_contains(
        link,
        "/stubs/libcuda.so /env/lib/python3.10/site-packages/nvidia/cublas/lib/libcublas.so.11 "
        "-laio /usr/local/cuda-11.8/lib64/libcudart.so");
    assert_string_equal(
        str_after(link, "-rpath -Xlinker "),
        "$ORIGIN/../torch/lib:$ORIGIN/../nvidia/cublas/lib:$ORIGIN/../nvidia/cuda_runtime/lib");
}

TEST(odd_paths_stay_text_in_the_ninja_file) {
    Plan plan = plan_with((Inputs){.sources = LIST("/src/a b:$c.cpp", "/src/x/a b:$c.cpp"),
                                   .defines = LIST("NAME=\"$x y\"")});
    const char *text = emit_ninja(test_arena, (PlanList){(const Plan *[]){&plan}, 1, 1},
                                  &(NinjaSettings){"", "/my tools/extbuild"});
    assert_contains(text, "extbuild = '/my tools/extbuild'\nmode = --lean\n");
    assert_contains(text,
                    "build objects/pkg.ops/x/a$ b$:$$c.cpp.o: compile /src/x/a$ b$:$$c.cpp\n");
    assert_contains(text, " '-DNAME=\"$$x y\"' ");
}
