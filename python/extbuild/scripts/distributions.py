"""Lists the installed distributions with their shared libraries. Imports none of them."""

import csv
import glob
import json
import os
import re
import sys
from typing import Any, Dict, Iterator, List, Set

from extbuild.project_files import text_of

LIBRARY = re.compile(r"\.so(\.[\d.]+)?$")
NOT_PACKAGES = {"__pycache__", "build", "dist", "node_modules", "site-packages"}
METADATA_FOLDER = re.compile(r".*\.(dist|egg)-info$|EGG-INFO$")


def libraries_below(path: str) -> Iterator[str]:
    """In what Python could import from there: a source tree also holds old builds."""
    if LIBRARY.search(path) and os.path.isfile(path):
        yield path
    name = os.path.basename(path)
    if not name.isidentifier() or name in NOT_PACKAGES or not os.path.isdir(path):
        return
    entries = os.listdir(path) if os.access(path, os.R_OK) else []
    if "pyvenv.cfg" not in entries and "conda-meta" not in entries:
        for entry in sorted(entries):
            inner = os.path.join(path, entry)
            if not (os.path.islink(inner) and os.path.isdir(inner)):
                yield from libraries_below(inner)


def listed_files(root: str, folder: str) -> List[str]:
    rows = csv.reader(text_of(folder, "RECORD").splitlines())
    files = [row[0] for row in rows if row]
    for line in text_of(folder, "installed-files.txt").splitlines():
        files.append(os.path.relpath(os.path.join(folder, line), root))
    return files


def pointed_at(root: str, files: List[str]) -> List[str]:
    """The packages that an editable install leads to, by a .pth file or by setuptools' finder."""
    places: List[str] = []
    for file in files:
        if file.endswith(".pth") and "/" not in file:
            for line in text_of(root, file).splitlines():
                if os.path.isabs(line):
                    places += glob.glob(os.path.join(glob.escape(line), "*"))
        elif re.fullmatch(r"__editable__.*_finder\.py", file):
            mapping = re.search(r"^MAPPING\b.*", text_of(root, file), re.MULTILINE)
            for path in re.findall(r"'(/[^']*)'", mapping.group() if mapping else ""):
                places += [path, *glob.glob(glob.escape(path) + ".*so")]
    return places


def origin_of(folder: str) -> Dict[str, Any]:
    try:
        origin = json.loads(text_of(folder, "direct_url.json"))
        git = origin.get("vcs_info", {})
        return {
            "url": origin["url"],
            "commit": git.get("commit_id"),
            "subdirectory": origin.get("subdirectory"),
            "editable": bool(origin.get("dir_info", {}).get("editable")),
        }
    except (ValueError, KeyError, AttributeError):
        return {}


def describe(root: str, folder: str, claimed: Set[str]) -> Dict[str, Any]:
    headers = (text_of(folder, "METADATA") or text_of(folder, "PKG-INFO")).partition("\n\n")[0]
    files = listed_files(root, folder)
    places = pointed_at(root, files)
    origin = origin_of(folder)
    if places:
        origin["editable"] = True
    if not files:
        for name in text_of(folder, "top_level.txt").split():
            places += [os.path.join(root, name), *glob.glob(f"{glob.escape(root)}/{name}.*so")]
        if os.path.exists(os.path.join(root, "setup.py")):
            origin = {"editable": True}
    claimed.update(places, (os.path.join(root, file.partition("/")[0]) for file in files))
    libraries = {os.path.join(root, file): root for file in files if LIBRARY.search(file)}
    for place in places:
        libraries.update(dict.fromkeys(libraries_below(place), os.path.dirname(place)))

    def values(header: str) -> List[str]:
        return re.findall(f"^{header}: *(.*?)\r?$", headers, re.MULTILINE)

    return {
        **origin,
        "name": next(iter(values("Name")), None),
        "version": next(iter(values("Version")), "unknown"),
        "metadata": folder,
        "root": os.path.dirname(places[0]) if places else root,
        "installer": text_of(folder, "INSTALLER").strip(),
        "requirements": values("Requires-Dist") + text_of(folder, "requires.txt").split(),
        "libraries": [os.path.normpath(path) for path in libraries],
    }


def distributions() -> List[Dict[str, Any]]:
    library = os.path.dirname(os.__file__)
    roots = [root for root in dict.fromkeys(sys.path[1:]) if os.path.isdir(root)]
    roots = [root for root in roots if root != library and not root.endswith("lib-dynload")]
    entries = [(root, entry) for root in roots for entry in sorted(os.listdir(root))]
    claimed: Set[str] = set()
    found: Dict[str, Dict[str, Any]] = {}
    for root, entry in entries:
        if METADATA_FOLDER.match(entry):
            each = describe(root, os.path.join(root, entry), claimed)
            if each["name"]:
                found.setdefault(re.sub(r"[-_.]+", "-", each["name"].lower()), each)
    for root, entry in entries:
        path = os.path.join(root, entry)
        libraries = [] if path in claimed else list(libraries_below(path))
        if libraries:
            found[path] = {"name": entry.partition(".")[0], "root": root, "libraries": libraries}
    return list(found.values())


print("\n@extbuild " + json.dumps({"distributions": distributions()}))
