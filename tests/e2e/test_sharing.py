"""Wheels that travel, and builds that reach beyond one machine: nginx, ccache, sccache, Slurm."""

import json
import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from conda_envs import kept_environment
from support import DEV_HOME, ROOT, edges, free_port, module_source, recipe_project, run

WHEEL = ("--wheel-dir", "dist", "--arch", "9.0")
KERNELS = """#include <c10/util/Exception.h>
    #include <cassert>
    namespace { __global__ void fill(float *x) { assert(x); atomicAdd(x, 1); } }
    int lanes(float *x) { TORCH_CHECK(!x, "null"); if (x) fill<<<1, 1>>>(x); return 32; }"""


def project_with_kernels(folder, flags=""):
    prelude = "#include <stdio.h>\nint lanes(float *);"
    source = module_source('lanes(nullptr) + printf("%.*s", 0, __FILE__)', prelude)
    module = f"sources: [tiny.cpp, k.cu, silent.cu], nvcc_flags: [{flags}]"
    silent = "namespace { __global__ void k() {} int x = (k<<<1, 1>>>(), 0); }"
    return recipe_project(folder, "", source, module, {"k.cu": KERNELS, "silent.cu": silent})


@pytest.mark.heavy
def test_the_same_inputs_give_the_same_bytes_with_no_path_in_them(extbuild, tmp_path):
    wheels = []
    for place, zone in (("one", "UTC"), ("an other", "JST-9")):
        project = project_with_kernels(
            tmp_path / place / "tiny", "-lineinfo, -Xfatbin=-compress=false"
        )
        home = extbuild.another_home(place)
        wheels.append(
            Path(extbuild(project, *WHEEL, EXTBUILD_HOME=home, TZ=zone).stdout.strip()).read_bytes()
        )
    assert wheels[0] == wheels[1]
    (path,) = tmp_path.glob("dist/*")
    assert path.name.startswith("tiny-1.0+torch2.14.1.cu130-cp3")
    assert path.name.endswith(f"-linux_{os.uname().machine}.whl")
    with zipfile.ZipFile(path) as wheel:
        content = b"".join(map(wheel.read, wheel.namelist()))
    assert b"\nVersion: 1.0+torch2.14.1.cu130\n" in content
    assert os.fsencode(tmp_path) not in content
    assert os.fsencode(DEV_HOME) not in content


@pytest.mark.heavy
def test_a_team_cache_saves_the_compile_and_its_faults_cost_only_time(extbuild, nginx, tmp_path):
    def build(*options, **changes):
        home = extbuild.another_home(str(len(homes)))
        homes.append(home)
        done = extbuild(
            "tiny", *WHEEL, "--json", *options, EXTBUILD_HOME=home, **nginx.env | changes
        )
        assert "sesame" not in done.stdout + done.stderr
        return json.loads(done.stdout)["reused"], done.stderr

    homes = []
    recipe_project(tmp_path / "tiny")
    assert build("--cache-read-only")[0] is None
    assert "going on without the team cache" in build(EXTBUILD_CACHE_TOKEN="wrong")[1]
    assert not nginx.wheels.exists()
    assert "stored the wheel in the team cache" in build()[1]
    assert build()[0] == "team"

    (wheel,) = nginx.wheels.glob("*.whl")
    wheel.write_bytes(wheel.read_bytes()[:-1])
    assert "does not have its checksum" in build()[1]
    assert build()[0] == "team"

    (listing,) = nginx.wheels.glob("*.json")
    listing.write_text(listing.read_text().replace('"file": "tiny', '"file": "other'))
    reused, said = build()
    assert (reused, "the team cache's wheel is not used" in said) == (None, True)

    nginx.terminate()
    nginx.wait()
    reused, said = build()
    assert (reused, said.count("going on without the team cache")) == (None, 1)


@pytest.mark.slow
@pytest.mark.real
def test_a_second_home_gets_the_deepspeed_ops_with_no_compile(extbuild, nginx, venv):
    command = ["deepspeed", "--cpu-adam", "--fused-adam", "--arch", "9.0"]
    extbuild(*command, "--wheel-dir", "dist", python=venv.python, **nginx.env)
    done = extbuild(
        *command, python=venv.python, EXTBUILD_HOME=extbuild.another_home("b"), **nginx.env
    )
    assert (edges(done), "is in the team cache" in done.stderr) == ([], True)
    venv.evaluate("import torch, deepspeed.ops.adam.cpu_adam_op, deepspeed.ops.adam.fused_adam_op")


def build_in_two_homes(extbuild, tmp_path, launcher, env):
    project = project_with_kernels(tmp_path / "tiny", "-lineinfo")
    results = [
        extbuild.json(
            project,
            *WHEEL,
            "--launcher",
            launcher,
            EXTBUILD_HOME=extbuild.another_home(name),
            **env,
        )
        for name in "ab"
    ]
    sources = results[1]["modules"][0]["sources"]
    reasons = {source["path"]: source["reason"] for source in sources}
    assert reasons.pop("tiny.cpp") == "it does not use torch"
    assert set(reasons.values()) == {None}


@pytest.mark.heavy
def test_ccache_has_hits_on_kernels(extbuild, tmp_path):
    env = {"CCACHE_DIR": str(tmp_path / "ccache")}
    build_in_two_homes(extbuild, tmp_path, "ccache", env)
    counts = dict(
        line.split() for line in run("ccache", "--print-stats", env=extbuild.env | env).splitlines()
    )
    hits = int(counts["direct_cache_hit"]) + int(counts["preprocessed_cache_hit"])
    assert (hits, int(counts["cache_miss"])) == (3, 3)
    assert "no program named" in extbuild.refusal("tiny", *WHEEL, "--launcher", "nope", status=2)


@pytest.mark.heavy
def test_sccache_has_hits_on_kernels(extbuild, tmp_path):
    sccache = kept_environment(DEV_HOME, "sccache>=0.10") / "bin/sccache"
    env = {"SCCACHE_DIR": str(tmp_path / "sccache"), "SCCACHE_SERVER_PORT": str(free_port())}
    try:
        build_in_two_homes(extbuild, tmp_path, sccache, env)
        shown = run(sccache, "--show-stats", "--stats-format=json", env=extbuild.env | env)
    finally:
        subprocess.run([sccache, "--stop-server"], env=extbuild.env | env, capture_output=True)
    hits = json.loads(shown)["stats"]["cache_hits"]["counts"]
    assert hits["CUDA"] == 2, hits


@pytest.fixture
def slurm(tmp_path):
    script = [ROOT / "scripts/slurm-loopback"]
    subprocess.run([*script, "start", tmp_path / "slurm"], check=True)
    yield {"SLURM_CONF": str(tmp_path / "slurm/slurm.conf")}
    subprocess.run([*script, "stop", tmp_path / "slurm"], check=True)


@pytest.mark.heavy
def test_two_slurm_nodes_give_the_same_wheel_as_one_machine(extbuild, slurm, tmp_path):
    project = project_with_kernels(tmp_path / "tiny")
    assert "needs an allocation" in extbuild.refusal(project, *WHEEL, "--slurm", status=2)
    local = Path(shutil.move(extbuild.json(project, *WHEEL)["wheel"], tmp_path / "local.whl"))
    env = extbuild.env | slurm | {"EXTBUILD_HOME": str(extbuild.another_home("cluster"))}
    command = ["salloc", "--nodes=2", "--gpus=2", "--gpus-per-node=1"]
    command += extbuild.command(project, *WHEEL, "--slurm")
    done = subprocess.run(
        command, capture_output=True, text=True, cwd=tmp_path, env=env, timeout=600
    )
    assert "compiled on n1, n2" in done.stderr, done.stderr
    assert Path(done.stdout.strip()).read_bytes() == local.read_bytes()
