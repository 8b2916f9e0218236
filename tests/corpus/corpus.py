"""Builds, verifies and imports real packages from the index, one at a time, with --audit. Then
installs them with pip and compares the installs, and compares extbuild's commands with setup.py's.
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
from dataclasses import dataclass, field
from pathlib import Path

import differential
import same_as_pip

ROOT = Path(__file__).resolve().parents[2]
EXTBUILD = os.environ.get("EXTBUILD", ROOT / "build/extbuild")
UV = Path(sys.executable).with_name("uv")
ARCH = "9.0"
CUOBJDUMP = "lib/python*/site-packages/nvidia/*/bin/cuobjdump"

# It replaces each source that a sample leaves out, which may be the one that defined the module.
EMPTY_MODULE = """
#include <Python.h>
#define JOIN(a, b) a##b
#define INIT(name) JOIN(PyInit_, name)
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "sample", NULL, -1};
PyMODINIT_FUNC __attribute__((weak)) INIT(TORCH_EXTENSION_NAME)(void) {
    return PyModule_Create(&definition);
}
"""

# extbuild shows a build the GPU that it is for, so pip's build must see one too.
SHOW_GPU = """
import sys, types
if "pip" not in sys.orig_argv[1:3]:
    import torch
    gpu = types.SimpleNamespace(major={0}, minor={1})
    vars(torch.cuda).update(
        is_available=lambda: True,
        device_count=lambda: 1,
        current_device=lambda: 0,
        get_device_capability=lambda *_: (gpu.major, gpu.minor),
        get_device_properties=lambda *_: gpu,
    )
"""

PRINT_BINDINGS = """
import pathlib, sys, torch
scripts, site, *modules = sys.argv[1:]
sys.path.append(scripts)
from compare_wheels import bindings_apart
for module in modules:
    try:
        for binding in bindings_apart(pathlib.Path(site, module)):
            print(module, binding)
    except Exception as error:
        print(module, "does not load:", type(error).__name__)
"""


class Failure(Exception):
    """Why a tool did not build a package."""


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


def extbuild_command(name, target, python):
    options = ["--arch", ARCH, "--python", python, "--no-prebuilt", "--json"]
    return [EXTBUILD, target, *CORPUS[name].features, *options]


def run_extbuild(name, command, options, log_name="log"):
    home, log = str(options.scratch / "home"), options.scratch / f"{name}.{log_name}"
    status, output = logged(log, *command, EXTBUILD_HOME=home, **CORPUS[name].env)
    result = json.loads(output)
    if status:
        error = result["errors"][0]
        raise Failure(" ".join([error["what"], *(error["why"] or "").splitlines()[:1]]))
    return result


def cut_down(tree, modules):
    """Keeps the smallest kernel file of each module, and empties the other sources.

    A host file is never kept, since it calls into the others and the module would not load.
    """
    kept, sources = set(), set()
    for module in modules:
        paths = [tree / source["path"] for source in module["sources"]]
        # Those that setup.py writes, or that lie outside the tree, are compiled whole.
        paths = [path for path in paths if path.is_file() and path.resolve().is_relative_to(tree)]
        kernels = [path for path in paths if path.suffix == ".cu"]
        if kernels:
            kept.add(min(kernels, key=lambda path: (path.stat().st_size, path)))
        sources.update(paths)

    for path in sources - kept:
        path.write_text(EMPTY_MODULE)


def plan_of(name, python, options):
    command = [*extbuild_command(name, name, python), "--dry-run"]
    return run_extbuild(name, command, options, log_name="plan.log")


def fresh_source(name, plan, options):
    """A copy of the release that extbuild chose, so that both tools build the same files."""
    tree = (options.scratch / "trees" / name).resolve()
    shutil.rmtree(tree, ignore_errors=True)
    shutil.copytree(plan["source"], tree, symlinks=True)
    subprocess.check_call(["chmod", "-R", "u+w", tree])
    if options.sample:
        cut_down(tree, plan["modules"])
    return tree


def describe(name, python, options):
    """The facts of an install. Its probe lists what each module binds."""
    prefix = python.parents[1]
    files = same_as_pip.recorded_files(prefix, name)
    modules = [file for file in files if file.endswith(".so")]
    site, log = same_as_pip.site_of(prefix), options.scratch / f"{name}.probe.log"
    _, printed = logged(log, python, "-c", PRINT_BINDINGS, ROOT / "scripts", site, *modules)
    cuobjdump = next(Path(options.python).parents[1].glob(CUOBJDUMP), "cuobjdump")
    return sorted(same_as_pip.describe(files, prefix, cuobjdump, printed))


def with_extbuild(name, options):
    package = CORPUS[name]
    python = environment(options.scratch / "venvs" / (package.beside or name), options.python)
    if options.sample:
        tree = fresh_source(name, plan_of(name, python, options), options)
        command = [*extbuild_command(name, tree, python), "--no-deps"]
    else:
        command = extbuild_command(name, name, python)
    command += [] if options.without_audit else ["--audit"]
    result = run_extbuild(name, command, options)

    # A sample lacks most of the functions that the package imports.
    log = options.scratch / f"{name}.import.log"
    if not options.sample and logged(log, python, "-c", f"import torch, {package.module}")[0]:
        raise Failure("import: " + log.read_text().splitlines()[-1])

    kept = {key: result[key] for key in ("version", "route", "repairs", "reused")}
    report = same_as_pip.report_of(result)
    return {**kept, "report": report, "facts": describe(name, python, options)}


def pips_python(options):
    """It has what setup.py files import without declaring it."""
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
    python, package = pips_python(options), CORPUS[name]
    try:
        plan = plan_of(name, python, options)
    except Failure as failure:
        raise Failure("not run, since extbuild gives no source") from failure

    env = {**os.environ, "MAX_JOBS": str(os.cpu_count()), **package.pip_env, **package.env}
    env["CXX"] = plan["toolchain"]["compiler"]["path"]
    if plan["toolchain"]["toolkit"]:
        toolkit = Path(plan["toolchain"]["toolkit"]["path"])
        env |= same_as_pip.cuda_variables(toolkit, ARCH, options.scratch / "links")
        env["PYTORCH_NVCC"] = str(ROOT / "scripts/nvcc-for-pip")
        startup = options.scratch / "startup"
        startup.mkdir(exist_ok=True)
        (startup / "sitecustomize.py").write_text(SHOW_GPU.format(*ARCH.split(".")))
        env["PYTHONPATH"] = str(startup)
    try:
        same_as_pip.install_with_pip(python, fresh_source(name, plan, options), env)
    except same_as_pip.PipFailed as failure:
        (options.scratch / f"{name}.pip.log").write_text(str(failure))
        errors = re.findall(r"(?m)(?:\berror: |fatal +: |Error: ).*", str(failure))
        causes = [each for each in errors if "subprocess-exited" not in each]
        raise Failure([*causes, "see its log"][0][:120]) from failure

    facts = describe(name, python, options)
    # The next package must not find this one.
    subprocess.check_call([UV, "pip", "uninstall", "-q", "--python", python, name])
    return {"facts": facts}


def differences(ours, pips):
    """Those that extbuild did not report, or None unless both built the same sources."""
    if "facts" not in ours or "facts" not in pips or ours["sampled"] != pips["sampled"]:
        return None
    sides = [{same_as_pip.Fact(*fact) for fact in side["facts"]} for side in (pips, ours)]
    return same_as_pip.unreported(*sides, ours["report"])


def outcome(result):
    if not result:
        return "not run"
    if "failure" in result:
        return result["failure"]
    return f"{'a sample builds' if result.get('sampled') else 'works'}, {result['seconds']:.0f} s"


def row(name, ours, pips, commands):
    found = differences(ours, pips)
    comparison = "" if found is None else "the same"
    if found:
        comparison = f"{len(found)} differences: see {name}.differences.log"
    cells = [f"{name} {ours.get('version', '')}", outcome(ours), outcome(pips), comparison]
    cells.append(commands.get("failure") or commands.get("outcome", "not run"))
    return f"| {' | '.join(cells)} |"


def perform(step, name, options):
    started = time.monotonic()
    try:
        result = step(name, options)
    except Failure as failure:
        result = {"failure": str(failure)}
    return result | {"seconds": time.monotonic() - started, "sampled": options.sample}


STEPS = {"extbuild": with_extbuild, "pip": with_pip, "commands": with_recorders}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(CORPUS)}")
    parser.add_argument("--python", required=True, help="one that has torch")
    parser.add_argument("--scratch", type=Path, required=True)
    parser.add_argument("--only", choices=STEPS)
    parser.add_argument("--without-audit", action="store_true")
    parser.add_argument("--sample", action="store_true", help="keep one kernel of each module")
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
                results[tool][name] = perform(build, name, options)
                saved.write_text(json.dumps(results, indent=2))
    print("| Package | extbuild | pip | Installs | Commands |\n|---|---|---|---|---|")
    for name in CORPUS:
        print(row(name, *(results[step].get(name, {}) for step in STEPS)))

    failed = False
    for name in options.names or CORPUS:
        ours, pips, commands = (results[step].get(name, {}) for step in STEPS)
        found = differences(ours, pips) or []
        (options.scratch / f"{name}.differences.log").write_text("\n".join([*found, ""]))
        if found or "failure" in ours or "failure" in commands:
            failed = True
    return failed


if __name__ == "__main__":
    sys.exit(main())
