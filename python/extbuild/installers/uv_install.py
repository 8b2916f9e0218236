"""Has uv install all but the projects that compile against torch.

uv builds before it installs. So it is run until no build hands its source over and fails (see
extbuild.hooks), each time without those that did."""

import glob
import json
import os
import re
import subprocess
import sys
from typing import Any, Dict, List, Optional

from extbuild.installed import canonical
from extbuild.installers.listed import Listing, folder_in, installer_failed
from extbuild.take_over import MODE, compiles_against_torch, text_of

NEVER = "sys_platform == 'never'"


def commit_of(folder: str) -> str:
    command = ["git", "-C", folder, "rev-parse", "HEAD"]
    return subprocess.run(command, stdout=subprocess.PIPE).stdout.decode().strip() or "no commit"


class UvInstall:
    """`command` is `uv pip install ...` or `uv sync ...`, and `text` is what it reads."""

    def __init__(self, listing: Listing, scratch: str, command: List[str], text: str) -> None:
        self.listing, self.scratch, self.command, self.text = listing, scratch, command, text
        self.is_sync = command[1] == "sync"
        self.pins: Dict[str, str] = {}  # what follows each name that uv would install
        self.variables: Dict[str, str] = {}

    def uv(self, *more: str, **variables: str) -> Any:
        return subprocess.run(
            [*self.command, "--color", "never", *more],
            env={**os.environ, **self.variables, MODE: self.scratch, **variables},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )

    def scratch_file(self, name: str, lines: List[str]) -> str:
        with open(os.path.join(self.scratch, name), "w", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines)
        return file.name

    def plan(self) -> None:
        """A setup.py may have to be asked for its metadata, with a torch of its own if need be."""
        named = re.search(r"""(?m)(?:^|["'])\s*(torch\s*[=<>~!][^"'#;\\\n]*)""", self.text)
        done = self.uv("--dry-run", EXTBUILD_TORCH=named.group(1).strip() if named else "torch")
        if done.returncode:
            raise installer_failed("uv could not resolve the requirements", done.stdout)
        for name, place in re.findall(r"(?m)^ \+ ([\w.-]+)(==\S+| @ \S+)", done.stdout):
            self.pins[canonical(name)] = place

    def name_handed_over(self, notice: Dict[str, Any], tree: str) -> Optional[str]:
        released = re.search(r"(?m)^Name: *(\S+)", text_of(tree, "PKG-INFO"))
        if released:
            return canonical(released.group(1))
        for name, place in self.pins.items():
            below = re.search(r"subdirectory=([^&]+)", place)
            if folder_in(place[len(" @ ") :]) == notice["folder"] or (
                "git+" in place
                and commit_of(notice["folder"]) in place
                and notice["folder"].endswith(below.group(1).rstrip("/") if below else "")
            ):
                return name
        return None

    def take_notices(self) -> bool:
        """Whether there were any new ones."""
        before = len(self.listing.items)
        for path in glob.glob(os.path.join(glob.escape(self.scratch), "*", "notice.json")):
            notice, tree = json.loads(text_of(path)), os.path.join(os.path.dirname(path), "tree")
            name = self.name_handed_over(notice, tree)
            if name not in self.pins or name in self.listing.items:
                continue
            place = self.pins[name]
            folder = folder_in(place[len(" @ ") :])
            item = self.listing.add(name, folder or name + place, settings=notice["settings"])
            item["editable"] = notice["editable"]
            if os.path.isdir(tree) and not folder:
                version = re.findall(r"(?m)^Version: *(\S+)", text_of(tree, "PKG-INFO"))[0]
                item["archive"] = self.listing.keep(name, version, tree)
                item["no_prebuilt"] = "--hash" in self.text
        return len(self.listing.items) > before

    def without_ours(self) -> List[str]:
        ours = list(self.listing.items)
        if self.is_sync:
            return ["--inexact", *(f"--no-install-package={name}" for name in ours)] if ours else []

        # Their dependencies would go with them. A file with hashes lists those itself.
        others = [
            name + place
            for name, place in self.pins.items()
            if name not in ours and place.startswith("==") and "--hash" not in self.text
        ]
        overrides = [self.scratch_file("overrides.txt", [f"{name} ; {NEVER}" for name in ours])]
        overrides += os.environ.get("UV_OVERRIDE", "").split()  # which the option replaces
        more = ["-r", self.scratch_file("others.txt", others)] * bool(others)
        return [*more, *(f"--override={file}" for file in overrides)] if ours else []

    def refresh_folders(self) -> List[str]:
        """uv would take its last wheel of a folder unless setup.py itself has changed."""
        folders = {name: folder_in(place[len(" @ ") :]) for name, place in self.pins.items()}
        return [
            f"--reinstall-package={name}"
            for name, folder in folders.items()
            if folder and compiles_against_torch(folder) and name not in self.listing.items
        ]

    def run(self, variables: Dict[str, str], listed: List[str]) -> None:
        self.variables = variables
        self.plan()
        while True:
            done = self.uv(*self.without_ours(), *self.refresh_folders(), EXTBUILD_TORCH="")
            if not done.returncode:
                break
            if not self.take_notices():
                raise installer_failed("uv could not install the requirements", done.stdout)

        sys.stdout.write(done.stdout)
        self.listing.add_satisfied([*listed, *self.pins])
