"""The device code that real nvcc makes on each route, and what is said about GPUs."""

import zipfile

import pytest
from support import KERNEL, TOOLKIT, module_source, recipe_project, run, write_script

NEEDS_FAMILY = """
    #if defined(__CUDA_ARCH__) && !defined(__CUDA_ARCH_FAMILY_SPECIFIC__)
    #error "it needs a family target"
    #endif
"""
CALLER = "__device__ float twice(float);\n__global__ void fill(float *x) { *x = twice(*x); }\n"
CALLEE = "__device__ float twice(float x) { return 2 * x; }\n"


def kernel_project(folder, flags, files):
    module = f"sources: [tiny.cpp, '*.cu'], nvcc_flags: {flags!r}"
    return recipe_project(folder, source=module_source(), module=module, files=files)


def machine_code(library):
    return run(TOOLKIT / "bin/cuobjdump", "--dump-elf-symbols", library)


@pytest.mark.heavy
def test_family_code_is_kept_and_doctor_knows_where_it_runs(extbuild, tmp_path):
    flags = ["-gencode=arch=compute_100f,code=sm_100f"]
    kernel_project(tmp_path / "tiny", flags, {"kernel.cu": NEEDS_FAMILY + KERNEL})
    result = extbuild.json("tiny", "--wheel-dir", "dist", "--arch", "10.3")
    assert result["modules"][0]["architectures"] == ["10.0f"]

    report = extbuild.json("doctor", result["wheel"], "--arch", "10.7", status=0)
    assert not [each for each in report["findings"] if each["fault"]]
    said = extbuild("doctor", result["wheel"], "--arch", "11.0", status=1)
    assert "it holds sm_100f" in said.stdout + said.stderr


@pytest.mark.heavy
def test_a_stored_wheel_is_not_taken_for_a_gpu_that_it_left_out(extbuild, tmp_path):
    kernel_project(tmp_path / "tiny", ["-gencode=arch=compute_90a,code=sm_90a"], {"k.cu": KERNEL})
    elsewhere = extbuild.json("tiny", "--wheel-dir", "dist", "--arch", "9.0,12.0")
    assert elsewhere["modules"][0]["architectures"] == ["9.0a"]
    node = extbuild.facts_file(driver={"cuda": "13.0", "gpus": [{"name": "RTX 5090", "sm": 120}]})
    here = extbuild.json("tiny", "--wheel-dir", "dist", "--arch", "9.0,12.0", "--facts", node)
    assert here["modules"][0]["architectures"] == ["9.0a", "12.0"]


@pytest.mark.heavy
def test_link_time_optimisation_inlines_across_files_on_both_routes(extbuild, tmp_path):
    kernel_project(tmp_path / "tiny", ["-rdc=true", "-dlto"], {"a.cu": CALLER, "b.cu": CALLEE})
    home = extbuild.another_home("with spaces")
    result = extbuild.json("tiny", "--wheel-dir", "dist", "--arch", "9.0", EXTBUILD_HOME=home)
    with zipfile.ZipFile(result["wheel"]) as wheel:
        planned = wheel.extract(result["modules"][0]["file"], tmp_path / "out")

    steps = "nvcc -dc -dlto -arch=sm_80 a.cu b.cu && nvcc -dlink -dlto -arch=sm_80 a.o b.o -o c.o"
    script = write_script(tmp_path / "steps", f"cd tiny && {steps}")
    run_it = extbuild.command("run", "--arch", "9.0")
    run(*run_it, "--", script, cwd=tmp_path, env=extbuild.env)
    for library in (planned, tmp_path / "tiny/c.o"):
        symbols = machine_code(library)
        assert "sm_90" in symbols
        assert "fill" in symbols
        assert "twice" not in symbols


JOB = {"SLURM_JOB_ID": 7, "SLURMD_NODENAME": "node1"}


@pytest.mark.parametrize(
    ("variables", "said"),
    [
        ({"SLURM_JOB_ID": 7}, "outside Slurm's jobs"),
        (JOB, "This Slurm job has no GPU on this node"),
        ({**JOB, "SLURM_JOB_GPUS": 0, "SLURM_JOB_NUM_NODES": 2}, "Only this node"),
    ],
)
def test_a_build_on_a_cluster_says_which_gpus_it_is_for(extbuild, tmp_path, variables, said):
    kernel_project(tmp_path / "tiny", [], {"kernel.cu": KERNEL})
    assert said in extbuild("tiny", "--dry-run", **variables).stderr
    assert "Slurm" not in extbuild("tiny", "--dry-run", "--arch", "9.0", **variables).stderr
