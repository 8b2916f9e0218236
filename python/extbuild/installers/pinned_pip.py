"""Falls back to a pip that extbuild was tested with, when the user's is not as it expects."""

import contextlib
from typing import Any, Dict, Iterator, List

from extbuild.installers import pip_internals
from extbuild.packaging import LacksHelper

# What code raises when it meets other names or other arguments than it was written for.
MISFITS = (AttributeError, TypeError, ImportError, LookupError, AssertionError, NameError)


@contextlib.contextmanager
def working_pip(request: Dict[str, Any], names: List[str]) -> Iterator[None]:
    """If a name is missing, or the work trips over a changed one, extbuild fetches the pinned pip
    and runs the whole script again."""
    is_pinned = bool(request["helpers"].get("pip"))
    try:
        pip_internals.make_importable()
        pip_internals.check(names)
        yield
    except MISFITS as error:
        is_other_helper = isinstance(error, ModuleNotFoundError) and error.name == "tomli"
        if is_pinned or is_other_helper:
            raise
        found = pip_internals.installed_version()
        cause = str(error) or type(error).__name__
        reason = f"extbuild cannot work inside pip {found} ({cause})" if found else ""
        raise LacksHelper("pip", reason) from error
