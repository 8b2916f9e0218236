"""Spares setup.py the system calls that only repeat an earlier one: the observer stops at each."""

import contextlib
import functools
import importlib
import os
from typing import Any, Callable, Dict, Iterator


@contextlib.contextmanager
def remembering(name: str) -> Iterator[None]:
    """For a stretch that writes nothing and stays in one folder. The first call is still seen."""
    real = getattr(os, name)
    answers: Dict[str, Any] = {}

    def ask(*args: Any, **options: Any) -> Any:
        if options or len(args) != 1 or not isinstance(args[0], str):
            return real(*args, **options)
        if args[0] not in answers:
            try:
                answers[args[0]] = real(args[0])
            except NotADirectoryError as error:
                answers[args[0]] = error

        answer = answers[args[0]]
        if isinstance(answer, OSError):
            raise type(answer)(answer.errno, answer.strerror, answer.filename)
        return list(answer) if isinstance(answer, list) else answer

    setattr(os, name, ask)
    try:
        yield
    finally:
        setattr(os, name, real)


def list_folders_once() -> None:
    """setuptools goes through the tree twice for each pattern of MANIFEST.in."""
    maker: Any = importlib.import_module("setuptools.command.egg_info").manifest_maker
    read: Callable[[Any], None] = maker.read_template

    @functools.wraps(read)
    def read_template(self: Any) -> None:
        with remembering("listdir"):
            read(self)

    maker.read_template = read_template
