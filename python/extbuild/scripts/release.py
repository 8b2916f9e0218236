"""Has the user's installer choose and download the source release for a requirement."""

from typing import Any, Dict, Optional, Union

from extbuild.installed import canonical
from extbuild.installers import pip_internals
from extbuild.installers.index import Release, is_pinned
from extbuild.installers.pinned_pip import working_pip
from extbuild.installers.pip import Pip
from extbuild.installers.uv import Uv
from extbuild.packaging import FAILED, USAGE, Refusal, admits, notes, requirement, serve, version

Installer = Union[Pip, Uv]


def installed_release(installer: Installer, wanted: Any, installed: str) -> Optional[Release]:
    """Adding ops to a package should not change its version."""
    if not version(installed) or is_pinned(wanted.specifier):
        return None
    public = version(installed).public
    if not admits(wanted.specifier, public):
        return None

    release = installer.choose(wanted.specifier & f"=={public}")
    if release:
        notes.append(f"keeping to {wanted.name} {installed}, the installed release")
    else:
        notes.append(
            f"the index has no source for the installed {wanted.name} {installed}, "
            "or a constraint rules it out; taking its newest that fits"
        )
    return release


def absence(installer: Installer, wanted: Any, offline: bool) -> Refusal:
    newest, has_wheels, remarks = installer.survey()
    if not newest and not has_wheels:
        what = f"nothing is named '{wanted.name}'"
        why = (
            "it is not a source folder here, a recipe, a name in the address table, "
            "or on your package index"
        )
        fix = "check the spelling, or give the folder or address of its source"
    else:
        bound = wanted.specifier or " that suits this Python"
        what = f"your package index has no source for {wanted.name}{bound}"
        why = f"its newest source release is {newest}" if newest else "it has only wheels"
        fix = "name another version, or give the project's git address"
    if offline:
        fix = "drop --offline, or give the folder of its source"
    refusal = Refusal(USAGE, "target", what, "\n".join([why, *remarks]), fix)
    if has_wheels and not offline:
        refusal.fields["metadata"] = installer.wheel_metadata()
    return refusal


def fetch(request: Dict[str, Any]) -> Dict[str, Any]:
    wanted = requirement(request["requirement"])
    if not wanted or wanted.marker or wanted.url:
        raise Refusal(
            USAGE,
            "target",
            f"'{request['requirement']}' is not something extbuild can build",
            "what follows the name is not a range of versions",
            "write it as NAME==VERSION or NAME>=1,<2, with no marker",
        )

    name = canonical(wanted.name)
    try:
        installer: Installer = Uv(name, request) if request["uv"] else Pip(name, request)
        installed = "" if request["upgrade"] else request["installed"].get(name, "")
        release = installed_release(installer, wanted, installed)
        release = release or installer.choose(wanted.specifier)
        if not release:
            raise absence(installer, wanted, request["offline"])
        archive = installer.download(release)
    except OSError as error:
        fix = "check that EXTBUILD_HOME is writable and has room"
        raise Refusal(FAILED, "file", f"cannot fetch {name}", str(error), fix) from error
    return {"release": f"{wanted.name}=={release.version}", "archive": archive}


def fetch_by_installer(request: Dict[str, Any]) -> Dict[str, Any]:
    if request["uv"]:
        return fetch(request)
    with working_pip(request, pip_internals.FOR_FINDING):
        return fetch(request)


serve(fetch_by_installer)
