"""Says which pip `extbuild run` can work with: the environment's own, or the one in `place`."""

from typing import Any, Dict

from extbuild.installers import pip_internals
from extbuild.installers.pinned_pip import working_pip
from extbuild.packaging import serve


def check(request: Dict[str, Any]) -> Dict[str, Any]:
    with working_pip(request, pip_internals.FOR_TAKE_OVER):
        return {"place": pip_internals.place_loaded()}


serve(check)
