"""Runs `pip install` in this process, less the projects that compile against torch.

pip reads the files, resolves, downloads and checks hashes as ever. It is given the metadata of
those projects without building them, and they are then taken out of what it installs."""

import glob
import importlib.util
import logging
import os
import re
import sys
import tempfile
from typing import Any, Dict, List

from extbuild.hooks import describe, metadata_text, name_of, write_dist_info
from extbuild.installed import canonical
from extbuild.installers.listed import Listing, folder_in, installer_failed
from extbuild.installers.pip import pip
from extbuild.packaging import FAILED, Refusal, version
from extbuild.take_over import compiles_against_torch, keep_no_wheels, setting_words, text_of

OLDEST_PIP = "21.3"
ANY_VERSION = "9999"  # until torch is there, and setup.py can be asked


def released_metadata(folder: str) -> str:
    """An older setuptools kept the requirements in a file of their own, under [extra:marker]."""
    metadata = text_of(folder, "PKG-INFO").partition("\n\n")[0]
    found = dict(re.findall(r"(?m)^(Name|Version): *(\S+)", metadata))
    requirements = re.findall(r"(?m)^Requires-Dist: *(.*\S)", metadata)
    patterns = [os.path.join(glob.escape(folder), up, "*.egg-info") for up in ("", "*")]
    infos = [] if requirements else [path for each in patterns for path in glob.glob(each)]
    condition = ""
    for line in filter(None, text_of(infos[0], "requires.txt").splitlines() if infos else []):
        if line.startswith("["):
            extra, _, marker = line.strip("[]").partition(":")
            parts = [f'extra == "{extra}"'] * bool(extra) + [f"({marker})"] * bool(marker)
            condition = " ; " + " and ".join(parts)
        else:
            requirements.append(line + condition)
    return metadata_text(found["Name"], found["Version"], requirements)


def settings_of(line: Any) -> Dict[str, Any]:
    older = getattr(line, "global_options", None)
    return {**(getattr(line, "config_settings", None) or {}), "--global-option": older or []}


def files_in_settings() -> List[str]:
    """Those that pip reads unasked, since its configuration or a variable names them."""
    options = pip("commands").create_command("install").parse_args([])[0]
    return [*options.constraints, *options.requirements]


def configuration_files() -> List[str]:
    kinds = pip("configuration").get_configuration_files().values()
    return [os.environ.get("PIP_CONFIG_FILE", ""), *(path for kind in kinds for path in kind)]


class Errors(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.lines: List[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.lines.append(self.format(record))


class PipInstall:
    def __init__(self, listing: Listing, scratch: str) -> None:
        self.listing, self.scratch = listing, scratch
        self.taken: List[Any] = []
        self.names: List[str] = []
        self.settings: Dict[str, List[str]] = {}  # also of lines that pip finds satisfied
        self.guessed = False
        self.lasts = True  # nothing came from a place that pip would look at again

    def metadata_for(self, line: Any, folder: str) -> str:
        if re.search(r"(?m)^Version:", text_of(folder, "PKG-INFO")) and not folder_in(
            line.link.url
        ):
            return released_metadata(folder)
        if importlib.util.find_spec("torch"):
            return describe(folder, settings_of(line))
        self.guessed = True
        return metadata_text(line.name or name_of(folder), ANY_VERSION, [])

    def take(self, line: Any) -> None:
        metadata = self.metadata_for(line, line.unpacked_source_directory)
        place = tempfile.mkdtemp(dir=self.scratch)
        line.metadata_directory = os.path.join(place, write_dist_info(place, metadata))
        if not line.name:
            line._set_requirement()
        self.taken.append(line)

    def list_line(self, line: Any, release: str, extras: List[str]) -> None:
        name, link = canonical(line.name), line.link
        brackets = "[{}]".format(",".join(extras)) if extras else ""
        more = {"settings": setting_words(settings_of(line)), "editable": bool(line.editable)}
        if link.is_vcs and not line.editable:
            self.listing.add(name, f"{name}{brackets} @ {link.url}", **more)
        elif link.is_vcs or folder_in(link.url):
            self.listing.add(name, line.unpacked_source_directory + brackets, **more)
        else:
            more["archive"] = self.listing.keep(name, release, line.unpacked_source_directory)
            place = f" @ {link.url}" if line.original_link else f"=={release}"
            hashed = bool(line.has_hash_options)
            self.listing.add(name, name + brackets + place, no_prebuilt=hashed, **more)

    def sort_out(self, resolver: Any, roots: List[Any], chosen: Any) -> None:
        # Those whose metadata came from the index have not been unpacked yet.
        resolver.factory.preparer.prepare_linked_requirements_more(chosen.requirements.values())
        candidates = list(resolver._result.mapping.values())
        self.names = [str(each.project_name) for each in candidates]
        for candidate in candidates:
            line, name = candidate.get_install_requirement(), candidate.project_name
            if any(line is each for each in self.taken):
                kin = [each for each in candidates if each.project_name == name]
                extras = sorted({extra for each in kin for extra in getattr(each, "extras", ())})
                self.list_line(line, str(candidate.version), extras)
                chosen.requirements.pop(name, None)
            elif line and line.original_link and not line.editable:
                self.lasts = False

        for root in filter(lambda root: root.name and setting_words(settings_of(root)), roots):
            self.settings[canonical(root.name)] = setting_words(settings_of(root))

    def patch(self) -> None:
        source = pip("distributions.sdist").SourceDistribution
        resolver = pip("resolution.resolvelib.resolver").Resolver
        prepare, resolve = source.prepare_distribution_metadata, resolver.resolve

        def prepare_or_take(each: Any, *args: Any, **options: Any) -> None:
            if compiles_against_torch(each.req.unpacked_source_directory):
                self.take(each.req)
            else:
                prepare(each, *args, **options)

        def resolve_and_sort(each: Any, roots: List[Any], *args: Any, **options: Any) -> Any:
            chosen = resolve(each, roots, *args, **options)
            self.sort_out(each, roots, chosen)
            return chosen

        source.prepare_distribution_metadata = prepare_or_take
        resolver.resolve = resolve_and_sort
        keep_no_wheels(pip("cache"))

    def run(self, arguments: List[str]) -> None:
        found = importlib.import_module("pip").__version__
        fix = f"{sys.executable} -m pip install --upgrade pip"
        if version(found) < version(OLDEST_PIP):
            raise Refusal(
                FAILED, "installer", f"-r needs pip {OLDEST_PIP}", f"this is {found}", fix
            )

        self.patch()
        errors = Errors()
        logging.getLogger("pip._internal").addHandler(errors)
        quiet = ["--no-input", "--progress-bar=off", "--disable-pip-version-check"]
        try:
            status = pip("cli.main").main(["install", "--no-warn-conflicts", *quiet, *arguments])
        except SystemExit as failure:
            status = failure.code
        if status:
            why = "\n".join(errors.lines) or "a project could not be described; see above"
            if "no such option: --config-settings" in why:
                what = "settings on a line of requirements need pip 23.1"
                raise Refusal(FAILED, "installer", what, f"this is {found}", fix)
            raise installer_failed("pip could not install the requirements", why)

        self.listing.add_satisfied(self.names)
        for name, words in self.settings.items():
            if name in self.listing.items:
                self.listing.items[name]["settings"] = words
