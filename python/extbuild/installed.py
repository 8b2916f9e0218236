"""Lists the installed distributions and their versions, importing next to nothing."""

import os
import re
import sys
from typing import Dict


def canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def installed_versions() -> Dict[str, str]:
    """By canonical name. The version is empty where the folder's name lacks it."""
    versions: Dict[str, str] = {}
    for folder in filter(os.path.isdir, sys.path):
        for entry in sorted(os.listdir(folder)):
            match = re.fullmatch(r"(.+?)(?:-(\d[^-]*)(-py.*)?)?\.(dist|egg)-info", entry)
            if match:
                name = canonical(match.group(1))
                versions[name] = versions.get(name) or match.group(2) or ""
    return versions
