"""A PEP 517 and 660 backend for a project that has an extbuild.yaml. See docs/recipes.md."""

import json
import os
import shlex
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import Any, Dict, List, Optional

from . import program
from .metadata import Project
from .target import environment_with_torch, isolated_environment, torch_requirement

Settings = Optional[Dict[str, Any]]


def _extbuild(arguments: List[str], env: Dict[str, str]) -> Any:
    done = subprocess.run([program(), *arguments, "--json"], stdout=subprocess.PIPE, env=env)
    if done.returncode:
        sys.exit(done.returncode)
    return json.loads(done.stdout)


def _project() -> Project:
    return Project(_extbuild(["list", "./extbuild.yaml"], dict(os.environ)))


def _setting(settings: Settings, name: str) -> List[str]:
    value = (settings or {}).get(name) or os.environ.get(f"EXTBUILD_{name.upper()}") or []
    return [value] if isinstance(value, str) else list(value)


def _build(folder: str, settings: Settings, *options: str) -> str:
    project, own = _project(), environment_with_torch(_setting(settings, "python"))
    target = own or isolated_environment()
    arguments = ["./extbuild.yaml", "--python", target.python, *options]
    arguments += [word for each in _setting(settings, "args") for word in shlex.split(each)]
    with tempfile.TemporaryDirectory() as scratch:
        result = _extbuild([*arguments, "--wheel-dir", scratch], target.variables)
        # A torch that was installed for the build alone has to be the one at run time too.
        pin = None if own else result["toolchain"]["torch"].partition("+")[0]
        return project.write_wheel(Path(result["wheel"]), Path(folder), pin)


def get_requires_for_build_wheel(config_settings: Settings = None) -> List[str]:
    if environment_with_torch(_setting(config_settings, "python")):
        return []
    return [torch_requirement(_project().requirements)]


get_requires_for_build_editable = get_requires_for_build_wheel


def build_wheel(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: Optional[str] = None
) -> str:
    return _build(wheel_directory, config_settings)


def build_editable(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: Optional[str] = None
) -> str:
    return _build(wheel_directory, config_settings, "-e")


def _source_files(output: Path) -> List[Path]:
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


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    project = _project()
    files, name = _source_files(Path(sdist_directory)), f"{project.stem}.tar.gz"
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "PKG-INFO").write_bytes(project.metadata(None))
        with tarfile.open(Path(sdist_directory, name), "w:gz", dereference=True) as archive:
            archive.add(Path(scratch, "PKG-INFO"), f"{project.stem}/PKG-INFO")
            for file in files:
                archive.add(file, f"{project.stem}/{file}")
    return name
