"""Defines when extbuild's install of a project is the same as pip's.

`describe` lists the facts of one install. `unreported` gives each fact that only one of two
installs has, unless extbuild's report names it. `install_with_pip` makes pip's side.
"""

import csv
import hashlib
import json
import os
import re
import runpy
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

import tomllib
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"
UV = Path(sys.executable).with_name("uv")
wheel_comparison = runpy.run_path(SCRIPTS / "compare_wheels.py")

# All that may differ without a report. A file is a pattern for the end of its path.
ALLOWED_FILES = {
    r"\.dist-info/INSTALLER": "it names the tool that installed the package",
    r"\.dist-info/RECORD": "it has checksums of compiled files; what it lists is compared",
    r"\.dist-info/direct_url\.json": "it says where the tool was told to find the project",
    r"\.dist-info/extbuild\.json": "it is extbuild's record of how to build the package again",
    r"\.dist-info/extbuild-inputs\.txt": "it is extbuild's record of what the build read",
    r"__pycache__/[^/]*\.pyc": "Python writes it again whenever it is missing",
}
ALLOWED_WHEEL_LINES = {
    "Generator": "it names the tool that packed the wheel",
    "Cpu-Level": "extbuild adds it, so that no older CPU is given the wheel",
    "Torch-Version": "extbuild adds it, so that doctor can tell when torch has changed",
    "Torch-Cuda": "extbuild adds it, so that doctor can tell when torch's CUDA has changed",
    "Gpu-Targets": "extbuild adds it, so that doctor --fix builds for the same GPUs",
    "Build-Features": "extbuild adds their names, so that doctor --fix builds the same ones",
    "Build-Variables": "extbuild adds their names, so that doctor --fix asks for their values",
}
# A symbol is a pattern for the letter that nm gives it, and its name.
ALLOWED_SYMBOLS = {
    r"[WVu] _Z.*": "each user of a C++ inline function or template makes its own weak copy, and "
    "which copies remain depends on what the compiler inlined and the fast path pruned",
}

ELF, ARCHIVE = b"\x7fELF", b"!<arch>\n"


class Fact(NamedTuple):
    kind: str  # file, content, line, symbol, target, kernel or probe
    file: str  # from site-packages, or from the project for what -e leaves there
    value: str = ""


class PipFailed(Exception):
    """Its text is the output of the command that failed."""


def output_of(*command, **options):
    return subprocess.check_output(list(map(str, command)), text=True, **options)


def without_path_hash(name):
    return wheel_comparison["PATH_HASH"].sub(r"\1\2", name)


def exported_symbols(path, content):
    is_linked = content.startswith(ELF) and content[16] != 1  # 1 is the type of an object file
    table = "--dynamic" if is_linked else "--extern-only"
    listing = output_of("nm", table, "--defined-only", path, stderr=subprocess.DEVNULL)
    for symbol in re.findall(r"(?m)^[0-9a-f]+ (\S .+)$", listing):
        if not any(re.fullmatch(pattern, symbol) for pattern in ALLOWED_SYMBOLS):
            yield without_path_hash(symbol[2:])


def kernels(path, cuobjdump):
    """Pairs of a target and a name. PTX counts as a target, such as compute_90."""
    for kernel in wheel_comparison["kernels"](cuobjdump, path):
        target, name, _code = kernel.split()
        yield target.lstrip("."), name

    ptx = subprocess.run([cuobjdump, "-ptx", path], capture_output=True, text=True).stdout
    for part in ptx.split("\n.target sm_")[1:]:
        target = "compute_" + re.match(r"\w+", part)[0]
        for name in re.findall(r"\.entry ([\w$]+)", part):
            yield target, without_path_hash(name)


def facts_of_compiled_file(name, path, content, cuobjdump):
    for symbol in exported_symbols(path, content):
        yield Fact("symbol", name, symbol)

    if b"nv_fatbin" in content or b"nv_relfatbin" in content:
        for target, kernel in kernels(path, cuobjdump):
            yield Fact("target", name, target)
            yield Fact("kernel", name, f"{target} {kernel}")


def facts_of_file(name, path, prefix, cuobjdump):
    if not path.is_file():
        yield Fact("file", name, "listed, but missing")
        return
    yield Fact("file", name, "executable" if path.stat().st_mode & 0o100 else "")

    content = path.read_bytes()
    if content.startswith((ELF, ARCHIVE)):
        yield from facts_of_compiled_file(name, path, content, cuobjdump)
        return

    # A script names the Python of its own environment.
    content = content.replace(os.fsencode(prefix), b"PREFIX")
    if name.endswith(".dist-info/WHEEL"):
        for line in filter(None, content.decode().splitlines()):
            if line.partition(":")[0] not in ALLOWED_WHEEL_LINES:
                yield Fact("line", name, line)
        return

    yield Fact("content", name, hashlib.sha256(content).hexdigest()[:16])
    if name.endswith((".dist-info/METADATA", ".dist-info/entry_points.txt")):
        for line in filter(None, content.decode().splitlines()):
            yield Fact("line", name, line)


def site_of(prefix):
    return next(prefix.glob("lib/python*/site-packages"))


def recorded_files(prefix, package):
    """The files of one package in the environment at `prefix`, by their names in its RECORD."""
    site = site_of(prefix)
    (found,) = metadata.distributions(name=package, path=[str(site)])
    rows = csv.reader(found.read_text("RECORD").splitlines())
    return {row[0]: Path(os.path.normpath(site / row[0])) for row in rows}


def describe(files, prefix, cuobjdump, probe_output):
    """`files` maps names to paths. `probe_output` is what some use of the package printed."""
    facts = set()
    for name, path in files.items():
        if not any(re.search(pattern + "$", name) for pattern in ALLOWED_FILES):
            facts.update(facts_of_file(name, path, prefix, cuobjdump))

    facts.update(Fact("probe", "", line) for line in probe_output.splitlines())
    return facts


def name_in_report(fact, other_side):
    """The word by which a report accounts for a fact that `other_side` lacks, or None."""
    if fact.kind == "probe":
        return None
    if fact.kind == "kernel":
        return fact.value.split()[1]
    if fact.kind in ("file", "content"):
        return fact.file

    # A report names the user's GPUs for many reasons, and none of them excuses losing all kernels.
    if fact.kind == "target" and all(other[:2] != fact[:2] for other in other_side):
        return None
    return fact.value


def only_in(side, other_side):
    """Leaves out what follows from another difference, such as the symbols of a missing file."""
    extra = side - other_side
    shared_files = {fact.file for fact in other_side} | {""}
    files_with_other_lines = {fact.file for fact in side ^ other_side if fact.kind == "line"}
    for fact in sorted(extra):
        if fact.kind != "file" and fact.file not in shared_files:
            continue
        if fact.kind == "content" and fact.file in files_with_other_lines:
            continue
        if fact.kind == "kernel" and Fact("target", fact.file, fact.value.split()[0]) in extra:
            continue
        yield fact


def report_of(result):
    """All that extbuild's JSON says it did differently."""
    return "\n".join(result["changed_flags"] + result["repairs"] + result["warnings"])


def is_named(name, report):
    return re.search(rf"(?<![\w./-]){re.escape(name)}(?![\w/-]|\.\w)", report) is not None


def unreported(pips, ours, report):
    found = []
    for tool, side, other_side in (("pip", pips, ours), ("extbuild", ours, pips)):
        for fact in only_in(side, other_side):
            name = name_in_report(fact, other_side)
            if not name or not is_named(name, report):
                found.append(" ".join([f"only {tool} has", *filter(None, fact)]))
    return found


# What an installer asks a backend before it builds (PEP 517).
ASK_BACKEND = """
import importlib, json, os, sys
system, hook, answer = json.loads(sys.argv[1]), sys.argv[2], sys.argv[3]
sys.path[:1] = [os.path.abspath(folder) for folder in system.get("backend-path", [])]
module, _, member = system.get("build-backend", "setuptools.build_meta:__legacy__").partition(":")
backend = importlib.import_module(module)
backend = getattr(backend, member) if member else backend
wanted = getattr(backend, hook)({}) if hasattr(backend, hook) else []
with open(answer, "w") as file:
    json.dump(wanted, file)
"""


def run_for_pip(*command, **options):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    done = subprocess.run(list(map(str, command)), **streams, **options)
    if done.returncode:
        raise PipFailed(done.stdout)


def is_lacking(requirement, search_path):
    if canonicalize_name(requirement.name) == "torch":
        return False
    if requirement.marker and not requirement.marker.evaluate():
        return False

    found = next(iter(metadata.distributions(name=requirement.name, path=search_path)), None)
    if not found or requirement.extras:
        return True
    return not requirement.specifier.contains(found.version, prereleases=True)


def supply(requirements, python, folder, env):
    """Installs in `folder` those that `python` lacks, but never another torch."""
    site = site_of(python.parents[1])
    borrowed = (site / "torch.pth").read_text().strip()
    search_path = [str(folder), str(site), borrowed]
    lacking = [each for each in requirements if is_lacking(Requirement(each), search_path)]
    if lacking:
        # A plugin would bring the newest setuptools, which would hide the environment's own.
        kept = ["torch"]
        if not any(canonicalize_name(Requirement(each).name) == "setuptools" for each in lacking):
            kept.append("setuptools")
        options = ["--python", python, "--target", folder, "--excludes", "-"]
        run_for_pip(UV, "pip", "install", *options, *lacking, env=env, input="\n".join(kept))


def with_build_requirements(python, project, editable, scratch, env):
    """Returns variables under which a build finds all that the project declares.

    pip's own isolation would hide the environment's torch, so the requirements go in a folder
    that only the build searches.
    """
    folder, answer = scratch / "requirements", scratch / "answer.json"
    build_env = {**env, "PATH": f"{folder}/bin:{env['PATH']}"}
    build_env["PYTHONPATH"] = ":".join(filter(None, [str(folder), env.get("PYTHONPATH")]))
    pyproject = project / "pyproject.toml"
    tables = tomllib.loads(pyproject.read_text()) if pyproject.exists() else {}
    system = tables.get("build-system", {})
    supply(system.get("requires", []), python, folder, env)

    hook = "get_requires_for_build_" + ("editable" if editable else "wheel")
    run_for_pip(
        python, "-c", ASK_BACKEND, json.dumps(system), hook, answer, cwd=project, env=build_env
    )
    supply(json.loads(answer.read_text()), python, folder, env)
    return build_env


def cuda_variables(toolkit, arch, links):
    """What a user of pip sets. `links` gets names that -l finds, which CUDA's wheels lack."""
    links.mkdir(exist_ok=True)
    for library in toolkit.glob("lib/lib*.so.*"):
        link = links / (library.name.partition(".so.")[0] + ".so")
        link.unlink(missing_ok=True)
        link.symlink_to(library)

    cuda = {"CUDA_HOME": str(toolkit), "TORCH_CUDA_ARCH_LIST": arch, "FORCE_CUDA": "1"}
    return cuda | {"LIBRARY_PATH": str(links)}


def install_with_pip(python, project, env, editable=False):
    """`python` is that of an environment which borrows torch through a torch.pth."""
    env = {**env, "PATH": f"{python.parent}:{env['PATH']}"}
    env.setdefault("PYTHONHASHSEED", "0")  # as extbuild does, or sets would come in another order
    options = ["--use-pep517", "--no-build-isolation", "--no-deps", "--no-cache-dir", "--no-index"]
    options += ["--no-compile", "--editable"] if editable else ["--no-compile"]
    with tempfile.TemporaryDirectory() as scratch:
        env = with_build_requirements(python, project, editable, Path(scratch), env)
        run_for_pip(python, "-m", "pip", "install", *options, project, env=env)
