"""Loads built modules and runs smoke tests, each in its own fork of a process with only torch."""

import ctypes
import gc
import importlib
import importlib.util
import json
import os
import signal
import sys
import tempfile
import traceback
from typing import Any, Dict

MISSING_DEPENDENCY = 77
PACKAGE_SECONDS = 120  # one that takes longer is probably compiling something

request = json.loads(sys.argv[1])


def load(trial: Dict[str, Any]) -> None:
    for path in trial["loaded_before"]:
        ctypes.CDLL(path, ctypes.RTLD_GLOBAL)
    if not trial["has_init"]:
        importlib.import_module("torch").ops.load_library(trial["path"])
        return
    spec = importlib.util.spec_from_file_location(trial["module"], trial["path"])
    assert spec and spec.loader
    spec.loader.exec_module(importlib.util.module_from_spec(spec))


def load_after_package(trial: Dict[str, Any]) -> None:
    """For a module that does not load alone: its package may have to prepare for it."""
    name = trial["module"]
    while os.path.isfile(os.path.join(sys.path[0], "__init__.py")) and sys.path[0] != "/":
        sys.path[0], folder = os.path.split(sys.path[0])
        name = folder + "." + name
    spec = importlib.util.find_spec(name)  # which imports its package
    if trial["has_init"] and spec and spec.origin == trial["path"]:
        for path in trial["loaded_before"]:
            ctypes.CDLL(path)
        importlib.import_module(name)
    else:
        load({**trial, "module": name})


def is_staged(name: str) -> bool:
    return any(entry.partition(".")[0] == name for entry in os.listdir(request["stage"]))


def attempt(trial: Dict[str, Any]) -> int:
    signal.alarm(request["timeout"])
    try:
        if "code" in trial:
            for key, value in trial["env"].items():
                os.environ.setdefault(key, value)
            exec(compile(trial["code"], "<smoke test>", "exec"), {"__name__": "__main__"})
        elif "package" in trial:
            signal.alarm(PACKAGE_SECONDS)
            importlib.import_module(trial["package"])
        elif "after_package" in trial:
            load_after_package(trial)
        else:
            load(trial)
    except BaseException as error:
        if isinstance(error, SystemExit) and not error.code:
            return 0
        traceback.print_exc()
        missing = error.name if isinstance(error, ModuleNotFoundError) else None
        return MISSING_DEPENDENCY if missing and not is_staged(missing.partition(".")[0]) else 1
    return 0


def run_forked(trial: Dict[str, Any]) -> Dict[str, Any]:
    with tempfile.TemporaryFile() as log:
        child = os.fork()
        if child == 0:
            os.dup2(log.fileno(), 1)
            os.dup2(log.fileno(), 2)
            code = attempt(trial)
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(code)
        _, status = os.waitpid(child, 0)
        log.seek(0)
        output = log.read().decode(errors="replace").replace("\0", "")
    if os.WIFSIGNALED(status):
        ending = signal.Signals(os.WTERMSIG(status))
        output += (
            "\nit ran out of time" if ending == signal.SIGALRM else f"\nit died of {ending.name}"
        )
    elif status and request["any_order"] and "after_package" not in trial:
        return run_forked({**trial, "after_package": True})
    lacks_dependency = os.WIFEXITED(status) and os.WEXITSTATUS(status) == MISSING_DEPENDENCY
    return {"passed": status == 0, "lacks_dependency": lacks_dependency, "output": output}


sys.dont_write_bytecode = True
del sys.path[0]  # a folder that the user names may hold anything, even a torch.py
gc.set_threshold(1_000_000)  # collecting is a fifth of the import's time
importlib.import_module("torch")
if "later" in request:  # the package was not ready when this started
    with os.fdopen(request["later"], "rb") as channel:
        request = json.loads(channel.readline().decode())
sys.path.insert(0, request["stage"])
if request["driver_stub"]:
    ctypes.CDLL(request["driver_stub"])
sys.stdout.flush()
print("\n@extbuild " + json.dumps([run_forked(trial) for trial in request["trials"]]), flush=True)
os._exit(0)  # tearing torch down takes a noticeable time
