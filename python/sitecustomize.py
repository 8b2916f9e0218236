"""The sitecustomize of `extbuild run`: gives torch's JIT a lock that ends with its holder.

An older torch waits for as long as a file named `lock` exists, which a killed builder leaves
behind. With this one each process builds in turn, so every rank also sees a compiler's error.
"""

import contextlib
import importlib
import importlib.machinery
import importlib.util
import os
import sys
from typing import Any

BATON = "torch.utils.file_baton"


def try_acquire(self: Any) -> bool:
    fcntl = importlib.import_module("fcntl")
    self.fd = os.open(f"{self.lock_file_path}.held", os.O_CREAT | os.O_RDWR, 0o666)
    with contextlib.suppress(OSError):  # a file system without locks
        fcntl.flock(self.fd, fcntl.LOCK_EX)
    return True


def release(self: Any) -> None:
    os.close(self.fd)


class BatonFinder:
    def find_spec(self, name: str, path: Any, *_: Any) -> Any:
        spec: Any = importlib.machinery.PathFinder.find_spec(name, path) if name == BATON else None
        if spec:
            execute = spec.loader.exec_module

            def execute_and_mend(module: Any) -> None:
                execute(module)
                module.FileBaton.try_acquire = try_acquire
                module.FileBaton.release = release

            spec.loader.exec_module = execute_and_mend
        return spec


def run_the_one_that_this_hides() -> None:
    others = [folder for folder in sys.path if folder != os.path.dirname(__file__)]
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize", others)
    if spec and spec.loader:
        spec.loader.exec_module(importlib.util.module_from_spec(spec))


finder: Any = BatonFinder()
sys.meta_path.insert(0, finder)
if os.path.basename(os.path.dirname(__file__)).startswith("take-over-"):
    importlib.import_module("extbuild.take_over").start()
if "EXTBUILD_TREE" in os.environ:
    importlib.import_module("extbuild.project.clock").start()
if "EXTBUILD_SHOWN_GPUS" in os.environ:
    importlib.import_module("extbuild.project.gpu").start()
run_the_one_that_this_hides()
