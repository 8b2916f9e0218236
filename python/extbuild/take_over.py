"""Puts extbuild's build backend in the place of a project's own, under pip and uv, if the project
compiles against torch.

It is loaded at the start of every Python that has EXTBUILD_TAKE_OVER set, so it imports little
until it is needed. The variable is `build`, or else a folder to which sources are handed over.
"""

import functools
import importlib
import os
from typing import Any, Callable

from extbuild import progress
from extbuild.import_hooks import after_import
from extbuild.project_files import USUAL_BACKEND, backend_of, compiles_against_torch, name_of

MODE = "EXTBUILD_TAKE_OVER"
BUILD = "build"
# Is set while nothing is to be built. It names the file that lists the ordinary projects' folders.
ORDINARY_LIST = "EXTBUILD_ORDINARY_LIST"
BUILDING_HOOKS = ("build_wheel", "build_editable")


def is_take_over(folder: str) -> bool:
    """Whether it is the one that environment/take_over.c puts on PYTHONPATH."""
    return os.path.basename(folder).startswith("take-over-")


def announced(hook: Callable[..., str]) -> Callable[..., str]:
    @functools.wraps(hook)
    def announce_and_build(*arguments: Any, **options: Any) -> str:
        progress.say(f"{name_of('.')} is being built from source by its own backend")
        return hook(*arguments, **options)

    return announce_and_build


def hand_over_unbuilt(*_: Any, **__: Any) -> None:
    with open(os.environ[ORDINARY_LIST], "ab") as file:
        file.write(os.getcwdb() + b"\0")
    importlib.import_module("extbuild.backend").hand_over(None, editable=False)


def journalled(name: str, hook: Callable[..., str]) -> Any:
    if name != "build_editable":
        return hook
    return importlib.import_module("extbuild.journal").journalled(hook)


def change_backend(module: Any) -> None:
    # setuptools keeps the backend for projects that name none under this name.
    inner = backend_of(".").partition(":")[2] or "__legacy__"
    backends = [module, getattr(module, inner)] if hasattr(module, inner) else [module]

    if compiles_against_torch("."):
        hooks = importlib.import_module("extbuild.backend").hooks_for_take_over()
        for backend in backends:
            for name, hook in hooks.items():
                setattr(backend, name, journalled(name, hook))
        return

    is_projects_own = module.__name__ == backend_of(".").partition(":")[0]
    if not is_projects_own:
        return
    for backend in backends:
        for name in filter(functools.partial(hasattr, backend), BUILDING_HOOKS):
            hook = journalled(name, getattr(backend, name))
            if ORDINARY_LIST in os.environ:
                hook = hand_over_unbuilt
            elif progress.is_wanted():
                hook = announced(hook)
            setattr(backend, name, hook)


def pass_ourselves_on() -> None:
    """pip's isolation replaces PYTHONPATH, by which this file reaches a backend's process."""
    popen = importlib.import_module("subprocess").Popen
    start = popen.__init__
    folders = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    here = next(filter(is_take_over, folders), os.path.dirname(os.path.dirname(__file__)))

    @functools.wraps(start)
    def start_with_us(self: Any, *arguments: Any, **options: Any) -> None:
        env = options.get("env") or {}
        is_taken_over = MODE in env  # which a nested extbuild is not
        if is_taken_over and here not in env.get("PYTHONPATH", ""):
            path = os.pathsep.join(filter(None, [here, env.get("PYTHONPATH")]))
            options["env"] = {**env, "PYTHONPATH": path}
        start(self, *arguments, **options)

    popen.__init__ = start_with_us


def prepare_pip() -> None:
    importlib.import_module("extbuild.journal").watch()
    pass_ourselves_on()


def change_pip(_: Any) -> None:
    pip_internals = importlib.import_module("extbuild.installers.pip_internals")
    pip_internals.change_once_imported(compiles_against_torch, prepare_pip)


@functools.lru_cache(maxsize=None)  # an installed extbuild's .pth file may have been first
def start() -> None:
    if MODE not in os.environ:  # as in the backends that extbuild itself runs
        return
    for name in {USUAL_BACKEND, backend_of(".").partition(":")[0]}:
        after_import(name, change_backend)
    after_import("pip", change_pip)
