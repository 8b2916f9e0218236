"""What the parts of backend.py share: the request, the answer, and the channel to extbuild."""

import contextlib
import json
import os
import sys
import threading
from typing import Any, Dict, List, NoReturn, Tuple

from extbuild.toml import read_toml

request = json.loads(sys.argv[1])
answer: Dict[str, Any] = {"notes": [], "changes": [], "taken": []}

first_process = os.getpid()
channel_lock = threading.Lock()
os.set_inheritable(request["channel"], False)
replies = os.fdopen(request["channel"], "rb")
questions = os.fdopen(os.dup(request["channel"]), "wb")


class Stop(SystemExit):
    """The answer is complete. As a SystemExit it passes a project's own handlers."""


def is_first_process() -> bool:
    return os.getpid() == first_process


def ask(stop: str, **fields: Any) -> Dict[str, Any]:
    """Tells extbuild where the build stands, and waits for its reply."""
    with channel_lock:
        questions.write(json.dumps({**answer, "stop": stop, **fields}, default=sorted).encode())
        questions.write(b"\n")
        questions.flush()
        reply = replies.readline()
    if not reply:  # extbuild wants no more of this run
        finish()
    return dict(json.loads(reply.decode()))


def announce_own_step(reason: str) -> None:
    """The project is about to compile by its own tools. extbuild first makes sure of the
    compilers, and a dry run ends here."""
    if "own_build" not in answer and is_first_process():
        answer["own_build"] = reason
        ask("own step")


def read_from_fork(reader: int, child: int) -> List[Any]:
    """The lines of JSON that a fork wrote before it ended."""
    with os.fdopen(reader, "rb") as lines:
        whole = [json.loads(line.decode()) for line in lines if line.endswith(b"\n")]
    os.waitpid(child, 0)
    return whole


def fork_with_pipe() -> Tuple[int, int]:
    """The child's pid, or 0 in the child, and this process's end of a pipe from the child."""
    sys.stdout.flush()
    sys.stderr.flush()
    reader, writer = os.pipe()
    child = os.fork()
    os.close(writer if child else reader)
    return child, reader if child else writer


def write_line(pipe: int, value: Any) -> None:
    with os.fdopen(pipe, "wb", closefd=False) as file:
        file.write(json.dumps(value, default=sorted).encode() + b"\n")


def pyproject_table(title: str) -> Dict[str, Any]:
    with contextlib.suppress(ModuleNotFoundError):  # this Python has no reader of TOML
        return dict(read_toml("pyproject.toml").get(title, {}))
    return {}


def build_system() -> Dict[str, Any]:
    return pyproject_table("build-system")


def finish() -> NoReturn:
    sys.stdout.flush()
    sys.stderr.flush()
    # The project may have replaced sys.stdout and detached the first one, as wheel 0.37 does.
    with open(1, "w", closefd=False) as output:
        print("\n@extbuild " + json.dumps(answer, default=sorted), file=output)
    os._exit(0)  # tearing torch down takes a noticeable time
