"""Says which version of each named top-level module this Python would import. Imports none."""

import hashlib
import importlib.util
import json
import os
import sys
from typing import Dict, List

# These two names stand for no module. extbuild.project.inputs has them too.
EVERY_PACKAGE, PLUGINS = "*", "setuptools-plugins"
# setuptools runs the entry points of these groups whether or not the project asks for them.
PLUGIN_GROUPS = (
    b"[setuptools.file_finders]",
    b"[setuptools.finalize_distribution_options]",
    b"[egg_info.writers]",
)


def read(*parts: str) -> bytes:
    try:
        with open(os.path.join(*parts), "rb") as file:
            return file.read()
    except OSError:
        return b""


def provides(info: str, name: str) -> bool:
    listed = read(info, "top_level.txt")
    if listed:
        return name.encode() in listed.split()
    record = b"\n" + read(info, "RECORD")
    return any(f"\n{name}{ending}".encode() in record for ending in "/.")


def short_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def place_hash(path: str) -> str:
    """The same for one place in each environment."""
    is_in_environment = path.startswith(sys.prefix + "/")
    return short_hash(os.fsencode(os.path.relpath(path, sys.prefix) if is_in_environment else path))


def entries(folder: str) -> List[str]:
    return sorted(os.listdir(folder)) if os.path.isdir(folder) else []


def owners(folder: str, name: str, only_namesakes: bool = False) -> List[str]:
    """The metadata folders of the distributions that hold the module; their names have versions."""
    infos = [entry for entry in entries(folder) if entry.endswith((".dist-info", ".egg-info"))]
    namesakes = [info for info in infos if info.partition("-")[0].lower() == name.lower()]
    if namesakes or only_namesakes:
        return namesakes
    return [info for info in infos if provides(os.path.join(folder, info), name)]


def content(path: str) -> bytes:
    walked = sorted(os.path.join(at, name) for at, _, names in os.walk(path) for name in names)
    return read(path) + b"".join(read(file) for file in walked if file.endswith(".py"))


def is_plugin(folder: str, entry: str) -> bool:
    if not entry.endswith("-info") or entry.startswith("setuptools-"):
        return False
    groups = read(folder, entry, "entry_points.txt")
    return any(group in groups for group in PLUGIN_GROUPS)


def listing_state(name: str, helpers: List[str]) -> str:
    folders = [path for path in sys.path if path.endswith("-packages") and path not in helpers]
    found = [(folder, entry) for folder in folders for entry in entries(folder)]
    if name == PLUGINS:
        found = [each for each in found if is_plugin(*each)]
    return short_hash(ascii([entry for _, entry in found if entry != "__pycache__"]).encode())


def state(name: str, helpers: List[str]) -> str:
    """Which copy of a module is found. The files that were read of it are inputs of their own."""
    if name in (EVERY_PACKAGE, PLUGINS):
        return listing_state(name, helpers)
    spec = importlib.util.find_spec(name) if name.isidentifier() and name != "__main__" else None
    if not spec:  # a distribution may still have that name
        found = [info for folder in sys.path for info in owners(folder, name, only_namesakes=True)]
        return found[0].replace(" ", "") if found else "absent"
    path = next(iter(spec.submodule_search_locations or []), spec.origin or "")
    folder = os.path.dirname(path)
    if not folder.endswith("-packages") and folder not in helpers:
        is_pythons = not os.path.isabs(path) or path.startswith(os.path.dirname(os.__file__))
        # Its files were seen to be read, so only its place is left to tell.
        return "python" if is_pythons else place_hash(path)
    infos = owners(folder, name)
    described = b"".join(read(folder, info, "PKG-INFO") + info.encode() for info in infos)
    digest = short_hash(described or content(path))
    if folder in helpers:
        return "supplied:" + digest
    return f"{digest}@{place_hash(folder)}"


def states(names: List[str], helpers: List[str]) -> Dict[str, str]:
    sys.path[:1] = helpers[::-1]
    return {name: state(name, helpers) for name in names}


print("\n@extbuild " + json.dumps(states(**json.loads(sys.argv[1]))))
