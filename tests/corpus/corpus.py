"""Builds, verifies and imports real packages from the index, one at a time, with --audit. Then
builds them with pip and compares the wheels, and compares extbuild's commands with setup.py's.
Results are saved as they come, and a later run goes on from them.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import time
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

import differential

ROOT = Path(__file__).resolve().parents[2]
EXTBUILD = os.environ.get("EXTBUILD", ROOT / "build/extbuild")
UV = Path(sys.executable).with_name("uv")
ARCH = "9.0"


@dataclass
class Package:
    module: str  # to import
    features: tuple = ()
    pip_env: dict = field(default_factory=dict)
    needs: tuple = ()  # without which a plain setup.py does not get as far as its commands
    env: dict = field(default_factory=dict)  # that asks for its kernels, of extbuild and of pip
    beside: str = ""  # the package whose environment it shares, since it imports that


CORPUS = {
    "fast-hadamard-transform": Package(
        "fast_hadamard_transform", pip_env={"FAST_HADAMARD_TRANSFORM_FORCE_BUILD": "TRUE"}
    ),
    "grouped-gemm": Package("grouped_gemm"),
    "nerfacc": Package("nerfacc.csrc"),
    "deepspeed": Package(
        "deepspeed.ops.adam",
        ("--cpu-adam", "--fused-adam"),
        {"DS_ACCELERATOR": "cuda", "DS_BUILD_CPU_ADAM": "1", "DS_BUILD_FUSED_ADAM": "1"},
    ),
    "torch-scatter": Package("torch_scatter"),
    "torch-sparse": Package("torch_sparse", beside="torch-scatter"),
    "gsplat": Package("gsplat.csrc"),
    "mmcv": Package("mmcv.ops", needs=("setuptools<70", "ninja", "packaging", "psutil")),
    "causal-conv1d": Package("causal_conv1d", pip_env={"CAUSAL_CONV1D_FORCE_BUILD": "TRUE"}),
    "mamba-ssm": Package("mamba_ssm", pip_env={"MAMBA_FORCE_BUILD": "TRUE"}),
    "chamferdist": Package("chamferdist"),
    "diso": Package("diso"),
    "gptq": Package("gptq"),
    "megablocks": Package("megablocks_ops"),
    "spatial-correlation-sampler": Package("spatial_correlation_sampler"),
    "torch-edit-distance": Package("torch_edit_distance"),
    "torch-linear-assignment": Package(
        "torch_linear_assignment._backend", env={"TLA_BUILD_LEGACY_CUDA": "1"}
    ),
    "torch-spline-conv": Package("torch_spline_conv"),
    "torchsort": Package("torchsort"),
    "warp-rnnt": Package("warp_rnnt"),
    # Last released before 2023.
    "dcnv2": Package("_ext"),
    "fairseq": Package("fairseq.libbleu"),
    "haste-pytorch": Package("haste_pytorch"),
    "inplace-abn": Package("inplace_abn"),
    "neural-renderer-pytorch": Package("neural_renderer"),
    "pytorch-fast-transformers": Package("fast_transformers"),
    "torch-baidu-ctc": Package("torch_baidu_ctc"),
    "torch-discounted-cumsum": Package("torch_discounted_cumsum"),
    "torch-dwconv": Package("torch_dwconv"),
    "torch-points-kernels": Package("torch_points_kernels"),
}


def logged(log, *command, **env):
    """Returns its status and standard output."""
    with log.open("w") as errors:
        done = subprocess.run(
            list(map(str, command)),
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
            cwd="/",
            env={**os.environ, **env},
        )
    return done.returncode, done.stdout


def environment(folder, python, *packages):
    """One that borrows torch, and is kept."""
    if not folder.exists():
        subprocess.check_call([UV, "venv", "-q", "--python", python, folder])
        subprocess.check_call([UV, "pip", "install", "-q", "--python", folder, "pip", *packages])
        site = next(Path(python).parents[1].glob("lib/python*/site-packages"))
        next(folder.glob("lib/python*/site-packages")).joinpath("torch.pth").write_text(str(site))
    return folder / "bin/python"


def contents(wheel):
    with zipfile.ZipFile(wheel) as archive:
        metadata = next(name for name in archive.namelist() if name.endswith(".dist-info/METADATA"))
        requirements = re.findall(r"(?m)^Requires-Dist: .*", archive.read(metadata).decode())
        return sorted([*archive.namelist(), *requirements])


def sample(name, command, options):
    """Compiles the smallest source of each module, a kernel if it has any. Nothing is linked."""
    log, home = options.scratch / f"{name}.log", str(options.scratch / "home")
    status, output = logged(log, *command, "--dry-run", EXTBUILD_HOME=home)
    result = json.loads(output)
    if status:
        return {"failure": result["errors"][0]["what"]}

    folder, chosen = Path(result["build_folder"]), {}
    for entry in json.loads((folder / "compile_commands.json").read_text()):
        target = entry["output"][entry["output"].index("objects/") :]
        rank = (not entry["file"].endswith(".cu"), os.path.getsize(entry["file"]), target)
        module = target.split("/")[1]
        chosen[module] = min(rank, chosen.get(module, rank))
    ninja = ["ninja", "-C", folder, *(rank[2] for rank in chosen.values())]
    status, output = logged(log, *ninja, EXTBUILD_HOME=home)
    errors = re.findall(r"(?m)\berror\b.*", output) or ["see its log"]
    return {"failure": errors[0]} if status else {"version": result["version"], "sampled": True}


def with_extbuild(name, options):
    package = CORPUS[name]
    python = environment(options.scratch / "venvs" / (package.beside or name), options.python)
    command = [EXTBUILD, name, *package.features, "--arch", ARCH, "--python", python, "--json"]
    command.append("--no-prebuilt")
    if options.sample:
        return sample(name, command, options)

    command += [] if options.without_audit else ["--audit"]
    home = str(options.scratch / "home")
    log = options.scratch / f"{name}.log"
    status, output = logged(log, *command, EXTBUILD_HOME=home, **package.env)
    result = json.loads(output)
    if status:
        error = result["errors"][0]
        return {"failure": " ".join([error["what"], *(error["why"] or "").splitlines()[:1]])}
    log = options.scratch / f"{name}.import.log"
    if logged(log, python, "-c", f"import torch, {package.module}")[0]:
        return {"failure": "import: " + log.read_text().splitlines()[-1]}
    kept = {key: result[key] for key in ("version", "route", "repairs", "reused")}
    wheel = result["wheel"] or next(Path(home).glob(f"wheels/*/*-{result['version']}-*.whl"))
    return {**kept, "contents": contents(wheel)}


def pips_python(options):
    helpers = ["wheel", "ninja", "packaging", "psutil", "py-cpuinfo"]
    return environment(options.scratch / "pip-venv", options.python, *helpers)


def with_recorders(name, options):
    """Compiles nothing."""
    package, python = CORPUS[name], pips_python(options)
    if package.needs:
        python = environment(options.scratch / f"{name}-venv", options.python, *package.needs)
    env = {**os.environ, "EXTBUILD_HOME": str(options.scratch / "home"), **package.env}
    arguments = [name, *package.features, "--arch", ARCH]
    try:
        comparison = differential.compare(python, arguments, env=env, setup_env=package.pip_env)
    except differential.NotComparable as reason:
        return {"outcome": f"not compared: {reason}"}

    if comparison.unreported():
        return {"failure": "; ".join(comparison.unreported())}
    return {"outcome": f"all {comparison.commands} as reported"}


def with_pip(name, options):
    python = pips_python(options)
    wheels, log = options.scratch / "pip-wheels", options.scratch / f"{name}.pip.log"
    shutil.rmtree(wheels, ignore_errors=True)
    command = [python, "-m", "pip", "wheel", "--no-build-isolation", "--no-deps", "--no-cache-dir"]
    env = {"TORCH_CUDA_ARCH_LIST": ARCH, "FORCE_CUDA": "1", "MAX_JOBS": str(os.cpu_count())}
    env["PYTORCH_NVCC"] = str(ROOT / "scripts/nvcc-for-pip")
    env |= {"PATH": f"{python.parent}:{os.environ['PATH']}", **CORPUS[name].pip_env}
    env |= CORPUS[name].env
    if not logged(log, *command, "--no-binary", name, "-w", wheels, name, **env)[0]:
        return {"contents": contents(next(wheels.glob("*.whl")))}
    errors = re.findall(r"(?m)(?:\berror: |fatal +: |Error: ).*", log.read_text())
    return {"failure": next((each for each in errors if "subprocess-exited" not in each), "")[:120]}


def row(name, ours, pips, commands):
    def outcome(result):
        if not result:
            return "not run"
        if result.get("sampled"):
            return "one file of each module compiles"
        return result.get("failure") or f"works, {result['seconds']:.0f} s"

    comparison = ""
    if "contents" in ours and "contents" in pips:
        different = sorted(set(ours["contents"]) ^ set(pips["contents"]))
        comparison = f"differ in {', '.join(different[:4])}" if different else "the same"
    cells = [f"{name} {ours.get('version', '')}", outcome(ours), outcome(pips), comparison]
    cells.append(commands.get("failure") or commands.get("outcome", "not run"))
    return f"| {' | '.join(cells)} |"


STEPS = {"extbuild": with_extbuild, "pip": with_pip, "commands": with_recorders}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(CORPUS)}")
    parser.add_argument("--python", required=True, help="one that has torch")
    parser.add_argument("--scratch", type=Path, required=True)
    parser.add_argument("--only", choices=STEPS)
    parser.add_argument("--without-audit", action="store_true")
    parser.add_argument("--sample", action="store_true", help="compile one file of each module")
    parser.add_argument("--again", action="store_true", help="ignore saved results")
    options = parser.parse_args()
    if set(options.names) - set(CORPUS):
        parser.error(f"the names are {', '.join(CORPUS)}")
    options.scratch.mkdir(parents=True, exist_ok=True)
    saved = options.scratch / "results.json"
    results = {step: {} for step in STEPS} | (
        json.loads(saved.read_text()) if saved.exists() else {}
    )
    for tool, build in STEPS.items():
        for name in options.names or CORPUS:
            if options.only in (None, tool) and (options.again or name not in results[tool]):
                print(f"== {name} with {tool}", file=sys.stderr, flush=True)
                started = time.monotonic()
                results[tool][name] = build(name, options) | {"seconds": time.monotonic() - started}
                saved.write_text(json.dumps(results, indent=2))
    print("| Package | extbuild | pip | Files and requirements | Commands |\n|---|---|---|---|---|")
    for name in CORPUS:
        print(row(name, *(results[step].get(name, {}) for step in STEPS)))
    ours = [results["extbuild"], results["commands"]]
    return any("failure" in each.get(name, {}) for each in ours for name in options.names or CORPUS)


if __name__ == "__main__":
    sys.exit(main())
