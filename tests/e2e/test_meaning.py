"""extbuild's changes to a project's flags leave its program the same, on both routes."""

import json
import zipfile
from pathlib import Path

import pytest
from support import (
    TOOLKIT,
    compile_commands,
    module_source,
    recipe_project,
    run,
    setup_project,
    write_tree,
)
from test_fallbacks import OWN_BUILD, WHEEL

BOTH_ROUTES = pytest.mark.parametrize("route", ["", OWN_BUILD], ids=["planned", "own build"])
NEEDS_CXX20 = "#include <ATen/ATen.h>\n"

# Under C++14 each check holds. Under a plain C++20 each fails, with no error from the compiler.
OLD_CODE = """
    #include <algorithm>
    #include <math.h>
    #include <numeric>
    #include <tuple>
    #include <utility>
    #include <vector>
    #if __cplusplus > 201703L
    #include <bit>
    #endif
    using namespace std;

    template <typename T> T lerp(T t, T a, T b) { return a + t * (b - a); }
    inline double midpoint(double a, double b) { return (a + b) / 2; }
    inline int popcount(long) { return -1; }
    inline long clamp(long low, long high, long x) { return x < low ? low : x > high ? high : x; }
    inline long gcd(long, long) { return -1; }
    template <typename C, typename P> int erase_if(C &, P) { return -1; }
    template <typename T> int erase(vector<T> &items, size_t index) {
        items.erase(items.begin() + index);
        return -1;
    }
    template <typename C> int size(C &&) { return -1; }
    inline int kind(const char *) { return 1; }
    inline int kind(const void *) { return 2; }
    struct Rank {
        int number;
        operator int() const { return number; }
        bool operator<(const Rank &other) const { return number > other.number; }
    };

    int failures() {
        vector<int> numbers{7};
        const vector<int> none;
        bool checks[] = {
            lerp(0.25f, 100.0f, 200.0f) == 125,
            midpoint(1, 2) == 1.5,
            popcount(3u) == -1,
            clamp(0, 5, 9) == 5 && clamp(0, 9, 7) == 7,
            gcd(4, 6) == -1,
            erase_if(numbers, [](int) { return true; }) == -1,
            erase(numbers, 0) == -1 && numbers.size() == 0,
            size(none) == -1,
            kind(u8"text") == 1,
            make_pair(Rank{2}, 0) < make_pair(Rank{1}, 0),
            make_tuple(Rank{2}) < make_tuple(Rank{1}),
            vector<Rank>{{2}} < vector<Rank>{{1}},
        };
        int failed = 0;
        for (unsigned i = 0; i < sizeof checks; i++)
            failed |= !checks[i] << i;
        return failed;
    }
"""


def module_of(route, sources, host=(), nvcc=(), kind="CUDAExtension"):
    flags = {"cxx": list(host), "nvcc": list(nvcc)}
    return f'{route}\n    modules = [{kind}("tiny", {sources}, extra_compile_args={flags})]'


def value_in(venv):
    return venv.evaluate("import torch, tiny; print(tiny.value)")


def library_of(result, folder):
    with zipfile.ZipFile(result["wheel"]) as wheel:
        return Path(wheel.extract(result["modules"][0]["file"], folder))


@BOTH_ROUTES
@pytest.mark.heavy
@pytest.mark.parametrize("file", ["old.cpp", "old.cu"])
def test_a_raised_file_keeps_its_meaning(extbuild, uv_venv, tmp_path, route, file):
    body = module_of(route, ["tiny.cpp", "kernel.cu", file], ["-std=c++14"], ["-std=c++14"])
    files = {
        "tiny.cpp": module_source("failures()", "int failures();"),
        "old.h": OLD_CODE,
        file: NEEDS_CXX20 + '#include "old.h"\n',
    }
    project = setup_project(tmp_path / "tiny", body, files)
    result = extbuild.json(project, "--arch", "9.0", python=uv_venv.python)
    assert value_in(uv_venv) == "0"
    assert "kept C++20's lerp from taking the place of the project's own" in result["repairs"]


@BOTH_ROUTES
@pytest.mark.heavy
def test_raised_device_code_keeps_its_lerp(extbuild, tmp_path, route):
    kernel = """
        using namespace std;
        template <typename T> __device__ T lerp(T t, T a, T b) { return a + t * (b - a); }
        __global__ void blend(int *out) { *out = lerp(0.25f, 100.0f, 200.0f); }
    """
    flags = ["-std=c++17", "--expt-relaxed-constexpr"]
    body = module_of(route, ["tiny.cpp", "kernel.cu"], nvcc=flags)
    project = setup_project(tmp_path / "tiny", body, {"kernel.cu": NEEDS_CXX20 + kernel})
    library = library_of(extbuild.json(project, *WHEEL, "--arch", "9.0+PTX"), tmp_path)
    float_125 = "0f42FA0000"
    assert float_125 in run(TOOLKIT / "bin/cuobjdump", "--dump-ptx", library)


@BOTH_ROUTES
@pytest.mark.heavy
def test_a_file_without_torch_keeps_its_standard(extbuild, uv_venv, tmp_path, route):
    body = module_of(route, ["tiny.cpp", "kernel.cu"], ["-std=c++14"], ["-std=c++20"])
    project = setup_project(tmp_path / "tiny", body, {"tiny.cpp": module_source("__cplusplus")})
    extbuild(project, "--arch", "9.0", python=uv_venv.python)
    assert value_in(uv_venv) == "201402"


@BOTH_ROUTES
def test_files_that_share_a_header_agree_on_its_layout(extbuild, uv_venv, tmp_path, route):
    header = "struct Box {\n#if __cplusplus >= 202002L\nlong more;\n#endif\nint n; };\nint size();"
    body = module_of(route, ["tiny.cpp", "plain.cpp"], ["-std=c++17"], kind="CppExtension")
    files = {
        "box.h": header,
        "tiny.cpp": module_source("sizeof(Box) - size()", NEEDS_CXX20 + '#include "box.h"'),
        "plain.cpp": '#include "box.h"\nint size() { return sizeof(Box); }',
    }
    project = setup_project(tmp_path / "tiny", body, files)
    (project / "kernel.cu").unlink()
    extbuild(project, python=uv_venv.python)
    assert value_in(uv_venv) == "0"


@BOTH_ROUTES
def test_a_file_that_reaches_torch_unseen_is_raised_after_it_fails(
    extbuild, uv_venv, tmp_path, route
):
    prelude = "#define HEADER <ATen/ATen.h>\n#include HEADER\n#include <math.h>\n"
    prelude += "template <typename T> T lerp(T t, T a, T b) { return a + t * (b - a); }"
    body = module_of(route, ["tiny.cpp"], ["-std=c++17"], kind="CppExtension")
    source = module_source("lerp(0.25f, 100.0f, 200.0f)", prelude)
    project = setup_project(tmp_path / "tiny", body, {"tiny.cpp": source})
    (project / "kernel.cu").unlink()
    result = extbuild.json(project, python=uv_venv.python)
    assert "tiny.cpp does not compile as C++17, so it is raised to C++20" in result["repairs"]
    assert value_in(uv_venv) == "125"


@BOTH_ROUTES
@pytest.mark.heavy
def test_a_kernel_is_never_its_stub_for_another_gpu(extbuild, tmp_path, route):
    header = """
        #if __CUDA_ARCH__ >= 800 && __CUDA_ARCH__ < 900
        #define WORD "the real kernel"
        #else
        #define WORD "only a stub"
        #endif
    """
    kernel = '#include <cstdio>\n#include "word.h"\n__global__ void say() { printf(WORD); }\n'
    flags = ["-gencode=arch=compute_80,code=sm_80", "--no-compress"]
    body = module_of(route, ["tiny.cpp", "kernel.cu"], nvcc=flags)
    project = setup_project(tmp_path / "tiny", body, {"kernel.cu": kernel, "word.h": header})
    done = extbuild(project, *WHEEL, "--arch", "7.5,8.6,9.0", "--json")

    result = json.loads(done.stdout)
    assert result["modules"][0]["architectures"] == ["8.6", "9.0"]
    assert result["warnings"] == ["tiny: it has no code for the sm_75 GPU"]
    assert "compiled from compute_80, as the driver would" in done.stderr
    code = library_of(result, tmp_path).read_bytes()
    assert (code.count(b"the real kernel"), code.count(b"only a stub")) == (2, 0)


@pytest.mark.heavy
def test_modules_for_one_gpu_each_serve_this_machine_together(extbuild, tmp_path):
    body = """
        modules = [
            CUDAExtension(f"sm{n}.tiny", ["tiny.cpp", "kernel.cu"], extra_compile_args={
                "cxx": [], "nvcc": [f"-gencode=arch=compute_{n},code=sm_{n}"]})
            for n in (80, 90)
        ]
    """
    gpus = [{"name": "A100", "sm": 80}, {"name": "H100", "sm": 90}]
    node = extbuild.facts_file(driver={"cuda": "13.0", "gpus": gpus})
    result = extbuild.json(setup_project(tmp_path / "tiny", body), *WHEEL, "--facts", node)
    assert [module["architectures"] for module in result["modules"]] == [["8.0"], ["9.0"]]


@BOTH_ROUTES
def test_a_host_file_finds_the_nccl_beside_torch(extbuild, uv_venv, tmp_path, route):
    (header,) = TOOLKIT.parent.glob("nccl/include/nccl.h")
    version = header.read_text().split("#define NCCL_VERSION_CODE")[1].split()[0]
    body = module_of(route, ["tiny.cpp"], kind="CppExtension")
    source = module_source("NCCL_VERSION_CODE", "#include <nccl.h>")
    project = setup_project(tmp_path / "tiny", body, {"tiny.cpp": source})
    (project / "kernel.cu").unlink()
    extbuild(project, python=uv_venv.python)
    assert value_in(uv_venv) == version


def test_a_host_file_that_only_asks_for_nccl_is_not_given_it(extbuild, tmp_path):
    prelude = "#if __has_include(<nccl.h>)\n#include <nccl.h>\n#endif"
    project = recipe_project(tmp_path / "tiny", source=module_source("1", prelude))
    command = compile_commands(extbuild.json(project, "--dry-run"))["tiny.cpp"]
    assert not [word for word in command if "nccl" in word]


def test_a_library_of_torch_may_lie_in_pythons_own_folder(extbuild, tmp_path):
    """conda-forge's torch 2.5.1 has libtorch_python.so only there."""
    folder = write_tree(tmp_path / "prefix/lib", {"libtorch_python.so": ""})
    node = extbuild.facts_file(python={"link_flags": [f"-L{folder}", f"-Wl,-rpath,{folder}"]})
    result = extbuild.json(recipe_project(tmp_path / "tiny"), "--dry-run", "--facts", node)
    graph = Path(result["build_folder"], "build.ninja").read_text()
    assert f"-L{folder}" in graph
    assert str(folder) in graph.split("-rpath")[-1]


@pytest.mark.real
@pytest.mark.heavy
@pytest.mark.parametrize("file", ["old.cpp", "old.cu"])
def test_torchs_own_headers_compile_with_the_guards(extbuild, uv_venv, tmp_path, file):
    body = module_of("", ["tiny.cpp", file], ["-std=c++14"], ["-std=c++14"])
    files = {
        "tiny.cpp": module_source("failures()", "int failures();"),
        "old.h": OLD_CODE,
        file: '#include <torch/extension.h>\n#include "old.h"\n',
    }
    project = setup_project(tmp_path / "tiny", body, files)
    done = extbuild(project, "--arch", "9.0", python=uv_venv.python)
    assert "does not compile" not in done.stderr
    assert "failed on the fast path" not in done.stderr
    assert value_in(uv_venv) == "0"


@BOTH_ROUTES
def test_only_the_guard_that_breaks_a_file_is_given_up(extbuild, uv_venv, tmp_path, route):
    prelude = NEEDS_CXX20 + "#include <math.h>\n#include <numeric>\nusing namespace std;\n"
    prelude += "template <typename T> T lerp(T t, T a, T b) { return a + t * (b - a); }"
    body = module_of(route, ["tiny.cpp"], ["-std=c++17"], kind="CppExtension")
    source = module_source("lerp(0.25f, 100.0f, 200.0f) + midpoint(2, 4)", prelude)
    project = setup_project(tmp_path / "tiny", body, {"tiny.cpp": source})
    (project / "kernel.cu").unlink()
    repairs = extbuild.json(project, python=uv_venv.python)["repairs"]
    assert [note for note in repairs if "guards of its meaning (without-std-midpoint)" in note]
    assert value_in(uv_venv) == "128"
