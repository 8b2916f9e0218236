"""Runs a project's own build to its end, for one that no recipe can express."""

import functools
import importlib
import os
import shutil
import sys

from extbuild_project import (
    build_system,
    main,
    patch_setup,
    request,
    require,
    run_setup_py,
    uses_setuptools,
    watch_variables,
)


def run_backend() -> None:
    system = build_system()
    sys.path[:0] = map(os.path.abspath, system.get("backend-path", []))
    module, _, inner = system["build-backend"].partition(":")
    backend = functools.reduce(
        getattr, filter(None, inner.split(".")), importlib.import_module(module)
    )
    require(getattr(backend, "get_requires_for_build_wheel", list)())
    backend.build_wheel(request["wheel_dir"])


def build() -> None:
    lacks_cmake = os.path.exists("CMakeLists.txt") and not shutil.which("cmake")
    require([*build_system().get("requires", []), *["cmake"] * lacks_cmake])
    if uses_setuptools():
        patch_setup(lambda _: None)
        watch_variables()
        run_setup_py()
    else:
        watch_variables()
        run_backend()


main(build)
