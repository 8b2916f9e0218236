"""Stands in for the build backend of each project that compiles against torch, under pip and uv.

It is loaded at the start of every Python that has EXTBUILD_TAKE_OVER set, so it imports little
until it is needed. The variable is `build`, or else a folder to which sources are handed over.
"""

import codecs
import functools
import importlib
import os
import re
import sys
from typing import Any, Callable, Dict, List, Optional

MODE = "EXTBUILD_TAKE_OVER"
USUAL_BACKEND = "setuptools.build_meta"
CODE = (".c", ".cc", ".cpp", ".cxx", ".cu", ".cuh", ".h", ".hpp")
MOST_FILES_READ = 5000

Settings = Optional[Dict[str, Any]]


def text_of(*path: str) -> str:
    try:
        with open(os.path.join(*path), "rb") as file:
            content = file.read()
    except OSError:
        return ""
    from_powershell = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = content.decode("utf-16" if from_powershell else "utf-8-sig", "replace")
    return text.replace("\r\n", "\n")


def backend_of(folder: str) -> str:
    pattern = r"""(?m)^\s*build-backend\s*=\s*["']([\w.:]+)"""
    named = re.search(pattern, text_of(folder, "pyproject.toml"))
    return named.group(1) if named else USUAL_BACKEND


def includes_torch(folder: str) -> bool:
    count = 0
    for here, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if name[0] != "." and "pyvenv.cfg" not in files]
        for name in filter(lambda name: name.endswith(CODE), files):
            count += 1
            if re.search(r'#\s*include\s*[<"](torch|ATen|c10)/', text_of(here, name)):
                return True
        if count > MOST_FILES_READ:
            break
    return False


def compiles_against_torch(folder: str) -> bool:
    script = text_of(folder, "setup.py")
    if os.path.exists(os.path.join(folder, "extbuild.yaml")):
        return True
    if re.search(r"(?m)^\s*(import|from)\s+torch\b|cpp_extension", script):
        return True
    builds = "ext_modules" in script or re.search("scikit|meson|cmake", backend_of(folder))
    return bool(builds) and includes_torch(folder)


def read_toml(path: str) -> Dict[str, Any]:
    """Before Python 3.11, a build environment is given tomli, and elsewhere pip carries it."""
    found = filter(importlib.import_module("importlib.util").find_spec, ("tomllib", "tomli"))
    name = next(found, "pip._vendor.tomli")
    return dict(importlib.import_module(name).loads(text_of(path)))


def features_in(project: str) -> Dict[str, List[str]]:
    """[tool.extbuild.features], by the name of the package."""
    path = os.path.join(project, "pyproject.toml")
    if "tool.extbuild" not in text_of(path):
        return {}
    table = read_toml(path).get("tool", {}).get("extbuild", {})
    named = table.get("features", {})
    is_table = isinstance(named, dict) and all(isinstance(x, (str, list)) for x in named.values())
    if set(table) - {"features"} or not is_table:
        raise ValueError(f'{path}: [tool.extbuild] takes only features = {{NAME = ["FEATURE"]}}')
    words = {name: each.split() if isinstance(each, str) else each for name, each in named.items()}
    return {
        re.sub(r"[-_.]+", "-", name).lower(): [str(word).lstrip("-") for word in each]
        for name, each in words.items()
    }


def setting_words(settings: Settings) -> List[str]:
    return [
        f"{key}={value}"
        for key, values in (settings or {}).items()
        for value in ([values] if isinstance(values, str) else values)
    ]


def after_import(name: str, change: Callable[[Any], None]) -> None:
    class Finder:
        def find_spec(self, wanted: str, *place: Any) -> Any:
            if wanted != name:
                return None
            later = sys.meta_path[sys.meta_path.index(finder) + 1 :]
            found = (each.find_spec(name, *place) for each in later if hasattr(each, "find_spec"))
            spec: Any = next(filter(None, found), None)
            if spec:
                execute = spec.loader.exec_module

                def execute_and_change(module: Any) -> None:
                    execute(module)
                    change(module)

                spec.loader.exec_module = execute_and_change
            return spec

    finder: Any = Finder()
    sys.meta_path.insert(0, finder)


def replace_hooks(module: Any) -> None:
    if not compiles_against_torch("."):
        return
    hooks = importlib.import_module("extbuild.hooks").HOOKS
    inner = backend_of(".").partition(":")[2] or "__legacy__"
    for backend in (module, getattr(module, inner, module)):
        for name, hook in hooks.items():
            setattr(backend, name, hook)


def keep_no_wheels(cache: Any) -> None:
    """pip would take a wheel that it once built for another torch."""
    start = cache.WheelCache.__init__
    cache.WheelCache.__init__ = lambda self, _, *rest: start(self, "", *rest)


def reach_backends(requirements: Any) -> None:
    """pip's isolation replaces PYTHONPATH, and would fetch a torch that is not the user's."""
    popen = importlib.import_module("subprocess").Popen
    start, load = popen.__init__, requirements.InstallRequirement.load_pyproject_toml
    here = os.path.dirname(os.path.dirname(__file__))

    @functools.wraps(start)
    def start_with_us(self: Any, *args: Any, **options: Any) -> None:
        env = options.get("env")
        if env and here not in env.get("PYTHONPATH", ""):
            path = os.pathsep.join(filter(None, [here, env.get("PYTHONPATH")]))
            options["env"] = {**env, "PYTHONPATH": path}
        start(self, *args, **options)

    def load_without_torch(self: Any) -> None:
        load(self)
        if self.pyproject_requires and compiles_against_torch(self.unpacked_source_directory):
            self.pyproject_requires = [
                each for each in self.pyproject_requires if not re.match(r"torch(?![\w.-])", each)
            ]

    popen.__init__ = start_with_us
    requirements.InstallRequirement.load_pyproject_toml = load_without_torch


def start() -> None:
    for name in {USUAL_BACKEND, backend_of(".").partition(":")[0]}:
        after_import(name, replace_hooks)
    after_import("pip._internal.cache", keep_no_wheels)
    after_import("pip._internal.req.req_install", reach_backends)
