"""What a release writes and prints, which each later one must still open and print.

Usage, through scripts/record-release: released.py FOLDER. It saves there what $EXTBUILD writes.
"""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from support import (
    DEV_HOME,
    PROGRAM,
    ROOT,
    STAND_IN,
    TORCH_PYTHON,
    Extbuild,
    Venv,
    module_source,
    run,
    write_script,
    write_tree,
)

# A saved lock file holds the checksum of this project, so not a byte of it may change.
PROJECT = {
    "setup.py": """
        import os, sys
        from setuptools import setup
        from torch.utils.cpp_extension import BuildExtension, CppExtension, CUDAExtension

        macros = [("VALUE", os.environ.get("SAMPLE_VALUE", "1"))]
        modules = [CppExtension("sample.host", ["src/host.c"], define_macros=macros)]
        if "--cuda_ext" in sys.argv:
            sys.argv.remove("--cuda_ext")
            modules.append(CUDAExtension("sample.device", ["src/device.cu"]))
        setup(name="sample", version="1.0", packages=["sample"], ext_modules=modules,
              cmdclass={"build_ext": BuildExtension})
    """,
    "src/host.c": """
        #include <Python.h>
        static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "host", NULL, -1};
        PyMODINIT_FUNC PyInit_host(void) {
            PyObject *module = PyModule_Create(&definition);
            PyModule_AddIntConstant(module, "value", VALUE);
            return module;
        }
    """,
    "src/device.cu": "__global__ void fill(float *x) { *x = 1; }\n",
    "sample/__init__.py": "",
    "Notes/read me.txt": "Nothing reads this.\n",
    ".hidden": "Nor this.\n",
    # The checksum leaves these out.
    "old.log": "",
    "build/left.o": "",
    "sample.egg-info/PKG-INFO": "",
}
BUILD = ("./sample", "--cuda-ext", "--arch", "9.0")


def write_project(folder):
    write_tree(folder, PROJECT)
    write_script(folder / "tool.sh", "true")
    (folder / "linked folder").symlink_to("Notes")
    (folder / "linked file").symlink_to("tool.sh")
    return folder


# The saved pinned.lock holds the checksum of this release's source, which must not change either.
PINNED_METADATA = "Metadata-Version: 2.1\nName: tiny\nVersion: 1.0\n"
PINNED_SOURCE = {
    "PKG-INFO": PINNED_METADATA,
    "setup.py": """
        from setuptools import Extension, setup

        setup(name="tiny", version="1.0", ext_modules=[Extension("tiny", ["tiny.c"])])
    """,
    "tiny.c": "#error the lock file pins a wheel, so nothing compiles this\n",
}
PINNED_TAG = "cp38-abi3-linux_x86_64"
PINNED_WHEEL = f"tiny-1.0-{PINNED_TAG}.whl"


def write_pinned_release(folder, value):
    """Returns the variables that make `folder` the index. The wheel's module holds `value`."""
    write_tree(folder / "source/tiny-1.0", PINNED_SOURCE)
    shutil.make_archive(folder / "tiny-1.0", "gztar", folder / "source")

    info = "tiny-1.0.dist-info"
    members = {
        f"{info}/METADATA": PINNED_METADATA,
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {PINNED_TAG}\n",
        f"{info}/RECORD": f"tiny.abi3.so,,\n{info}/METADATA,,\n{info}/WHEEL,,\n{info}/RECORD,,\n",
    }
    content = write_tree(folder / "wheel", members)
    compiler = ["g++", "-shared", "-fPIC", "-I", sysconfig.get_path("include"), "-xc++", "-"]
    run(*compiler, "-o", content / "tiny.abi3.so", input=module_source(value))
    Path(shutil.make_archive(content, "zip", content)).replace(folder / PINNED_WHEEL)
    return {"PIP_FIND_LINKS": folder, "PIP_NO_INDEX": 1}


def lock_with_pinned_wheel(extbuild):
    index = write_pinned_release(extbuild.folder / "index", value=1)
    venv = Venv(extbuild.folder / "pip-venv", with_pip=True)
    extbuild("fetch", "tiny", "--lock", "pinned.lock", python=venv.python, **index)
    return (extbuild.folder / "pinned.lock").read_text()


def fields_of(value, path="", found=None):
    """The type at each place in a JSON value; None where there is only null."""
    found = {} if found is None else found
    if value is not None:
        found[path] = type(value).__name__
    found.setdefault(path, None)

    if isinstance(value, dict):
        for key, inner in value.items():
            fields_of(inner, f"{path}.{key}", found)
    if isinstance(value, list):
        for inner in value:
            fields_of(inner, f"{path}[]", found)
    return found


def command_lines(python):
    """Together they use each command. They run in this order, beside the project."""
    on = f"--python {python}"
    build = f"{' '.join(BUILD)} {on}"
    return {
        "dry run": f"build {build} --dry-run --lock --cpu baseline --cxx g++ --exact",
        "fetch": f"fetch {build} --offline",
        "install": f"{build} --locked --no-deps --jobs 2 --memory 8G --trace --quiet",
        "unchanged": f"{build} -j2 -q",
        "wheel": f"{build} --wheel-dir dist -v",
        "two targets": f"{build} ./other --dry-run --verbose",
        "list": "list",
        "list a target": "list ./sample",
        "probe": f"probe {on}",
        "doctor": f"doctor {on} --fix",
        "doctor with a fault": f"doctor */lib/*/site-packages/sample/device*.so {on} --arch 8.0",
        "explain": "explain failure.log",
        "explain nothing": "explain sample/.hidden",
        "env": f"env {on} --arch 9.0",
        "toolchain list": f"toolchain list {on}",
        "cache": "cache show",
        "cache limit": "cache limit 9G",
        "cache prune": "cache prune",
        "cache clear": "cache clear",
        "unknown option": "probe --what",
        "bad recipe": "bad.yaml",
        "drift": f"{build} --locked --dry-run --arch 8.0",
        "failed compile": f"./other {on}",
        "no compiler": f"{build} --cxx /bin/true",
        "no toolkit": f"{build} --cuda /gone",
    }


def interface(extbuild, venv):
    """The exit status, the error codes and the JSON fields of each command line."""
    files = {
        "other/extbuild.yaml": "name: other\nversion: 1\nmodules: {name: other, sources: a.c}",
        "other/a.c": "#error on purpose",
        "bad.yaml": "unheard_of: 1",
        "failure.log": (ROOT / "tests/data/logs/02-other-torch.log").read_text(),
    }
    write_tree(extbuild.folder, files)
    answers = {}
    for name, line in command_lines(venv.python).items():
        done = subprocess.run(
            ["sh", "-c", f'"$0" {line} --json', PROGRAM],
            capture_output=True,
            text=True,
            cwd=extbuild.folder,
            env=extbuild.env | {"SAMPLE_VALUE": "7", "CXX": "/gone/g++"},
        )
        assert "Sanitizer" not in done.stderr, done.stderr
        result = json.loads(done.stdout)
        facts = result.get("facts", result)
        if "toolkits" in facts:  # every machine that runs the tests has this one
            facts["toolkits"] = [each for each in facts["toolkits"] if each["origin"] == "wheel"]
        answers[name] = {
            "status": done.returncode,
            "codes": [error["code"] for error in result.get("errors", [])],
            "fields": fields_of(result),
        }
    return answers


def options_in_help(extbuild):
    """Each option, and whether it takes a value."""
    listed = extbuild("--help", python=None).stdout
    options = re.findall(r"(?m)^  ((?:-\w, )?--[\w-]+)( \S)?", listed)
    return {names: {"": "none", " [": "optional"}.get(value, "needed") for names, value in options}


def save(output, scratch):
    extbuild, venv = Extbuild(scratch), Venv(scratch / "venv", with_pip=False)
    write_project(scratch / "sample")
    commands = interface(extbuild, venv)
    files = {
        "interface.json": json.dumps(
            {"options": options_in_help(extbuild), "commands": commands}, indent=1
        ),
        "facts.json": extbuild("probe", python=TORCH_PYTHON).stdout,
        "recipe.yaml": extbuild("import", *BUILD, SAMPLE_VALUE=7).stdout,
        "extbuild.lock": (scratch / "extbuild.lock").read_text(),
        "pinned.lock": lock_with_pinned_wheel(extbuild),
        "extbuild.json": (venv.site / "sample-1.0.dist-info/extbuild.json").read_text(),
    }
    places = {scratch: "/work", sys.base_prefix: "/usr"}
    places |= {STAND_IN: "/env", DEV_HOME / "torch": "/env"}
    output.mkdir(exist_ok=True)
    for name, text in files.items():
        for here, anywhere in places.items():
            text = text.replace(str(here), anywhere)
        (output / name).write_text(text)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        save(Path(sys.argv[1]), Path(folder))
