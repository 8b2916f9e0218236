"""What real projects do in their builds, and the route that each one takes."""

import shutil
import zipfile

import pytest
from support import (
    KERNEL,
    ROOT,
    STAND_IN_PYTHON,
    compile_commands,
    module_source,
    run,
    setup_project,
    write_tree,
    write_wheel,
)

WHEEL = ("--wheel-dir", "dist", "--arch", "9.0")
PLAIN = 'modules = [CppExtension("tiny", ["tiny.cpp"])]'
CMAKE = """
    cmake_minimum_required(VERSION 3.20)
    project(tiny LANGUAGES CXX CUDA)
    find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
    Python_add_library(tiny MODULE WITH_SOABI tiny.cpp kernel.cu)
    set_target_properties(tiny PROPERTIES CUDA_ARCHITECTURES 70)
    install(TARGETS tiny DESTINATION .)
"""
WITH_LANES = module_source("lanes()", "int lanes();")


def value_in(wheel, folder):
    zipfile.ZipFile(wheel).extractall(folder)
    return run(STAND_IN_PYTHON, "-c", "import tiny; print(tiny.value)", cwd=folder)


@pytest.mark.heavy
def test_a_cmake_project_runs_its_own_build_and_is_verified(extbuild, uv_venv, tmp_path):
    body = """
        import subprocess
        from setuptools import Extension
        from setuptools.command.build_ext import build_ext
        class CMake(build_ext):
            def build_extension(self, extension):
                out = os.path.dirname(os.path.abspath(self.get_ext_fullpath("tiny")))
                options = ["-DCMAKE_LIBRARY_OUTPUT_DIRECTORY=" + out]
                options += ["-DPython_EXECUTABLE=" + sys.executable]
                subprocess.check_call(["cmake", "-GNinja", "-B", "b", *options])
                subprocess.check_call(["cmake", "--build", "b"])
        modules, extra["cmdclass"] = [Extension("tiny", ["tiny.cpp"])], {"build_ext": CMake}
    """
    setup_project(tmp_path / "tiny", body, {"CMakeLists.txt": CMAKE, "tiny.cpp": WITH_LANES})
    done = extbuild("tiny", "--arch", "9.0", python=uv_venv.python)
    assert (
        "route: the project's own build, with extbuild's toolchain, because it runs cmake"
        in done.stderr
    )
    assert uv_venv.evaluate("import tiny; print(tiny.value)") == "32"
    again = extbuild.json("tiny", "--arch", "9.0", python=uv_venv.python)
    assert (again["reused"], again["route"]) == ("install", "own build")
    assert again["modules"][0]["architectures"] == ["9.0"]


@pytest.mark.heavy
def test_another_backend_gets_its_requirements_privately_and_cannot_pass_a_broken_module(
    extbuild, tmp_path
):
    pyproject = """
        build-system.requires = ["scikit-build-core", "torch"]
        build-system.build-backend = "scikit_build_core.build"
        project = {name = "tiny", version = "1.0", dependencies = ["six"]}
    """
    files = {"pyproject.toml": pyproject, "CMakeLists.txt": CMAKE, "kernel.cu": KERNEL}
    write_tree(tmp_path / "tiny", {**files, "tiny.cpp": module_source("gone()", "int gone();")})
    said = extbuild("fetch", "tiny", "--arch", "9.0").stderr
    assert "fetching scikit-build-core" in said
    assert "downloading six==" in said
    assert not list(tmp_path.glob("home/builds/**/*.o"))
    said = extbuild.refusal("tiny", *WHEEL, "--offline")
    assert "because it builds with scikit_build_core.build" in said
    assert "error[undefined-symbol]" in said
    assert not list(tmp_path.glob("dist/*"))


@pytest.mark.real
@pytest.mark.parametrize(
    ("change", "name"),
    [
        ("ext._write_ninja_file = lambda: 0", "_write_ninja_file"),
        ("ext.COMMON_NVCC_FLAGS.pop(0)", "COMMON_NVCC_FLAGS"),
    ],
)
def test_a_changed_part_of_torch_is_not_taken_for_torchs(extbuild, tmp_path, change, name):
    setup_project(tmp_path / "tiny", f"import torch.utils.cpp_extension as ext\n{change}\n{PLAIN}")
    assert f"it replaces torch's {name}" in extbuild.refusal("import", "tiny")


@pytest.mark.heavy
def test_relocatable_device_code_is_linked(extbuild, tmp_path):
    body = """
        flags = {"cxx": [], "nvcc": ["-rdc=true"]}
        sources = ["tiny.cpp", "kernel.cu", "twice.cu"]
        modules = [CUDAExtension("tiny", sources, dlink=True, extra_compile_args=flags)]
    """
    kernel = "__device__ float twice(float);\n" + KERNEL.replace("= 1", "= twice(*x)")
    files = {"kernel.cu": kernel, "twice.cu": "__device__ float twice(float x) { return 2 * x; }"}
    setup_project(tmp_path / "tiny", body, {**files, "tiny.cpp": WITH_LANES})
    result = extbuild.json("tiny", "--wheel-dir", "dist", "--arch", "8.0,9.0+PTX")
    assert (result["route"], result["modules"][0]["architectures"]) == ("setup.py", ["8.0", "9.0"])
    assert value_in(result["wheel"], tmp_path / "out") == "32"


def test_declared_helpers_generated_sources_and_a_refused_wheel(extbuild, tmp_path, server):
    index = write_wheel(tmp_path / "index", "generator", 7)
    write_wheel(server.root, "tiny", 1)
    body = f"""
        import generator, urllib.error, urllib.request
        try:
            urllib.request.urlretrieve("{server.url}/tiny-1-py3-none-any.whl", "prebuilt.whl")
            modules = []
        except urllib.error.HTTPError:
            open("value.h", "w").write("#define VALUE %d" % generator.VERSION)
            {PLAIN}
    """
    files = {
        "pyproject.toml": 'build-system = {requires = ["setuptools", "torch", "generator>=7"]}'
    }
    files["tiny.cpp"] = module_source("VALUE", '#include "value.h"')
    setup_project(tmp_path / "tiny", body, files)
    done = extbuild("tiny", *WHEEL, **index)
    assert "refused its download of the prebuilt tiny-1-py3-none-any.whl" in done.stderr
    assert server.requests == []
    assert value_in(done.stdout.strip(), tmp_path / "out") == "7"


def test_a_subdirectory_reaches_its_neighbours_and_follows_their_edits(extbuild, tmp_path):
    body = 'modules = [CppExtension("tiny", ["tiny.cpp"], include_dirs=["../shared"])]'
    setup_project(
        tmp_path / "repo/python", body, {"tiny.cpp": module_source("VALUE", "#include <value.h>")}
    )
    for value in ("1", "2"):
        write_tree(tmp_path / "repo", {"shared/value.h": f"#define VALUE {value}"})
        wheel = extbuild.json("repo/python", *WHEEL)["wheel"]
        assert value_in(wheel, tmp_path / value) == value
    archive = shutil.make_archive(tmp_path / "repo", "gztar", tmp_path, "repo")
    assert extbuild.json(f"file://{archive}#subdirectory=python", *WHEEL)["reused"] == "wheel"
    assert "has no folder" in extbuild.refusal(f"file://{archive}#subdirectory=..", status=2)


def test_a_source_release_that_lacks_files_names_its_repository(extbuild, tmp_path):
    info = "Name: tiny\nProject-URL: Source, https://git.example.org/us/tiny/tree/main\n"
    setup_project(tmp_path / "tiny", PLAIN, {"PKG-INFO": info, "tiny.cpp": '#include "vendor/x.h"'})
    said = extbuild.refusal("tiny", *WHEEL)
    assert "needs vendor/x.h" in said
    assert "extbuild git+https://git.example.org/us/tiny\n" in said


def test_a_setup_py_is_planned_for_a_machine_that_is_not_here(extbuild, tmp_path):
    body = """
        import subprocess
        assert b"release 11.8" in subprocess.check_output([CUDA_HOME + "/bin/nvcc", "-V"])
        more = {"extra_compile_args": {"nvcc": ["-gencode", "arch=compute_80,code=sm_80"]}}
        macros = [("SEEN", torch.__version__ + torch.version.cuda)]
        modules = [CUDAExtension("tiny", ["tiny.cpp", "kernel.cu"], define_macros=macros, **more)]
    """
    setup_project(tmp_path / "tiny", body)
    result = extbuild.json("tiny", "--dry-run", "--facts", ROOT / "tests/data/facts-1.json")
    assert {"-DSEEN=2.4.0+cu11811.8", "-std=c++17"} <= set(compile_commands(result)["kernel.cu"])
    assert result["modules"][0]["architectures"] == ["8.0", "8.6", "9.0+PTX"]
