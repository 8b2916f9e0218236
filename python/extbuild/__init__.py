"""The Python side of extbuild: its build backend, and the way to its program."""

import os
import sys


def program() -> str:
    """The extbuild that was installed with this package: inside it, or in its prefix."""
    package = os.path.dirname(os.path.abspath(__file__))
    for folder in (".", "..", "../../../.."):
        path = os.path.normpath(os.path.join(package, folder, "bin/extbuild"))
        if os.path.isfile(path):
            return path
    return "extbuild"


def main() -> None:
    os.execvp(program(), ["extbuild", *sys.argv[1:]])
