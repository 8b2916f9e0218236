"""Lock files by PEP 751. uv installs all of one or nothing, so it is given a shortened copy."""

import os
import re
import tempfile
from typing import IO, Collection, List

from extbuild.installed import canonical
from extbuild.installers.settings import anchored
from extbuild.packaging import USAGE, Refusal
from extbuild.toml import read_toml, toml_text


def is_pylock(path: str) -> bool:
    return bool(re.fullmatch(r"pylock(\.[^.]+)?\.toml", os.path.basename(path)))


class Pylock:
    def __init__(self, path: str) -> None:
        try:
            document = read_toml(path)
        except ValueError as error:
            raise Refusal(
                USAGE, "usage", f"cannot read {path}", str(error), "correct it"
            ) from error
        if not document:
            what, fix = f"cannot read {path}", "download it, and give the path of the copy"
            raise Refusal(USAGE, "usage", what, "it is empty, or is not a file here", fix)

        self.document = anchored(document, ("path",), os.path.dirname(os.path.abspath(path)))
        self.copies: List[IO[bytes]] = []

    def names(self) -> List[str]:
        return [canonical(each.get("name", "")) for each in self.document.get("packages", [])]

    def copy_without(self, names: Collection[str], scratch: str) -> str:
        """Its addresses may hold passwords, so the path is a link to a file that ends with us."""
        packages = zip(self.names(), self.document.get("packages", []))
        kept = [package for name, package in packages if name not in names]
        copy = tempfile.TemporaryFile()  # noqa: SIM115
        copy.write(toml_text({**self.document, "packages": kept}).encode())
        copy.flush()
        self.copies.append(copy)

        path = os.path.join(tempfile.mkdtemp(dir=scratch), "pylock.toml")
        os.symlink(f"/proc/{os.getpid()}/fd/{copy.fileno()}", path)
        return path
