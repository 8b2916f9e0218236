"""Runs a setup.py with the compile step replaced by a recorder.

The answer lists the modules in the recipe's own keys. The wheel that setup.py writes holds
everything else: Python files, data, entry points and metadata.
"""

import atexit
import importlib
import os
import re
import subprocess
import sys
import tempfile
from typing import Any, Callable, Dict, Iterable, List, NoReturn
from unittest import mock

from extbuild_cleanup import calls_setup_once, changed_input, note_inputs
from extbuild_gpu import show_gpus, watch_for_gpu_questions
from extbuild_module import (
    NO_TOOLKIT,
    Asked,
    describe,
    host_compiler,
    report,
    torch_builder,
    tree,
    users_variables,
)
from extbuild_project import (
    Stop,
    answer,
    build_system,
    finish,
    main,
    patch_setup,
    request,
    require,
    run_setup_py,
    uses_setuptools,
    watch_inputs,
)

BUILD_TOOLS = {"bazel", "cmake", "gmake", "make", "meson", "ninja"}
COMPILER_STEPS = ("_compile", "link", "link_shared_object", "spawn", "call")
# The parameters of `compile`, after the sources.
COMPILE_OPTIONS = [
    "output_dir",
    "macros",
    "include_dirs",
    "debug",
    "extra_preargs",
    "extra_postargs",
    "depends",
]
INNERMOST = "extbuild_compile"  # on a compiler that BuildExtension has set up
PLANNED_SUFFIXES = (".c", ".C", ".cc", ".cpp", ".cu", ".cxx")

unbuilt_files: List[str] = []
probes: List[bool] = []  # whether each is still running


def hand_over(reason: str) -> NoReturn:
    """The build is not one that a recipe can express."""
    answer["own_build"] = reason
    raise Stop


def torchs_compile(*_: Any, **__: Any) -> NoReturn:
    """Stands for BuildExtension's, outside the build of a module."""
    hand_over("it compiles some files by itself")


def check_steps(compiler: Any, names: Iterable[str]) -> None:
    for name in filter(lambda name: hasattr(compiler, name), names):
        home = getattr(getattr(compiler, name), "__module__", None) or ""
        if not re.search(r"distutils|^pybind11\.", home):
            hand_over(f"it replaces the compiler's {name}")


def settings_of(compiler: Any) -> Dict[str, List[Any]]:
    return {name: list(value) for name, value in vars(compiler).items() if isinstance(value, list)}


def check_variables() -> None:
    """setup.py may set variables for the compilers that it starts."""
    now = vars(os.environ)["_data"]  # so that this is not taken for a read by setup.py

    def changed(name: str) -> bool:
        return os.fsdecode(now.get(name.encode(), b"")) != users_variables.get(name, "")

    for name in filter(changed, request["compiler_variables"]):
        hand_over(f"it sets {name} for its compilers")
    for name in filter(changed, ("CC", "CXX", "PYTORCH_NVCC", "TORCH_CUDA_ARCH_LIST")):
        report(f"{name}={os.environ.get(name)}, which setup.py sets, gives way to the toolchain")


def check_sources(asked: Asked) -> None:
    sources = asked.compile["sources"]
    for suffix in {os.path.splitext(source)[1] for source in sources} - set(PLANNED_SUFFIXES):
        if suffix in asked.command.compiler.src_extensions:
            hand_over(f"it compiles {suffix} files")

    on_host = [source for source in sources if not source.endswith(".cu")]
    if len({tuple(host_compiler(asked, source)[1:]) for source in on_host}) > 1:
        hand_over("its C and C++ files get different flags")


def recording(build_extension: Callable[[Any, Any], None]) -> Callable[[Any, Any], None]:
    """Wraps the last build_extension in the chain, so that Cython and SWIG still run."""

    def record(command: Any, extension: Any) -> None:
        compiler = command.compiler
        if compiler is getattr(command, "shlib_compiler", None):
            hand_over(extension.name + " is a library for other modules")
        by_torch = hasattr(compiler, INNERMOST)
        check_steps(compiler, COMPILER_STEPS + (() if by_torch else ("compile",)))
        asked, settings = Asked(command, extension, {}, {}, by_torch), settings_of(compiler)

        def note_compile(sources: List[Any], **options: Any) -> List[str]:
            if asked.compile or settings_of(compiler) != settings:
                hand_over("it steers the compiler from file to file")
            if options.get("extra_preargs"):
                hand_over("it puts flags before the compiler's own")
            check_variables()
            asked.compile.update({name: options.get(name) or [] for name in COMPILE_OPTIONS})
            asked.compile["sources"] = list(map(str, sources))
            note_inputs(command, [*sources, *asked.compile["include_dirs"]])
            return []

        def note_link(objects: List[Any], output: str, **options: Any) -> None:
            asked.link.update(options, objects=objects)
            unbuilt_files.append(output)

        command.force = True
        steps: Dict[str, Any] = {INNERMOST if by_torch else "compile": note_compile}
        with mock.patch.multiple(compiler, link_shared_object=note_link, **steps):
            build_extension(command, extension)
        if not asked.compile:
            hand_over("it replaces the compiler's compile")
        check_sources(asked)
        answer["modules"].append(describe(asked))

    return record


def record_all(command: Any) -> None:
    """Stands in for torch's build_extensions. A project's own build_extension still runs, and so
    does what it wraps around `compile`."""
    compiler = command.compiler
    if not getattr(command, "use_ninja", False):  # torch replaces it only for Ninja
        check_steps(compiler, ["compile"])

    def compile_files(sources: List[Any], *args: Any, **options: Any) -> Any:
        return getattr(compiler, INNERMOST)(sources, **dict(zip(COMPILE_OPTIONS, args)), **options)

    setattr(compiler, INNERMOST, torchs_compile)
    compiler.compile = compile_files
    super(torch_builder().BuildExtension, command).build_extensions()


def needing_no_toolkit(factory: Callable[..., Any]) -> Callable[..., Any]:
    """Wraps CUDAExtension: the plan can say why there is no toolkit, and torch cannot."""

    def make(*args: Any, **kwargs: Any) -> Any:
        builder = torch_builder()
        with mock.patch.object(builder, "CUDA_HOME", builder.CUDA_HOME or NO_TOOLKIT):
            return factory(*args, **kwargs)

    return make


def as_probe(load: Callable[..., Any]) -> Callable[..., Any]:
    """Wraps torch's JIT. A module that is only asked a question need not cost the plan."""

    def probe(*args: Any, **options: Any) -> Any:
        if options.get("build_directory"):
            hand_over("it builds with torch's JIT")
        probes.append(True)
        try:
            return load(*args, **{**options, "build_directory": tempfile.mkdtemp()})
        except Exception:
            hand_over("it compiles a probe that needs extbuild's compilers")
        finally:
            probes[-1] = False

    return probe


def show_target_torch(torch: Any) -> None:
    """A dry run may plan for another machine's torch."""
    if str(torch.__version__) != request["torch"]:
        torch.__version__ = torch.version.__version__ = type(torch.__version__)(request["torch"])
        torch.version.cuda = request["cuda"]


def patch_torch() -> None:
    builder: Any = importlib.import_module("torch.utils.cpp_extension")
    builder.CUDAExtension = needing_no_toolkit(builder.CUDAExtension)
    builder.load, builder.load_inline = as_probe(builder.load), as_probe(builder.load_inline)
    builder.BuildExtension.build_extensions = record_all
    show_target_torch(sys.modules["torch"])
    cuda = importlib.import_module("torch.cuda")
    if request["show_gpus"]:
        show_gpus(cuda, request["show_gpus"])
    else:
        watch_for_gpu_questions(cuda)


def patch_distutils() -> None:
    build_ext = importlib.import_module("distutils.command.build_ext").build_ext
    build_ext.build_extension = recording(build_ext.build_extension)
    build_ext._build_extensions_parallel = build_ext._build_extensions_serial

    def build_libraries(command: Any) -> None:
        if command.libraries:
            hand_over("it builds static libraries")

    importlib.import_module("distutils.command.build_clib").build_clib.run = build_libraries


def check_command(command: Any) -> None:
    if any(probes):
        return
    parts = [command] if isinstance(command, (str, bytes, os.PathLike)) else command
    words = " ".join(map(os.fsdecode, parts)).split()
    starts = [word for before, word in zip(["&&", *words], words) if before in ("&&", ";", "-m")]
    sources = [word for word in words if re.search(r"\.(cu|cpp|cc)$", word)]
    compiles_ours = any(os.path.abspath(path).startswith(tree + "/") for path in sources)
    for program in map(os.path.basename, starts):
        if program == "nvidia-smi":
            answer["asked_for_gpu"] = True
        asks_version = "--version" in words and program != "cmake"
        if (program in BUILD_TOOLS and not asks_version) or (
            compiles_ours and (program == "nvcc" or "-shared" in words)
        ):
            hand_over(f"it runs {program} itself")


def watch_commands() -> None:
    popen: Any = subprocess.Popen
    start, system = popen.__init__, os.system

    def watched_start(self: Any, args: Any, *rest: Any, **options: Any) -> None:
        check_command(args)
        start(self, args, *rest, **options)

    def watched_system(command: Any) -> int:
        check_command(command)
        return system(command)

    popen.__init__ = watched_start
    os.system = watched_system


def lacks_cythons_output(extension: Any) -> bool:
    """Without Cython, setuptools takes the file that Cython would have written."""
    suffix = ".cpp" if (extension.language or "").lower() == "c++" else ".c"
    sources = [source for source in map(str, extension.sources) if source.endswith(".pyx")]
    return not all(os.path.exists(source[: -len(".pyx")] + suffix) for source in sources)


def check_setup(attributes: Dict[str, Any]) -> None:
    if probes and not attributes.get("ext_modules"):
        hand_over("it builds with torch's JIT")
    for extension in attributes.get("ext_modules") or []:
        if not extension.sources:
            hand_over(extension.name + " lists no sources")
        if lacks_cythons_output(extension):
            require(["cython"])
    builder = torch_builder()
    for name in ("_write_ninja_file", "_write_ninja_file_and_compile_objects"):
        if getattr(builder, name, builder.BuildExtension).__module__ != builder.__name__:
            hand_over("it has a Ninja writer of its own")


def check_inputs() -> None:
    changed = changed_input()
    if changed:
        answer["own_build"] = f"it changes or removes {os.path.basename(changed)} after compiling"


def capture() -> None:
    if not uses_setuptools():
        hand_over("it builds with " + build_system()["build-backend"])
    only_once = calls_setup_once()

    def after_setup() -> None:
        """What follows, `finally` and atexit included, may clear away the sources."""
        if only_once and os.listdir(request["wheel_dir"]):
            check_inputs()
            finish()

    tempfile.tempdir = request["scratch"]  # so what that leaves behind goes with the build
    patch_setup(check_setup, after_setup)
    patch_distutils()
    patch_torch()
    watch_commands()
    watch_inputs()
    try:
        run_setup_py()
    except (OSError, SystemExit) as error:
        if any(os.path.basename(file) in str(error) for file in unbuilt_files):
            hand_over("it works on its modules after linking them")
        raise
    atexit._run_exitfuncs()
    check_inputs()


main(capture)
