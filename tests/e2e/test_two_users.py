"""One home that several users share, as the containers of one machine do."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from support import PROGRAM, STAND_IN_SITE, recipe_project, run, setup_project

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="only root can become another user")
ROOT_USER, OTHER_USER = 0, 54321
SYSTEM_PYTHON = "/usr/bin/python3"  # That of the tests may lie in a private folder.


@pytest.fixture
def place(light_test_compile):
    """A folder that every user can reach, with the program, an environment and an empty home."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o777)
        shutil.copy(PROGRAM, folder / "extbuild")
        shutil.copytree(light_test_compile, folder / "rules")
        (folder / "rules").chmod(0o755)
        run(SYSTEM_PYTHON, "-m", "venv", "--without-pip", folder / "venv")
        site = next(folder.glob("venv/lib/*/site-packages"))
        for pattern in ("torch*", "setuptools*", "_distutils_hack"):
            for path in STAND_IN_SITE.glob(pattern):
                shutil.copytree(path, site / path.name)
        for runtime in STAND_IN_SITE.glob("nvidia/*/lib/libcudart.so.*"):
            shutil.copy(runtime, site / "torch/lib")
        (folder / "home").mkdir()
        (folder / "home").chmod(0o777)
        yield folder


def as_user(place, user, *words):
    env = {"PATH": "/usr/bin:/bin", "HOME": "/nowhere", "EXTBUILD_HOME": str(place / "home")}
    env |= {"EXTBUILD_PATH": str(place / "rules"), "VIRTUAL_ENV": str(place / "venv")}
    env |= {name: value for name, value in os.environ.items() if name.endswith("SAN_OPTIONS")}
    done = subprocess.run(
        [place / "extbuild", *words, "--json"],
        capture_output=True,
        text=True,
        cwd=place,
        env=env,
        user=user,
        group=user,
        extra_groups=[],
        umask=0o022,
    )
    assert done.returncode == 0, done.stderr
    assert "warning" not in done.stderr
    return json.loads(done.stdout)


def build(place, user, target):
    return as_user(place, user, target, "--wheel-dir", f"dist-{user}")["reused"]


@pytest.mark.heavy
@pytest.mark.parametrize(
    "users",
    [(ROOT_USER, OTHER_USER), pytest.param((OTHER_USER, ROOT_USER), marks=pytest.mark.slow)],
)
def test_neither_user_gets_in_the_others_way(place, users):
    first, second = users
    setup_project(place / "tiny", 'modules = [CppExtension("tiny", ["tiny.cpp"])]')
    recipe_project(place / "other")
    shutil.make_archive(place / "other", "gztar", place, "other")

    assert build(place, first, "./tiny") is None
    assert build(place, second, "./tiny") is None
    assert build(place, second, "other.tar.gz") is None
    assert build(place, first, "other.tar.gz") is None
    as_user(place, second, "cache", "clear")
    assert build(place, first, "./tiny") == "wheel"


@pytest.mark.heavy
def test_folders_that_are_opened_to_all_are_shared(place):
    recipe_project(place / "tiny")
    shutil.make_archive(place / "tiny", "gztar", place, "tiny")
    build(place, ROOT_USER, "tiny.tar.gz")
    for folder in filter(Path.is_dir, (place / "home").iterdir()):
        folder.chmod(0o777)
    assert build(place, OTHER_USER, "tiny.tar.gz") == "wheel"
    as_user(place, OTHER_USER, "cache", "clear")
