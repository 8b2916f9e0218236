"""Runs a setup.py with the compile step replaced by a recorder.

The answer lists the modules in the recipe's own keys. The wheel that setup.py writes holds
everything else: Python files, data, entry points and metadata.
"""

import importlib
import importlib.util
import json
import os
import re
import runpy
import site
import sys
import sysconfig
import traceback
import types
from typing import Any, Callable, Dict, Iterable, List, Set, Tuple
from unittest import mock

request = json.loads(sys.argv[1])
answer: Dict[str, Any] = {"modules": []}


class Unsupported(SystemExit):
    """A build that a recipe cannot express. As a SystemExit it passes a project's own handlers."""


def portable(text: str) -> str:
    """Names this machine's folders by the recipe's variables."""
    text = str(text).replace("${", "$${")
    for name, folder in sorted(request["folders"].items(), key=lambda item: -len(item[1])):
        pattern = r"(^|^-\w+|[=,])" + re.escape(folder) + r"(?=/|$)"
        text = re.sub(pattern, r"\1${" + name + "}", text)
    return text


def portable_paths(paths: Iterable[str]) -> List[str]:
    inside = [portable(os.path.abspath(path)) for path in paths]
    return [re.sub(r"^\$\{source\}(/|$)", "", path) or "." for path in inside]


def compile_flags(extension: Any, tool: str) -> List[str]:
    given = extension.extra_compile_args or []
    flags = list(given.get(tool, []) if isinstance(given, dict) else given)
    flags += ["-U" + name for name in extension.undef_macros]
    return [portable(flag) for flag in flags if flag]


def link_flags(extension: Any) -> List[str]:
    flags = [os.path.abspath(path) for path in extension.extra_objects]
    flags += ["-Wl,-rpath," + folder for folder in extension.runtime_library_dirs]
    for flag in filter(None, extension.extra_link_args):
        flags.append(os.path.abspath(flag) if os.path.isfile(flag) else flag)
    return [portable(flag) for flag in flags]


def record(command: Any, extension: Any) -> None:
    """Stands in for build_ext.build_extension."""
    if "nvcc_dlink" in (extension.extra_compile_args or ()):
        raise Unsupported(extension.name + " links relocatable device code")
    name = command.get_ext_fullname(extension.name)
    file = os.path.relpath(command.get_ext_fullpath(extension.name), command.build_lib)
    usual_file = name.replace(".", "/") + sysconfig.get_config_var("EXT_SUFFIX")
    has_kernels = any(str(source).endswith(".cu") for source in extension.sources)
    macros = [key if value is None else f"{key}={value}" for key, value in extension.define_macros]
    answer["modules"].append(
        {
            "name": name,
            "file": None if file == usual_file else file,
            "cuda": getattr(extension, "extbuild_cuda", False),
            "without_torch": not (hasattr(extension, "extbuild_cuda") or uses_torch(extension)),
            "limited_api": bool(getattr(extension, "py_limited_api", False)),
            "sources": portable_paths(extension.sources),
            "include_dirs": portable_paths(extension.include_dirs),
            "defines": [portable(macro) for macro in macros],
            "cxx_flags": compile_flags(extension, "cxx"),
            "nvcc_flags": compile_flags(extension, "nvcc") if has_kernels else [],
            "library_dirs": portable_paths(extension.library_dirs),
            "libraries": list(extension.libraries),
            "link_flags": link_flags(extension),
        }
    )


def uses_torch(extension: Any) -> bool:
    return any("/torch/" in str(folder) for folder in extension.include_dirs)


def without_torch_defaults(builder: Any, factory: Callable[..., Any], cuda: bool) -> Any:
    """Wraps CppExtension or CUDAExtension: the plan adds torch's folders and libraries itself."""

    def make(*args: Any, **kwargs: Any) -> Any:
        libraries = list(kwargs.pop("libraries", None) or [])
        no_paths = mock.Mock(side_effect=lambda *_, **__: [])
        with mock.patch.multiple(builder, include_paths=no_paths, library_paths=no_paths):
            extension = factory(*args, **kwargs)
        extension.libraries = libraries
        extension.extbuild_cuda = cuda
        if getattr(extension, "py_limited_api", False) and hasattr(
            builder, "min_supported_cpython"
        ):
            extension.define_macros.append(("Py_LIMITED_API", builder.min_supported_cpython))
        return extension

    return make


def record_all(command: Any) -> None:
    """Stands in for torch's build_extensions. A project's own build_extension still runs."""
    for extension in command.extensions:
        command.build_extension(extension)


def show_gpu(cuda: Any, sm: int) -> None:
    """Answers as the target machine would, for a setup.py that only builds what it can see."""
    major, minor = divmod(sm, 10)
    properties = types.SimpleNamespace(major=major, minor=minor, name=f"sm_{sm}")
    cuda.is_available = lambda: True
    cuda.device_count = lambda: 1
    cuda.current_device = lambda: 0
    cuda.get_device_capability = lambda *_, **__: (major, minor)
    cuda.get_device_properties = lambda *_, **__: properties


def watch_for_gpu_question(cuda: Any) -> None:
    is_available = cuda.is_available

    def watched() -> bool:
        answer["asked_for_gpu"] = True
        return bool(is_available())

    cuda.is_available = watched


def patch_torch() -> None:
    builder: Any = importlib.import_module("torch.utils.cpp_extension")
    builder.CppExtension = without_torch_defaults(builder, builder.CppExtension, False)
    builder.CUDAExtension = without_torch_defaults(builder, builder.CUDAExtension, True)
    builder.BuildExtension.build_extensions = record_all
    cuda = importlib.import_module("torch.cuda")
    if request["show_gpu"]:
        show_gpu(cuda, request["show_gpu"])
    else:
        watch_for_gpu_question(cuda)


def patch_setuptools() -> None:
    setuptools: Any = importlib.import_module("setuptools")
    if not importlib.util.find_spec("setuptools.command.bdist_wheel"):
        importlib.import_module("wheel.bdist_wheel")
    for name in ("setuptools.command.build_ext", "distutils.command.build_ext"):
        importlib.import_module(name).build_ext.build_extension = record
    real_setup = setuptools.setup

    def setup(**attributes: Any) -> Any:
        for extension in attributes.get("ext_modules") or []:
            if not extension.sources:
                raise Unsupported(extension.name + " is built by the project's own tool")
        # A project's own bdist_wheel may download a wheel built for some other torch.
        (attributes.get("cmdclass") or {}).pop("bdist_wheel", None)
        distribution = real_setup(**attributes)
        answer["package_root"] = (distribution.package_dir or {}).get("")
        return distribution

    setuptools.setup = setup


def caller() -> Tuple[str, int]:
    """The file and line of the nearest caller outside this script and Python's own library."""
    library = sysconfig.get_path("stdlib")
    frame: Any = sys._getframe()
    while frame:
        file = str(frame.f_code.co_filename)
        is_pythons = file.startswith(library) and "-packages" not in file[len(library) :]
        if not is_pythons and not file.startswith("<"):
            return file, frame.f_lineno
        frame = frame.f_back
    return "", 0


def watch_variables() -> None:
    """Notes each variable that is read, other than by torch. Listing them all counts as '*'."""
    environ: Any = type(os.environ)
    get_item, iterate = environ.__getitem__, environ.__iter__
    names: Set[str] = set()
    listings: Set[Tuple[str, int]] = set()  # where libraries copy them for a child process
    tree, torch = os.getcwd() + "/", request["folders"]["torch_dir"] + "/"

    def watched_get_item(self: Any, name: Any) -> Any:
        place = caller()
        if place not in listings and not place[0].startswith(torch):
            names.add(os.fsdecode(name))
        return get_item(self, name)

    def watched_iterate(self: Any) -> Any:
        listings.add(caller())
        if caller()[0].startswith(tree):
            names.add("*")
        return iterate(self)

    environ.__getitem__ = watched_get_item
    environ.__iter__ = watched_iterate
    answer["variables"] = names


def run_setup() -> None:
    for folder in request["helpers"]:
        sys.path.insert(1, folder)
        site.addsitedir(folder)
    sys.path.pop(0)  # the project must not shadow setuptools or torch while they load
    patch_setuptools()
    patch_torch()
    watch_variables()
    sys.path.insert(0, os.getcwd())
    sys.argv = ["setup.py", "bdist_wheel", "--dist-dir", request["wheel_dir"], *request["args"]]
    runpy.run_path(os.path.abspath("setup.py"), run_name="__main__")


def note_failure(error: BaseException) -> None:
    traceback.print_exc()
    script = os.path.abspath("setup.py")
    lines = [at.lineno for at in traceback.extract_tb(error.__traceback__) if at.filename == script]
    answer["error"] = "".join(traceback.format_exception_only(type(error), error))
    answer["line"] = lines[-1] if lines else 0
    if isinstance(error, ImportError) and error.name:
        kind = "missing_module" if isinstance(error, ModuleNotFoundError) else "unfit_module"
        answer[kind] = error.name.partition(".")[0]


try:
    run_setup()
except Unsupported as reason:
    answer["unsupported"] = str(reason)
except BaseException as failure:
    if not isinstance(failure, SystemExit) or failure.code:
        note_failure(failure)
sys.stderr.flush()
print("\n@extbuild " + json.dumps(answer, default=sorted), file=sys.__stdout__, flush=True)
