"""Installs each project of tests/data/habits with pip and with extbuild, and compares the two.

tests/corpus/same_as_pip.py defines "the same". docs/contributing.md has the format of a habit.
"""

import os
import re
import shutil
import subprocess

import pytest
import tomllib
from same_as_pip import (
    Fact,
    cuda_variables,
    describe,
    install_with_pip,
    recorded_files,
    report_of,
    unreported,
)
from support import KERNEL, ROOT, TOOLKIT, Venv, clean_environment, run, write_tree, write_wheel

HABITS = ROOT / "tests/data/habits"
COMMON = tomllib.loads((HABITS / "_common.toml").read_text())
ARCH = "9.0"

# A commit then has the same hash for both tools.
GIT = {"GIT_CONFIG_GLOBAL": os.devnull} | {
    f"GIT_{role}_{key}": value
    for role in ("AUTHOR", "COMMITTER")
    for key, value in {"NAME": "A", "EMAIL": "a@example.org", "DATE": "1700000000 +0000"}.items()
}

# What a build leaves in the project for its own use.
SCRATCH = re.compile(r"(^|/)(build|\.git|\.eggs|[^/]+\.egg-info)/")


def each_habit():
    for path in sorted(HABITS.glob("[!_]*.toml")):
        habit = tomllib.loads(path.read_text())
        yield pytest.param(habit, False, id=path.stem)
        if habit.get("editable"):
            yield pytest.param(habit, True, id=f"{path.stem}-editable")


def files_below(folder):
    return {path for path in folder.rglob("*") if path.is_file()}


class Site:
    """A new copy of a habit's project, and a new environment, both in `folder`.

    Each tool gets the same folder in turn, so a path in the result must be the same too.
    """

    def __init__(self, habit, editable, folder):
        shutil.rmtree(folder, ignore_errors=True)
        self.habit, self.editable = habit, editable
        self.venv = Venv(folder / "venv", with_pip=True)
        self.tree = write_tree(folder / "tree", COMMON["files"] | habit["files"])
        self.project = self.tree / habit.get("folder", "")
        run("sh", "-ec", habit.get("prepare", ""), cwd=self.tree, env=clean_environment() | GIT)

        self.variables = dict(habit.get("variables", {}))
        for wheel in habit.get("wheels", []):
            settings = write_wheel(folder / "wheels", **wheel)
            self.variables |= {name: str(value) for name, value in settings.items()}
        for wheel in habit.get("installed", []):
            write_wheel(folder / "installed", **wheel)
        for wheel in folder.glob("installed/*.whl"):
            shutil.unpack_archive(wheel, self.venv.site, "zip")
        self.before = files_below(self.venv.folder)

    def files(self):
        """The package's own, any others that came or went with it, and what -e left in place."""
        recorded = recorded_files(self.venv.folder, self.habit.get("package", "tiny"))
        changed = files_below(self.venv.folder) ^ self.before
        files = dict(recorded)
        for path in changed - set(recorded.values()):
            files["unrecorded " + os.path.relpath(path, self.venv.site)] = path

        for path in files_below(self.tree) if self.editable else []:
            name = str(path.relative_to(self.tree))
            if not SCRATCH.search(name):
                files[name] = path
        return files

    def describe(self):
        """A probe that fails adds its last words to what it printed."""
        files = self.files()
        probe = "import torch\n" + self.habit.get("probe", COMMON["probe"])
        env = clean_environment()
        env["PATH"] = f"{self.venv.python.parent}:{env['PATH']}"
        command = [self.venv.python, "-c", probe]
        done = subprocess.run(command, capture_output=True, text=True, cwd="/", env=env)
        output = done.stdout
        if done.returncode:
            output += f"failed: {done.stderr.splitlines()[-1:]}"
        return describe(files, self.venv.folder, TOOLKIT / "bin/cuobjdump", output)


@pytest.fixture(scope="session")
def toolchain_for_pip(tmp_path_factory):
    return clean_environment() | cuda_variables(TOOLKIT, ARCH, tmp_path_factory.mktemp("links"))


@pytest.mark.heavy
@pytest.mark.parametrize(("habit", "editable"), list(each_habit()))
def test_the_install_is_the_same_as_pips(extbuild, toolchain_for_pip, tmp_path, habit, editable):
    site = Site(habit, editable, tmp_path / "user")
    install_with_pip(site.venv.python, site.project, toolchain_for_pip | site.variables, editable)
    pips = site.describe()
    printed = [fact.value for fact in pips if fact.kind == "probe"]
    assert printed, "the habit's probe prints nothing"
    assert not [line for line in printed if line.startswith("failed: ")], "under pip"

    site = Site(habit, editable, tmp_path / "user")
    options = ["--arch", ARCH, "--no-deps", *(["--editable"] if editable else [])]
    result = extbuild.json(site.project, *options, python=site.venv.python, **site.variables)
    # The cache is safe to delete, so an install that leads into it must show as broken.
    shutil.rmtree(extbuild.env["EXTBUILD_HOME"])
    differences = unreported(pips, site.describe(), report_of(result))
    assert not differences, "\n".join([habit["habit"], *differences])


def test_each_kind_of_file_gives_its_facts(tmp_path):
    files = {
        "ops.cu": KERNEL + "inline int half() { return 16; } int (*use)() = half;",
        "run": f"#!{tmp_path}/bin/python",
        "t.dist-info/WHEEL": "Generator: any\nTag: py3-none-any\n",
        "t.dist-info/INSTALLER": "any",
    }
    write_tree(tmp_path, files)
    run(TOOLKIT / "bin/nvcc", "-c", "-arch=sm_90", "ops.cu", cwd=tmp_path)
    (tmp_path / "run").chmod(0o755)
    paths = {name: tmp_path / name for name in [*files, "ops.o", "gone"]}

    facts = describe(paths, tmp_path, TOOLKIT / "bin/cuobjdump", "printed")
    assert facts >= {
        Fact("symbol", "ops.o", "_Z5lanesv"),
        Fact("kernel", "ops.o", "sm_90 _Z4fillPf"),
        Fact("kernel", "ops.o", "compute_90 _Z4fillPf"),
        Fact("file", "run", "executable"),
        Fact("file", "gone", "listed, but missing"),
        Fact("probe", "", "printed"),
    }
    assert Fact("symbol", "ops.o", "_Z4halfv") not in facts
    assert {fact.file for fact in facts if fact.kind == "content"} == {"ops.cu", "run"}
    assert {fact.value for fact in facts if fact.kind == "line"} == {"Tag: py3-none-any"}
    assert "t.dist-info/INSTALLER" not in {fact.file for fact in facts}


def module_for(*targets):
    facts = {Fact("file", "a.so")}
    for target in targets:
        facts |= {Fact("target", "a.so", target), Fact("kernel", "a.so", f"{target} fill")}
    return facts


@pytest.mark.parametrize(
    ("ours", "report", "left"),
    [
        (module_for("sm_80", "sm_90"), "", []),
        (module_for("sm_90"), "sm_80 is left out", []),
        (module_for("sm_90"), "sm_800 is left out", ["only pip has target a.so sm_80"]),
        (
            module_for(),
            "for sm_80 and sm_90",
            ["only pip has target a.so sm_80", "only pip has target a.so sm_90"],
        ),
        (set(), "a.so is left out", []),
        (set(), "b/a.so is left out", ["only pip has file a.so"]),
        (
            module_for("sm_80", "sm_90") | {Fact("probe", "", "7")},
            "7",
            ["only extbuild has probe 7"],
        ),
    ],
)
def test_a_report_accounts_only_for_what_it_names(ours, report, left):
    assert unreported(module_for("sm_80", "sm_90"), ours, report) == left
