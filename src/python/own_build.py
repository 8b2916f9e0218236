"""Runs a project's own build to its end, for one that no recipe can express."""

import functools
import importlib
import os
import shutil
import sys
from typing import Any, Dict

from extbuild_project import (
    Stop,
    answer,
    as_list,
    build_system,
    main,
    patch_setup,
    pyproject_table,
    request,
    require,
    run_setup_py,
    uses_setuptools,
    watch_variables,
)


def stop_if_only_fetching(attributes: Dict[str, Any]) -> None:
    if request["only_helpers"]:
        declared = pyproject_table("project").get("dependencies")
        answer["dependencies"] = as_list(declared or attributes.get("install_requires"))
        raise Stop


def run_backend() -> None:
    system = build_system()
    sys.path[:0] = map(os.path.abspath, system.get("backend-path", []))
    module, _, inner = system["build-backend"].partition(":")
    backend = functools.reduce(
        getattr, filter(None, inner.split(".")), importlib.import_module(module)
    )
    require(getattr(backend, "get_requires_for_build_wheel", list)())
    stop_if_only_fetching({})
    backend.build_wheel(request["wheel_dir"])


def build() -> None:
    lacks_cmake = os.path.exists("CMakeLists.txt") and not shutil.which("cmake")
    require([*build_system().get("requires", []), *["cmake"] * lacks_cmake])
    if uses_setuptools():
        patch_setup(stop_if_only_fetching)
        watch_variables()
        run_setup_py()
    else:
        watch_variables()
        run_backend()


main(build)
