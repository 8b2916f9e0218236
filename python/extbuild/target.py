"""Finds the environment that a wheel is built for, which build isolation hides from a backend."""

import json
import os
import subprocess
import sys
from typing import Dict, List, NamedTuple, Optional

from extbuild.installers import pip_internals, uv_command
from extbuild.installers.uv_lock import LockedTorch, locked_torch
from extbuild.progress import PROGRESS
from extbuild.take_over import MODE, is_take_over

DESCRIBE = """import glob, importlib.util, json, os, sys
records = [os.path.join(glob.escape(folder), "torch-*.dist-info") for folder in sys.path]
print("\\n" + json.dumps({
    "version": sys.version_info[:2],
    "has_torch": importlib.util.find_spec("torch") is not None,
    "records": [path for pattern in records for path in glob.glob(pattern)],
}))"""


class Target(NamedTuple):
    python: str
    variables: Dict[str, str]
    is_users: bool  # else it is the build's own environment, which the installer throws away


class Search(NamedTuple):
    target: Optional[Target]  # the user's environment, if it has the torch for run time
    locked: Optional[LockedTorch]  # the torch that uv is about to put there


def parent_words() -> List[str]:
    """The command line of the installer that has started this backend."""
    try:
        with open(f"/proc/{os.getppid()}/cmdline", "rb") as file:
            return os.fsdecode(file.read()).split("\0")[:-1]
    except OSError:
        return []


def users_folder() -> str:
    """The folder whose pyproject.toml names the features."""
    uv = uv_command.of_parent(parent_words())
    if uv and uv.verb in uv_command.PROJECT_VERBS:
        return uv.project_folder()
    return os.environ.get("EXTBUILD_PROJECT") or (uv.folder if uv else ".")


def is_in_own_environment() -> bool:
    return uv_command.is_build_environment(sys.prefix) or pip_internals.is_isolation(sys.prefix)


def outside_variables() -> Dict[str, str]:
    """Without the installer's isolation, and without the take-over."""
    variables = {name: each for name, each in os.environ.items() if name not in (MODE, PROGRESS)}
    for name in ("PYTHONPATH", "PATH"):
        folders = variables.pop(name, "").split(os.pathsep)
        kept = [each for each in folders if not is_for_this_build(each)]
        if any(kept):
            variables[name] = os.pathsep.join(kept)
    if pip_internals.is_isolation(os.environ.get("PYTHONPATH", "")):
        variables.pop("PYTHONNOUSERSITE", None)
    return variables


def is_for_this_build(folder: str) -> bool:
    return pip_internals.is_isolation(folder) or is_take_over(folder)


def own_environment() -> Target:
    variables = outside_variables()
    for name in ("PYTHONPATH", "PYTHONNOUSERSITE", "PATH"):
        if name in os.environ:
            folders = os.environ[name].split(os.pathsep)
            variables[name] = os.pathsep.join(each for each in folders if not is_take_over(each))
    return Target(sys.executable, variables, is_users=False)


def installers_python(uv: Optional[uv_command.UvCommand]) -> Optional[str]:
    """The Python that is being installed into, if it can be told."""
    if os.environ.get("EXTBUILD_PYTHON"):
        return os.environ["EXTBUILD_PYTHON"]
    if not is_in_own_environment():
        return sys.executable
    if uv:
        return uv.target_python()
    return next(iter(parent_words()), None)  # pip runs in the Python that it installs into


def find_target(named: List[str], for_wheel: bool) -> Search:
    variables = outside_variables()
    # Under a take-over, the variable says where the installer installs, and torch may yet change.
    if not named and MODE not in os.environ and os.environ.get("EXTBUILD_PYTHON"):
        named = [os.environ["EXTBUILD_PYTHON"]]
    if named:
        return Search(Target(named[-1], variables, is_users=True), None)

    uv = uv_command.of_parent(parent_words())
    python = installers_python(uv)
    records = torch_records(python, variables) if python else None
    locked = None
    # Without isolation, uv has put the locked torch in place before it builds.
    if uv and is_in_own_environment():
        locked = locked_torch(uv, next(iter(records or []), None), must_know=for_wheel)

    if not python or records is None or locked:
        return Search(None, locked)
    return Search(Target(python, variables, is_users=True), None)


def torch_records(python: str, variables: Dict[str, str]) -> Optional[List[str]]:
    """The dist-info folders of that Python's torch. None if it has no torch for this build."""
    try:
        output = subprocess.check_output([python, "-c", DESCRIBE], env=variables, cwd="/")
    except (OSError, subprocess.CalledProcessError):
        return None

    facts = json.loads(output.splitlines()[-1])
    is_same_version = tuple(facts["version"]) == sys.version_info[:2]
    if not is_same_version and python == os.environ.get("EXTBUILD_PYTHON"):
        sys.exit(f"extbuild: {python} is not the Python being installed for; give --python")
    if not is_same_version or not facts["has_torch"]:
        return None
    return list(facts["records"])


def obtain_target(named: List[str], for_wheel: bool) -> Target:
    search = find_target(named, for_wheel)
    if search.target:
        return search.target
    if search.locked:
        search.locked.install_for_build()
    return own_environment()
