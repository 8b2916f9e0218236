"""Helpers for running extbuild and for writing small projects."""

import json
import os
import re
import socket
import subprocess
import sys
import textwrap
import venv
import zipfile
from pathlib import Path

from stand_in import SITE, kept_stand_in

PROGRAM = os.environ["EXTBUILD"]
TORCH_PYTHON = os.environ["TORCH_PYTHON"]
TORCH_SITE = next(Path(TORCH_PYTHON).parents[1].glob("lib/python*/site-packages"))
DEV_HOME = Path(TORCH_PYTHON).parents[2]
TOOLKIT = TORCH_SITE / "nvidia/cu13"
STAND_IN = kept_stand_in(DEV_HOME, TORCH_SITE)
STAND_IN_PYTHON = str(STAND_IN / "bin/python")
STAND_IN_SITE = STAND_IN / SITE
TOOLS = Path(sys.executable).parent
ROOT = Path(__file__).parents[2]

# What pip and uv need to reach the index; nothing that steers a compiler.
PASSED_ON = ("HOME", "PIP_", "UV_", "SSL_", "CURL_", "REQUESTS_", "ASAN_", "UBSAN_")


def clean_environment():
    kept = {
        key: value
        for key, value in os.environ.items()
        if key.startswith(PASSED_ON) or key.lower().endswith("_proxy")
    }
    return {
        **kept,
        "PATH": f"/usr/bin:/bin:{TOOLS}",
        # Without ptrace a build preloads a library, which then comes before the sanitizer's.
        "ASAN_OPTIONS": f"verify_asan_link_order=0:{kept.get('ASAN_OPTIONS', '')}",
        "no_proxy": "127.0.0.1",
        "CUDA_VISIBLE_DEVICES": "",
    }


def run(*command, **options):
    options.setdefault("env", clean_environment())
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


class Extbuild:
    """A command gets `self.python`, unless its `python` is another, or None for no --python."""

    def __init__(self, folder, python=STAND_IN_PYTHON):
        self.folder, self.python = folder, python
        self.env = {**clean_environment(), "EXTBUILD_HOME": str(folder / "home")}

    def command(self, *arguments, python=...):
        python = self.python if python is ... else python
        return [PROGRAM, *map(str, arguments), *(["--python", str(python)] if python else [])]

    def __call__(self, *arguments, status=0, python=..., cwd=None, **env):
        done = subprocess.run(
            self.command(*arguments, python=python),
            capture_output=True,
            text=True,
            cwd=cwd or self.folder,
            env={**self.env, **{key: str(value) for key, value in env.items()}},
        )
        assert "Sanitizer" not in done.stderr, done.stderr
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)

    def another_home(self, name):
        """An empty one, but for what the first has from other tests."""
        home = self.folder / f"home {name}"
        home.mkdir()
        for link in filter(Path.is_symlink, (self.folder / "home").iterdir()):
            (home / link.name).symlink_to(link.readlink())
        return home

    def facts_file(self, **changes):
        """The facts of a machine that differs from this one in the given sections."""
        facts = self.json("probe")
        for section, values in changes.items():
            facts[section].update(values)
        (self.folder / "node.json").write_text(json.dumps(facts))
        return self.folder / "node.json"

    def refusal(self, *arguments, status=1, **options):
        return self(*arguments, status=status, **options).stderr


class Venv:
    """Borrows the torch of the Python `lender`."""

    def __init__(self, folder, with_pip, lender=STAND_IN_PYTHON):
        self.folder, self.python = folder, folder / "bin/python"
        if with_pip:
            venv.create(folder, symlinks=True)
            for path in STAND_IN.glob("pip/*"):
                (folder / SITE / path.name).symlink_to(path)
        else:
            run(TOOLS / "uv", "venv", "--python", lender, folder)
        self.site = folder / SITE
        (self.site / "torch.pth").write_text(f"{Path(lender).parents[1] / SITE}\n")

    def evaluate(self, code, **env):
        return run(
            self.python, "-c", textwrap.dedent(code), cwd="/", env={**clean_environment(), **env}
        )

    def pip(self, *arguments):
        return run(self.python, "-m", "pip", *arguments)


def write_tree(folder, files):
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"))
    return folder


def write_wheel(folder, name, version, requires="", files=None):
    info = f"{name}-{version}.dist-info"
    folder.mkdir(exist_ok=True)
    with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        for path, text in (files or {f"{name}.py": f"VERSION = {version}"}).items():
            wheel.writestr(path, text)
        wheel.writestr(
            f"{info}/METADATA",
            f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{requires}",
        )
        wheel.writestr(
            f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
        )
        wheel.writestr(
            f"{info}/RECORD",
            "".join(f"{file},,\n" for file in [*wheel.namelist(), f"{info}/RECORD"]),
        )
    return {"PIP_FIND_LINKS": folder, "PIP_NO_INDEX": 1, "UV_FIND_LINKS": folder, "UV_OFFLINE": 1}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def write_script(path, body):
    write_tree(path.parent, {path.name: f"#!/bin/sh\n{body}\n"})
    path.chmod(0o755)
    return path


def snapshot(folder):
    return {path: path.stat().st_mtime_ns for path in [folder, *folder.rglob("*")]}


def edges(done):
    return sorted(re.findall(r"^\[\d+/\d+[^]]*\] (.*)$", done.stderr, re.MULTILINE))


def compile_commands(result):
    entries = json.loads(Path(result["build_folder"], "compile_commands.json").read_text())
    return {Path(entry["file"]).name: entry["arguments"] for entry in entries}


def module_source(value="42", prelude=""):
    """A module named tiny, whose `value` is that C++ expression. The macro keeps Python.h from
    bringing in <cmath>, which would be most of the time to compile it."""
    return textwrap.dedent("""\
        #define _GLIBCXX_INCLUDE_NEXT_C_HEADERS
        #include <Python.h>
        #undef _GLIBCXX_INCLUDE_NEXT_C_HEADERS
        {prelude}
        static PyModuleDef definition = {{PyModuleDef_HEAD_INIT, "tiny", nullptr, -1}};
        PyMODINIT_FUNC PyInit_tiny() {{
            PyObject *module = PyModule_Create(&definition);
            PyModule_AddIntConstant(module, "value", {value});
            return module;
        }}
        """).format(value=value, prelude=prelude)


KERNEL = "__global__ void fill(float *x) { x[threadIdx.x] = 1; }\nint lanes() { return 32; }\n"


def recipe_project(folder, extra="", source=None, module="sources: tiny.cpp", files=None):
    recipe = f"name: tiny\nversion: 1.0\nmodules:\n  - {{name: tiny, {module}}}\n"
    recipe += textwrap.dedent(extra)
    return write_tree(
        folder, {"extbuild.yaml": recipe, "tiny.cpp": source or module_source(), **(files or {})}
    )


def setup_project(folder, body, files=None):
    """`body` sets `modules`, and may add to `extra`, the other arguments of setup()."""
    script = (
        "import os, sys, torch\n"
        "from setuptools import setup\n"
        "from torch.utils.cpp_extension import *\n"
        "from torch.utils.cpp_extension import CUDA_HOME\n"
        'extra = {"name": "tiny", "version": "1.0", "cmdclass": {"build_ext": BuildExtension}}\n'
        f"{textwrap.dedent(body)}\n"
        "setup(ext_modules=modules, **extra)\n"
    )
    return write_tree(
        folder,
        {"setup.py": script, "tiny.cpp": module_source(), "kernel.cu": KERNEL, **(files or {})},
    )
