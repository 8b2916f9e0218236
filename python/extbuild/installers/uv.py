"""Finds and downloads a source release with uv, so that all its settings apply.

`uv pip compile --no-deps` chooses one without fetching it. uv has no command that only downloads,
so it is told to install the release, and the Python that it starts for the build hands over the
unpacked tree and ends before it has run anything of it."""

import contextlib
import glob
import hashlib
import os
import re
import subprocess
import sys
import tempfile
from typing import Any, Dict, List, Optional, Tuple

from extbuild.installers.index import Release, cannot_download, pack, saved_folder, wrong_checksum
from extbuild.packaging import FAILED, Refusal, notes

NO_SOLUTION = 1  # uv's exit status; it is 2 for other failures
# Only uv's words tell these from another failed download.
HASH_MISMATCH = "Hash mismatch"
NO_BUILD_SCRIPT = "does not appear to be a Python project"

# uv may also start Python for a keyring, in the user's folder.
HAND_OVER = """
import os
scratch = os.path.dirname(os.path.realpath(__file__))
if os.getcwd().startswith(scratch + os.sep):
    try:
        os.rename(os.getcwd(), os.path.join(scratch, "tree"))
    finally:
        os._exit(1)
"""


class Uv:
    def __init__(self, name: str, request: Dict[str, Any]) -> None:
        self.name, self.program, self.offline = name, request["uv"], request["offline"]
        self.python_version, self.downloads = request["python_version"], request["downloads"]
        self.complaint = ""  # about the last choice that failed
        self.options = ["--python", sys.executable, "--no-deps", "--color", "never"]
        if self.offline:
            self.options.append("--offline")

        listed = self.compile("", "--emit-index-url", "--emit-find-links", UV_OFFLINE="1")
        self.places = re.findall(r"(?m)^--\S+ (.*)", listed or "")
        self.saved = saved_folder(self.downloads, name, self.places)
        if self.offline:
            # The option replaces the variable.
            places = [*os.environ.get("UV_FIND_LINKS", "").split(","), self.saved]
            self.options += [f"--find-links={place}" for place in places if place]

    def run(self, arguments: List[str], text: str, variables: Dict[str, str]) -> Any:
        return subprocess.run(
            [self.program, "pip", *arguments, *self.options],
            input=text,
            env={**os.environ, **variables},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )

    def compile(self, text: str, *options: str, **variables: str) -> Optional[str]:
        """None when no release fits."""
        if self.python_version:
            options += ("--python-version", self.python_version)
        if self.offline:
            options += ("--no-cache",)  # which lists releases that we have not saved
        # Its settings may name an output file of the user's.
        with tempfile.TemporaryDirectory() as scratch:
            output = ["--no-header", "--output-file", os.path.join(scratch, "requirements.txt")]
            done = self.run(["compile", "-", *output, *options], text, variables)
        if done.returncode == 0:
            return str(done.stdout)
        self.complaint = done.stderr.strip()
        if done.returncode == NO_SOLUTION:
            return None
        what, fix = f"uv could not look for {self.name}", "correct what it reports"
        raise Refusal(FAILED, "download" if text else "installer", what, self.complaint, fix)

    def choose(self, specifier: Any, **variables: str) -> Optional[Release]:
        options = ["--no-binary", self.name, "--generate-hashes", "--refresh-package", self.name]
        if self.offline:
            options = ["--no-binary", self.name]
        listed = self.compile(f"{self.name}{specifier}", *options, **variables) or ""
        pin = re.search(rf"(?m)^{re.escape(self.name)}==([^\s;]+)", listed)
        return Release(pin.group(1), re.findall(r"--hash=\S+", listed)) if pin else None

    def survey(self) -> Tuple[Optional[str], bool, List[str]]:
        """The newest source release, whether there are wheels, and what else bears on a miss."""
        remarks = [f"uv says: {self.complaint}"]
        newest = self.choose("", UV_CONSTRAINT=os.devnull)
        if newest:
            return newest.version, False, remarks
        return (
            None,
            bool(self.compile(self.name, "--only-binary", self.name, "--universal")),
            remarks,
        )

    def wheel_metadata(self) -> str:
        """That of the newest wheel that uv would install; "" after a failure."""
        with tempfile.TemporaryDirectory() as scratch:
            self.run(
                ["install", self.name, "--only-binary", self.name, "--target", scratch], "", {}
            )
            for path in glob.glob(os.path.join(glob.escape(scratch), "*.dist-info", "METADATA")):
                with open(path, encoding="utf-8", errors="replace") as file:
                    return file.read()
        return ""

    def unpack(self, line: str, scratch: str) -> Optional[str]:
        """Leaves the release in scratch/tree, or returns uv's complaint."""
        with open(os.path.join(scratch, "sitecustomize.py"), "w") as file:
            file.write(HAND_OVER)
        search_path = os.pathsep.join(filter(None, [scratch, os.environ.get("PYTHONPATH")]))
        arguments = ["install", "-r", "-", "--target", os.path.join(scratch, "unused")]
        arguments += ["--no-binary", self.name, "--no-build-isolation"]
        arguments += ["--cache-dir", os.path.join(scratch, "cache")]
        # If its settings turn the cache off, uv works below TMPDIR.
        variables = {"TMPDIR": scratch, "UV_NO_CACHE": "0", "PYTHONPATH": search_path}
        complaint = str(self.run(arguments, line, variables).stderr.strip())

        tree = os.path.join(scratch, "tree")
        if NO_BUILD_SCRIPT in complaint:  # it passed the checks, but no Python was started for it
            pattern = os.path.join(glob.escape(scratch), "cache", "**", "src")
            for found in sorted(glob.glob(pattern, recursive=True), key=len)[:1]:
                os.rename(found, tree)
        return None if os.path.isdir(tree) else complaint

    def download(self, release: Release) -> str:
        top = f"{self.name.replace('-', '_')}-{release.version}"
        path = os.path.join(self.saved, f"{top}.tar.gz")
        # The copy is packed anew, so a file beside it tells which checksums it passed.
        key = hashlib.sha256(" ".join(release.details).encode()).hexdigest()
        passed = os.path.join(self.saved, f"{top}.passed")
        with contextlib.suppress(FileNotFoundError), open(passed) as file:
            if os.path.exists(path) and (self.offline or (release.details and file.read() == key)):
                return path

        notes.append(f"downloading {self.name} {release.version}")
        pin = f"{self.name}=={release.version}"
        with tempfile.TemporaryDirectory(".part", dir=self.saved) as scratch:
            complaint = self.unpack(" ".join([pin, *release.details]), scratch)
            if complaint and HASH_MISMATCH in complaint:
                raise wrong_checksum(pin, complaint)
            if complaint is not None:
                raise cannot_download(pin, complaint)
            pack(os.path.join(scratch, "tree"), top, path)
        with open(passed, "w") as file:
            file.write(key)
        return path
