"""Runs pip in this process, as `python -m pip` would."""

import runpy
import sys
from typing import List, Optional

from extbuild.installers import pip_internals


def run_pip(place: Optional[str], arguments: List[str]) -> None:
    """`place` is the folder or wheel that holds it, or None for the environment's own."""
    if place:
        pip_internals.load(place)
    sys.argv[:] = ["pip", *arguments]
    runpy.run_module("pip", run_name="__main__", alter_sys=True)
