"""What setuptools and torch honour gives the module that setup.py would have built."""

import pytest
from support import compile_commands, module_source, recipe_project, run, setup_project

TINY = 'modules = [CppExtension("tiny", ["tiny.cpp"])]\n'


def built_value(extbuild, venv, project, **env):
    extbuild(project, python=venv.python, **env)
    return venv.evaluate("import tiny; print(tiny.value)")


def test_settings_of_build_ext_and_relative_paths_reach_the_module(extbuild, uv_venv, tmp_path):
    body = """
        class Custom(BuildExtension):
            def finalize_options(self):
                super().finalize_options()
                self.libraries.append("hundred")

            def build_extensions(self):
                self.compiler.undefine_macro("NDEBUG")
                super().build_extensions()

        modules = [CppExtension("tiny", ["tiny.cpp", "as_cxx.c"],
                                extra_compile_args=["-include", "forced.h", "@flags.txt"],
                                extra_link_args=["-Wl,-Llib,--version-script,exports.map"])]
        extra.update(cmdclass={"build_ext": Custom}, include_dirs=["headers"])
    """
    prelude = """
#include <ten.h>
#ifdef NDEBUG
#error
#endif
extern "C" int hundred();
int thousand();
"""
    files = {
        "tiny.cpp": module_source("ONE + TEN + hundred() + thousand() + FORCED + LISTED", prelude),
        "setup.cfg": "[build_ext]\ndefine = ONE\n",
        "headers/ten.h": "#define TEN 10",
        "lib/hundred.c": "int hundred(void) { return 100; }",
        "as_cxx.c": "int thousand() { return 1000; }",
        "forced.h": "#define FORCED 20000",
        "flags.txt": "-DLISTED=300000",
        "exports.map": "{ global: PyInit_*; local: *; };",
    }
    project = setup_project(tmp_path / "tiny", body, files)
    run("sh", "-c", "gcc -c -fPIC hundred.c && ar rc libhundred.a hundred.o", cwd=project / "lib")
    assert built_value(extbuild, uv_venv, project) == "321111"
    (module,) = uv_venv.site.glob("tiny*.so")
    assert "thousand" not in run("nm", "-D", module)

    (project / "exports.map").write_text("{ global: *; };")
    extbuild(project, python=uv_venv.python)
    assert "thousand" in run("nm", "-D", module)


def test_a_forced_header_that_appears_in_the_project_is_noticed(extbuild, uv_venv, tmp_path):
    project = recipe_project(
        tmp_path / "tiny",
        source=module_source("SIZE"),
        module="sources: tiny.cpp, include_dirs: include, cxx_flags: [-include, size.h]",
        files={"include/size.h": "#define SIZE 1"},
    )
    assert built_value(extbuild, uv_venv, project) == "1"
    (project / "size.h").write_text("#define SIZE 2")
    assert built_value(extbuild, uv_venv, project) == "2"


@pytest.mark.heavy
def test_static_libraries_are_built_and_linked(extbuild, uv_venv, tmp_path):
    body = TINY + 'extra["libraries"] = [("size", {"sources": ["size.c"], "macros": [("N", 6)]})]'
    files = {
        "tiny.cpp": module_source("size()", 'extern "C" int size();'),
        "size.c": "int size(void) { return N; }",
    }
    project = setup_project(tmp_path / "tiny", body, files)
    (project / "kernel.cu").unlink()
    assert built_value(extbuild, uv_venv, project) == "6"
    (project / "size.c").write_text("int size(void) { return N + 1; }")
    assert built_value(extbuild, uv_venv, project) == "7"


@pytest.mark.heavy
def test_cython_is_fetched_and_run(extbuild, venv, tmp_path):
    body = 'modules = [CppExtension("tiny", ["tiny.pyx"], extra_compile_args=["-O0"])]'
    project = setup_project(tmp_path / "tiny", body, {"tiny.pyx": "cdef int n = 6\nvalue = n * 7"})
    (project / "tiny.cpp").unlink()  # or it would pass for Cython's output
    assert built_value(extbuild, venv, project) == "42"
    (project / "tiny.pyx").write_text("value = 5")
    assert built_value(extbuild, venv, project) == "5"


def test_cythons_output_is_enough_without_cython(extbuild, tmp_path):
    body = 'modules = [CppExtension("tiny", ["tiny.pyx"])]'
    project = setup_project(tmp_path / "tiny", body, {"tiny.pyx": ""})
    assert list(compile_commands(extbuild.json(project, "--dry-run", "--offline"))) == ["tiny.cpp"]


@pytest.mark.parametrize(
    ("hook", "reason"),
    [
        ("self.compiler._compile = lambda *_: None", "it replaces the compiler's _compile"),
        ("self.compiler.compile = lambda *_, **__: []", "it replaces the compiler's compile"),
        (
            "inner = self.compiler.compile; "
            "self.compiler.compile = lambda s, **k: inner(s, **k) + inner(['kernel.cu'], **k)",
            "it steers the compiler from file to file",
        ),
        ("self.compiler.compile(['kernel.cu'])", "it runs nvcc itself"),
        ("os.environ['CPATH'] = 'include'", "it sets CPATH for its compilers"),
    ],
)
def test_what_no_recipe_can_say_goes_to_the_own_build(extbuild, tmp_path, hook, reason):
    body = f"""
        class Custom(BuildExtension):
            def build_extension(self, extension):
                {hook}
                super().build_extension(extension)

        {TINY}
        extra["cmdclass"] = {{"build_ext": Custom}}
    """
    assert reason in extbuild.refusal("import", setup_project(tmp_path / "tiny", body))


def test_a_wrapper_around_compile_keeps_the_planned_route_and_has_its_effect(extbuild, tmp_path):
    body = f"""
        class Custom(BuildExtension):
            def build_extension(self, extension):
                inner = self.compiler.compile
                self.compiler.compile = lambda sources, **_: inner(sources, "out", [("WRAPPED", 1)])
                super().build_extension(extension)

        {TINY}
        extra["cmdclass"] = {{"build_ext": Custom}}
    """
    result = extbuild.json(setup_project(tmp_path / "tiny", body), "--dry-run")
    assert "-DWRAPPED=1" in compile_commands(result)["tiny.cpp"]


def test_every_question_about_a_gpu_gets_the_same_answer(extbuild, tmp_path):
    body = """
        flags, sources = [], ["tiny.cpp"]
        for device in range(torch.cuda.device_count()):
            gpu = torch.cuda.get_device_properties(device)
            assert torch.cuda.is_available() and gpu.name == torch.cuda.get_device_name(device)
            assert torch.cuda.get_device_capability(f"cuda:{device}") == (gpu.major, gpu.minor)
            assert gpu.total_memory
            flags.append(f"-DGPU_{gpu.major}{gpu.minor}")
            sources = ["tiny.cpp", "kernel.cu"]
        modules = [CUDAExtension("tiny", sources, extra_compile_args=flags) if flags
                   else CppExtension("tiny", sources)]
    """
    result = extbuild.json(setup_project(tmp_path / "tiny", body), "--dry-run", "--arch", "8.6,9.0")
    assert {"-DGPU_86", "-DGPU_90"} <= set(compile_commands(result)["kernel.cu"])
    changes = "\n".join(result["changed_flags"])
    assert "shown an sm_86 and an sm_90" in changes
    assert "of the GPU's total_memory" in changes


@pytest.mark.heavy
def test_an_own_build_is_shown_a_gpu_too(extbuild, tmp_path):
    body = """
        sources = ["tiny.cpp", "kernel.cu"] if torch.cuda.is_available() else ["tiny.cpp"]
        modules = [CUDAExtension("tiny", sources)]
        extra["libraries"] = [("empty", {"sources": ["empty.c"]})]
    """
    project = setup_project(tmp_path / "tiny", body, {"empty.c": ""})
    result = extbuild.json(project, "--arch", "8.6", "--wheel-dir", "dist")
    assert (result["route"], result["modules"][0]["architectures"]) == ("own build", ["8.6"])
