"""Reads a command line of uv: its options, its project, and the environment that it changes."""

import functools
import os
import re
import subprocess
from typing import Dict, Iterable, Iterator, List, NamedTuple, Optional

from extbuild.project_files import nearest_folder_with

PROJECT_VERBS = ("sync", "run", "add", "remove", "lock", "export", "tree", "version", "build")
OTHER_VERBS = ("pip", "tool", "venv", "python", "init")
# These may come before the verb, with a value that could be mistaken for one.
PATH_OPTIONS = ("--directory", "--project", "--cache-dir", "--config-file")


class Option(NamedTuple):
    name: str  # the long one if uv's help has it; or a word that is no option
    value: Optional[str]

    def word(self) -> str:
        return self.name if self.value is None else f"{self.name}={self.value}"


class Spelling(NamedTuple):
    long_name: str
    takes_value: bool


def is_unpacked_release(folder: str) -> bool:
    return bool(re.search(r"/sdists-v\d+/(index|pypi)/", folder))


def is_build_environment(prefix: str) -> bool:
    return bool(re.search(r"/builds-v\d+/", prefix))


@functools.lru_cache(maxsize=None)
def spellings_of(program: str, *verbs: str) -> Dict[str, Spelling]:
    """From its own help, so that an option of a later uv is read rightly too."""
    command = [program, *verbs, "--help"]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    text = re.sub(r"\x1b\[[\d;]*m", "", done.stdout.decode("utf-8", "replace"))
    spellings = {}
    for short, name, value in re.findall(r"(?m)^ {2,6}(?:(-\w), )?(--[\w-]+)( <)?", text):
        spellings[name] = Spelling(name, bool(value))
        if short:
            spellings[short] = spellings[name]
    return spellings


def read_options(words: List[str], spellings: Dict[str, Spelling]) -> Iterator[Option]:
    rest = list(words)
    while rest:
        word = rest.pop(0)
        is_long = word.startswith("--")
        name = word.partition("=")[0] if is_long else word[:2]
        attached = word[len(name) :]
        if name not in spellings:
            yield Option(word, None)
        elif not spellings[name].takes_value:
            yield Option(spellings[name].long_name, None)
            if attached and not is_long:  # more switches in the same word, as in -qU
                rest.insert(0, f"-{attached}")
        elif attached:
            yield Option(spellings[name].long_name, re.sub(r"^=", "", attached))
        else:
            yield Option(spellings[name].long_name, rest.pop(0) if rest else None)


class UvCommand:
    """`folder` is the one that uv works in, and `variables` are those that it was given."""

    def __init__(self, words: List[str], folder: str, variables: Dict[str, str]) -> None:
        self.program, self.folder, self.variables = words[0], folder, variables
        self.verb, rest = "", words[1:]
        for index, word in enumerate(rest):
            if word in PROJECT_VERBS + OTHER_VERBS and words[index] not in PATH_OPTIONS:
                self.verb = rest.pop(index)
                break

        help_verbs = ["pip", "install"] if self.verb == "pip" else [self.verb]
        self.spellings = spellings_of(self.program, *help_verbs)
        self.options: List[Option] = []
        for option in read_options(rest, self.spellings):
            is_command_to_run = self.verb == "run" and not option.name.startswith("-")
            if is_command_to_run:
                break
            is_repeated = option in self.options and option.name in self.spellings
            if not is_repeated:
                self.options.append(option)

    def has(self, *names: str) -> bool:
        return any(option.name in names for option in self.options)

    def value(self, name: str) -> str:
        values = [option.value for option in self.options if option.name == name]
        return (values[-1] if values else None) or ""

    def words_without(self, names: Iterable[str]) -> List[str]:
        return [option.word() for option in self.options if option.name not in names]

    def project_folder(self) -> str:
        named = self.value("--project") or self.variables.get("UV_PROJECT", "")
        start = os.path.join(self.folder, named)
        return nearest_folder_with("pyproject.toml", start) or start

    def lock_folder(self) -> str:
        """A member of a workspace has no lock file of its own."""
        return nearest_folder_with("uv.lock", self.project_folder()) or self.project_folder()

    def target_python(self) -> Optional[str]:
        if self.verb == "pip":
            variables = ("UV_PYTHON", "VIRTUAL_ENV", "CONDA_PREFIX")
            named = [self.value("--python"), *(self.variables.get(each) for each in variables)]
            places = [os.path.join(self.folder, each) for each in named if each]
        else:
            active = self.variables.get("VIRTUAL_ENV") if self.has("--active") else None
            named = [active, self.variables.get("UV_PROJECT_ENVIRONMENT"), ".venv"]
            places = [os.path.join(self.lock_folder(), each) for each in named if each]
        places.append(os.path.join(nearest_folder_with(".venv", self.folder) or "/", ".venv"))

        for place in filter(os.path.exists, places):
            return os.path.join(place, "bin/python") if os.path.isdir(place) else place
        return None


def of_parent(words: List[str]) -> Optional[UvCommand]:
    """The command of the uv that has started this process with those words, if it was uv."""
    if not words or os.path.basename(words[0]) != "uv":
        return None

    parent = f"/proc/{os.getppid()}"
    with open(f"{parent}/environ", "rb") as file:
        pairs = [each.partition("=") for each in os.fsdecode(file.read()).split("\0")]
    variables = {name: value for name, _, value in pairs if name}
    program = os.readlink(f"{parent}/exe")
    # uv has already moved to its --directory.
    return UvCommand([program, *words[1:]], os.readlink(f"{parent}/cwd"), variables)
