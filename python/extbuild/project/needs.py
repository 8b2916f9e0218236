"""The build requirements of a project. extbuild supplies those that the environment lacks, each in
a private folder of its own, and then starts the backend again."""

import glob
import importlib.util
import os
import re
import site
import sys
from typing import Any, Iterable, List

from extbuild.installed import canonical, installed_versions
from extbuild.packaging import applies, is_met, requirement
from extbuild.project.channel import Stop, answer, request

# torch is always the target's own, and Ninja is extbuild's.
NEVER_SUPPLIED = ("torch", "ninja")
# A module runs with the environment's NumPy, so it is built with that one if there is one.
NUMPY_NAMES = ("numpy", "oldest-supported-numpy")


def use_helpers() -> None:
    for folder in request["helpers"]:
        sys.path.insert(1, folder)
        site.addsitedir(folder)
        for name, place in (("PYTHONPATH", folder), ("PATH", os.path.join(folder, "bin"))):
            os.environ[name] = os.pathsep.join(filter(None, [place, os.environ.get(name)]))
    sys.path.pop(0)  # the project must not shadow setuptools or torch while they load


def as_list(requirements: Any) -> List[str]:
    """setup() also takes them as lines."""
    lines = requirements.splitlines() if isinstance(requirements, str) else requirements or []
    return [line.partition(" #")[0].strip() for line in lines if line.strip()[:1].isalnum()]


def setuptools_writes_wheels() -> bool:
    """Then `wheel` is declared only out of habit. If it is imported too, it is supplied then."""
    spec = importlib.util.find_spec("setuptools")
    folders = (spec and spec.submodule_search_locations) or []
    return any(os.path.exists(os.path.join(each, "command", "bdist_wheel.py")) for each in folders)


def requirements_of(name: str) -> List[str]:
    """Those in the metadata of the installed package that Python would find first."""
    for folder in sys.path:
        for path in glob.glob(os.path.join(glob.escape(folder), "*.dist-info", "METADATA")):
            if canonical(os.path.basename(os.path.dirname(path)).partition("-")[0]) == name:
                with open(path, encoding="utf-8", errors="replace") as file:
                    headers = file.read().partition("\n\n")[0]
                return re.findall(r"(?m)^Requires-Dist: *(.*)", headers)
    return []


def note_lacking(texts: Iterable[str]) -> None:
    """Fills the answer's `needs`, and `usable` with those of them that are here in another version.
    Helpers come without their own requirements, so those are followed here."""
    installed = installed_versions()
    pending, seen = [(text, "") for text in texts], set()
    answer["needs"], answer["usable"] = [], []
    while pending:
        text, extra = pending.pop(0)
        wanted = requirement(text)
        if not wanted or not applies(wanted, extra):
            continue

        wanted.marker = None
        name, text = canonical(wanted.name), str(wanted)
        is_needless = name == "wheel" and setuptools_writes_wheels()
        is_environments = name in NEVER_SUPPLIED or (name in NUMPY_NAMES and "numpy" in installed)
        if text in seen or is_needless or is_environments:
            continue

        seen.add(text)
        if text not in request["supplied"] and not is_met(wanted, installed):
            answer["needs"].append(text)
            answer["usable"] += [text] if name in installed else []
        elif wanted.extras or text in request["supplied"]:
            extras = wanted.extras or [""]
            pending += [(each, extra) for each in requirements_of(name) for extra in extras]


def require(requirements: Iterable[str]) -> None:
    """Ends this run unless all of them are here."""
    note_lacking(requirements)
    if answer["needs"]:
        raise Stop
