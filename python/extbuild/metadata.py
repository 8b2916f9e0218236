"""A project's metadata: the [project] table of its pyproject.toml, completed from its recipe."""

import base64
import csv
import hashlib
import importlib
import io
import re
import sys
import zipfile
from pathlib import Path
from typing import Any, Dict, Optional

from pyproject_metadata import StandardMetadata


def read_toml(path: Path) -> Dict[str, Any]:
    reader = importlib.import_module("tomllib" if sys.version_info >= (3, 11) else "tomli")
    return dict(reader.loads(path.read_text("utf-8")))


def file_stem(name: str, version: object) -> str:
    return f"{re.sub(r'[-_.]+', '_', name).lower()}-{version}"


def record_of(files: Dict[str, bytes], own_name: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
        writer.writerow([name, f"sha256={digest}", len(content)])
    writer.writerow([own_name, "", ""])
    return text.getvalue().encode()


class Project:
    def __init__(self, recipe: Dict[str, Any]) -> None:
        self.table = read_toml(Path("pyproject.toml")).get("project", {})
        self.is_declared = bool(self.table)
        dynamic = self.table.pop("dynamic", [])
        for key in ("name", "version", "dependencies"):
            if key in dynamic or not self.is_declared:
                self.table[key] = recipe[key]
        self.requirements = list(self.table.get("dependencies", []))
        self.parsed = StandardMetadata.from_pyproject({"project": self.table})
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
