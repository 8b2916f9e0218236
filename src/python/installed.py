"""Lists the installed distributions and their versions."""

import json
import os
import re
import sys
from typing import Dict


def installed() -> Dict[str, str]:
    versions: Dict[str, str] = {}
    for folder in filter(os.path.isdir, sys.path):
        for entry in sorted(os.listdir(folder)):
            match = re.fullmatch(r"(.+?)-(\d[^-]*)(-py.*)?\.(dist|egg)-info", entry)
            if match:
                versions.setdefault(match.group(1).lower(), match.group(2))
    return versions


print("\n@extbuild " + json.dumps(installed()))
