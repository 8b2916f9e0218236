"""The build backend, by PEP 517 and 660.

A project with an extbuild.yaml may declare it; see docs/pip.md. take_over.py also puts it in the
place of the backend of a project that knows nothing of extbuild."""

import hashlib
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Callable, Dict, List, Optional

from extbuild import program, progress
from extbuild.features import Settings, features_in, setting_words
from extbuild.installed import canonical
from extbuild.installers import pip_internals, uv_command
from extbuild.metadata import Project, metadata_text, static_metadata, write_dist_info
from extbuild.packaging import applies, requirement
from extbuild.project_files import OUR_BACKEND, backend_of, name_of, text_of
from extbuild.sdist import write_sdist
from extbuild.take_over import BUILD, MODE
from extbuild.target import Target, find_target, obtain_target, outside_variables, users_folder

Result = Dict[str, Any]  # what extbuild prints with --json

# The config settings that are for this backend. Any others are for the project.
OWN_SETTINGS = ("python", "args")


def is_declared() -> bool:
    return backend_of(".") == OUR_BACKEND


def hands_over() -> bool:
    return os.environ.get(MODE, BUILD) != BUILD


def own_setting(settings: Settings, name: str) -> List[str]:
    value = (settings or {}).get(name) or []
    return [value] if isinstance(value, str) else list(value)


def run_extbuild(arguments: List[str], variables: Dict[str, str]) -> Result:
    """Ends this process if extbuild fails, which has then said why."""
    command = [os.environ.get("EXTBUILD_PROGRAM") or program(), *arguments, "--json"]
    with tempfile.TemporaryFile() as output:
        with subprocess.Popen(command, stdout=output, stderr=subprocess.PIPE, env=variables) as run:
            for line in run.stderr or []:
                sys.stderr.buffer.write(line)
                sys.stderr.buffer.flush()
                progress.say(line.decode("utf-8", "replace").rstrip())
        if run.returncode:
            sys.exit(run.returncode)
        output.seek(0)
        return dict(json.loads(output.read()))


def declared_project() -> Project:
    return Project(run_extbuild(["list", "./extbuild.yaml"], outside_variables()))


def features_of(name: str) -> List[str]:
    if MODE not in os.environ:
        return []
    return features_in(users_folder()).get(canonical(name), [])


def build_folder(folder: str, settings: Settings, target: Target, options: List[str]) -> Result:
    folder = os.path.abspath(folder)
    variables = dict(target.variables)
    if pip_internals.is_unpacked_release(folder) or uv_command.is_unpacked_release(folder):
        variables["EXTBUILD_UNPACKED"] = "1"

    source, words = os.path.join(folder, "extbuild.yaml"), ["--for-installer"]
    if backend_of(folder) != OUR_BACKEND:
        source = folder
        for_project = {
            key: each for key, each in (settings or {}).items() if key not in OWN_SETTINGS
        }
        words += [f"--config-settings={word}" for word in setting_words(for_project)]
    for text in own_setting(settings, "args") or [os.environ.get("EXTBUILD_ARGS", "")]:
        words += shlex.split(text)
    words += ["--python", target.python, *options]

    def build_with(features: List[str]) -> Result:
        switches = [f"--{each}" for each in features]
        return run_extbuild(["build", source, *switches, *words], variables)

    # Features go by the package's name, which is only a guess until the project has been asked.
    guessed = features_of(name_of(folder))
    result = build_with(guessed)
    if features_of(result["name"]) == guessed:
        return result
    return build_with(features_of(result["name"]))


def describe(folder: str, settings: Settings) -> Optional[str]:
    """The project's metadata. None if it shows only in a build, and this is a dry run."""
    target = obtain_target(own_setting(settings, "python"), for_wheel=False)
    with tempfile.TemporaryDirectory() as scratch:
        options = ["--wheel-dir", scratch]
        result = build_folder(folder, settings, target, [*options, "--dry-run", "-q"])
        if not result["version"]:
            static = static_metadata(folder)
            if static or os.environ.get("EXTBUILD_COMPILES_NOTHING"):
                return static
            progress.say(f"compiling {name_of(folder)}, since only its build tells what it needs")
            result = build_folder(folder, settings, target, options)
    return metadata_text(result["name"], result["version"], result["requirements"])


def metadata_here(settings: Settings) -> str:
    described = describe(".", settings) or metadata_text(name_of("."), "0", [])
    if is_declared():
        return declared_project().metadata(described.encode()).decode()
    return described


def hand_over(settings: Settings, editable: bool) -> None:
    """The failure keeps the installer from installing or caching anything for this project."""
    place = tempfile.mkdtemp(dir=os.environ[MODE])
    if os.path.exists("PKG-INFO") and not os.path.exists(".git"):
        shutil.copytree(".", os.path.join(place, "tree"), symlinks=True)
    notice = {"folder": os.getcwd(), "editable": editable, "settings": setting_words(settings)}
    with open(os.path.join(place, "part"), "w") as file:
        json.dump(notice, file)
    os.rename(os.path.join(place, "part"), os.path.join(place, "notice.json"))
    sys.exit("extbuild will build this one")


def note_torch(result: Result) -> None:
    """`extbuild run` holds this against the torch that the installer leaves."""
    if os.environ.get("EXTBUILD_BUILT"):
        with open(os.environ["EXTBUILD_BUILT"], "a") as file:
            print(result["name"], result["toolchain"]["torch"], file=file)


def build(wheel_directory: str, settings: Settings, editable: bool) -> str:
    if hands_over():
        hand_over(settings, editable)

    target = obtain_target(own_setting(settings, "python"), for_wheel=True)
    with tempfile.TemporaryDirectory() as scratch:
        options = ["--wheel-dir", scratch, "-e"] if editable else ["--wheel-dir", scratch]
        result = build_folder(".", settings, target, options)
        note_torch(result)
        wheel = Path(str(result["wheel"]))
        if not is_declared():
            shutil.move(str(wheel), os.path.join(wheel_directory, wheel.name))
            return wheel.name

        # A torch that was installed for the build alone has to be the one at run time too.
        pin = None if target.is_users else result["toolchain"]["torch"].partition("+")[0]
        return declared_project().write_wheel(wheel, Path(wheel_directory), pin)


def stated_torch() -> str:
    """The requirement for a torch of the build's own."""
    if os.environ.get("EXTBUILD_TORCH"):
        return os.environ["EXTBUILD_TORCH"]
    for text in declared_project().requirements if is_declared() else []:
        wanted = requirement(text)
        if wanted and canonical(wanted.name) == "torch" and applies(wanted):
            return str(text)
    return "torch"


def get_requires_for_build_wheel(config_settings: Settings = None) -> List[str]:
    needs = []
    if "tool.extbuild" in text_of(users_folder(), "pyproject.toml"):
        needs.append("tomli; python_version < '3.11'")
    if os.environ.get("EXTBUILD_TORCH") == "":  # the source is only to be handed over
        return needs

    search = find_target(own_setting(config_settings, "python"), for_wheel=False)
    if search.target:
        return needs
    # A locked torch may be on an index that uv offers to no build. obtain_target installs it.
    if not search.locked:
        needs.append(stated_torch())
    if not is_declared():
        needs.append("setuptools")
    return needs


get_requires_for_build_editable = get_requires_for_build_wheel


def build_wheel(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: Optional[str] = None
) -> str:
    return build(wheel_directory, config_settings, editable=False)


def build_editable(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: Optional[str] = None
) -> str:
    return build(wheel_directory, config_settings, editable=True)


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    project = declared_project()
    return write_sdist(Path(sdist_directory), project.stem, project.metadata(None))


def prepare_metadata(metadata_directory: str, config_settings: Settings = None) -> str:
    if not hands_over():
        return write_dist_info(metadata_directory, metadata_here(config_settings))

    # uv may ask in each of its runs, and only the first one brings a torch along.
    subject = [text_of("PKG-INFO") or os.getcwd(), *setting_words(config_settings)]
    answer = os.path.join(os.environ[MODE], hashlib.sha256(ascii(subject).encode()).hexdigest())
    metadata = text_of(answer) or metadata_here(config_settings)
    with open(answer, "w", encoding="utf-8") as file:
        file.write(metadata)
    return write_dist_info(metadata_directory, metadata)


def hooks_for_take_over() -> Dict[str, Callable[..., Any]]:
    """The hooks for metadata are offered only here. Without them an installer reads the wheel,
    which alone can say that it needs the very torch that it was built with."""
    return {
        "get_requires_for_build_wheel": get_requires_for_build_wheel,
        "get_requires_for_build_editable": get_requires_for_build_editable,
        "prepare_metadata_for_build_wheel": prepare_metadata,
        "prepare_metadata_for_build_editable": prepare_metadata,
        "build_wheel": build_wheel,
        "build_editable": build_editable,
    }
