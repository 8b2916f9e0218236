"""Packages that compile while they run, with a builder of their own in place of torch's."""

import json
import shutil
import sys
from pathlib import Path

import pytest
from support import KERNEL, STAND_IN_PYTHON, TOOLKIT, run, setup_project, write_tree, write_wheel
from test_driver import after_mounting
from test_probe import stand_in_driver

VARIABLE = "TVM_FFI_CUDA_ARCH_LIST"
# Such builders write their Ninja file anew at each start, and leave the rest to Ninja.
BUILDER = r"""
    import os, subprocess, sys
    names = [word.replace(".", "") for word in os.environ["TVM_FFI_CUDA_ARCH_LIST"].split()]
    targets = " ".join(f"-gencode=arch=compute_{name},code=sm_{name}" for name in names)
    os.makedirs("cache", exist_ok=True)
    with open("cache/build.ninja", "w") as file:
        print("cuda_home =", os.environ["CUDA_HOME"], file=file)
        print("cxx =", os.environ["CXX"], file=file)
        print("rule kernel\n  depfile = $out.d\n  deps = gcc", file=file)
        print("  command = $cuda_home/bin/nvcc --generate-dependencies-with-compile -MF $out.d",
              targets, "-Xcompiler=-fPIC", *sys.argv[1:], "-c $in -o $out", file=file)
        print("rule link\n  command = $cxx $in -shared",
              "-L$cuda_home/lib64 -L$cuda_home/lib64/stubs -lcudart -lcuda -o $out", file=file)
        print(f"build k.o: kernel {os.getcwd()}/k.cu\nbuild k.so: link k.o", file=file)
    subprocess.run(["ninja", "-C", "cache"], check=True)
"""
USES_DRIVER = f"#include <cuda.h>\n{KERNEL}int start() {{ return cuInit(0); }}\n"
# NVIDIA's wheels, like a fetched toolkit, have no stub of the driver.
RUN = ("run", "--cuda", TOOLKIT)
JOB = ("--", STAND_IN_PYTHON, "job.py")


@pytest.fixture
def job(tmp_path):
    return write_tree(tmp_path, {"job.py": BUILDER, "k.cu": USES_DRIVER})


def record_in(home):
    (path,) = home.glob("jit/*/records/*.json")
    return json.loads(path.read_text())


def variables(extbuild, *options, **env):
    return extbuild.json("env", *options, **env)["variables"]


def test_a_builder_is_told_the_targets_only_if_it_cannot_know_them(extbuild, tmp_path):
    assert variables(extbuild, "--arch", "8.0,9.0a,12.0+PTX")[VARIABLE] == "8.0 9.0a 12.0"
    assert variables(extbuild, "--arch", "9.0", **{VARIABLE: "8.0"})[VARIABLE] == "9.0"
    assert variables(extbuild, TORCH_CUDA_ARCH_LIST="8.9")[VARIABLE] == "8.9"
    assert VARIABLE not in variables(extbuild)
    assert VARIABLE not in variables(extbuild, **stand_in_driver(tmp_path / "driver"))


def test_targets_that_the_user_gave_a_builder_are_not_lost(extbuild, tmp_path):
    own = {VARIABLE: "9.0"}
    beside_gpus = variables(extbuild, **own, **stand_in_driver(tmp_path / "driver"))
    assert beside_gpus["TORCH_CUDA_ARCH_LIST"] == "8.6;9.0;12.0"
    assert VARIABLE not in beside_gpus

    beside_list = variables(extbuild, **own, TORCH_CUDA_ARCH_LIST="8.0")
    assert beside_list["TORCH_CUDA_ARCH_LIST"] == "8.0;9.0"
    assert f"'x' in {VARIABLE}" in extbuild("env", status=2, **{VARIABLE: "x"}).stderr


@pytest.mark.heavy
def test_a_module_links_with_no_driver_and_needs_nothing_of_the_home(extbuild, job):
    extbuild(*RUN, "--arch", "9.0a", *JOB, python=None)
    module = job / "cache/k.so"
    assert record_in(job / "home").get("refusal") is None
    assert "sm_90a" in run(TOOLKIT / "bin/cuobjdump", "--list-elf", module)

    links = run("readelf", "--dynamic", module)
    assert "[libcuda.so.1]" in links
    assert str(job / "home") not in links


@pytest.mark.heavy
@pytest.mark.parametrize("native_in", [None, "command", "variable"])
def test_a_cache_serves_another_cpu_unless_it_is_for_the_first(extbuild, job, native_in):
    # The shared memo lies outside the home, where another test's answer would be a changed input.
    (job / "home/answers").unlink()
    native = "-Xcompiler=-march=native"
    flags = [native] if native_in == "command" else []
    if native_in == "variable":
        extbuild.env["NVCC_APPEND_FLAGS"] = native
    command = [*RUN, "--arch", "9.0", *JOB, *flags]
    extbuild(*command, python=None)
    assert "no work to do" in extbuild(*command, python=None).stdout

    cpu = Path("/proc/cpuinfo").read_text()
    for heading in ("flags\t\t: ", "Features\t: "):
        cpu = cpu.replace(f"\n{heading}", f"\n{heading}novel ")
    (job / "cpuinfo").write_text(cpu)
    mounts = [["--bind", job / "cpuinfo", "/proc/cpuinfo"]]
    driver = stand_in_driver(job / "driver")
    done = after_mounting(extbuild, mounts, extbuild.command(*command, python=None), **driver)
    assert done.returncode == 0, done.stderr
    assert ("no work to do" in done.stdout) == (native_in is None)


@pytest.mark.heavy
def test_a_new_home_takes_both_halves_of_cicc_from_the_team(extbuild, job):
    (job / "team").mkdir()
    command = [*RUN, "--arch", "9.0", "--cache-url", job / "team", *JOB]
    extbuild(*command, python=None)
    shutil.rmtree(job / "cache")

    # A step that had to run would add its result to the team's.
    before = sorted((job / "team").rglob("*"))
    home = extbuild.another_home("second").rename(job / "second")  # a space bars the fast path
    extbuild(*command, python=None, EXTBUILD_HOME=home)
    assert sorted((job / "team").rglob("*")) == before
    assert len(list((job / "team").rglob("*.tar.zst"))) == 3  # the front, the back and ptxas
    assert record_in(home)["reused"] == ["cicc compute_90", "ptxas sm_90"]


def test_a_lone_cubin_keeps_its_target_and_joins_the_memory_budget(extbuild, job):
    compile_it = "$CUDA_HOME/bin/nvcc k.cu -cubin -o k.cubin --gpu-architecture=sm_90a"
    extbuild(
        "run",
        "--python",
        extbuild.python,
        "--arch",
        "9.0",
        "--",
        "sh",
        "-c",
        compile_it,
        python=None,
    )
    assert b"sm_90a" in (job / "k.cubin").read_bytes()
    assert record_in(job / "home")["megabytes"] > 1


CALLS_NVCC = 'COMMAND = "{}/bin/nvcc -cubin --gpu-architecture=sm_90a"'
SAID = "can compile kernels when it runs"


@pytest.mark.parametrize(
    ("files", "is_said"),
    [
        ({"late/__init__.py": CALLS_NVCC, "late/k.cuh": ""}, True),
        ({"late/__init__.py": "# torch.utils.cpp_extension.load(", "late/k.cu": ""}, True),
        ({"late/__init__.py": 'ASK = "nvcc --version"', "late/k.cu": ""}, False),
        ({"late/__init__.py": "", "late/setup.py": CALLS_NVCC, "late/k.cu": ""}, False),
        ({"late/__init__.py": CALLS_NVCC}, False),
    ],
)
def test_an_installed_package_that_will_call_nvcc_is_named(
    extbuild, uv_venv, tmp_path, files, is_said
):
    index = write_wheel(tmp_path / "wheels", "late", "1.0", files=files)
    (tmp_path / "requirements.txt").write_text("late\n")
    done = extbuild("-r", "requirements.txt", python=uv_venv.python, **index)
    assert done.stderr.count(f"late {SAID} (late/__init__.py)") == is_said


def test_a_built_package_is_told_once_that_it_would_find_no_nvcc(extbuild, uv_venv, tmp_path):
    body = """
        modules = [CppExtension("tiny", ["tiny.cpp"])]
        extra.update(packages=["late"], package_data={"late": ["*.cuh"]})
    """
    files = {"late/__init__.py": CALLS_NVCC, "late/k.cuh": ""}
    project = setup_project(tmp_path / "tiny", body, files)
    options = {"python": uv_venv.python, "CUDA_PATH": tmp_path}
    assert "would find no nvcc here" in extbuild(project, **options).stderr
    assert SAID not in extbuild(project, **options).stderr


@pytest.mark.real
def test_tvm_ffi_builds_for_a_named_gpu_and_then_starts_without_compiling(
    extbuild, uv_venv, tmp_path
):
    script = """
        import tvm_ffi.cpp
        source = "__global__ void fill(float *x) { *x = 1; }  int lanes() { return 32; }"
        print(tvm_ffi.cpp.load_inline("tiny", cuda_sources=source, functions=["lanes"]).lanes())
    """
    write_tree(tmp_path, {"job.py": script})
    install = [sys.executable, "-m", "uv", "pip", "install", "--python", uv_venv.python]
    run(*install, "apache-tvm-ffi>=0.1.11,<0.2")
    extbuild.env["TVM_FFI_CACHE_DIR"] = str(tmp_path / "cache")

    command = [*RUN, "--arch", "9.0", "--memory", "6G", "--", uv_venv.python, "job.py"]
    assert extbuild(*command, python=None).stdout.split() == ["32"]
    (module,) = tmp_path.glob("cache/*/tiny*.so")
    assert "sm_90" in run(TOOLKIT / "bin/cuobjdump", "--list-elf", module)

    made = module.stat().st_mtime_ns
    assert extbuild(*command, python=None).stdout.split() == ["32"]
    assert module.stat().st_mtime_ns == made

    shutil.rmtree(tmp_path / "home")
    loading = f"import torch, tvm_ffi; print(tvm_ffi.load_module('{module}').lanes())"
    assert uv_venv.evaluate(loading) == "32"
