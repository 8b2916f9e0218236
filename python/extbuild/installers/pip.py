"""Finds and downloads a source release with pip's own settings, finder and session.

`pip download` would run the release's setup.py, and pip has no other command for this."""

import contextlib
import fnmatch
import hashlib
import os
import pathlib
import shutil
import tempfile
import zipfile
from typing import Any, Dict, List, Optional, Tuple

from extbuild.installers import pip_internals
from extbuild.installers.index import (
    Release,
    cannot_download,
    is_pinned,
    partial_name,
    saved_folder,
    wrong_checksum,
)
from extbuild.installers.pip_internals import Link
from extbuild.packaging import (
    FAILED,
    USAGE,
    Refusal,
    admits,
    notes,
    packaging,
    version,
    warnings,
)

ATTEMPTS = 3  # for a download that breaks off; pip's session retries the other faults


def checksum(path: str, algorithm: str) -> str:
    digest = hashlib.new(algorithm)
    with open(path, "rb") as file:
        for block in iter(lambda: file.read(1 << 20), b""):
            digest.update(block)
    return digest.hexdigest()


class Pip:
    """`places` and `patience` are those of pip_internals.Finder."""

    def __init__(
        self,
        name: str,
        request: Dict[str, Any],
        places: Optional[List[str]] = None,
        patience: Optional[int] = None,
    ) -> None:
        self.name, self.python_version = name, request["python_version"]
        try:
            self.finder = pip_internals.Finder(request["offline"], places, patience)
            self.constraints = list(self.finder.constraints_on(name))
        except (pip_internals.own_errors(), OSError) as error:
            what, fix = "pip could not read its settings", "correct what it reports"
            raise Refusal(FAILED, "installer", what, str(error), fix) from error
        for constraint in self.constraints:
            if constraint.url:
                what = f"{constraint.file} ties {name} to an address"
                raise Refusal(USAGE, "target", what, constraint.url, "give that as the target")

        self.saved = saved_folder(request["downloads"], name, self.finder.places())
        if request["offline"]:
            self.finder.look_also_in(self.saved)

        self.faults = self.finder.faults
        self.wheels: List[Link] = []
        self.releases: List[Release] = []
        for release, link in self.finder.files_of(name):
            if link.is_wheel:
                self.wheels.append(link)
            elif version(release):
                self.releases.append(Release(release, link))
        warnings.extend(f"passed over {fault}" for fault in self.faults if self.releases)

    def suits(self, link: Link) -> bool:
        if link.is_yanked:
            return False
        with contextlib.suppress(ValueError):  # pip too ignores one that is not valid
            pythons = packaging("specifiers").SpecifierSet(link.requires_python)
            return not self.python_version or admits(pythons, self.python_version)
        return True

    def choose(self, specifier: Any) -> Optional[Release]:
        for constraint in self.constraints:
            specifier &= constraint.specifier
        fitting = [each for each in self.releases if admits(specifier, each.version)]
        suiting = [each for each in fitting if self.suits(each.details)]
        if not suiting and is_pinned(specifier):
            suiting = fitting

        prereleases = self.finder.takes_prereleases(self.name)
        finals = [each for each in suiting if not version(each.version).is_prerelease]
        if prereleases is False or (finals and not prereleases and not specifier.prereleases):
            suiting = finals
        return max(suiting, key=lambda each: version(each.version), default=None)

    def survey(self) -> Tuple[Optional[str], bool, List[str]]:
        """The newest source release, whether there are wheels, and what else bears on a miss."""
        if self.faults and not self.releases and not self.wheels:
            raise cannot_download(f"the list of {self.name}'s releases", "\n".join(self.faults))
        newest = max((each.version for each in self.releases), key=version, default=None)
        bounds = [f"your constraints say {each.text}" for each in self.constraints]
        self.wheels = self.wheels or self.finder.wheels_for_any_platform(self.name)
        return newest, bool(self.wheels), bounds

    def wheel_metadata(self) -> str:
        """That of the newest wheel, from beside it if the index offers that; "" after a failure."""
        link = max(
            self.wheels, key=lambda each: version(each.filename.split("-")[1]) or version("0")
        )
        url = link.url
        with contextlib.suppress(Refusal), tempfile.TemporaryDirectory() as scratch:
            path = os.path.join(scratch, "wheel")
            with contextlib.suppress(Refusal):
                self.transfer_with_retries(url + ".metadata", path)
                return pathlib.Path(path).read_text("utf-8", "replace")
            self.transfer_with_retries(url, path)
            with contextlib.suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as wheel:
                for name in fnmatch.filter(wheel.namelist(), "*.dist-info/METADATA"):
                    return wheel.read(name).decode("utf-8", "replace")
        return ""

    def mismatch(self, link: Link, path: str) -> str:
        """Empty when the file has the checksums that the index and the constraints give."""
        found = checksum(path, link.hash_name) if link.hash else ""
        if found != link.hash.lower():
            return f"expected {link.hash}\nfound    {found}"
        for constraint in self.constraints:
            why = constraint.mismatch(path)
            if why:
                return why
        return ""

    def transfer(self, url: str, path: str) -> None:
        headers = {"Accept-Encoding": "identity", "Cache-Control": "no-cache, no-store"}
        with self.finder.get(url, headers) as response:
            if not response.ok:
                raise cannot_download(url, f"it answered {response.status_code} {response.reason}")
            with open(path, "wb") as file:
                shutil.copyfileobj(response.raw, file)
            if os.path.getsize(path) < int(response.headers.get("Content-Length", 0)):
                raise OSError("the transfer broke off")

    def transfer_with_retries(self, url: str, path: str) -> None:
        for attempt in range(1, ATTEMPTS + 1):
            try:
                return self.transfer(url, path)
            except pip_internals.transfer_errors() as error:
                if attempt == ATTEMPTS:
                    raise cannot_download(url, str(error)) from error

    def download(self, release: Release) -> str:
        link = release.details
        url = link.url
        if link.is_yanked:
            warnings.append(f"{self.name} {release.version} has been yanked from the index")
        path = os.path.join(self.saved, os.path.basename(link.filename))
        # Without a checksum, only the server knows whether the copy is current.
        is_current = link.hash or url == pathlib.Path(path).as_uri()
        if is_current and os.path.exists(path) and not self.mismatch(link, path):
            return path

        partial = partial_name(path)
        try:
            if not url.startswith("file:"):
                notes.append(f"downloading {link.filename}")
            self.transfer_with_retries(url, partial)
            why = self.mismatch(link, partial)
            if why:
                raise wrong_checksum(link.filename, why)
            os.replace(partial, path)
        finally:
            with contextlib.suppress(FileNotFoundError):
                os.remove(partial)
        return path
