"""Says what the installer's settings allow, and where they send a package."""

from typing import Any, Dict

from extbuild.installers.settings import may_break_system, other_destination
from extbuild.packaging import serve


def look_up(request: Dict[str, Any]) -> Dict[str, Any]:
    by_uv = bool(request["uv"])
    return {"may_break_system": may_break_system(by_uv), "destination": other_destination(by_uv)}


serve(look_up)
