"""Reads and writes TOML in any Python."""

import contextlib
import importlib
import json
from typing import Any, Dict

from extbuild.project_files import text_of


def find_reader() -> Any:
    """Before Python 3.11 there is none built in, but pip and setuptools each carry one."""
    for name in ("tomllib", "tomli"):
        with contextlib.suppress(ImportError):
            return importlib.import_module(name)

    pip_internals = importlib.import_module("extbuild.installers.pip_internals")
    for name in (pip_internals.vendored("tomli"), "setuptools._vendor.tomli"):
        with contextlib.suppress(ImportError):
            return importlib.import_module(name)

    pip_internals.make_importable()
    with contextlib.suppress(ImportError):
        return importlib.import_module(pip_internals.vendored("tomli"))
    raise ModuleNotFoundError("No module named 'tomli'", name="tomli")


def read_toml(path: str) -> Dict[str, Any]:
    """A missing file is an empty one. Raises ValueError for one that is not TOML."""
    text = text_of(path)
    if not text:
        return {}
    return dict(find_reader().loads(text))


def inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = [f"{inline(key)} = {inline(each)}" for key, each in value.items()]
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(inline, value)) + "]"
    if hasattr(value, "isoformat"):  # a date or a time
        return str(value.isoformat())
    return json.dumps(value, ensure_ascii=False)


def toml_text(document: Dict[str, Any]) -> str:
    return "".join(f"{inline(key)} = {inline(value)}\n" for key, value in document.items())
