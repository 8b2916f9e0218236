"""An environment at release 1 or 2 of two packages, and the five commands that move it on.

`parts` is a wheel of many files, each of which tells its release. `listed` is an extension that
requires the same release of `parts`. Both are on an index on loopback.
"""

import contextlib
import csv
import os
import signal
import subprocess
import time
from pathlib import Path

from support import TOOLS, write_tree, write_wheel

PARTS = 150
COMMANDS = ["build", "requirements", "sync", "run", "doctor"]
OWN_FILES = {"mine.py": "mine = 1\n", "parts/local_settings.txt": "mine\n"}
WHOLE = f"""
    import importlib, importlib.metadata, torch, listed, mine, parts
    found = {{importlib.import_module(f"parts.p{{n}}").VALUE for n in range({PARTS})}}
    for name in ("parts", "listed"):
        (package,) = importlib.metadata.distributions(name=name)
        found.add(int(float(package.version)))
    print(*{{*found, listed.value}})
"""
PROJECT = """
    [project]
    name = "app"
    version = "1"
    requires-python = ">=3.9"
    dependencies = ["listed=={release}.0"]
    [tool.uv]
    package = false
"""


def install(venv, *arguments):
    """By the environment's own installer, without extbuild."""
    if (venv.site / "pip").exists():
        return [venv.python, "-m", "pip", "install", *arguments]
    return [TOOLS / "uv", "pip", "install", "--python", venv.python, *arguments]


def use_index(extbuild, variables):
    extbuild.env |= {key: str(value) for key, value in variables.items()}


def await_file(path, process):
    while not path.exists():
        assert process.poll() is None, process.communicate()[0]
        time.sleep(0.01)


def publish_parts(folder, release):
    files = {f"parts/p{part}.py": f"VALUE = {release}" for part in range(PARTS)}
    files |= {"parts/__init__.py": "", f"parts/only_in_{release}/__init__.py": ""}
    files[f"parts-{release}.dist-info/entry_points.txt"] = "[console_scripts]\nparts = parts:main\n"
    return write_wheel(folder, "parts", release, files=files)


def files_in(venv):
    """The bytes of each file that an install could touch. Byte code and uv's lock come and go."""
    paths = venv.folder.rglob("*")
    return {
        path: path.read_bytes() if path.is_file() and not path.is_symlink() else None
        for path in paths
        if "__pycache__" not in path.parts and path.name != ".lock"
    }


def recorded_files(venv):
    records = [path.read_text() for path in venv.site.glob("[!p]*-info/RECORD")]
    records += [path.read_text() for path in venv.site.glob("parts-*-info/RECORD")]
    names = [row[0] for record in records for row in csv.reader(record.splitlines())]
    return {Path(os.path.normpath(venv.site / name)) for name in names if not name.endswith(".pyc")}


def descendants(pid):
    children = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with contextlib.suppress(OSError):
            children += map(int, listing.read_text().split())
    return [each for child in children for each in (child, *descendants(child))]


def kill_all(process):
    """As the end of a container does: no process gets to do anything more."""
    pids = [process.pid]
    for number in (signal.SIGSTOP, signal.SIGSTOP, signal.SIGKILL):
        pids = list(dict.fromkeys([*pids, *descendants(process.pid)]))
        for pid in reversed(pids) if number == signal.SIGKILL else pids:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, number)


def start(extbuild, *arguments, python):
    """In a group of its own. Its output ends only when its guardian has ended too."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    return subprocess.Popen(
        extbuild.command(*arguments, python=python),
        env=extbuild.env,
        cwd=extbuild.folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    )


def output_of(process):
    """A guardian or an observer has no exit status in which a sanitizer's finding would show."""
    output = process.communicate()[0]
    assert "Sanitizer" not in output, output
    assert ": runtime error: " not in output, output
    return output


class Environment:
    def __init__(self, extbuild, releases, venv):
        self.extbuild, self.venv = extbuild, venv
        for release in (1, 2):
            publish_parts(releases.folder("parts"), release)
            releases.release("listed", f"{release}.0", [f"parts=={release}"], value=release)
        write_tree(venv.site, OWN_FILES)
        self.unrecorded = {path for path in files_in(venv) if path.is_file()}

    def start(self, command, release):
        return self.start_prepared(self.prepare(command, release))

    def start_prepared(self, arguments):
        python = None if arguments[0] == "run" else self.venv.python
        return start(self.extbuild, *arguments, python=python)

    def prepare(self, command, release):
        """Returns the arguments that install that release. For doctor, breaks the present one."""
        folder, python, wanted = self.extbuild.folder, self.venv.python, f"listed=={release}.0"
        if command == "build":
            return [wanted]
        if command == "requirements":
            write_tree(folder, {"requirements.txt": f"{wanted}\n"})
            return ["-r", "requirements.txt"]
        if command == "sync":
            write_tree(folder, {"pyproject.toml": PROJECT.format(release=release)})
            return ["sync"]
        if command == "doctor":
            (module,) = self.venv.site.glob("listed.*.so")
            module.unlink()
            module.write_bytes(b"\x7fELF")
            return ["doctor", "--fix"]
        if (self.venv.site / "pip").exists():
            return ["run", "--", python, "-m", "pip", "install", "--no-build-isolation", wanted]
        return ["run", "--", TOOLS / "uv", "pip", "install", "--python", python, wanted]

    def run(self, command, release):
        process = self.start(command, release)
        output = output_of(process)
        assert process.returncode == 0, output

    def release(self):
        """Fails unless both packages are whole and of one release, and no file is lost or left."""
        present = {path for path in files_in(self.venv) if path.is_file()}
        assert present == self.unrecorded | recorded_files(self.venv)
        assert not [*self.venv.site.glob("~*"), *self.venv.site.glob(".extbuild*")]

        release = int(self.venv.evaluate(WHOLE))
        assert not (self.venv.site / f"parts/only_in_{3 - release}").exists()
        return release
