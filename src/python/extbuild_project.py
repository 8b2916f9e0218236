"""Runs a project's build script in the current folder: what capture.py and own_build.py share."""

import atexit
import contextlib
import gc
import importlib
import importlib.util
import json
import os
import re
import runpy
import site
import sys
import traceback
import urllib.error
import urllib.request
from typing import Any, Callable, Dict, Iterable, List, NoReturn

from extbuild_inputs import watch_imports, watch_variables
from extbuild_installed import canonical, installed_versions
from extbuild_packaging import applies, is_met, requirement
from extbuild_repeats import list_folders_once

BACKEND_SETTING = "config-setting:"

request = json.loads(sys.argv[1])
answer: Dict[str, Any] = {"modules": [], "notes": [], "changes": []}


class Stop(SystemExit):
    """The answer is complete. As a SystemExit it passes a project's own handlers."""


def pyproject_table(title: str) -> Dict[str, Any]:
    for name in ("tomllib", "tomli", "pip._vendor.tomli"):
        with contextlib.suppress(ImportError, OSError), open("pyproject.toml", "rb") as file:
            return dict(importlib.import_module(name).load(file).get(title, {}))
    return {}


def build_system() -> Dict[str, Any]:
    return pyproject_table("build-system")


def as_list(requirements: Any) -> List[str]:
    """setup() also takes them as lines."""
    lines = requirements.splitlines() if isinstance(requirements, str) else requirements or []
    return [line.partition(" #")[0].strip() for line in lines if line.strip()[:1].isalnum()]


def lacking(texts: Iterable[str], by_version: bool = False) -> List[str]:
    """torch is always the target's own, and Ninja is extbuild's. Any version will do until an
    import has failed, as for a plain run of setup.py."""
    installed = installed_versions()
    missing = []
    for text in texts:
        wanted = requirement(text)
        if not wanted or not applies(wanted) or text in request["supplied"]:
            continue
        name = canonical(wanted.name)
        present = is_met(wanted, installed) if by_version else name in installed
        if not present and name not in ("torch", "ninja"):
            missing.append(text)
    return missing


def require(requirements: Iterable[str]) -> None:
    answer["needs"] = lacking(requirements)
    if answer["needs"]:
        raise Stop


def use_helpers() -> None:
    for folder in request["helpers"]:
        sys.path.insert(1, folder)
        site.addsitedir(folder)
        for name, place in (("PYTHONPATH", folder), ("PATH", os.path.join(folder, "bin"))):
            os.environ[name] = os.pathsep.join(filter(None, [place, os.environ.get(name)]))
    sys.path.pop(0)  # the project must not shadow setuptools or torch while they load


def refuse_wheels() -> None:
    """A prebuilt wheel may be for another torch. Projects build from source when there is none."""
    director: Any = urllib.request.OpenerDirector
    real_open = director.open

    def guarded_open(self: Any, url: Any, *args: Any, **kwargs: Any) -> Any:
        address = str(getattr(url, "full_url", url)).partition("?")[0]
        if not address.endswith(".whl"):
            return real_open(self, url, *args, **kwargs)
        if request["only_wheel_address"]:
            answer["wheel_address"] = str(getattr(url, "full_url", url))
            finish()
        answer["notes"].append(f"refused its download of the prebuilt {os.path.basename(address)}")
        no_headers: Any = {}
        raise urllib.error.HTTPError(address, 404, "extbuild takes no wheels", no_headers, None)

    director.open = guarded_open


def run_until_download(setup: Callable[..., Any], attributes: Dict[str, Any]) -> NoReturn:
    """The project's own bdist_wheel runs, until it asks for a wheel or sets about building one."""
    commands = attributes.get("cmdclass") or {}
    if "bdist_wheel" in commands:
        distribution: Any = importlib.import_module("distutils.dist").Distribution
        run = distribution.run_command
        distribution.run_command = lambda self, name: (
            run(self, name) if name == "bdist_wheel" else finish()
        )
        setup(**attributes)
    finish()


def patch_setup(
    inspect: Callable[[Dict[str, Any]], None], afterwards: Callable[[], None] = lambda: None
) -> None:
    setuptools: Any = importlib.import_module("setuptools")
    if not importlib.util.find_spec("setuptools.command.bdist_wheel"):
        importlib.import_module("wheel.bdist_wheel")
    core: Any = importlib.import_module("distutils.core")
    real_setup, real_core_setup = setuptools.setup, core.setup

    def setup(**attributes: Any) -> Any:
        require(as_list(attributes.pop("setup_requires", None)))
        inspect(attributes)
        if request["only_wheel_address"]:
            run_until_download(real_setup, attributes)
        if (attributes.get("cmdclass") or {}).pop("bdist_wheel", None):
            answer["notes"].append("passed over its own bdist_wheel, which may download a wheel")
        return real_setup(**attributes)

    def core_setup(**attributes: Any) -> Any:
        distribution = real_core_setup(**attributes)
        answer["package_root"] = (distribution.package_dir or {}).get("")
        afterwards()
        return distribution

    setuptools.setup, core.setup = setup, core_setup
    list_folders_once()


def backend_settings() -> Dict[str, str]:
    words = [word for word in request["args"] if word.startswith(BACKEND_SETTING)]
    return dict(word[len(BACKEND_SETTING) :].split("=", 1) for word in words)


def make_repairs() -> None:
    for code in request["repairs"]:
        exec(compile(code, "<a repair of extbuild's>", "exec"), {})


def run_setup_py() -> None:
    make_repairs()
    sys.path.insert(0, os.getcwd())
    answer["notes"] += [
        f"setuptools has no use for the setting {key}" for key in backend_settings()
    ]
    arguments = [word for word in request["args"] if not word.startswith(BACKEND_SETTING)]
    sys.argv = ["setup.py", "bdist_wheel", "--dist-dir", request["wheel_dir"], *arguments]
    if os.path.exists("setup.py"):
        runpy.run_path(os.path.abspath("setup.py"), run_name="__main__")
    else:
        importlib.import_module("setuptools").setup()


def uses_setuptools() -> bool:
    backend = build_system().get("build-backend", "setuptools")
    return os.path.exists("setup.py") or bool(backend.startswith("setuptools"))


def watch_inputs() -> None:
    torch = request["folders"]["torch_dir"] + "/"
    answer["variables"] = watch_variables(torch)
    answer["imports"] = watch_imports(torch)


def blames_setuptools(error: BaseException) -> bool:
    if isinstance(error, SystemExit):
        return "setup command:" in str(error)
    raised_in = traceback.extract_tb(error.__traceback__)[-1].filename
    of_interface = isinstance(error, (AttributeError, TypeError, ValueError))
    return of_interface and bool(re.search(r"[/'](setuptools|distutils)", f"{raised_in} {error}"))


def note_failure(error: BaseException) -> None:
    traceback.print_exc()
    script = os.path.abspath("setup.py")
    lines = [at.lineno for at in traceback.extract_tb(error.__traceback__) if at.filename == script]
    answer["error"] = "".join(traceback.format_exception_only(type(error), error))
    answer["line"] = lines[-1] if lines else 0
    if isinstance(error, ImportError) and error.name:
        kind = "missing_module" if isinstance(error, ModuleNotFoundError) else "unfit_module"
        answer[kind] = error.name.partition(".")[0]
        with contextlib.suppress(ImportError):  # without setuptools, `packaging` may be missing too
            answer["needs"] = lacking(build_system().get("requires", []), by_version=True)
    elif blames_setuptools(error):
        answer["unfit_module"] = "pkg_resources"  # which leads to an older setuptools


def finish() -> NoReturn:
    sys.stdout.flush()
    sys.stderr.flush()
    print("\n@extbuild " + json.dumps(answer, default=sorted), file=sys.__stdout__, flush=True)
    os._exit(0)  # tearing torch down takes a noticeable time


def main(build: Callable[[], None]) -> None:
    gc.set_threshold(1_000_000)  # collecting is a fifth of the time that torch takes to import
    try:
        use_helpers()
        refuse_wheels()
        build()
    except BaseException as failure:
        if not isinstance(failure, SystemExit) or failure.code:
            note_failure(failure)
    atexit._run_exitfuncs()
    finish()
