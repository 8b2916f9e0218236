"""Finds and downloads the next wheel of a release that may suit this torch.

Whether it does is for extbuild's checks to say. A place that is down or slow is given up soon."""

import contextlib
import fnmatch
import os
import re
import signal
import subprocess
import time
import urllib.parse
import zipfile
from typing import Any, Dict, Iterator, List, NamedTuple, Optional

from extbuild.installed import canonical
from extbuild.installers import pip_internals
from extbuild.installers.index import partial_name
from extbuild.installers.pinned_pip import working_pip
from extbuild.installers.pip import Pip, checksum
from extbuild.installers.uv import Uv
from extbuild.packaging import Refusal, admits_torch, applies, notes, requirement, serve, version

SILENCE_SECONDS, LISTING_SECONDS = 4, 6
SLOWEST_BYTES_PER_SECOND = 100_000


class Unfit(Exception):
    """Why a wheel, or a place, is passed over."""


class TooSlow(BaseException):
    """Passes the handlers in pip."""


class Wheel(NamedTuple):
    link: pip_internals.Link
    place: str
    vouched: bool  # its place was chosen for this torch


@contextlib.contextmanager
def deadline(seconds: float) -> Iterator[None]:
    def give_up(*_: Any) -> None:
        raise TooSlow

    signal.signal(signal.SIGALRM, give_up)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    except TooSlow:
        raise Unfit("it is too slow") from None
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def label_objection(label: str, request: Dict[str, Any]) -> Optional[str]:
    """extbuild reads the label, as it does for doctor."""
    if not label:
        return None
    torch = [request["torch"], request["cuda"] or "", request["hip"] or ""]
    command = [request["program"], "internal-label", f"+{label}", *torch]
    command.append("1" if request["cxx11_abi"] else "0")
    return subprocess.check_output(command, universal_newlines=True) or None


def is_tied_to_torch(path: str, request: Dict[str, Any]) -> bool:
    """Whether its requirements admit this torch's minor version alone."""
    try:
        with zipfile.ZipFile(path) as archive:
            names = fnmatch.filter(archive.namelist(), "*.dist-info/METADATA")
            metadata = archive.read(min(names, key=len)).decode("utf-8", "replace")
    except (zipfile.BadZipFile, ValueError) as error:
        raise Unfit("it is cut short, or is no wheel") from error

    major, minor = version(request["torch"]).release[:2]
    for wanted in map(requirement, re.findall(r"(?m)^Requires-Dist: *(.*\S)", metadata)):
        if not wanted or canonical(wanted.name) != "torch" or not applies(wanted):
            continue
        if not admits_torch(wanted.specifier, request["torch"]):
            raise Unfit(f"it needs torch{wanted.specifier}, and this is {request['torch']}")
        neighbours = (f"{major}.{minor - 1}.0", f"{major}.{minor + 1}.0")
        if not any(admits_torch(wanted.specifier, each) for each in neighbours):
            return True
    return False


def transfer(pip: Pip, url: str, path: str) -> None:
    started, headers = (
        time.monotonic(),
        {"Accept-Encoding": "identity", "Cache-Control": "no-store"},
    )
    with deadline(LISTING_SECONDS), open(path, "wb") as file:
        response = pip.finder.get(url, headers)
        if not response.ok:
            raise Unfit(f"the server answered {response.status_code} {response.reason}")
        for block in iter(lambda: response.raw.read(1 << 16), b""):
            file.write(block)
            allowed = LISTING_SECONDS + file.tell() / SLOWEST_BYTES_PER_SECOND
            signal.setitimer(signal.ITIMER_REAL, max(started + allowed - time.monotonic(), 0.01))
        if file.tell() < int(response.headers.get("Content-Length", 0)):
            raise Unfit("it is cut short")


def download(pip: Pip, link: pip_internals.Link, path: str) -> None:
    partial = partial_name(path)
    try:
        transfer(pip, link.url, partial)
        mismatch = pip.mismatch(link, partial)
        if mismatch:
            raise Unfit("it does not have the expected hash: " + " ".join(mismatch.split()))
        os.replace(partial, path)
    except Unfit:
        raise
    except Exception as error:
        cause: BaseException = error
        while cause.__context__:  # pip's libraries wrap it three times
            cause = cause.__context__
        host = urllib.parse.urlsplit(link.url).netloc.rpartition("@")[2]
        raise Unfit(f"its download from {host} failed: {cause}") from error
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.remove(partial)


def places_for_pip(place: str, request: Dict[str, Any]) -> Optional[List[str]]:
    """None stands for those in pip's own settings."""
    if place == "address":
        return []
    if place != "index":
        return [place]
    return Uv(request["name"], request).places if request["uv"] else None


def listed_wheels(request: Dict[str, Any]) -> Iterator[Any]:
    """Each with the pip that can download it. The user's own places come first."""
    for place in request["places"]:
        try:
            with deadline(LISTING_SECONDS):
                places = places_for_pip(place, request)
                pip = Pip(canonical(request["name"]), request, places, SILENCE_SECONDS)
        except (Unfit, Refusal) as error:
            notes.append(f"passed over the wheels of {place}: {error}")
            continue

        if pip.faults and not pip.wheels and place != "index":
            notes.append(f"passed over the wheels of {place}: {pip.faults[0][-200:]}")
        if place == "address":
            yield pip, Wheel(pip_internals.link_at(request["address"]), place, True)
        for link in pip.wheels:
            if not link.is_yanked:
                yield pip, Wheel(link, place, False)


def find(request: Dict[str, Any]) -> Dict[str, Any]:
    tried = list(request["tried"])
    for pip, wheel in listed_wheels(request):
        name = urllib.parse.unquote(wheel.link.filename)
        public, _, label = [*name.split("-"), ""][1].partition("+")
        mark = f"{request['places'].index(wheel.place)} {name}"
        if version(public) != version(request["version"].partition("+")[0]) or mark in tried:
            continue
        if request["only"] and name != request["only"]:
            continue

        tried.append(mark)
        path = os.path.join(request["folder_for_wheel"], os.path.basename(name))
        try:
            objection = label_objection(label.lower(), request)
            if objection:
                raise Unfit(objection)
            download(pip, wheel.link, path)
            vouched = is_tied_to_torch(path, request) or wheel.vouched
        except Unfit as reason:
            notes.append(f"passed over {name}: {reason}")
            continue
        return {
            "path": path,
            "sha256": checksum(path, "sha256"),
            "address": wheel.link.url,
            "names_torch": vouched,
            "tried": tried,
        }
    return {"tried": tried}


def find_by_pip(request: Dict[str, Any]) -> Dict[str, Any]:
    with working_pip(request, pip_internals.FOR_FINDING):
        return find(request)


serve(find_by_pip)
