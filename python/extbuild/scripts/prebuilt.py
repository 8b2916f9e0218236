"""Finds and downloads the next wheel of a release that may suit this torch.

Whether it does is for extbuild's checks to say. A place that is down or slow is given up soon."""

import contextlib
import fnmatch
import os
import re
import signal
import subprocess
import sys
import time
import urllib.parse
import zipfile
from typing import Any, Dict, Iterator, List, NamedTuple, Optional

from extbuild.installed import canonical
from extbuild.installers.index import partial_name
from extbuild.installers.pip import Pip, checksum, pip
from extbuild.installers.uv import Uv
from extbuild.packaging import Refusal, admits_torch, applies, notes, requirement, serve, version

SILENCE_SECONDS, LISTING_SECONDS = 4, 6
SLOWEST_BYTES_PER_SECOND = 100_000


class Unfit(Exception):
    """Why a wheel, or a place, is passed over."""


class TooSlow(BaseException):
    """Passes the handlers in pip."""


class Wheel(NamedTuple):
    link: Any
    place: str
    vouched: bool  # its place was chosen for this torch


class Finder(Pip):
    def __init__(self, request: Dict[str, Any], places: Optional[List[str]]) -> None:
        """With no places, it looks where pip would."""
        self.places = places
        super().__init__(canonical(request["name"]), request)

    def adjust(self, options: Any) -> None:
        options.timeout, options.retries = SILENCE_SECONDS, 0
        if self.places is not None:
            addresses = [each for each in self.places if "://" in each]
            folders = [each for each in self.places if os.path.isdir(each)]
            indexes = addresses + [pip("utils.urls").path_to_url(each) for each in folders]
            options.index_url, *options.extra_index_urls = indexes or [""]
            options.no_index, options.find_links = not indexes, list(self.places)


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


def transfer(finder: Finder, url: str, path: str) -> None:
    started, headers = (
        time.monotonic(),
        {"Accept-Encoding": "identity", "Cache-Control": "no-store"},
    )
    with deadline(LISTING_SECONDS), open(path, "wb") as file:
        response = finder.session.get(url, headers=headers, stream=True)
        if not response.ok:
            raise Unfit(f"the server answered {response.status_code} {response.reason}")
        for block in iter(lambda: response.raw.read(1 << 16), b""):
            file.write(block)
            allowed = LISTING_SECONDS + file.tell() / SLOWEST_BYTES_PER_SECOND
            signal.setitimer(signal.ITIMER_REAL, max(started + allowed - time.monotonic(), 0.01))
        if file.tell() < int(response.headers.get("Content-Length", 0)):
            raise Unfit("it is cut short")


def download(finder: Finder, link: Any, path: str) -> None:
    partial = partial_name(path)
    try:
        transfer(finder, link.url.partition("#")[0], partial)
        mismatch = finder.mismatch(link, partial)
        if mismatch:
            raise Unfit("it does not have the expected hash: " + " ".join(mismatch.split()))
        os.replace(partial, path)
    except Unfit:
        raise
    except Exception as error:
        cause: BaseException = error
        while cause.__context__:  # pip's libraries wrap it three times
            cause = cause.__context__
        raise Unfit(
            f"its download from {link.netloc.rpartition('@')[2]} failed: {cause}"
        ) from error
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.remove(partial)


def listed_wheels(request: Dict[str, Any]) -> Iterator[Any]:
    """Each with the finder that can download it. The user's own places come first."""
    for place in request["places"]:
        try:
            with deadline(LISTING_SECONDS):
                if place == "index":
                    uv = Uv(request["name"], request) if request["uv"] else None
                    finder = Finder(request, uv.places if uv else None)
                else:
                    finder = Finder(request, [] if place == "address" else [place])
        except (Unfit, Refusal) as error:
            notes.append(f"passed over the wheels of {place}: {error}")
            continue

        if finder.faults and not finder.wheels and place != "index":
            notes.append(f"passed over the wheels of {place}: {finder.faults[0][-200:]}")
        if place == "address":
            yield finder, Wheel(pip("models.link").Link(request["address"]), place, True)
        for link in finder.wheels:
            if not getattr(link, "is_yanked", False):
                yield finder, Wheel(link, place, False)


def find(request: Dict[str, Any]) -> Dict[str, Any]:
    sys.path += filter(None, [request["pip"]])
    tried = list(request["tried"])
    for finder, wheel in listed_wheels(request):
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
            download(finder, wheel.link, path)
            vouched = is_tied_to_torch(path, request) or wheel.vouched
        except Unfit as reason:
            notes.append(f"passed over {name}: {reason}")
            continue
        return {
            "path": path,
            "sha256": checksum(path, "sha256"),
            "address": wheel.link.url.partition("#")[0],
            "names_torch": vouched,
            "tried": tried,
        }
    return {"tried": tried}


serve(find)
