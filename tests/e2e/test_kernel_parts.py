"""A heavy file is divided by its kernels, and all that they share stays one."""

import json
import re
import shutil
import zipfile

import pytest
from support import ROOT, TOOLKIT, run
from test_steps import CUDA_RELEASES, edit, kernels, with_cuda

pytestmark = pytest.mark.heavy

LAUNCH = "void launch(float *x) { %s }"
SHARING = """
    #include <cstdio>
    __device__ int counter;
    __constant__ float table[4] = {1, 2, 3, 4};
    extern __shared__ float spare[];
    __device__ __noinline__ float helper(float x, int which) { return x * table[which]; }
    template <int N> __global__ void step(float *x) {
        __shared__ float own[N + 1];
        own[threadIdx.x] = spare[N] + sinf(x[N]);
        __syncthreads();
        x[0] = helper(own[1], N / 4);
        printf("step %d", atomicAdd(&counter, 1));
    }
"""


def launching(text, count=8):
    return text + LAUNCH % "".join(f"step<{n}><<<1, 1>>>(x);" for n in range(count))


@pytest.fixture
def build(extbuild, tmp_path):
    """Builds under rules by which every file is heavy."""
    rules = shutil.copytree(extbuild.env["EXTBUILD_PATH"], tmp_path / "rules")
    text = (ROOT / "toolchains/steps.yaml").read_text()
    text, count = re.subn(r"divided_kilobytes: \d+", "divided_kilobytes: 0", text)
    assert count == 1
    (rules / "toolchains/steps.yaml").write_text(text)

    class Build:
        def __init__(self, project, *options, arch="9.0+PTX", **env):
            more = ("--arch", arch, "--wheel-dir", "dist", "--trace", "trace.json", "--json")
            done = extbuild(project, *more, *options, EXTBUILD_PATH=rules, **env)
            result, self.said = json.loads(done.stdout), done.stderr
            events = json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
            (self.kernel_file,) = (each["args"] for each in events if each["name"] == "k.cu")
            with zipfile.ZipFile(result["wheel"]) as wheel:
                self.bytes = wheel.read(result["modules"][0]["file"])
            assert "--exact" in options or not self.kernel_file.get("compiled_in_full_because")

        @property
        def ptx(self):
            (tmp_path / "module.so").write_bytes(self.bytes)
            return run(TOOLKIT / "bin/cuobjdump", "--dump-ptx", tmp_path / "module.so")

    return Build


@pytest.mark.parametrize(("arch", "flags"), [("9.0+PTX", "[-lineinfo]"), ("10.0+PTX", "[]")])
def test_the_parts_share_their_variables(build, tmp_path, arch, flags):
    project = kernels(tmp_path / "tiny", flags, launching(SHARING))
    built = build(project, "--audit", arch=arch)
    assert built.kernel_file["divided_by_kernels"]
    assert built.ptx.count(".entry ") == 8
    assert len(re.findall(r"(?m)^\.global .* counter", built.ptx)) == 1
    assert len(re.findall(r"(?m)^\.const .* table", built.ptx)) == 1

    # All callers in a part pass the helper the same number, and cicc folds that into it.
    assert "_Z6helperfi$part1" in built.ptx
    assert "k.cu is divided by its kernels, and for that reason alone" in built.said


@pytest.mark.slow
@pytest.mark.parametrize("cuda", CUDA_RELEASES)
def test_each_release_divides_into_the_same_kernels(build, extbuild, venv, tmp_path, cuda):
    text = launching(SHARING.replace("N / 4", "threadIdx.x"))
    flags = "[]" if cuda == "12.0" else "[-lineinfo]"  # that nvcc itself crashes on it
    options = with_cuda(extbuild, venv, cuda)
    built = build(kernels(tmp_path / "tiny", flags, text), *options, "--audit", arch="9.0")
    assert built.kernel_file["divided_by_kernels"]
    assert "has other device code" not in built.said


def test_the_result_does_not_depend_on_the_cores(build, extbuild, tmp_path):
    project = kernels(tmp_path / "tiny", "[-lineinfo]", launching(SHARING))
    other_home = extbuild.another_home("other")
    assert build(project, "-j1").bytes == build(project, "-j4", EXTBUILD_HOME=other_home).bytes
    assert not build(project, "--exact").kernel_file["divided_by_kernels"]


def test_an_edit_to_one_kernel_generates_only_its_part(build, tmp_path):
    text = "".join(f"__global__ void k{n}(int *x) {{ *x *= {n + 100}; }}\n" for n in range(8))
    project = kernels(tmp_path / "tiny", text=text)
    assert "cicc compute_90" not in build(project).kernel_file["steps_reused"]

    edit(project / "k.cu", "107", "109")
    edited = build(project)
    assert "cicc compute_90" in edited.kernel_file["steps_reused"]
    assert "cicc compute_90" in edited.kernel_file["steps_run"]
    assert ", 109;" in edited.ptx


def test_a_functions_own_variable_keeps_the_file_whole(build, tmp_path):
    """A part with only readers would take it for a constant."""
    text = """
        __device__ int &state() { static int value = 5; return value; }
        template <int N> __global__ void step(float *x) { if (N) *x = state(); else state() = *x; }
    """
    built = build(kernels(tmp_path / "tiny", text=launching(text)))
    assert built.ptx.count("ld.global.u32") == 7


def test_function_pointers_keep_the_file_whole(build, tmp_path):
    text = """
        __device__ float twice(float x) { return 2 * x; }
        __device__ float (*chosen)(float);
        template <int N> __global__ void step(float *x) {
            if (N) *x = chosen(*x); else chosen = twice;
        }
    """
    project = kernels(tmp_path / "tiny", text=launching(text))
    assert "for that reason alone" not in build(project, "--audit").said
