"""The Python side of extbuild: its build backend, and the way to its program."""

import os
import sys
from pathlib import Path


def program() -> str:
    """The extbuild that was installed with this package: inside it, or in its prefix."""
    package = Path(__file__).parent
    for folder in (package, package.parent, *list(package.parents)[3:4]):
        if (folder / "bin/extbuild").is_file():
            return str(folder / "bin/extbuild")
    return "extbuild"


def main() -> None:
    os.execvp(program(), ["extbuild", *sys.argv[1:]])
