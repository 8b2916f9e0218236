"""Gives build_ext its objects and modules from extbuild's graph.

At a compile that has no result yet, the process forks. The fork goes on with the build, but only
notes each compile and link, and ends before its first effect. extbuild builds what was noted, all
at once. The real process then takes a result only for the very call that the fork saw, and only
while the files that it was made from are unchanged. Any other call runs as it would under pip.

For a dry run the real process does the noting itself, and nothing is compiled.
"""

import importlib
import os
import shutil
import signal
import sys
import threading
from typing import Any, Callable, Dict, List, NamedTuple, NoReturn, Optional, Tuple

from extbuild.project.channel import (
    announce_own_step,
    answer,
    ask,
    fork_with_pipe,
    is_first_process,
    read_from_fork,
    request,
    write_line,
)
from extbuild.project.module import Asked, describe
from extbuild.project.stock import (
    TORCH_BUILDER,
    home_of,
    replaced_part,
    report_ignored_variables,
    unplannable,
)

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
# Python's audit events that change something, by how their names begin.
EFFECTS = ("os.", "shutil.", "socket.", "subprocess.", "tempfile.", "ctypes.", "sqlite3.", "pty.")
HARMLESS = ("os.walk", "os.fwalk", "os.chdir", "os.putenv")
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT
# A fork that takes longer is waiting for a thread that it does not have.
FORK_SECONDS = 60


class Result(NamedTuple):
    """What the graph has made for one extension."""

    name: str
    link_call: str
    objects: List[str]
    module: str


class State:
    def __init__(self) -> None:
        self.building: Optional[Tuple[Any, Any]] = None  # build_ext, and the extension it is at
        self.results: Dict[str, Result] = {}  # by the compile call that each is for

        # These last from the compile of an extension to its link.
        self.asked: Optional[Asked] = None
        self.compile_call = ""
        self.objects: List[str] = []
        self.stamps: List[Any] = []
        self.result: Optional[Result] = None

        self.noting = request["purpose"] != "build"
        self.noted: List[Dict[str, Any]] = []  # in a dry run
        self.pipe = 0  # in the fork, which sends what it notes there
        self.ends_at_effect = False
        self.unmade: List[str] = []  # the files that the real process will have made by now


state = State()


def call_text(command: Any, extension: Any, arguments: Any) -> str:
    """All that decides the commands of a call, as text."""
    settings = {name: it for name, it in vars(command.compiler).items() if isinstance(it, list)}
    module = (extension.name, getattr(extension, "py_limited_api", False))
    builder = (command.build_temp, getattr(command, "use_ninja", False))
    return repr((arguments, sorted(settings.items()), module, builder, os.getcwd()))


# The fork.


def end_fork(last_word: str = "") -> NoReturn:
    if last_word:
        write_line(state.pipe, last_word)
    os._exit(0)


def end_before_look(path: Any, is_listing: bool = False) -> None:
    """Where the build looks for a result, the real process will find it and the fork cannot."""
    if not state.ends_at_effect or not isinstance(path, (str, bytes, os.PathLike)):
        return
    place = os.path.abspath(os.fsdecode(path))
    if place in state.unmade or (is_listing and any(f.startswith(place) for f in state.unmade)):
        end_fork()


def end_before_effect(event: str, arguments: Tuple[Any, ...]) -> None:
    if not state.ends_at_effect:
        return
    if event in ("os.listdir", "os.scandir"):
        end_before_look(arguments[0] or ".", is_listing=True)
    elif event == "open":
        end_before_look(arguments[0])
        is_ours = isinstance(arguments[0], int) or str(arguments[0]).startswith(request["records"])
        if arguments[2] & WRITING and not is_ours:
            end_fork()
    elif event.startswith(EFFECTS) and event not in HARMLESS:
        end_fork()


def become_fork(pipe: int) -> None:
    """Files that are open are shared with the real process, so the fork lets go of them all."""
    null = os.open(os.devnull, os.O_RDWR)
    for descriptor in map(int, os.listdir("/proc/self/fd")):
        if descriptor not in (pipe, null):
            os.dup2(null, descriptor)
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.alarm(FORK_SECONDS)
    sys.dont_write_bytecode = True

    def watched_stat(path: Any, **options: Any) -> Any:
        end_before_look(path)
        return real_stat(path, **options)

    # Many builds make and remove a folder for each module, which need not end the prediction.
    real_stat = os.stat
    vars(os).update(stat=watched_stat, mkdir=lambda *_, **__: None)
    vars(shutil).update(rmtree=lambda *_, **__: None)
    state.noting, state.pipe, state.ends_at_effect = True, pipe, True
    if sys.version_info >= (3, 8):
        sys.addaudithook(end_before_effect)


def note_module(asked: Asked, link_call: str) -> None:
    state.ends_at_effect = False  # describing may import torch
    report_ignored_variables()
    module = describe(asked)
    state.ends_at_effect = bool(state.pipe)

    entry = {
        "module": module,
        "compile_call": state.compile_call,
        "link_call": link_call,
        "changes": answer["changes"],
        "is_optional": bool(asked.extension.optional),
    }
    if not state.pipe:
        state.noted.append(entry)
        return
    write_line(state.pipe, entry)
    if sys.version_info < (3, 8):  # its effects could not be seen coming
        end_fork()


# The real process.


def compile_error(text: str) -> Exception:
    """distutils raises the one kind, and torch's Ninja the other."""
    kinds = (importlib.import_module("distutils.errors").CompileError, RuntimeError)
    error: Exception = type("CompileError", kinds, {})(text)
    return error


def handles_errors() -> bool:
    """Whether the build might go on after a failed compile. A fork tries that out."""
    if sys.version_info < (3, 8):  # its effects could not be seen coming
        return True
    child, pipe = fork_with_pipe()
    if not child:
        become_fork(pipe)
        raise compile_error("a rehearsal")
    return "failed" not in read_from_fork(pipe, child)


def have_built(entries: List[Dict[str, Any]], is_complete: bool) -> None:
    """The first entry is the compile that the build is waiting for."""
    answer["changes"], answer["has_predicted"] = entries[-1]["changes"], True
    modules = [entry["module"] for entry in entries]
    are_all_optional = not state.noting and handles_errors()
    optional = [
        each["module"]["name"] for each in entries if are_all_optional or each["is_optional"]
    ]
    reply = ask("prediction", modules=modules, optional=optional, is_complete=is_complete)
    if reply.get("error"):
        raise compile_error(reply["error"])

    state.results = {}
    for entry in entries:
        name = entry["module"]["name"]
        if name in reply["built"]:
            files = reply["built"][name]
            result = Result(name, entry["link_call"], files["objects"], files["module"])
            state.results[entry["compile_call"]] = result


def predict() -> None:
    """Returns in both processes."""
    child, pipe = fork_with_pipe()
    if not child:
        become_fork(pipe)
        return

    lines = read_from_fork(pipe, child)
    entries = [line for line in lines if isinstance(line, dict)]
    names = [entry["module"]["name"] for entry in entries]
    repeats = [at for at, name in enumerate(names) if name in names[:at]]
    if repeats:  # a graph holds one module of each name
        have_built(entries[: repeats[0]], False)
    elif entries:
        have_built(entries, "complete" in lines)


def result_for(call: str) -> Optional[Result]:
    result = state.results.pop(call, None)
    if result and ask("check", checked=result.name)["is_fresh"]:
        return result
    state.results = {}
    predict()
    return state.results.pop(call, None)


def stamps_of(paths: List[str]) -> List[Any]:
    return [os.path.exists(path) and os.stat(path).st_ctime_ns for path in paths]


def copy_file(source: str, target: str) -> None:
    os.makedirs(os.path.dirname(target) or ".", exist_ok=True)
    if os.path.lexists(target):
        os.remove(target)  # as a linker does, since the old one may be loaded
    shutil.copy(source, target)


def take_objects(result: Result, paths: List[str], folder: str) -> List[str]:
    """A device link or a recipe may add objects to those of the sources."""
    more = range(len(paths), len(result.objects))
    paths = paths + [os.path.join(folder, f"{result.name}.{number}.o") for number in more]
    for made, path in zip(result.objects, paths):
        copy_file(made, path)
    return paths[: len(result.objects)]


# What stands in for the compiler's two methods.


def run_own_step(reason: str) -> None:
    if state.pipe:
        end_fork()
    announce_own_step(reason)


def compile_instead(compiler: Any, options: Dict[str, Any], by_torch: bool) -> Optional[List[str]]:
    """The objects, or None if the compiler has to make them."""
    assert state.building
    command, extension = state.building
    asked = Asked(command, extension, options, {}, by_torch)
    obstacle = "it steers the compiler from file to file" if state.asked else unplannable(asked)
    state.asked = None
    if obstacle:
        run_own_step(obstacle)
        return None

    call = call_text(command, extension, sorted(options.items()))
    result = None if state.noting else result_for(call)
    folder = options["output_dir"] or ""
    if asked.by_ninja:
        folder = os.path.abspath(folder)
    objects = list(compiler.object_filenames(options["sources"], output_dir=folder))
    if result:
        objects = take_objects(result, objects, folder)
    elif not state.noting:
        run_own_step("it steers the compiler from file to file")
        return None

    state.asked, state.compile_call, state.result = asked, call, result
    state.objects, state.stamps = objects, stamps_of(objects)
    return list(objects)


def link_instead(objects: List[Any], output: str, options: Dict[str, Any]) -> bool:
    """False if the linker has to make the module."""
    asked, state.asked = state.asked, None
    if not asked:
        run_own_step("it replaces the compiler's compile")
        return False

    count = len(state.objects)
    are_ours = objects[:count] == state.objects and stamps_of(state.objects) == state.stamps
    call = call_text(asked.command, asked.extension, (objects[count:], sorted(options.items())))
    if are_ours and state.noting:
        asked.link.update(options, objects=objects[count:])
        note_module(asked, call)
        state.unmade.append(os.path.abspath(output))
        return True
    if are_ours and state.result and state.result.link_call == call:
        copy_file(state.result.module, output)
        answer["taken"].append(state.result.name)
        return True
    run_own_step("it works on its objects before linking them")
    return False


def is_in_charge() -> bool:
    """Only the main thread of the first process, or of our fork, can be followed."""
    is_ours = is_first_process() or bool(state.pipe)
    return is_ours and threading.current_thread() is threading.main_thread()


def intercept(compiler: Any) -> None:
    """Does nothing to a compiler that has been changed already, by us or by the project."""
    real_compile, real_link = compiler.compile, compiler.link_shared_object
    if home_of(real_link) == __name__ or replaced_part(compiler):
        return
    by_torch = TORCH_BUILDER in (home_of(real_compile), home_of(compiler._compile))

    def compile_files(sources: List[Any], *args: Any, **given: Any) -> Any:
        objects = None
        if state.building and is_in_charge():
            named = {**dict(zip(COMPILE_OPTIONS, args)), **given}
            options = {name: named.get(name) or [] for name in COMPILE_OPTIONS}
            options["sources"] = list(map(str, sources))
            objects = compile_instead(compiler, options, by_torch)
        return real_compile(sources, *args, **given) if objects is None else objects

    def link(objects: List[Any], output: str, *args: Any, **options: Any) -> None:
        is_followed = state.building and is_in_charge() and not args
        if not (is_followed and link_instead(list(objects), output, options)):
            real_link(objects, output, *args, **options)

    compiler.compile, compiler.link_shared_object = compile_files, link


def is_fork() -> bool:
    return bool(state.pipe)


# What stands in for build_ext's methods.


def send_noted() -> None:
    """For a dry run. The sources may be gone once build_ext has returned."""
    entries, state.noted = state.noted, []
    if entries:
        have_built(entries, True)


def following_all(build_extensions: Callable[[Any], None]) -> Callable[[Any], None]:
    def build_all(command: Any) -> None:
        intercept(command.compiler)
        build_extensions(command)
        if state.pipe:
            end_fork("complete")
        send_noted()

    return build_all


def following_one(build_extension: Callable[[Any, Any], None]) -> Callable[[Any, Any], None]:
    """Wraps the last build_extension in the chain, so that Cython and SWIG have run."""

    def build_one(command: Any, extension: Any) -> None:
        compiler = command.compiler
        command.force = True  # the dates of the sources say nothing of headers and flags
        if not is_in_charge():
            announce_own_step("it builds its modules in threads of its own")
            build_extension(command, extension)
            return

        intercept(compiler)
        if home_of(compiler.link_shared_object) != __name__:
            run_own_step(replaced_part(compiler) or "it replaces the compiler's link")
        state.building, state.asked = (command, extension), None
        try:
            build_extension(command, extension)
        finally:
            state.building = None

    return build_one


def follow_build_ext() -> None:
    build_ext = importlib.import_module("distutils.command.build_ext").build_ext
    build_ext.build_extensions = following_all(build_ext.build_extensions)
    build_ext.build_extension = following_one(build_ext.build_extension)
    in_parallel = build_ext._build_extensions_parallel

    def in_turn_if_planned(command: Any) -> None:
        """The graph already runs all modules side by side."""
        is_planned = not replaced_part(command.compiler)
        (build_ext._build_extensions_serial if is_planned else in_parallel)(command)

    build_ext._build_extensions_parallel = in_turn_if_planned
