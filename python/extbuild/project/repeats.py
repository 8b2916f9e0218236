"""Spares setup.py the system calls that only repeat an earlier one: the observer stops at each."""

import functools
import importlib
import os
from typing import Any, Callable, List, Optional


def remembering(listdir: Callable[[str], List[str]]) -> Callable[[str], List[str]]:
    """For a stretch that writes nothing and stays in one folder. The first call is still seen."""

    @functools.lru_cache(maxsize=None)
    def names_in(path: str) -> Optional[List[str]]:
        try:
            return listdir(path)
        except NotADirectoryError:  # setuptools tries each file too
            return None

    def ask(path: str = ".") -> List[str]:
        names = names_in(path)
        if names is None:
            raise NotADirectoryError(path)
        return list(names)

    return ask


def list_folders_once() -> None:
    """setuptools goes through the tree twice for each pattern of MANIFEST.in."""
    maker: Any = importlib.import_module("setuptools.command.egg_info").manifest_maker
    read: Callable[[Any], None] = maker.read_template

    @functools.wraps(read)
    def read_template(self: Any) -> None:
        system: Any = os
        real, system.listdir = os.listdir, remembering(os.listdir)
        try:
            read(self)
        finally:
            system.listdir = real

    maker.read_template = read_template
