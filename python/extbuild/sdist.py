"""Packs the source release of a project whose build backend is extbuild."""

import os
import subprocess
import tarfile
import tempfile
from pathlib import Path
from typing import List


def source_files(output: Path) -> List[Path]:
    """Those that git does not ignore; without git, all but environments and build output."""
    try:
        listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
        names = os.fsdecode(subprocess.check_output(listing, stderr=subprocess.DEVNULL)).split("\0")
    except (OSError, subprocess.CalledProcessError):
        names = []
    paths = [Path(name) for name in names if name] or list(Path().iterdir())
    files = []
    while paths:
        path = paths.pop()
        is_output = path.name in (".git", "__pycache__", "PKG-INFO") or path.suffix == ".so"
        if is_output or (path / "pyvenv.cfg").exists() or path.resolve() == output.resolve():
            continue
        if path.is_dir():
            paths += [] if path == Path("build") else path.iterdir()
        elif path.exists():
            files.append(path)
    return sorted(files)


def write_sdist(folder: Path, stem: str, metadata: bytes) -> str:
    """Returns the name of the file."""
    files, name = source_files(folder), f"{stem}.tar.gz"
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "PKG-INFO").write_bytes(metadata)
        with tarfile.open(folder / name, "w:gz", dereference=True) as archive:
            archive.add(Path(scratch, "PKG-INFO"), f"{stem}/PKG-INFO")
            for file in files:
                archive.add(file, f"{stem}/{file}")
    return name
