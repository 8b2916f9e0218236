"""Gets hold of `packaging` in the target Python, and frames the scripts that packages_ask runs."""

import contextlib
import functools
import importlib
import json
import os
import sys
from typing import Any, Callable, Dict, List

from extbuild.installed import canonical

# The exit statuses of extbuild.
FAILED, USAGE = 1, 2

notes: List[str] = []
warnings: List[str] = []


class Refusal(Exception):
    """A problem for extbuild to report. It removes the credentials from `what` and `why`."""

    def __init__(self, status: int, code: str, what: str, why: str, fix: str) -> None:
        super().__init__(what)
        self.fields = {"status": status, "code": code, "what": what, "why": why, "fix": fix}


class LacksHelper(Exception):
    """extbuild fetches that package, outside the environment, and runs the script again."""

    def __init__(self, name: str, reason: str = "") -> None:
        super().__init__(name)
        self.fields = {"name": name, "reason": reason}


@functools.lru_cache(maxsize=None)
def packaging_home() -> str:
    """The import name of the environment's own copy, or of one that pip or setuptools carries."""
    homes = ["packaging", "setuptools._vendor.packaging", "pkg_resources._vendor.packaging"]
    # In a project's build, importing pip would make setuptools withdraw its distutils.
    if "extbuild.project.channel" not in sys.modules:
        pip_internals = importlib.import_module("extbuild.installers.pip_internals")
        pip_internals.make_importable()
        homes.insert(1, pip_internals.vendored("packaging"))

    for home in homes:
        with contextlib.suppress(ImportError):
            importlib.import_module(f"{home}.requirements")
            return home
    raise ModuleNotFoundError("No module named 'packaging'", name="packaging")


def packaging(module: str) -> Any:
    return importlib.import_module(f"{packaging_home()}.{module}")


def requirement(text: str) -> Any:
    """None when the text is not one."""
    try:
        return packaging("requirements").Requirement(text)
    except ValueError:
        return None


def version(text: str) -> Any:
    """None when the text is not one."""
    try:
        return packaging("version").Version(text)
    except ValueError:
        return None


def applies(wanted: Any, extra: str = "") -> bool:
    return not wanted.marker or bool(wanted.marker.evaluate({"extra": extra}))


def admits(specifier: Any, text: str) -> bool:
    """For a version that is already here, which may well be a pre-release."""
    if not specifier:
        return True
    return bool(version(text) and specifier.contains(text, prereleases=True))


def admits_torch(specifier: Any, text: str) -> bool:
    """A nightly or a vendor's build, such as 2.6.0a0+git1, counts as the release it leads to."""
    parsed = version(text)
    if not parsed:
        return True
    return all(admits(each, text) or admits(each, parsed.base_version) for each in specifier)


def is_met(wanted: Any, installed: Dict[str, str]) -> bool:
    name = canonical(wanted.name)
    return name in installed and admits(wanted.specifier, installed[name])


def use_helpers(helpers: Dict[str, str]) -> None:
    """By name, the folder of each that was asked for. It is empty if that could not be fetched."""
    libraries = [folder for name, folder in helpers.items() if name != "pip"]
    sys.path[:] = filter(None, [*libraries, *sys.path])
    if "pip" not in helpers:
        return

    pip_internals = importlib.import_module("extbuild.installers.pip_internals")
    if helpers["pip"]:
        pip_internals.load(helpers["pip"])
    else:
        pip_internals.load_bundled()


def serve(work: Callable[[Dict[str, Any]], Dict[str, Any]]) -> None:
    """Answers the request in the user's folder, where their settings' relative paths start."""
    request = json.loads(sys.argv[1])
    use_helpers(request["helpers"])
    os.chdir(request["folder"])

    try:
        answer = work(request)
    except Refusal as refusal:
        answer = {"refusal": refusal.fields}
    except LacksHelper as lack:
        answer = {"lacks": lack.fields}
    except ModuleNotFoundError as error:
        if error.name not in ("packaging", "tomli"):
            raise
        answer = {"lacks": LacksHelper(error.name).fields}
    print("\n@extbuild " + json.dumps({**answer, "notes": notes, "warnings": warnings}))
