"""Turns what build_ext asks of its compiler into a module in the recipe's keys.

The plan gives every module Python's flags, the user's variables, and torch's folders, libraries and
macros. So those are taken out here, and what the plan would give wrongly is named.
"""

import importlib
import os
import re
import shlex
import sys
import sysconfig
from typing import Any, Dict, Iterable, List, NamedTuple, Optional, Tuple

from extbuild.project.channel import answer, request

tree = os.getcwd()
users_variables = dict(os.environ)  # before setup.py can change them
unasked = request["unasked"]
pythons_commands = sysconfig.get_config_vars("CFLAGS", "CCSHARED", "LDSHARED", "LDCXXSHARED")

TORCH_LIBRARIES = ["c10", "torch", "torch_cpu", "torch_python"]
CUDA_LIBRARIES = ["cudart", "c10_cuda", "torch_cuda"]
NO_TOOLKIT = "/no-toolkit"


class Asked(NamedTuple):
    command: Any  # build_ext
    extension: Any
    compile: Dict[str, Any]  # the arguments of the compiler's `compile`
    link: Dict[str, Any]  # and of its `link_shared_object`
    by_torch: bool  # through torch's BuildExtension

    @property
    def by_ninja(self) -> bool:
        return self.by_torch and bool(getattr(self.command, "use_ninja", False))


def report(change: str) -> None:
    answer["changes"].append(change)


def outside_view(text: str) -> str:
    """setup.py's CUDA_HOME is a folder of links, with files that the toolkit itself may lack."""
    view = request["folders"].get("cuda_home")
    if view and text.startswith(view + "/") and os.path.isfile(text):
        return os.path.realpath(text)
    return text


def portable(text: str) -> str:
    """Names this machine's folders by the recipe's variables."""
    text = outside_view(str(text)).replace("${", "$${")
    for name, folder in sorted(request["folders"].items(), key=lambda item: -len(item[1])):
        pattern = r"(^|^-\w+|[=,@])" + re.escape(folder) + r"(?=/|$)"
        text = re.sub(pattern, r"\1${" + name + "}", text)
    return text


def portable_flags(flags: Iterable[str]) -> List[str]:
    return [portable(flag) for flag in flags if flag]


def portable_paths(paths: Iterable[str]) -> List[str]:
    inside = [portable(os.path.abspath(path)) for path in paths]
    return [re.sub(r"^\$\{source\}(/|$)", "", path) or "." for path in dict.fromkeys(inside)]


def torch_builder() -> Any:
    return importlib.import_module("torch.utils.cpp_extension")


def toolkit_folders(*names: str) -> List[str]:
    return [os.path.join(torch_builder().CUDA_HOME or NO_TOOLKIT, name) for name in names]


def without(items: Iterable[str], unwanted: List[str]) -> List[str]:
    return [item for item in items if item not in unwanted and not item.startswith(NO_TOOLKIT)]


def split_at(items: List[str], marks: List[str]) -> Tuple[List[str], List[str]]:
    """What comes before the first of the marks, and the rest."""
    first = next((at for at, item in enumerate(items) if item in marks), len(items))
    return items[:first], items[first:]


def whole_flags(words: Iterable[str]) -> List[str]:
    """Joins each option with its values, and leaves out the program's name."""
    flags: List[str] = []
    for word in words:
        if word.startswith("-") and not (flags and re.fullmatch(r"-X\w+", flags[-1])):
            flags.append(shlex.quote(word))
        elif flags:
            flags[-1] += " " + shlex.quote(word)
    return flags


def compare_tool(
    words: List[str], taken: List[str], variables: List[str]
) -> Tuple[List[str], List[str]]:
    """`words` is how setuptools would start the tool, and `taken` those of Python's flags that the
    plan uses. Returns the words to add, and the flags to do without."""
    actual = whole_flags(words)
    known = [flag for text in pythons_commands for flag in whole_flags(shlex.split(text or ""))]
    for name in variables:
        users = whole_flags(shlex.split(users_variables.get(name, "")))
        known += users
        ignored = without(users, actual)
        if ignored:
            report(f"{' '.join(ignored)} is taken from {name}, also where setup.py would not")

    added = shlex.split(" ".join(without(actual, known)))
    return added, [" ".join(shlex.split(flag)) for flag in without(whole_flags(taken), actual)]


def host_compiler(asked: Asked, source: str) -> List[str]:
    """torch's Ninja route starts the C++ compiler with the C compiler's flags, for every file."""
    compiler = asked.command.compiler
    if asked.by_ninja or source.endswith(".c"):
        return list(compiler.compiler_so)
    return list(getattr(compiler, "compiler_so_cxx", compiler.compiler_so))


def linker(asked: Asked) -> List[str]:
    compiler = asked.command.compiler
    if asked.link["target_lang"] == "c++" and hasattr(compiler, "linker_so_cxx"):
        return [*compiler.compiler_cxx, *shlex.split(" ".join(whole_flags(compiler.linker_so_cxx)))]
    return list(compiler.linker_so)


def ninja_path(asked: Asked, path: str, also_in: Iterable[str] = ()) -> Optional[str]:
    """torch's Ninja runs the compilers in its own folder, so a relative path starts there."""
    for folder in [asked.command.build_temp, *also_in]:
        whole = os.path.abspath(os.path.join(folder, path))
        if os.path.exists(whole):
            return whole
    report(f"{path} is looked for in the project's folder, where torch's Ninja would not find it")
    return None


def settle_paths(asked: Asked, flags: List[str]) -> List[str]:
    """Makes a path absolute if the tool would find it elsewhere than in the project's folder."""
    names = sorted(request["path_options"], key=len, reverse=True)
    option = rf"(?:^|(?<=[=,\0]))({'|'.join(map(re.escape, names))})([=,\0]?)([^-/=,\0][^,\0]*)"
    headers = list(filter(os.path.isabs, asked.compile["include_dirs"]))

    def settle(match: Any) -> str:
        name, separator, path = match.groups()
        whole = None
        if asked.by_ninja:
            is_header = re.search("(include|imacros)$", name) and name != "--system-include"
            whole = ninja_path(asked, path, headers if is_header else [])
        if not whole and os.getcwd() != tree and os.path.exists(path):
            whole = os.path.abspath(path)
        return str(name + separator + (whole or path))

    # A macro's value is text, whatever it looks like.
    pattern = rf"(?:^|(?<=\0))-D[^\0]*|{option}"
    settled = re.sub(pattern, lambda m: settle(m) if m.group(1) else m.group(), "\0".join(flags))
    return str(settled).split("\0")


def settle_link_paths(flags: Iterable[str]) -> List[str]:
    """The linker runs in the project's folder, unless setup.py has moved to another."""

    def settle(match: Any) -> str:
        path = match.group()
        return str(os.path.abspath(path) if os.path.exists(path) else path)

    if os.getcwd() == tree:
        return list(flags)
    return [re.sub(r"(^|(?<=[=,@])|(?<=^-[LT]))[^-=,@][^,]*", settle, flag) for flag in flags]


def limited_api_flags(asked: Asked) -> List[str]:
    oldest_python = getattr(torch_builder(), "min_supported_cpython", None)
    if asked.by_torch and oldest_python and getattr(asked.extension, "py_limited_api", False):
        return [f"-DPy_LIMITED_API={oldest_python}"]
    return []


def name_flag(asked: Asked) -> str:
    return "-DTORCH_EXTENSION_NAME=" + str(asked.extension.name).split(".")[-1]


def without_torchs_macros(asked: Asked, flags: Iterable[str]) -> List[str]:
    """BuildExtension has added these by now, and the module gets them anyway."""
    added = [*unasked["cxx"], name_flag(asked), *limited_api_flags(asked)] if asked.by_torch else []
    return [flag for flag in flags if flag not in added or not flag.startswith("-D")]


def given_flags(asked: Asked, tool: str) -> List[str]:
    given = asked.compile["extra_postargs"]
    if isinstance(given, dict):
        given = given.get(tool) or []
    elif tool == "nvcc_dlink":
        given = []
    return without_torchs_macros(asked, map(str, given))


def macro_flags(asked: Asked) -> List[str]:
    flags = []
    for name, *value in [*asked.compile["macros"], *asked.command.compiler.macros]:
        if not value:
            flags.append(f"-U{name}")
        else:
            flags.append(f"-D{name}" if value[0] is None else f"-D{name}={value[0]}")
    return without_torchs_macros(asked, flags)


def torchs_flags(asked: Asked, tool: str, with_torch: bool) -> List[str]:
    """What BuildExtension gives to every module, less what the plan gives to one with torch."""
    flags = limited_api_flags(asked)
    if not asked.by_torch or with_torch:
        return flags

    flags += [*unasked[tool], name_flag(asked)]
    if not any(flag.startswith("-std=") for flag in given_flags(asked, tool)):
        flags.append(f"-std=c++{unasked['std']}")
    return flags


def compile_flags(asked: Asked, with_torch: bool) -> Dict[str, Any]:
    macros = macro_flags(asked)
    defines, others = split_at(macros, [flag for flag in macros if flag.startswith("-U")])
    others = ["-g"] * bool(asked.compile["debug"]) + others
    # torch defines its macros for nvcc after build_ext's, so those cannot undefine them.
    undone = ["-U" + flag[2:] for flag in unasked["nvcc"]] if asked.by_torch else []

    def flags_for(tool: str, first: List[str]) -> List[str]:
        given = settle_paths(asked, given_flags(asked, tool))
        return portable_flags(first + torchs_flags(asked, tool, with_torch) + given)

    has_kernels = any(source.endswith(".cu") for source in asked.compile["sources"])
    planned = ["-L" + folder for folder in planned_library_dirs(True)]
    return {
        "defines": portable_flags(flag[2:] for flag in defines),
        "cxx_flags": flags_for("cxx", others),
        "nvcc_flags": flags_for("nvcc", without(others, undone)) if has_kernels else [],
        "device_link_flags": portable_flags(
            flag
            for flag in without(given_flags(asked, "nvcc_dlink"), planned)
            if NO_TOOLKIT not in flag
        ),
    }


def include_folders(asked: Asked, cuda: bool) -> Dict[str, Any]:
    found, last = [], []
    for folder in map(str, asked.compile["include_dirs"]):
        whole = folder if os.path.isabs(folder) or not asked.by_ninja else ninja_path(asked, folder)
        if whole:
            found.append(whole)
        else:
            last.append(folder)  # so that it hides no header that setup.py would have used
    found += map(str, asked.command.compiler.include_dirs)

    torchs = torch_builder().include_paths() + (toolkit_folders("include") if cuda else [])
    paths = sysconfig.get_paths()
    pythons = [paths["include"], paths["platinclude"]]
    if sys.prefix != sys.base_prefix:
        pythons.append(os.path.join(sys.prefix, "include"))
    early, late = split_at(found, torchs + pythons)
    return {
        "include_dirs": portable_paths(without(early, [])),
        "late_include_dirs": portable_paths(without(late + last, early + torchs + pythons)),
    }


def planned_library_dirs(cuda: bool) -> List[str]:
    pythons = [sysconfig.get_config_var("LIBDIR")] * bool(
        sysconfig.get_config_var("Py_ENABLE_SHARED")
    )
    toolkits = toolkit_folders("lib64", "lib") if cuda else []
    return [*torch_builder().library_paths(), *pythons, *toolkits]


def library_flags(compiler: Any, names: List[str]) -> List[str]:
    """A name with a folder stands for the file there, and setuptools skips one that is missing."""
    flags = []
    for folder, name in map(os.path.split, names):
        flags.append(compiler.find_library_file([folder], name) if folder else "-l" + name)
    return list(filter(None, flags))


def link_inputs(asked: Asked, first: List[str], planned: List[str]) -> Dict[str, Any]:
    """`planned` are the libraries that the plan adds, between the early ones and the late."""
    compiler, link = asked.command.compiler, asked.link
    folders = map(str, [*link["library_dirs"], *compiler.library_dirs])
    run_path = [*link["runtime_library_dirs"], *compiler.runtime_library_dirs]
    early, late = split_at([*link["libraries"], *compiler.libraries], planned)

    flags = first + ["-g"] * bool(link["debug"])
    flags += map(os.path.abspath, [*link["objects"], *compiler.objects])
    flags += [f"-Wl,-rpath,{folder}" for folder in run_path]
    if any("/" in name for name in early):
        flags += settle_link_paths(library_flags(compiler, early))
        early = []

    last = library_flags(compiler, without(late, planned)) + list(map(str, link["extra_postargs"]))
    return {
        "library_dirs": portable_paths(without(folders, planned_library_dirs("cudart" in planned))),
        "libraries": early,
        "link_flags": portable_flags(flags),
        "late_link_flags": portable_flags(settle_link_paths(last)),
    }


def uses_torch(asked: Asked) -> bool:
    folders = [*asked.compile["include_dirs"], *asked.command.compiler.include_dirs]
    named = " ".join(map(str, folders + given_flags(asked, "cxx") + given_flags(asked, "nvcc")))
    return "/torch/include" in named or "torch" in asked.link["libraries"]


def planned_libraries(asked: Asked, with_torch: bool, cuda: bool) -> List[str]:
    planned = ["cudart"] if cuda else []
    if with_torch:
        planned = TORCH_LIBRARIES + (CUDA_LIBRARIES if cuda else [])
    if getattr(asked.extension, "py_limited_api", False):
        planned = without(planned, ["torch_python"])

    added = ["-l" + name for name in without(planned, asked.link["libraries"])]
    if with_torch and not asked.by_torch:
        added += [*unasked["cxx"], "-DTORCH_EXTENSION_NAME", f"-std=c++{unasked['std']}"]
    if added:
        report(f"{asked.extension.name} gets {' '.join(added)}, as torch's own extensions do")
    return planned


def describe(asked: Asked) -> Dict[str, Any]:
    command, extension, sources = asked.command, asked.extension, asked.compile["sources"]
    name = command.get_ext_fullname(extension.name).replace("/", ".")
    file = os.path.relpath(command.get_ext_fullpath(extension.name), command.build_lib)
    limited_api = bool(getattr(extension, "py_limited_api", False))
    suffix = ".abi3.so" if limited_api else sysconfig.get_config_var("EXT_SUFFIX")
    with_torch, names_cuda = uses_torch(asked), "torch_cuda" in asked.link["libraries"]
    cuda = names_cuda or any(source.endswith(".cu") for source in sources)
    is_usual_file = file == name.replace(".", "/") + suffix or file.startswith("../")

    variables = ["CPPFLAGS", "CFLAGS", "CXXFLAGS"]
    host_source = next((source for source in sources if not source.endswith(".cu")), "")
    early, dropped = compare_tool(host_compiler(asked, host_source), unasked["compile"], variables)
    for_linker = [word for word in unasked["link"] if word.startswith("-Wl,")]
    first, unlinked = compare_tool(linker(asked), for_linker, [*variables, "LDFLAGS"])
    return {
        "name": name,
        "file": None if is_usual_file else file,
        "cuda": names_cuda,
        "without_torch": not with_torch,
        "limited_api": limited_api,
        "c_as_cxx": asked.by_ninja and any(source.endswith(".c") for source in sources),
        "without_flags": portable_flags(dropped + unlinked),
        "sources": portable_paths(sources),
        "early_cxx_flags": portable_flags(settle_paths(asked, early)),
        **include_folders(asked, cuda),
        **compile_flags(asked, with_torch),
        **link_inputs(asked, first, planned_libraries(asked, with_torch, cuda)),
    }
