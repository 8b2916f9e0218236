"""Runs a project's own build to its end, for one that no recipe can express."""

import functools
import importlib
import os
import shutil
import sys
from typing import Any, Dict

from extbuild_gpu import show_gpus
from extbuild_project import (
    Stop,
    answer,
    as_list,
    backend_settings,
    build_system,
    main,
    patch_setup,
    pyproject_table,
    request,
    require,
    run_setup_py,
    uses_setuptools,
    watch_inputs,
)


def stop_if_only_fetching(attributes: Dict[str, Any]) -> None:
    if request["only_helpers"]:
        declared = pyproject_table("project").get("dependencies")
        answer["dependencies"] = as_list(declared or attributes.get("install_requires"))
        raise Stop


def note_extensions(attributes: Dict[str, Any]) -> None:
    """Notes what setup() promises, before its commands can drop any of it."""
    stop_if_only_fetching(attributes)
    answer["declared"], answer["sourceless"] = [], []
    for extension in attributes.get("ext_modules") or []:
        if getattr(extension, "optional", False):
            continue
        parts = [attributes.get("ext_package"), extension.name.replace("/", ".")]
        name = ".".join(filter(None, parts))
        answer["declared"].append(name)
        if not extension.sources:
            answer["sourceless"].append(name)


def run_backend() -> None:
    system = build_system()
    sys.path[:0] = map(os.path.abspath, system.get("backend-path", []))
    module, _, inner = system["build-backend"].partition(":")
    backend = functools.reduce(
        getattr, filter(None, inner.split(".")), importlib.import_module(module)
    )
    require(getattr(backend, "get_requires_for_build_wheel", list)())
    stop_if_only_fetching({})
    backend.build_wheel(request["wheel_dir"], backend_settings() or None)


def build() -> None:
    lacks_cmake = os.path.exists("CMakeLists.txt") and not shutil.which("cmake")
    require([*build_system().get("requires", []), *["cmake"] * lacks_cmake])
    if request["show_gpus"]:
        show_gpus(importlib.import_module("torch.cuda"), request["show_gpus"])
    if uses_setuptools():
        patch_setup(note_extensions)
        watch_inputs()
        run_setup_py()
    else:
        watch_inputs()
        run_backend()


main(build)
