"""Says what the installer's settings allow."""

from typing import Any, Dict

from extbuild.installers.settings import may_break_system
from extbuild.packaging import serve


def look_up(request: Dict[str, Any]) -> Dict[str, Any]:
    return {"may_break_system": may_break_system(by_uv=bool(request["uv"]))}


serve(look_up)
