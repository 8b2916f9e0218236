"""Tells whether a compile would be carried out by setuptools and torch as they come.

Only then does extbuild know the commands that it leads to, and can make them in its own graph. So
the two are compared with how they were before the project's code ran, and any change counts.
"""

import copy
import importlib
import os
import sys
from typing import Any, Dict, Optional

from extbuild.project.channel import request
from extbuild.project.module import Asked, host_compiler, report, users_variables

TORCH_BUILDER = "torch.utils.cpp_extension"
PLANNED_SUFFIXES = (".c", ".C", ".cc", ".cpp", ".cu", ".cxx")
# Functions from these modules may stand in a compiler. pybind11's only runs files in parallel.
TRUSTED_HOMES = (TORCH_BUILDER, "extbuild.project.predict", "pybind11.setup_helpers")

stock_methods: Dict[str, Any] = {}
torchs_parts: Dict[str, Any] = {}


def home_of(function: Any) -> str:
    """The module in which it was written, which functools.wraps does not hide."""
    return str(getattr(function, "__globals__", {}).get("__name__"))


def stock_compiler_class() -> Any:
    return importlib.import_module("distutils.unixccompiler").UnixCCompiler


def methods_of(kind: type) -> Dict[str, Any]:
    members = {name: it for base in reversed(kind.__mro__) for name, it in vars(base).items()}
    return {name: member for name, member in members.items() if callable(member)}


def remember_compiler() -> None:
    stock_methods.update(methods_of(stock_compiler_class()))


def remember_torch_builder(builder: Any) -> None:
    """Its public functions only prepare the arguments of a compile, and its checks only refuse."""
    for name, value in vars(builder).items():
        is_private = name.startswith("_") and not name.startswith("_check")
        if name.endswith("_FLAGS"):
            torchs_parts[name] = copy.copy(value)
        elif callable(value) and (is_private or name == "get_cxx_compiler"):
            torchs_parts[name] = value


def replaced_part(compiler: Any, ignored: str = "") -> Optional[str]:
    """Says what the project has changed, or None."""
    if type(compiler) is not stock_compiler_class():
        return "it has a compiler class of its own"
    if getattr(compiler, "extbuild_verdict", None):
        return str(compiler.extbuild_verdict)

    for name, own in vars(compiler).items():
        if callable(own) and name != ignored and home_of(own) not in TRUSTED_HOMES:
            return f"it replaces the compiler's {name}"

    for name, method in methods_of(type(compiler)).items():
        if method != stock_methods.get(name) and home_of(method) not in TRUSTED_HOMES:
            return f"it replaces the compiler's {name}"

    for name, part in torchs_parts.items():
        if getattr(sys.modules[TORCH_BUILDER], name, None) != part:
            return f"it replaces torch's {name}"
    return None


def variable_now(name: str) -> str:
    """This way it is not taken for a variable that setup.py read."""
    return os.fsdecode(vars(os.environ)["_data"].get(name.encode(), b""))


def has_changed(name: str) -> bool:
    return variable_now(name) != users_variables.get(name, "")


def report_ignored_variables() -> None:
    for name in filter(has_changed, ("CC", "CXX", "PYTORCH_NVCC", "TORCH_CUDA_ARCH_LIST")):
        report(f"{name}={variable_now(name)}, which setup.py sets, gives way to the toolchain")


def unplannable(asked: Asked) -> Optional[str]:
    """Says why the graph cannot make this compile, or None. A wrapper around `compile` is no
    obstacle, since this call is the one that the wrapper made."""
    sources = asked.compile["sources"]
    replaced = replaced_part(asked.command.compiler, ignored="compile")
    if replaced:
        return replaced
    if not sources:
        return f"{asked.extension.name} lists no sources"
    if asked.compile["extra_preargs"]:
        return "it puts flags before the compiler's own"

    for name in filter(has_changed, request["compiler_variables"]):
        return f"it sets {name} for its compilers"
    for source in sources:
        if asked.extension.optional and not os.path.exists(source):
            return f"its optional {asked.extension.name} lacks a source"
        if not source.endswith(PLANNED_SUFFIXES):
            return f"it compiles {os.path.splitext(source)[1]} files"

    on_host = [source for source in sources if not source.endswith(".cu")]
    if len({tuple(host_compiler(asked, source)[1:]) for source in on_host}) > 1:
        return "its C and C++ files get different flags"
    return None
