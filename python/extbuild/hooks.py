"""The hooks of PEP 517 and 660 by which extbuild builds a project that knows nothing of it."""

import hashlib
import importlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from typing import Any, Dict, List, Optional

from extbuild.take_over import MODE, Settings, features_in, setting_words, text_of

UNPACKED_RELEASE = r"/pip-(install|wheel)-[^/]+/|/sdists-v\d+/(index|pypi)/"
TORCH_OF = """import importlib.util, os, re, sys
spec = importlib.util.find_spec("torch")
names = os.listdir(os.path.dirname(os.path.dirname(spec.origin))) + ["torch-0-"] if spec else []
versions = re.findall(r"(?m)^torch-(\\d.*?)(?:-|\\.[a-z]+-info)", "\\n".join(names))
print("%d.%d" % sys.version_info[:2], *versions)"""


def outside_variables() -> Dict[str, str]:
    """Without the installer's isolation, and without us."""
    variables = {name: value for name, value in os.environ.items() if name != MODE}
    for name in ("PYTHONPATH", "PATH"):
        parts = variables.get(name, "").split(os.pathsep)
        kept = [each for each in parts if not re.search("pip-build-env-|/take-over-", each)]
        variables[name] = os.pathsep.join(kept)
    if "pip-build-env-" in os.environ.get("PYTHONPATH", ""):
        variables.pop("PYTHONNOUSERSITE", None)
    return {name: value for name, value in variables.items() if value or name != "PYTHONPATH"}


def project_folder() -> str:
    """Where the installer was started. Without `extbuild run`, that is uv, our parent."""
    return os.environ.get("EXTBUILD_PROJECT") or os.readlink(f"/proc/{os.getppid()}/cwd")


def coming_torch() -> Optional[str]:
    """The version that uv is about to install, if a lock file says."""
    if not os.environ.get("EXTBUILD_FOLLOWS_LOCK", "1"):
        return None
    lock = text_of(project_folder(), "uv.lock")
    versions = re.findall(r'(?m)^name = "torch"\nversion = "([^"]+)"', lock)
    return versions[0] if len(versions) == 1 else None


def users_python() -> Optional[str]:
    """None unless it has the torch that will be there at run time."""
    named = os.environ.get("EXTBUILD_PYTHON")
    pythons = [named] if named else importlib.import_module("extbuild.target").uv_environments()
    for python in pythons:
        command = [python, "-c", TORCH_OF]
        ours, *torch = subprocess.check_output(command, env=outside_variables(), cwd="/").split()
        if ours.decode() != "{}.{}".format(*sys.version_info):
            sys.exit(f"extbuild: {python} is not the Python being installed for; give --python")
        found = torch[0].decode() if torch else None
        if found and coming_torch() in (None, found, found.partition("+")[0]):
            return str(python)
    return None


def features_of(name: str) -> List[str]:
    return features_in(project_folder()).get(re.sub(r"[-_.]+", "-", name).lower(), [])


def extbuild(folder: str, name: str, settings: Settings, *options: str) -> Dict[str, Any]:
    program = os.environ.get("EXTBUILD_PROGRAM") or importlib.import_module("extbuild").program()
    python, variables = users_python(), outside_variables()
    if not python:  # then torch is in the build's own environment
        variables["PYTHONPATH"] = os.environ.get("PYTHONPATH", "")

    if re.search(UNPACKED_RELEASE, os.path.abspath(folder)):
        variables["EXTBUILD_UNPACKED"] = "1"

    features = features_of(name)
    command = [program, "build", os.path.abspath(folder), *(f"--{each}" for each in features)]
    command += [f"--config-settings={word}" for word in setting_words(settings)]
    command += shlex.split(os.environ.get("EXTBUILD_ARGS", ""))
    command += ["--python", python or sys.executable, "--for-installer", "--json", *options]
    done = subprocess.run(command, stdout=subprocess.PIPE, env=variables)
    if done.returncode:
        sys.exit(done.returncode)

    result = dict(json.loads(done.stdout))
    if result["name"] == name or features_of(result["name"]) == features:
        return result
    return extbuild(folder, result["name"], settings, *options)  # its name was a wrong guess


def name_of(folder: str) -> str:
    """As far as it shows without running anything."""
    patterns = {
        "PKG-INFO": r"(?m)^Name: *(\S+)",
        "pyproject.toml": r"""(?ms)^\[project\].*?^name\s*=\s*["']([\w.-]+)""",
        "extbuild.yaml": r"""(?m)^name: *["']?([\w.-]+)""",
        "setup.py": r"""(?s)\bsetup\(\s*name\s*=\s*["']([\w.-]+)""",
    }
    found = (re.search(pattern, text_of(folder, file)) for file, pattern in patterns.items())
    return next(
        (each.group(1) for each in found if each), os.path.basename(os.path.abspath(folder))
    )


def metadata_text(name: str, version: str, requirements: List[str]) -> str:
    extras = set(re.findall(r"""extra\s*==\s*["']([^"']+)""", " ".join(requirements)))
    lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    lines += [f"Provides-Extra: {extra}" for extra in sorted(extras)]
    return "".join(f"{line}\n" for line in lines + [f"Requires-Dist: {r}" for r in requirements])


def describe(folder: str, settings: Settings) -> str:
    """The project's metadata. Only an own build has to be compiled for it."""
    with tempfile.TemporaryDirectory() as scratch:
        options = ("--wheel-dir", scratch)
        result = extbuild(folder, name_of(folder), settings, *options, "--dry-run", "-q")
        if not result["version"]:
            result = extbuild(folder, name_of(folder), settings, *options)
    return metadata_text(result["name"], result["version"], result["requirements"])


def write_dist_info(folder: str, metadata: str) -> str:
    name, version = (re.findall(rf"(?m)^{key}: *(\S+)", metadata)[0] for key in ("Name", "Version"))
    dist_info = "{}-{}.dist-info".format(re.sub(r"[-_.]+", "_", name), version)
    os.makedirs(os.path.join(folder, dist_info), exist_ok=True)
    with open(os.path.join(folder, dist_info, "METADATA"), "w", encoding="utf-8") as file:
        file.write(metadata)
    return dist_info


def hand_over(editable: bool, settings: Settings) -> None:
    """The failure keeps the installer from installing or caching anything for this project."""
    place = tempfile.mkdtemp(dir=os.environ[MODE])
    if os.path.exists("PKG-INFO") and not os.path.exists(".git"):
        shutil.copytree(".", os.path.join(place, "tree"), symlinks=True)
    notice = {"folder": os.getcwd(), "editable": editable, "settings": setting_words(settings)}
    with open(os.path.join(place, "part"), "w") as file:
        json.dump(notice, file)
    os.rename(os.path.join(place, "part"), os.path.join(place, "notice.json"))
    sys.exit("extbuild will build this one")


def build(folder: str, settings: Settings, editable: bool) -> str:
    if os.environ[MODE] != "build":
        hand_over(editable, settings)
    options = ["--wheel-dir", os.path.abspath(folder), *["-e"] * editable]
    result = extbuild(".", name_of("."), settings, *options)
    if os.environ.get("EXTBUILD_BUILT"):
        with open(os.environ["EXTBUILD_BUILT"], "a") as file:
            print(result["name"], result["toolchain"]["torch"], file=file)
    return str(os.path.basename(result["wheel"]))


def get_requires(config_settings: Settings = None) -> List[str]:
    wanted = os.environ.get("EXTBUILD_TORCH")
    has_features = "tool.extbuild" in text_of(project_folder(), "pyproject.toml")
    needs = ["tomli; python_version < '3.11'"] * has_features
    if wanted != "" and not users_python():
        needs += [f"torch=={coming_torch()}" if coming_torch() else wanted or "torch", "setuptools"]
    return needs


def prepare_metadata(metadata_directory: str, config_settings: Settings = None) -> str:
    if os.environ[MODE] == "build":
        return write_dist_info(metadata_directory, describe(".", config_settings))

    # uv may ask in each of its runs, and only the first one brings a torch along.
    subject = [text_of("PKG-INFO") or os.getcwd(), *setting_words(config_settings)]
    answer = os.path.join(os.environ[MODE], hashlib.sha256(ascii(subject).encode()).hexdigest())
    metadata = text_of(answer) or describe(".", config_settings)
    with open(answer, "w", encoding="utf-8") as file:
        file.write(metadata)
    return write_dist_info(metadata_directory, metadata)


def build_wheel(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: Optional[str] = None
) -> str:
    return build(wheel_directory, config_settings, False)


def build_editable(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: Optional[str] = None
) -> str:
    return build(wheel_directory, config_settings, True)


HOOKS = {
    "get_requires_for_build_wheel": get_requires,
    "get_requires_for_build_editable": get_requires,
    "prepare_metadata_for_build_wheel": prepare_metadata,
    "prepare_metadata_for_build_editable": prepare_metadata,
    "build_wheel": build_wheel,
    "build_editable": build_editable,
}
