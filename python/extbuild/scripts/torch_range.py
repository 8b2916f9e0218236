"""Finds the versions of torch that a commit's files ask for outright. Runs none of them."""

import re
import subprocess
from typing import Any, Dict, Iterator

from extbuild.installed import canonical
from extbuild.packaging import admits_torch, applies, requirement, serve

# Where a requirement can stand: as a whole line, as setup.cfg's value, or as a whole string.
PLACES = (r"^(?:install_requires *=)?(.*)", r'"([^"]*)"', r"'([^']*)'")
RECIPE_RANGE = r"""\btorch: *(?:["']([^"']*)["']|(.*))"""


def candidates(text: str) -> Iterator[str]:
    for line in text.splitlines():
        code = line.partition("#")[0].strip()
        if "torch" not in code.lower():
            continue
        for place in PLACES:
            yield from re.findall(place, code)
        for quoted, bare in re.findall(RECIPE_RANGE, code):
            yield f"torch{quoted or bare}"


def stated(text: str) -> Any:
    """The first specifier of torch that applies to this Python, or None."""
    for candidate in candidates(text):
        wanted = requirement(candidate.strip())
        if wanted and canonical(wanted.name) == "torch" and wanted.specifier and applies(wanted):
            return wanted.specifier
    return None


def read_range(request: Dict[str, Any]) -> Dict[str, Any]:
    specifiers = []
    for file in request["files"]:
        blob = f"{request['commit']}:{file}"
        command = ["git", "--git-dir", request["repository"], "cat-file", "blob", blob]
        content = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL).stdout
        specifier = stated(content.decode("utf-8-sig", "replace"))
        if specifier and specifier not in specifiers:
            specifiers.append(specifier)

    return {
        "range": ",".join(map(str, specifiers)),
        "admits": all(admits_torch(each, request["torch"] or "") for each in specifiers),
    }


serve(read_range)
