"""nvcc's steps, and the store of their results: what is reused, and above all what is not."""

import fcntl
import json
import shutil
import sys
import zipfile
from pathlib import Path

import pytest
from conda_envs import kept_environment
from support import (
    DEV_HOME,
    ROOT,
    STAND_IN_SITE,
    TOOLKIT,
    module_source,
    recipe_project,
    run,
    setup_project,
    write_tree,
)

DEVICE = {"cicc compute_90", "ptxas sm_90"}
HOST = {"cudafe++", "host", "assembler"}
SCALE = """
    template <int N> __global__ void scale(float *x) { x[threadIdx.x] /= N * sqrtf(x[0]); }
    constexpr int factor = 3;
    int lanes(float *x) { scale<factor><<<1, 32>>>(x); return 32; }
"""


def kernels(folder, flags="[]", text=SCALE):
    module = f"sources: [tiny.cpp, k.cu], nvcc_flags: {flags}"
    return recipe_project(folder, module=module, files={"k.cu": text})


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


class Built:
    """`ran` has the steps that were not taken from the store, for each file."""

    def __init__(self, extbuild, project, *options, arch="9.0", **env):
        more = ("--arch", arch, "--wheel-dir", "dist", "--trace", "trace.json")
        self.result = extbuild.json(project, *more, *options, **env)
        events = json.loads((extbuild.folder / "trace.json").read_text())["traceEvents"]
        self.ran = {
            Path(each["name"]).name: set(each["args"]["steps_run"])
            for each in events
            if "args" in each
        }
        with zipfile.ZipFile(self.result["wheel"]) as wheel:
            self.module = wheel.read(self.result["modules"][0]["file"])


@pytest.mark.heavy
@pytest.mark.parametrize("flags", ["[]", "[-lineinfo, --use_fast_math, --threads, '2']"])
def test_device_code_is_made_again_only_if_it_would_differ(extbuild, tmp_path, flags):
    project = kernels(tmp_path / "tiny", flags)
    assert Built(extbuild, project).ran["k.cu"] >= DEVICE

    edit(project / "k.cu", "return 32", "return 64")
    assert Built(extbuild, project).ran == {"k.cu": HOST}

    clone = Path(shutil.copytree(project, tmp_path / "other/clone"))
    edit(clone / "tiny.cpp", "42", "43")
    assert Built(extbuild, clone).ran == {"k.cu": set(), "tiny.cpp": {"host"}}

    wider = Built(extbuild, clone, arch="8.0,9.0")
    assert wider.ran["k.cu"] & {*DEVICE, "ptxas sm_80"} == {"ptxas sm_80"}
    assert wider.module == Built(extbuild, clone, "--exact", arch="8.0,9.0").module

    # No device code is edited here, but the host asks for another kernel.
    edit(project / "k.cu", "factor = 3", "factor = 5")
    chosen = Built(extbuild, project)
    assert chosen.ran["k.cu"] >= DEVICE
    assert chosen.module == Built(extbuild, project, "--exact").module


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("flags", "host_steps"),
    [("[]", {"assembler"}), ("[-rdc=true]", {"assembler"}), ("[-g]", {"host"})],
)
def test_an_edit_to_a_kernel_needs_no_host_compile(extbuild, tmp_path, flags, host_steps):
    project = kernels(tmp_path / "tiny", flags)
    Built(extbuild, project)
    edit(project / "k.cu", "sqrtf(x[0])", "sqrtf(x[0] * x[1])")
    edited = Built(extbuild, project)
    assert edited.ran["k.cu"] == DEVICE | {"cudafe++", "fatbinary"} | host_steps
    if flags != "[-g]":  # with that, nvcc's own object names its temporary files
        assert edited.module == Built(extbuild, project, "--exact").module


@pytest.mark.heavy
def test_an_error_of_the_host_compiler_is_not_lost(extbuild, tmp_path):
    project = kernels(tmp_path / "tiny", "[-Xcompiler=-Werror=return-type]", "int none() {}")
    said = extbuild.refusal(project, "--arch", "9.0", "--wheel-dir", "dist", status=1)
    assert "no return statement in function returning non-void" in said


@pytest.mark.heavy
def test_each_flag_that_changes_the_code_changes_the_key(extbuild, tmp_path):
    project, options = kernels(tmp_path / "tiny"), tmp_path / "options"
    modules = {Built(extbuild, project).module}
    for flags in [
        "--prec-div=false",
        "--ftz=true",
        "-Xptxas=-O1",
        "-G",
        f"-Xptxas=-optf={options}",
    ]:
        options.write_text("-O0")
        modules.add(Built(extbuild, project, NVCC_APPEND_FLAGS=flags).module)
    options.write_text("-O3 --maxrregcount=32")
    modules.add(Built(extbuild, project, NVCC_APPEND_FLAGS=flags).module)
    assert len(modules) == 7


@pytest.mark.heavy
def test_a_damaged_or_misplaced_entry_only_costs_time(extbuild, tmp_path):
    project, home = kernels(tmp_path / "tiny"), tmp_path / "home"
    first = Built(extbuild, project)
    entries = sorted(home.glob("steps/*"))
    whole = [entry.read_bytes() for entry in entries]
    for spoilt in ([each[: len(each) // 2] for each in whole], whole[1:] + whole[:1]):
        for entry, content in zip(entries, spoilt, strict=True):
            entry.write_bytes(content)
        shutil.rmtree(home / "builds")
        shutil.rmtree(home / "wheels")
        again = Built(extbuild, project)
        assert (again.ran, again.module) == (first.ran, first.module)


def test_steps_count_towards_the_limit_and_go_before_wheels(extbuild, tmp_path):
    extbuild(recipe_project(tmp_path / "tiny"), "--wheel-dir", "dist")
    sizes = {item["kind"]: item["bytes"] for item in extbuild.json("cache")["items"]}
    assert sizes["step"] == sum(path.stat().st_size for path in tmp_path.glob("home/steps/*"))
    pruned = extbuild.json("cache", "prune", f"{sizes['wheel'] / 1024 + 0.1}K")
    assert [item["kind"] for item in pruned["items"]] == ["wheel"]
    assert not list(tmp_path.glob("home/steps/*"))


@pytest.mark.heavy
def test_a_team_shares_device_code_between_different_builds(extbuild, nginx, tmp_path):
    project = kernels(tmp_path / "tiny")
    Built(extbuild, project, **nginx.env)
    edit(project / "k.cu", "template", "int more() { return 1; }\n\ntemplate")
    colleague = Built(extbuild, project, EXTBUILD_HOME=extbuild.another_home("b"), **nginx.env)
    assert not colleague.ran["k.cu"] & DEVICE

    for entry in nginx.wheels.glob("*.tar.zst"):
        entry.write_bytes(b"nonsense")
    edit(project / "k.cu", "return 32", "return 64")
    unlucky = Built(extbuild, project, EXTBUILD_HOME=extbuild.another_home("c"), **nginx.env)
    assert unlucky.ran["k.cu"] >= DEVICE


@pytest.mark.heavy
def test_an_audit_compares_the_very_device_code_that_was_stored(extbuild, nginx, tmp_path):
    project = kernels(tmp_path / "tiny")
    Built(extbuild, project, **nginx.env)
    stored = set(nginx.wheels.glob("*.tar.zst"))
    assert Built(extbuild, project, "--audit", **nginx.env).result["audited"] == 2
    assert stored and set(nginx.wheels.glob("*.tar.zst")) == stored


@pytest.mark.heavy
def test_threads_change_no_kernel_and_no_byte_of_the_wheel(extbuild, tmp_path, light_test_compile):
    usual = (ROOT / "toolchains/steps.yaml").read_text()
    all_heavy = usual.replace("heavy_megabytes: 4", "heavy_megabytes: 0")
    rules = write_tree(tmp_path / "rules", {"toolchains/steps.yaml": all_heavy})
    project, path = kernels(tmp_path / "tiny"), f"{rules}:{light_test_compile}"
    audited, alone = (
        Built(extbuild, project, *options, EXTBUILD_PATH=path, EXTBUILD_HOME=home)
        for options, home in [
            (["-j4", "--audit"], extbuild.another_home("many")),
            (["-j1"], extbuild.another_home("one")),
        ]
    )
    assert (audited.result["audited"], audited.module) == (2, alone.module)
    assert alone.module != Built(extbuild, project).module  # or no threads were asked for


@pytest.mark.heavy
@pytest.mark.parametrize("flag", ["-dlto", "--keep"])
def test_nvcc_runs_whole_where_its_steps_are_not_ours(extbuild, tmp_path, flag):
    built = Built(extbuild, kernels(tmp_path / "tiny", f"[{flag}]"))
    assert built.ran["k.cu"] == set()
    assert built.result["modules"][0]["architectures"] == ["9.0"]


MAKE = """
    import subprocess, sysconfig
    from setuptools.command.build_ext import build_ext

    class Make(build_ext):
        def run(self):
            out = os.path.abspath(self.get_ext_fullpath("tiny"))
            os.makedirs(os.path.dirname(out), exist_ok=True)
            subprocess.check_call(["make", "OUT=" + out, "INC=" + sysconfig.get_path("include")])

    modules = [CppExtension("tiny", [])]
    extra["cmdclass"] = {"build_ext": Make}
"""
MAKEFILE = (
    "$(OUT): tiny.o data.o k.o\n\t$(CXX) -shared $^ -lcudart_static -o $@\n"
    "%.o: %.cpp\n\t$(CXX) -fPIC -I$(INC) -c $< -o $@\n"
    "%.o: %.cu\n\tnvcc -Xcompiler -fPIC -c $< -o $@\n"
)
DATA = r'asm(".data; .hidden byte; .globl byte; byte: .incbin \"byte\"; .text");'


@pytest.mark.heavy
def test_an_own_build_compiles_only_what_changed(extbuild, venv, tmp_path):
    files = {"Makefile": MAKEFILE, "k.cu": SCALE, "data.cpp": DATA, "byte": "A"}
    files["tiny.cpp"] = module_source("byte + SIZE", '#include "size.h"\nextern "C" char byte;')
    project = setup_project(tmp_path / "tiny", MAKE, files | {"size.h": "#define SIZE 0"})
    assert Built(extbuild, project).ran["k.cu"] >= DEVICE

    # No preprocessed text shows what the assembler reads, so that file is never stored.
    (project / "byte").write_text("B")
    assert Built(extbuild, project).ran == {"tiny.cpp": set(), "data.cpp": {"host"}, "k.cu": set()}

    (project / "size.h").write_text("#define SIZE 100")
    extbuild(project, "--arch", "9.0", python=venv.python)
    assert venv.evaluate("import torch, tiny; print(tiny.value)") == "166"


# It defines no plain external name, so nvcc puts its process number into the kernel's name.
VARIED = """
    #include <cassert>
    #include <cstdio>
    __constant__ float table[8];
    static __noinline__ __device__ double slow(double x) { return sin(x) + pow(x, 1.7) / x; }
    namespace {
    template <class T> __global__ void __launch_bounds__(128, 2) mix(T *p) {
        assert(p);
        p[0] = p[1] / p[2] + sqrt(p[3]) * p[4] + exp(p[5]) + table[threadIdx.x & 7] + slow(p[6]);
        printf("%d", 1);
    }
    }
    template <class T> int launch(T *p) { mix<<<1, 1>>>(p); return 32; }
    template int launch(float *);
    template int launch(double *);
"""


CUDA_RELEASES = ["12.0", "12.1", "12.4", "12.6", "12.8", "12.9", "13.0", "13.2"]
WHEEL_RELEASES = ["13.3", "13.4", "13.5"]  # NVIDIA's wheels come before conda-forge's packages
CUDA_RELEASES += WHEEL_RELEASES


def toolkit_of(cuda):
    if cuda == "13.0":
        return TOOLKIT
    if cuda not in WHEEL_RELEASES:
        packages = (f"cuda-nvcc-impl={cuda}", f"cuda-version={cuda}", "cuda-cccl")
        return kept_environment(DEV_HOME, *packages)

    folder = DEV_HOME / "nvcc-wheels" / cuda
    folder.parent.mkdir(exist_ok=True)
    with folder.with_name("lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "complete").exists():
            parts = f"cuda-toolkit[nvcc,crt,nvvm,cccl,cudart]=={cuda}.*"
            run(sys.executable, "-m", "pip", "install", "--upgrade", "--target", folder, parts)
            (folder / "complete").touch()
    return folder / "nvidia/cu13"


def with_cuda(extbuild, venv, cuda):
    """Gives the environment a torch for that release, and returns the options for its nvcc."""
    toolkit = toolkit_of(cuda)
    torch = shutil.copytree(STAND_IN_SITE / "torch", venv.site / "torch")
    edit(torch / "version.py", '"13.0"', f'"{cuda}"')
    extbuild.env["LD_LIBRARY_PATH"] = str(toolkit / "lib")  # as that torch would bring its runtime
    extbuild.python = venv.python
    return ("--cuda", toolkit)


@pytest.mark.slow
@pytest.mark.parametrize("cuda", CUDA_RELEASES)
@pytest.mark.parametrize("flags", ["[]", "[-lineinfo, --use_fast_math, -w, -maxrregcount=64]"])
def test_the_halves_of_cicc_make_what_the_whole_does(extbuild, venv, tmp_path, cuda, flags):
    if cuda == "12.0":  # that nvcc itself crashes on it
        flags = flags.replace("-lineinfo, ", "")
    options = with_cuda(extbuild, venv, cuda)
    project = kernels(tmp_path / "named", flags, VARIED + "int plain() { return 1; }")
    assert Built(extbuild, project, *options, "--audit").result["audited"] == 2

    project = kernels(tmp_path / "nameless", flags, VARIED)
    Built(extbuild, project, *options)
    edit(project / "k.cu", "return 32", "return 64")
    assert Built(extbuild, project, *options).ran == {"k.cu": HOST}


@pytest.mark.heavy
def test_options_for_stubs_warnings_and_templates_leave_device_code_in_the_store(
    extbuild, tmp_path
):
    flags = (
        "[-static-global-template-stub=false, -Werror, all-warnings, --ftemplate-depth=2000,"
        " --ftemplate-backtrace-limit=0]"
    )
    project = kernels(tmp_path / "tiny", flags)
    assert Built(extbuild, project, "--audit").result["audited"] == 2
    edit(project / "k.cu", "return 32", "return 64")
    assert Built(extbuild, project).ran == {"k.cu": HOST}


@pytest.mark.slow
def test_images_that_nvcc_packs_together_are_found(extbuild, venv, tmp_path):
    options = with_cuda(extbuild, venv, "13.5")
    project = kernels(tmp_path / "tiny", "[--concat, -lineinfo]")
    targets = "8.0,8.6+PTX,9.0a,12.0+PTX"
    built = Built(extbuild, project, *options, arch=targets)
    assert built.module == Built(extbuild, project, *options, "--exact", arch=targets).module
    assert Built(extbuild, project, *options, "--audit", arch=targets).result["audited"] == 2


@pytest.mark.heavy
@pytest.mark.parametrize("first", ["", "#ifndef __CUDA_ARCH__\nint only_for_host;\n#endif\n"])
def test_a_front_that_starts_early_ends_with_the_real_id(extbuild, tmp_path, first):
    """The id comes of the first external name, and is in the name of a file-local kernel."""
    text = first + "namespace { __global__ void k() {} }\nint lanes() { k<<<1, 1>>>(); return 1; }"
    project = kernels(tmp_path / "tiny", text=text)
    alone = Built(extbuild, project, "-j1", EXTBUILD_HOME=extbuild.another_home("alone"))
    assert Built(extbuild, project, "-j8").module == alone.module
