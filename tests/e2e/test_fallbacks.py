"""Where one of extbuild's changes breaks a file, the project's own flags win."""

import pytest
from support import KERNEL, edges, module_source, recipe_project, setup_project, write_tree

WHEEL = ("--wheel-dir", "dist")
BOTH = "sources: [tiny.cpp, '*.cu']"
WITH_TORCH = "#include <c10/util/Exception.h>\n"
NEEDS_CXX17 = WITH_TORCH + "struct Tile { Tile() = delete; int rows; };\n"
NEEDS_CXX17 += "int rows() { return Tile{3}.rows; }\n"
NEEDS_AMPERE = '__global__ void k() { asm volatile("cp.async.commit_group;"); }\n'
# A multiprocessor holds 2048 threads on 8.0 and only 1536 on 8.6, where ptxas warns.
NEEDS_SM80 = "__global__ void __launch_bounds__(1024, 2) k() {}\n"
NEEDS_HOPPER = '__global__ void k() { asm volatile("wgmma.fence.sync.aligned;"); }\n'
# With a changed compiler, each file goes to the stand-ins.
OWN_BUILD = """
    class Own(BuildExtension):
        def build_extensions(self):
            link = self.compiler.link
            self.compiler.link = lambda *arguments, **options: link(*arguments, **options)
            super().build_extensions()
    extra["cmdclass"] = {"build_ext": Own}
"""
# This is an own build too, but its modules come from the graph.
MIXED_BUILD = """
    os.system("make -f /dev/null 2>/dev/null")
"""


def fallbacks_in(result):
    """Every raised file has the guard for containers."""
    return [note for note in result["repairs"] if "containers" not in note]


def old_project(folder, body=""):
    body += '\n    modules = [CppExtension("tiny", ["tiny.cpp", "old.cpp"], '
    body += 'extra_compile_args=["-std=c++17"])]'
    files = {"tiny.cpp": module_source("rows()", "int rows();"), "old.cpp": NEEDS_CXX17}
    return setup_project(folder, body, files)


@pytest.mark.parametrize("body", ["", OWN_BUILD], ids=["planned", "own build"])
@pytest.mark.heavy
def test_a_file_that_needs_its_own_standard_keeps_it(extbuild, uv_venv, tmp_path, body):
    result = extbuild.json(old_project(tmp_path / "tiny", body), python=uv_venv.python)
    assert fallbacks_in(result) == ["old.cpp does not compile as C++20, so it keeps to C++17"]
    assert uv_venv.evaluate("import torch, tiny; print(tiny.value)") == "3"


def test_a_fallback_lasts_only_as_long_as_its_file(extbuild, tmp_path):
    project = old_project(tmp_path / "tiny")
    extbuild(project, *WHEEL)
    write_tree(project, {"tiny.cpp": module_source("rows() + 1", "int rows();")})
    assert edges(extbuild(project, *WHEEL)) == ["link tiny", "tiny.cpp"]

    newer = "consteval int four() { return 4; }\nint rows() { return four(); }"
    write_tree(project, {"old.cpp": WITH_TORCH + newer})
    assert fallbacks_in(extbuild.json(project, *WHEEL)) == []


def test_a_typo_is_shown_as_it_first_failed(extbuild, tmp_path):
    project = old_project(tmp_path / "tiny")
    typo = "#if __cplusplus < 202002\n#error too old\n#endif\nint x = tpyo;"
    write_tree(project, {"old.cpp": WITH_TORCH + typo})
    for _ in range(2):
        said = extbuild.refusal(project, *WHEEL)
        assert "'tpyo' was not declared" in said
        assert "too old" not in said


def test_a_repair_for_one_file_does_not_break_another(extbuild, tmp_path):
    files = {
        "a.cpp": "// The larger file is compiled first.\n" * 200
        + "float most() { return FLT_MAX; }",
        "b.cpp": "const int FLT_MAX = 7;\nint seven() { return FLT_MAX; }",
    }
    project = recipe_project(tmp_path / "tiny", module="sources: ['*.cpp']", files=files)
    repairs = extbuild.json(project, *WHEEL, "-j", "1")["repairs"]
    assert "b.cpp does not compile with the repairs of other files (cfloat)" in repairs[-1]


@pytest.mark.heavy
def test_kernels_for_one_family_keep_to_it(extbuild, tmp_path):
    module = f"{BOTH}, nvcc_flags: ['-gencode=arch=compute_90a,code=sm_90a']"
    project = recipe_project(tmp_path / "tiny", module=module, files={"k.cu": NEEDS_HOPPER})
    result = extbuild.json(project, *WHEEL, "--arch", "9.0;12.0")
    assert result["modules"][0]["architectures"] == ["9.0a"]
    assert result["warnings"] == ["tiny: it has no code for the sm_120 GPU"]

    said = extbuild.refusal(project, *WHEEL, "--arch", "12.0")
    assert "is written for 9.0a alone" in said
    assert "an instruction that sm_120 lacks" in said


@pytest.mark.heavy
@pytest.mark.parametrize("body", ["", OWN_BUILD], ids=["planned", "own build"])
def test_kernels_that_a_newer_target_refuses_keep_their_own(extbuild, tmp_path, body):
    body += """
    FLAGS = ["-arch=sm_80", "-Xptxas=--warning-as-error"]
    modules = [CUDAExtension("tiny", ["tiny.cpp", "kernel.cu"],
                             extra_compile_args={"cxx": [], "nvcc": FLAGS})]"""
    project = setup_project(tmp_path / "tiny", body, {"kernel.cu": NEEDS_SM80})
    for reused in (None, "wheel"):
        result = extbuild.json(project, *WHEEL, "--arch", "7.5;8.6")
        assert (result["reused"], result["modules"][0]["architectures"]) == (reused, ["8.0+PTX"])
        assert result["warnings"] == ["tiny: it has no code for the sm_75 GPU"]

    node = extbuild.facts_file(driver={"cuda": "13.0", "gpus": [{"name": "T4", "sm": 75}]})
    said = extbuild.refusal(project, *WHEEL, "--arch", "7.5;8.6", "--facts", node)
    assert "sm_75 GPU" in said


@pytest.mark.heavy
@pytest.mark.parametrize(
    "body", ["", OWN_BUILD, MIXED_BUILD], ids=["planned", "own build", "mixed"]
)
def test_a_guess_leaves_out_the_gpus_that_the_kernels_refuse(extbuild, tmp_path, body):
    body += '\n    modules = [CUDAExtension("tiny", ["tiny.cpp", "kernel.cu"])]'
    project = setup_project(tmp_path / "tiny", body, {"kernel.cu": NEEDS_AMPERE + KERNEL})
    result = extbuild.json(project, *WHEEL)
    assert "7.5" in result["toolchain"]["architectures"]
    assert result["modules"][0]["architectures"][0] == "8.0"


@pytest.mark.heavy
def test_ptxas_own_error_is_shown_and_no_version_is_blamed(extbuild, tmp_path):
    kernel = '__global__ void k(int *x) { asm volatile("mov.u32 %0, %%lane_id;" : "=r"(*x)); }'
    project = recipe_project(tmp_path / "tiny", module=BOTH, files={"k.cu": kernel})
    (error,) = extbuild.json(project, *WHEEL, "--arch", "9.0", status=1)["errors"]
    assert "Arguments mismatch" in error["why"]
    assert error["fix"].startswith("correct that")
