"""Installs all that is ordinary in some requirements files or a uv project, and lists the rest."""

import os
import re
import sys
import tempfile
from typing import Any, Dict, List

from extbuild.installed import canonical
from extbuild.installers.listed import Listing, may_change_unseen, with_included
from extbuild.installers.pip_install import PipInstall, configuration_files, files_in_settings
from extbuild.installers.uv_install import UvInstall
from extbuild.packaging import USAGE, Refusal, serve
from extbuild.take_over import features_in, text_of


def names_in(pattern: str, text: str) -> List[str]:
    return [canonical(name) for name in re.findall(pattern, text)]


def files_in_uv_variables() -> List[str]:
    return " ".join(os.environ.get(name, "") for name in ("UV_CONSTRAINT", "UV_OVERRIDE")).split()


def sync(request: Dict[str, Any], listing: Listing, scratch: str) -> Dict[str, Any]:
    command = [request["uv"], "sync", *request["arguments"]]
    named = names_in(r'(?m)^name = "([^"]+)"', text_of("uv.lock"))
    UvInstall(listing, scratch, command, text_of("pyproject.toml")).run(request["variables"], named)

    local = r'(?m)^source = \{ (?:editable|directory|virtual) = "([^"]+)"'
    folders = [".", *re.findall(local, text_of("uv.lock"))]
    files = [
        os.path.join(each, name) for each in folders for name in ("pyproject.toml", "setup.py")
    ]
    return {"files": [*map(os.path.abspath, [*files, "uv.lock", "uv.toml"])], "lasts": True}


def install(request: Dict[str, Any], listing: Listing, scratch: str) -> Dict[str, Any]:
    unasked = files_in_uv_variables() if request["uv"] else files_in_settings()
    files = with_included([*request["files"], *unasked])
    settings = ["pyproject.toml", *(["uv.toml"] if request["uv"] else configuration_files())]
    answer = {"files": [*files, *map(os.path.abspath, filter(None, settings))], "again": False}
    answer["lasts"] = not may_change_unseen(files)
    if request["uv"]:
        text = "\n".join(map(text_of, files))
        command = [request["uv"], "pip", "install", "--python", sys.executable]
        run = UvInstall(listing, scratch, command + request["arguments"], text)
        run.run(request["variables"], names_in(r"(?m)^\s*(\w[\w.-]*)", text))
        answer["lasts"] = answer["lasts"] and not re.search(r"(?m)^\s*[./]", text)
        return answer

    os.environ.update(request["variables"])
    by_pip = PipInstall(listing, scratch)
    by_pip.run(request["arguments"])
    return {**answer, "lasts": answer["lasts"] and by_pip.lasts, "again": by_pip.guessed}


def work(request: Dict[str, Any]) -> Dict[str, Any]:
    try:
        listing = Listing(request, features_in("."))
    except ValueError as error:
        what, fix = "cannot read the features in pyproject.toml", "correct that file"
        raise Refusal(USAGE, "usage", what, str(error), fix) from error

    with tempfile.TemporaryDirectory() as scratch:
        answer = (sync if request["sync"] else install)(request, listing, scratch)
    return {"listed": {**answer, "items": list(listing.items.values())}}


serve(work)
