"""The oldest and the newest pip and uv of toolchains/installers, and the oldest Python."""

import shutil
import sys

import pytest
from conda_envs import kept_environment
from installers import give_pip, supported, use_uv
from releases import installed, values
from support import DEV_HOME, STAND_IN_SITE, Venv, run, write_tree
from test_uv_projects import project_with_two_torches, value_in

pytestmark = pytest.mark.heavy
ENDS = ["oldest", "newest"]


def take_each_way(extbuild, releases, venv, installer):
    """A name, a list, and the installer's own command, each with a package of its own."""
    for name in ("named", "listed", "typed"):
        releases.release(name, "1.0", ["helper"])
    write_tree(extbuild.folder, {"r.txt": "listed[more]\n"})

    named = extbuild.json("named", "--dry-run", python=venv.python)
    listed = extbuild("-r", "r.txt", python=venv.python)
    typed = extbuild("run", "--", *installer, "typed", python=None)
    assert named["version"] == "1.0"
    assert "cannot work inside" not in listed.stderr + typed.stderr
    assert values(venv, "listed", "typed") == "1 1"
    assert {"helper-1", "spare-1"} <= set(installed(venv))


def test_the_newest_pip(extbuild, releases, venv):
    give_pip(venv, supported("pip", "newest"))
    take_each_way(extbuild, releases, venv, [venv.python, "-m", "pip", "install"])


def test_the_oldest_pip_in_the_oldest_python(extbuild, releases, tmp_path):
    prefix = kept_environment(DEV_HOME, "python=3.6", f"pip={supported('pip', 'oldest')}", "wheel")
    folder = tmp_path / "old"
    run(prefix / "bin/python", "-m", "venv", "--without-pip", "--system-site-packages", folder)
    venv = Venv.__new__(Venv)
    venv.folder, venv.python = folder, folder / "bin/python"
    venv.site = folder / "lib/python3.6/site-packages"
    for path in [*STAND_IN_SITE.glob("torch*"), STAND_IN_SITE / "nvidia"]:
        (venv.site / path.name).symlink_to(path)

    for name in ("setuptools", "wheel"):
        run(venv.python, "-m", "pip", "download", "--no-deps", "-d", releases.folder(name), name)
    for later in releases.folder("setuptools").glob("setuptools-[6-9]*"):
        later.unlink()
    take_each_way(extbuild, releases, venv, [venv.python, "-m", "pip", "install"])


@pytest.mark.parametrize("end", ENDS)
def test_uv_at_each_end(extbuild, releases, uv_venv, end):
    uv = use_uv(extbuild, supported("uv", end))
    take_each_way(extbuild, releases, uv_venv, [uv, "pip", "install", "-p", uv_venv.python])


@pytest.mark.parametrize("end", ENDS)
def test_a_project_under_uv_at_each_end(extbuild, releases, server, tmp_path, end):
    use_uv(extbuild, supported("uv", end))
    app = project_with_two_torches(releases, server, tmp_path)
    options = {"python": None, "cwd": app, "UV_PYTHON": sys.executable}
    extbuild("run", "--", "uv", "sync", "--extra=cpu", **options)
    assert value_in(app) == "1"

    shutil.rmtree(app / ".venv")
    extbuild("sync", "--arch=9.0", "--", "--frozen", "--extra=cu130", "--no-cache", **options)
    assert value_in(app) == "130"
