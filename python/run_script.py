"""Usage: run_script.py NAME REQUEST

Runs one of extbuild.scripts as `python -c` would: the request is sys.argv[1], and sys.path starts
with the current folder. The package itself is on no path, so it hides nothing of the user's.
"""

import importlib
import os
import runpy
import sys


def main() -> None:
    here = os.path.dirname(os.path.realpath(__file__))
    if sys.path[0] != here:  # PYTHONSAFEPATH keeps a script's folder out
        sys.path.insert(0, here)
    importlib.import_module("extbuild")
    sys.path[0] = ""

    name = sys.argv.pop(1)
    runpy.run_module(f"extbuild.scripts.{name}", run_name="__main__")


if __name__ == "__main__":
    main()
