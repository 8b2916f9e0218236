"""Gets hold of `packaging` in the target Python, and frames the scripts that packages_ask runs."""

import contextlib
import functools
import glob
import importlib
import importlib.util
import json
import os
import sys
import sysconfig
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


def make_pip_importable() -> None:
    """An environment without pip can still use the one that ensurepip would install."""
    if importlib.util.find_spec("pip"):
        return
    bundled = os.path.join(sysconfig.get_path("stdlib"), "ensurepip", "_bundled")
    for folder in filter(None, [bundled, sysconfig.get_config_var("WHEEL_PKG_DIR")]):
        sys.path += glob.glob(os.path.join(glob.escape(folder), "pip-*.whl"))


@functools.lru_cache(maxsize=None)
def packaging_home() -> str:
    """The import name of the environment's own copy, or of one that pip or setuptools carries."""
    carriers = ["pip", "setuptools", "pkg_resources"]
    if "extbuild.project.channel" in sys.modules:
        carriers.remove("pip")  # importing it makes setuptools withdraw its distutils
    else:
        make_pip_importable()

    for home in ["packaging", *(f"{carrier}._vendor.packaging" for carrier in carriers)]:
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


def serve(work: Callable[[Dict[str, Any]], Dict[str, Any]]) -> None:
    """Answers the request in the user's folder, where their settings' relative paths start."""
    request = json.loads(sys.argv[1])
    sys.path[:] = filter(None, [request.get("packaging"), *sys.path])
    os.chdir(request["folder"])

    try:
        packaging_home()
        answer = work(request)
    except Refusal as refusal:
        answer = {"refusal": refusal.fields}
    except ModuleNotFoundError as error:
        if error.name != "packaging" or "packaging" in request:
            raise
        answer = {"lacks_packaging": True}
    print("\n@extbuild " + json.dumps({**answer, "notes": notes, "warnings": warnings}))
