"""Watches the programs that a build starts, and the wheels that it tries to download."""

import os
import re
import shutil
import subprocess
import urllib.error
import urllib.request
from typing import Any, List

from extbuild.project.channel import announce_own_step, answer, finish, request
from extbuild.project.needs import require

BUILD_TOOLS = {"bazel", "cmake", "gmake", "make", "meson", "ninja"}

tree = os.getcwd()
# It has an entry while torch's JIT builds a module that setup.py only wants to ask something.
running_probes: List[str] = []


def check_command(command: Any) -> None:
    """A build tool that this misses works all the same, since its compilers are extbuild's."""
    if running_probes:
        return
    parts = [command] if isinstance(command, (str, bytes, os.PathLike)) else command
    words = " ".join(map(os.fsdecode, parts)).split()
    starts = [word for before, word in zip(["&&", *words], words) if before in ("&&", ";", "-m")]
    sources = [word for word in words if re.search(r"\.(cu|cpp|cc|c)$", word)]
    compiles_ours = any(os.path.abspath(path).startswith(tree + "/") for path in sources)
    for program in map(os.path.basename, starts):
        asks_version = "--version" in words and program != "cmake"
        is_build_tool = program in BUILD_TOOLS and not asks_version
        if is_build_tool or (compiles_ours and (program == "nvcc" or "-shared" in words)):
            if program == "cmake" and not shutil.which("cmake"):
                require(["cmake"])
            announce_own_step(f"it runs {program} itself")


def watch_commands() -> None:
    popen: Any = subprocess.Popen
    start, system = popen.__init__, os.system

    def watched_start(self: Any, args: Any, *rest: Any, **options: Any) -> None:
        if not isinstance(args, (str, bytes, os.PathLike)):
            args = list(args)  # an iterator could be read only once
        check_command(args)
        start(self, args, *rest, **options)

    def watched_system(command: Any) -> int:
        check_command(command)
        return system(command)

    popen.__init__ = watched_start
    os.system = watched_system


def refuse_wheels() -> None:
    """A prebuilt wheel may be for another torch. Projects build from source when there is none."""
    director: Any = urllib.request.OpenerDirector
    real_open = director.open

    def guarded_open(self: Any, url: Any, *args: Any, **kwargs: Any) -> Any:
        address = str(getattr(url, "full_url", url)).partition("?")[0]
        if not address.endswith(".whl"):
            return real_open(self, url, *args, **kwargs)
        if request["purpose"] == "find wheel":
            answer["wheel_address"] = str(getattr(url, "full_url", url))
            finish()
        answer["notes"].append(f"refused its download of the prebuilt {os.path.basename(address)}")
        no_headers: Any = {}
        raise urllib.error.HTTPError(address, 404, "extbuild takes no wheels", no_headers, None)

    director.open = guarded_open
