"""What the two installers' ways to a source release share."""

import contextlib
import gzip
import hashlib
import os
import re
import tarfile
from typing import Any, Iterable, NamedTuple

from extbuild.packaging import FAILED, Refusal

FILE_TIME = 946684800  # any fixed time that a wheel can hold


class Release(NamedTuple):
    version: str
    details: Any  # what its installer needs to download it


def is_pinned(specifier: Any) -> bool:
    return any(each.operator in ("==", "===") and "*" not in each.version for each in specifier)


def without_secrets(place: str) -> str:
    address, _, query = place.partition("?")
    address = re.sub(r"://(?:[^/]*@)?([^/]*)(?:/t/[^/]+)?", r"://\1", address)
    is_secret = re.compile(r"[^=]*(token|sig|key|secret|pass|credential|auth)", re.IGNORECASE).match
    return "?".join([address, *(each for each in query.split("&") if not is_secret(each))])


def saved_folder(downloads: str, name: str, places: Iterable[str]) -> str:
    """Each set of indexes has its own, so that offline one cannot stand in for another."""
    public = map(without_secrets, places)
    key = hashlib.sha256("\n".join([name, *public]).encode()).hexdigest()
    folder = os.path.join(downloads, key[:16])
    os.makedirs(folder, exist_ok=True)
    return folder


def partial_name(path: str) -> str:
    return f"{path}.{os.urandom(6).hex()}.part"


def pack(tree: str, top: str, path: str) -> None:
    """The same tree gives the same bytes, and so keeps its folder and its compiled files."""

    def plain(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.mtime, member.uid, member.gid, member.uname, member.gname = FILE_TIME, 0, 0, "", ""
        return member

    partial = partial_name(path)
    with contextlib.ExitStack() as stack:
        file = stack.enter_context(open(partial, "wb"))
        stream = stack.enter_context(gzip.GzipFile("", "wb", 1, file, mtime=0))
        stack.enter_context(tarfile.open(fileobj=stream, mode="w")).add(tree, top, filter=plain)
    os.replace(partial, path)


def cannot_download(subject: str, why: str) -> Refusal:
    fix = "check the network, and the index and credentials in your installer's settings"
    return Refusal(FAILED, "download", f"cannot download {subject}", why, fix)


def wrong_checksum(subject: str, why: str) -> Refusal:
    fix = "check the index; change the checksum only if you trust the new file"
    return Refusal(FAILED, "checksum", f"{subject} does not have the expected checksum", why, fix)
