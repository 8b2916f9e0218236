"""The compiled modules, imported when first used."""

import importlib
from typing import Any


def cpu() -> Any:
    return importlib.import_module("fused_ops._cpu")


def cuda() -> Any:
    try:
        return importlib.import_module("fused_ops._cuda")
    except ModuleNotFoundError as error:
        raise RuntimeError("fused_ops has no GPU kernels: build it with --cuda-ext") from error
