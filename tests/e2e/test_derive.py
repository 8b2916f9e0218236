"""Recipes derived from a setup.py."""

import shutil
import zipfile

import pytest
from support import (
    STAND_IN_SITE,
    TOOLKIT,
    TORCH_PYTHON,
    compile_commands,
    module_source,
    run,
    setup_project,
    snapshot,
    write_tree,
)

SWITCHES = """
    def wants(flag):
        return flag in sys.argv and not sys.argv.remove(flag)

    modules = []
    if wants("--cpp_ext"):
        modules.append(CppExtension("tiny", ["tiny.cpp"]))
    if "--cuda_ext" in sys.argv:
        sys.argv.remove("--cuda_ext")
    if "--help" in sys.argv:
        print("--use_fast_math")
"""


def test_no_switch_is_refused_with_the_switches(extbuild, venv, tmp_path):
    setup_project(tmp_path / "tiny", SWITCHES)
    assert [each["name"] for each in extbuild.json("list", "tiny")["features"]] == [
        "cpp-ext",
        "cuda-ext",
    ]
    said = extbuild.refusal("tiny", status=2, python=venv.python)
    assert "--cpp-ext" in said
    assert "--cuda-ext" in said
    assert list(venv.site.glob("tiny*")) == []


def test_a_cuda_switch_that_yields_no_kernels_is_an_error(extbuild, tmp_path):
    setup_project(tmp_path / "tiny", SWITCHES)
    assert "would not build any CUDA kernel" in extbuild.refusal(
        "tiny", "--cpp-ext", "--cuda-ext", "--arch", "9.0"
    )


@pytest.mark.heavy
def test_the_package_is_whole_and_the_tree_untouched(extbuild, uv_venv, tmp_path):
    body = """
        open("pkg/generated.py", "w").write("ANSWER = 7")
        open("generated.h", "w").write("#define GENERATED 5")

        class Custom(BuildExtension):
            def build_extension(self, extension):
                extension.define_macros.append(("FROM_HOOK", "30"))
                super().build_extension(extension)

        flags = {"cxx": ["-std=c++14"], "nvcc": ["-arch=sm_35"]}
        modules = [CUDAExtension("pkg.tiny", ["tiny.cpp", "kernel.cu"], include_dirs=["."],
                                 extra_compile_args=flags)]
        extra.update(packages=["pkg"], package_data={"pkg": ["*.txt"]}, scripts=["tool"],
                     cmdclass={"build_ext": Custom},
                     entry_points={"console_scripts": ["hello = pkg:main"]})
    """
    prelude = "#include <ATen/ATen.h>\n#include <cuda_fp16.h>\n#include <generated.h>\nint lanes();"
    files = {
        "tiny.cpp": module_source("GENERATED + FROM_HOOK + lanes()", prelude),
        "pkg/__init__.py": "def main(): pass",
        "pkg/data, \u00e9.txt": "data",
        "tool": "#!/bin/sh\n",
    }
    project = setup_project(tmp_path / "my project", body, files)
    before = snapshot(project)
    said = extbuild(project, "--arch", "9.0", python=uv_venv.python).stderr
    assert snapshot(project) == before
    assert "-std=c++14 became C++20 for the files that need it" in said
    assert "-arch=sm_35 was dropped" in said
    assert (
        uv_venv.evaluate(
            "import torch; from pkg import tiny, generated; print(tiny.value, generated.ANSWER)"
        )
        == "67 7"
    )
    assert (uv_venv.site / "pkg/data, \u00e9.txt").read_text() == "data"
    assert (uv_venv.folder / "bin/hello").exists()
    assert (uv_venv.folder / "bin/tool").exists()


def test_an_imported_recipe_gives_the_same_commands(extbuild, tmp_path):
    body = """
        assert "--cuda_ext" in sys.argv and not sys.argv.remove("--cuda_ext")
        modules = [CUDAExtension("tiny", ["tiny.cpp", os.path.abspath("kernel.cu")],
                                 libraries=["cublas"], define_macros=[("TEXT", '"${x} y"')],
                                 include_dirs=[CUDA_HOME + "/more"],
                                 extra_compile_args=["-I" + os.getcwd() + "/inc"])]
    """
    setup_project(tmp_path / "tiny", body)
    recipe = extbuild("import", "tiny", "--cuda-ext").stdout
    assert "${cuda_home}/more" in recipe
    assert "-I${source}/inc" in recipe
    assert str(tmp_path / "home") not in recipe
    assert "site-packages" not in recipe
    (tmp_path / "imported.yaml").write_text(recipe)
    derived = compile_commands(extbuild.json("tiny", "--cuda-ext", "--dry-run"))
    assert derived == compile_commands(extbuild.json("imported.yaml", "--dry-run"))
    assert '-DTEXT="${x} y"' in derived["tiny.cpp"]


def test_setup_py_sees_the_chosen_toolchain(extbuild, tmp_path):
    body = f"""
        assert os.path.samefile(CUDA_HOME + "/nvvm", "{TOOLKIT}/nvvm"), CUDA_HOME
        assert os.environ["TORCH_CUDA_ARCH_LIST"] == "8.0;9.0+PTX"
        modules = [CUDAExtension("tiny", ["tiny.cpp"])]
    """
    setup_project(tmp_path / "tiny", body)
    result = extbuild.json("tiny", "--dry-run", "--arch", "sm_80,9.0+PTX", CUDA_HOME="/gone")
    assert [module["name"] for module in result["modules"]] == ["tiny"]


@pytest.mark.heavy
def test_kernels_are_not_dropped_for_lack_of_a_gpu(extbuild, tmp_path):
    body = """
        modules = [CppExtension("tiny", ["tiny.cpp"])]
        if torch.cuda.is_available() and not os.environ.get("NO_KERNELS"):
            assert torch.cuda.get_device_capability() == (8, 6)
            modules = [CUDAExtension("tiny", ["tiny.cpp", "kernel.cu"])]
    """
    setup_project(tmp_path / "tiny", body)
    arguments = ("tiny", "--dry-run", "--arch", "8.6")
    assert extbuild.json(*arguments)["modules"][0]["architectures"] == ["8.6"]
    said = extbuild.refusal(*arguments, NO_KERNELS=1)
    assert "would build none of them" in said
    assert "(it read NO_KERNELS)" in said
    assert extbuild.json(*arguments, FORCE_CUDA=0)["modules"][0]["architectures"] == []


def test_a_failing_setup_py_is_located(extbuild, tmp_path):
    setup_project(tmp_path / "tiny", 'raise RuntimeError("not today")')
    said = extbuild.refusal("tiny")
    assert f"{tmp_path}/tiny/setup.py:6:" in said
    assert "RuntimeError: not today" in said


@pytest.mark.heavy
def test_a_missing_helper_is_supplied_privately(extbuild, venv, tmp_path):
    setup_project(
        tmp_path / "tiny", 'import cpuinfo\nmodules = [CUDAExtension("tiny", ["tiny.cpp"])]'
    )
    assert "fetching py-cpuinfo" in extbuild("tiny", "--dry-run", python=venv.python).stderr
    assert "cpuinfo" not in venv.pip("list")


def test_a_library_with_no_python_init_keeps_its_file_name(extbuild, tmp_path):
    body = """
        modules = [CUDAExtension("pkg._ops", ["kernel.cu"])]
        extra["cmdclass"] = {"build_ext": BuildExtension.with_options(no_python_abi_suffix=True)}
    """
    setup_project(tmp_path / "tiny", body)
    result = extbuild.json("tiny", "--arch", "9.0", "--wheel-dir", "dist")
    assert "pkg/_ops.so" in zipfile.ZipFile(result["wheel"]).namelist()
    assert result["skipped"] == []


@pytest.mark.heavy
def test_a_helper_that_has_moved_on_is_replaced_privately(extbuild, venv, tmp_path):
    shutil.rmtree(venv.site / "pkg_resources", ignore_errors=True)
    write_tree(venv.site, {"pkg_resources/__init__.py": ""})
    body = 'from pkg_resources import packaging\nmodules = [CppExtension("tiny", ["tiny.cpp"])]'
    done = extbuild(setup_project(tmp_path / "tiny", body), "--dry-run", python=venv.python)
    assert "fetching setuptools<70" in done.stderr


@pytest.mark.heavy
def test_a_new_environments_own_setuptools_is_enough(extbuild, venv, tmp_path):
    """Up to Python 3.11 it has one that cannot write a wheel without a helper."""
    run(TORCH_PYTHON, "-m", "venv", "--clear", venv.folder)
    (venv.site / "torch.pth").write_text(str(STAND_IN_SITE))
    setup_project(tmp_path / "tiny", 'modules = [CppExtension("tiny", ["tiny.cpp"])]')
    extbuild("tiny", python=venv.python)
    assert venv.evaluate("import tiny; print(tiny.value)") == "42"
    assert not list(venv.site.glob("wheel*"))
