"""Installs all that is ordinary in some requirements files or a uv project, and lists the rest."""

import os
import re
import sys
import tempfile
from typing import Any, Dict, List

from extbuild import progress
from extbuild.features import features_in
from extbuild.installed import canonical
from extbuild.installers import pip_internals, settings
from extbuild.installers.listed import Listing, local_lines, may_change_unseen, with_included
from extbuild.installers.pinned_pip import working_pip
from extbuild.installers.pip_install import PipInstall
from extbuild.installers.uv_command import UvCommand
from extbuild.installers.uv_install import ONLY_LOOKING, UvInstall
from extbuild.installers.uv_lock import locked_packages
from extbuild.packaging import USAGE, Refusal, serve
from extbuild.project_files import text_of

Answer = Dict[str, Any]  # as ListedSet in environment/listed.h

# The files from which a local project's dependencies usually come.
PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg", "requirements.txt")


def uv_command(request: Dict[str, Any], *verb: str) -> UvCommand:
    words = [request["uv"], *verb, *request["arguments"]]
    return UvCommand(words, os.getcwd(), dict(os.environ))


def listing_for(request: Dict[str, Any], project: str) -> Listing:
    try:
        return Listing(request, features_in(project))
    except ValueError as error:
        what, fix = "cannot read the features in pyproject.toml", "correct that file"
        raise Refusal(USAGE, "usage", what, str(error), fix) from error


def answer_of(listing: Listing, files: List[str], lasts: bool, again: bool = False) -> Answer:
    items, paths = list(listing.items.values()), list(map(os.path.abspath, files))
    listed = {"items": items, "files": paths, "lasts": lasts, "again": again}
    return {"listed": listed, "ordinary": listing.ordinary}


def sync(request: Dict[str, Any], scratch: str) -> Answer:
    command = uv_command(request, "sync")
    moved_to = command.value("--directory") or os.environ.get("UV_WORKING_DIR", "")
    command.folder = os.path.join(command.folder, moved_to)
    project = command.project_folder()
    listing = listing_for(request, project)
    if listing.only_lists:
        what, fix = "sync cannot only list or only make wheels", "use: uv export; then extbuild -r"
        raise Refusal(USAGE, "usage", what, "uv shows what it builds only by installing it", fix)

    run = UvInstall(listing, scratch, command, text_of(project, "pyproject.toml"))
    run.run(list(locked_packages(command.lock_folder())))

    root = command.lock_folder()
    local = r'(?m)^source = \{ (?:editable|directory|virtual) = "([^"]+)"'
    folders = [project, *re.findall(local, text_of(root, "uv.lock"))]
    files = [os.path.join(root, each, name) for each in folders for name in PROJECT_FILES]
    files += [os.path.join(root, "uv.lock"), os.path.join(root, "uv.toml"), *settings.uv_files()]
    answer = answer_of(listing, files, lasts=not command.has(*ONLY_LOOKING))
    return {**answer, "arguments": run.words}


def install_by_uv(request: Dict[str, Any], scratch: str) -> Answer:
    listing = listing_for(request, ".")
    files = with_included([*request["files"], *settings.files_named_by_uv_variables()])
    text = "\n".join(map(text_of, files))
    command = uv_command(request, "pip", "install", "--python", sys.executable)
    named = [canonical(name) for name in re.findall(r"(?m)^\s*(\w[\w.-]*)", text)]
    UvInstall(listing, scratch, command, text).run(named)

    # We watch the folders that we build. Only uv can tell whether any other has changed.
    ours = [item["target"] for item in listing.items.values()]
    others = [path for path in local_lines(text) if os.path.abspath(path) not in ours]
    lasts = not may_change_unseen(files) and not others
    return answer_of(listing, [*files, "pyproject.toml", "uv.toml", *settings.uv_files()], lasts)


def install_by_pip(request: Dict[str, Any], scratch: str) -> Answer:
    listing = listing_for(request, ".")
    files = with_included([*request["files"], *settings.files_named_by_pip_settings()])
    run = PipInstall(listing, scratch)
    with working_pip(request, pip_internals.FOR_INSTALLING):
        run.install(request["arguments"])

    lasts = run.lasts and not may_change_unseen(files)
    files += ["pyproject.toml", *settings.pip_files()]
    return answer_of(listing, files, lasts, again=run.guessed)


def work(request: Dict[str, Any]) -> Answer:
    os.environ.update(request["variables"])
    progress.open_to_descendants()
    if request.get("dry_run"):
        os.environ["EXTBUILD_COMPILES_NOTHING"] = "1"

    with tempfile.TemporaryDirectory() as scratch:
        if request["sync"]:
            return sync(request, scratch)
        if request["uv"]:
            return install_by_uv(request, scratch)
        return install_by_pip(request, scratch)


serve(work)
