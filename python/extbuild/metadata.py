"""A project's metadata, as the build backend gives it to an installer."""

import base64
import csv
import hashlib
import importlib
import io
import os
import re
import zipfile
from pathlib import Path
from typing import Any, Dict, List, Optional

from extbuild.toml import read_toml


def file_stem(name: str, version: object) -> str:
    return f"{re.sub(r'[-_.]+', '_', name).lower()}-{version}"


def metadata_text(name: str, version: str, requirements: List[str]) -> str:
    extras = set(re.findall(r"""extra\s*==\s*["']([^"']+)""", " ".join(requirements)))
    lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    lines += [f"Provides-Extra: {extra}" for extra in sorted(extras)]
    return "".join(f"{line}\n" for line in lines + [f"Requires-Dist: {r}" for r in requirements])


def write_dist_info(folder: str, metadata: str) -> str:
    name, version = (re.findall(rf"(?m)^{key}: *(\S+)", metadata)[0] for key in ("Name", "Version"))
    dist_info = f"{file_stem(name, version)}.dist-info"
    os.makedirs(os.path.join(folder, dist_info), exist_ok=True)
    with open(os.path.join(folder, dist_info, "METADATA"), "w", encoding="utf-8") as file:
        file.write(metadata)
    return dist_info


def static_metadata(folder: str) -> Optional[str]:
    """That of the [project] table, unless the build has a say in it."""
    try:
        table = read_toml(os.path.join(folder, "pyproject.toml")).get("project", {})
    except (ModuleNotFoundError, ValueError):
        return None
    left_to_build = {"dependencies", "optional-dependencies"} & set(table.get("dynamic", []))
    if left_to_build or not {"name", "version"} <= set(table):
        return None

    requirements = list(table.get("dependencies", []))
    for extra, texts in table.get("optional-dependencies", {}).items():
        for text in texts:
            wanted, _, marker = text.partition(";")
            condition = f"({marker.strip()}) and " if marker else ""
            requirements.append(f'{wanted} ; {condition}extra == "{extra}"')
    return metadata_text(table["name"], table["version"], requirements)


def record_of(files: Dict[str, bytes], own_name: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
        writer.writerow([name, f"sha256={digest}", len(content)])
    writer.writerow([own_name, "", ""])
    return text.getvalue().encode()


class Project:
    """The [project] table of the current folder's pyproject.toml, completed from its recipe."""

    def __init__(self, recipe: Dict[str, Any]) -> None:
        self.table = read_toml("pyproject.toml").get("project", {})
        self.is_declared = bool(self.table)
        dynamic = self.table.pop("dynamic", [])
        for key in ("name", "version", "dependencies"):
            if key in dynamic or not self.is_declared:
                self.table[key] = recipe[key]
        self.requirements = list(self.table.get("dependencies", []))
        # Only a project that names extbuild as its backend brings this library along.
        library = importlib.import_module("pyproject_metadata")
        self.parsed = library.StandardMetadata.from_pyproject({"project": self.table})
        self.stem = file_stem(self.parsed.name, self.parsed.version)

    def metadata(self, built: Optional[bytes]) -> bytes:
        if built and not self.is_declared:
            return re.sub(rb"(?m)^Version: .*", f"Version: {self.parsed.version}".encode(), built)
        return bytes(self.parsed.as_rfc822())

    def entry_points(self) -> bytes:
        groups = {"console_scripts": self.parsed.scripts, "gui_scripts": self.parsed.gui_scripts}
        return "".join(
            f"[{group}]\n" + "".join(f"{name} = {value}\n" for name, value in entries.items())
            for group, entries in {**groups, **self.parsed.entrypoints}.items()
            if entries
        ).encode()

    def write_wheel(self, built: Path, folder: Path, torch_pin: Optional[str]) -> str:
        """Installers hold a wheel to the declared version, so extbuild's local one comes off."""
        info, files, modes = f"{self.stem}.dist-info", {}, {}
        with zipfile.ZipFile(built) as wheel:
            for entry in wheel.infolist():
                name = re.sub(r"^[^/]*(\.dist-info/|\.data/)", rf"{self.stem}\1", entry.filename)
                files[name], modes[name] = wheel.read(entry), entry.external_attr
        metadata = self.metadata(files[f"{info}/METADATA"])
        pin = f"\nRequires-Dist: torch=={torch_pin}" if torch_pin else ""
        files[f"{info}/METADATA"] = re.sub(
            rb"(?m)^Version: .*", lambda line: line.group() + pin.encode(), metadata, count=1
        )
        if self.entry_points():
            files[f"{info}/entry_points.txt"] = self.entry_points()
        for licence in self.parsed.license_files or []:
            files[f"{info}/licenses/{licence}"] = licence.read_bytes()
        del files[f"{info}/RECORD"]
        files[f"{info}/RECORD"] = record_of(files, f"{info}/RECORD")
        wheel_name = "-".join([self.stem, *built.name.split("-")[-3:]])
        with zipfile.ZipFile(folder / wheel_name, "w") as wheel:
            for name, content in files.items():
                entry = zipfile.ZipInfo(name)
                entry.external_attr = modes.get(name, 0o100644 << 16)
                wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
        return wheel_name
