"""Finds and downloads a source release with pip's own settings, finder and session.

`pip download` would run the release's setup.py, and pip has no other command for this."""

import contextlib
import fnmatch
import hashlib
import importlib
import inspect
import os
import pathlib
import shutil
import tempfile
import zipfile
from typing import Any, Dict, Iterator, List, Optional, Tuple

from extbuild.installed import canonical
from extbuild.installers.index import (
    Release,
    cannot_download,
    is_pinned,
    partial_name,
    saved_folder,
    wrong_checksum,
)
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


def pip(module: str) -> Any:
    return importlib.import_module(f"pip._internal.{module}")


def checksum(path: str, algorithm: str) -> str:
    digest = hashlib.new(algorithm)
    with open(path, "rb") as file:
        for block in iter(lambda: file.read(1 << 20), b""):
            digest.update(block)
    return digest.hexdigest()


def not_found(url: str) -> Any:
    """The one answer that every pip passes over in silence."""
    response = importlib.import_module("pip._vendor.requests").Response()
    response.url, response.status_code, response.reason = url, 404, "not read with --offline"
    return response


class Pip:
    def __init__(self, name: str, request: Dict[str, Any]) -> None:
        self.name, self.offline = name, request["offline"]
        self.python_version = request["python_version"]
        self.faults: List[str] = []  # of the places that could not be read
        self.wheels: List[Any] = []
        try:
            self.open_finder()
            self.constraints = list(self.read_constraints())
        except (pip("exceptions").PipError, OSError) as error:
            what, fix = "pip could not read its settings", "correct what it reports"
            raise Refusal(FAILED, "installer", what, str(error), fix) from error

        places = [*self.finder.index_urls, *self.finder.find_links]
        self.saved = saved_folder(request["downloads"], name, places)
        if self.offline:
            self.finder.find_links.append(self.saved)
        self.releases = list(self.list_releases())
        warnings.extend(f"passed over {fault}" for fault in self.faults if self.releases)

    def open_finder(self) -> None:
        commands = pip("commands")
        if hasattr(commands, "create_command"):
            command = commands.create_command("install")
        else:
            command = commands.commands_dict["install"]()
        self.options, _ = command.parse_args([])
        # The user has asked for a build from source, whatever they prefer elsewhere.
        self.options.format_control.only_binary.clear()
        self.options.format_control.no_binary.clear()
        self.adjust(self.options)

        self.session = command._build_session(self.options)
        self.watch_session()
        build_finder = command._build_package_finder
        lenient = {"ignore_requires_python": True}  # the target may be another machine's Python
        if "ignore_requires_python" not in inspect.signature(build_finder).parameters:
            lenient = {}
        self.finder = build_finder(self.options, self.session, **lenient)

    def adjust(self, options: Any) -> None:
        """For one who needs other settings than the user's."""

    def watch_session(self) -> None:
        """pip passes over a place that fails, with a word only in its debug log."""
        send = self.session.request

        def request(method: str, url: str, *args: Any, **kwargs: Any) -> Any:
            if self.offline and not url.startswith("file:"):
                return not_found(url)
            try:
                response = send(method, url, *args, **kwargs)
            except Exception as error:
                self.faults.append(f"{url}: {error}")
                raise
            if response.status_code >= 400 and response.status_code != 404:
                self.faults.append(f"{url}: it answered {response.status_code} {response.reason}")
            return response

        self.session.request = request
        # Nobody can answer a prompt, but with --no-input pip would leave the keyring out too.
        if hasattr(self.session.auth, "_prompt_for_password"):
            self.session.auth._prompt_for_password = lambda _: (None, None, False)
        else:
            self.session.auth.prompting = False

    def read_constraints(self) -> Iterator[Any]:
        for file in self.options.constraints:
            for line in pip("req.req_file").parse_requirements(
                file,
                session=self.session,
                finder=self.finder,
                options=self.options,
                constraint=True,
            ):
                each = line
                if not hasattr(line, "match_markers"):
                    each = pip("req.constructors").install_req_from_parsed_requirement(line)
                if canonical(each.name or "") != self.name or not each.match_markers():
                    continue
                if each.link:
                    what = f"{file} ties {self.name} to an address"
                    raise Refusal(USAGE, "target", what, each.link.url, "give that as the target")
                yield each

    def list_releases(self) -> Iterator[Release]:
        for candidate in self.finder.find_all_candidates(self.name):
            link = getattr(candidate, "link", None) or candidate.location
            if link.is_wheel:
                self.wheels.append(link)
            elif version(str(candidate.version)):
                yield Release(str(candidate.version), link)

    def suits(self, link: Any) -> bool:
        if getattr(link, "is_yanked", False):
            return False
        with contextlib.suppress(ValueError):  # pip too ignores one that is not valid
            pythons = packaging("specifiers").SpecifierSet(link.requires_python or "")
            return not self.python_version or admits(pythons, self.python_version)
        return True

    def takes_prereleases(self) -> Optional[bool]:
        """None when the settings leave it open."""
        control = getattr(self.finder, "release_control", None)
        if getattr(self.options, "pre", False) or getattr(self.finder, "allow_all_prereleases", 0):
            return True
        return control.allows_prereleases(self.name) if control else None

    def choose(self, specifier: Any) -> Optional[Release]:
        for constraint in self.constraints:
            specifier &= str(constraint.specifier)
        fitting = [each for each in self.releases if admits(specifier, each.version)]
        suiting = [each for each in fitting if self.suits(each.details)]
        if not suiting and is_pinned(specifier):
            suiting = fitting

        prereleases = self.takes_prereleases()
        finals = [each for each in suiting if not version(each.version).is_prerelease]
        if prereleases is False or (finals and not prereleases and not specifier.prereleases):
            suiting = finals
        return max(suiting, key=lambda each: version(each.version), default=None)

    def survey(self) -> Tuple[Optional[str], bool, List[str]]:
        """The newest source release, whether there are wheels, and what else bears on a miss."""
        if self.faults and not self.releases and not self.wheels:
            raise cannot_download(f"the list of {self.name}'s releases", "\n".join(self.faults))
        newest = max((each.version for each in self.releases), key=version, default=None)
        bounds = [f"your constraints say {each.req}" for each in self.constraints]
        return newest, bool(self.wheels or self.list_foreign_wheels()), bounds

    def list_foreign_wheels(self) -> List[Any]:
        """The finder drops those for other platforms, so it looks again with each link noted."""
        if not hasattr(self.finder, "evaluate_links"):
            return []

        def note_links(link_evaluator: Any, links: Any) -> List[Any]:
            for link in links:
                if link.is_wheel and canonical(link.filename.partition("-")[0]) == self.name:
                    self.wheels.append(link)
            return []

        self.finder.evaluate_links = note_links
        getattr(self.finder, "_all_candidates", {}).clear()
        find = type(self.finder).find_all_candidates
        getattr(find, "__wrapped__", find)(self.finder, self.name)
        return self.wheels

    def wheel_metadata(self) -> str:
        """That of the newest wheel, from beside it if the index offers that; "" after a failure."""
        link = max(
            self.wheels, key=lambda each: version(each.filename.split("-")[1]) or version("0")
        )
        url = link.url.partition("#")[0]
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

    def mismatch(self, link: Any, path: str) -> str:
        """Empty when the file has the checksums that the index and the constraints give."""
        found = checksum(path, link.hash_name) if link.hash else ""
        if found != (link.hash or "").lower():
            return f"expected {link.hash}\nfound    {found}"
        for constraint in self.constraints:
            hashes = constraint.hashes(trust_internet=False)
            try:
                if hashes:
                    hashes.check_against_path(path)
            except pip("exceptions").HashError as error:
                return str(error.body())
        return ""

    def transfer(self, url: str, path: str) -> None:
        headers = {"Accept-Encoding": "identity", "Cache-Control": "no-cache, no-store"}
        with self.session.get(url, headers=headers, stream=True) as response:
            if not response.ok:
                raise cannot_download(url, f"it answered {response.status_code} {response.reason}")
            with open(path, "wb") as file:
                shutil.copyfileobj(response.raw, file)
            if os.path.getsize(path) < int(response.headers.get("Content-Length", 0)):
                raise OSError("the transfer broke off")

    def transfer_with_retries(self, url: str, path: str) -> None:
        broken = importlib.import_module("pip._vendor.urllib3.exceptions").HTTPError
        for attempt in range(1, ATTEMPTS + 1):
            try:
                return self.transfer(url, path)
            except (OSError, broken, pip("exceptions").PipError) as error:
                if attempt == ATTEMPTS:
                    raise cannot_download(url, str(error)) from error

    def download(self, release: Release) -> str:
        link = release.details
        url = link.url.partition("#")[0]
        if getattr(link, "is_yanked", False):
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
