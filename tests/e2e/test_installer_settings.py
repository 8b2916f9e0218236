"""The user's settings for pip and uv are about their packages, and not about our helpers."""

import os
import shutil
import sys
import sysconfig
from pathlib import Path

import pytest
from releases import extension, installed, values
from support import ROOT, STAND_IN_SITE, module_source, recipe_project, run, write_tree, write_wheel

PIP_CONF = """
    [global]
    Index_URL = http://127.0.0.1:9/outranked
    user = true
    require-hashes = true
    [install]
    index-url = {url}
    constraint = {folder}/bounds.txt
    prefix = {folder}/elsewhere
    no-binary = :all:
"""
UV_TOML = """
    constraint-dependencies = ["psutil==99"]
    override-dependencies = ["psutil==98"]
    [[index]]
    name = "ours"
    url = "{url}"
    default = true
    [pip]
    require-hashes = true
    prefix = "elsewhere"
    no-binary = [":all:"]
"""


@pytest.fixture
def needing_a_helper(extbuild, tmp_path):
    """A project whose setup.py imports psutil, and a user with no settings yet."""
    project = extension(tmp_path / "project", "needy")
    (project / "setup.py").write_text("import psutil\n" + (project / "setup.py").read_text())
    extbuild.env = {
        key: each for key, each in extbuild.env.items() if key[:3] not in ("PIP", "UV_")
    }
    extbuild.env["HOME"] = str(write_tree(tmp_path / "user", {".keep": ""}))
    (tmp_path / "bounds.txt").write_text("psutil==99\n")
    return project


def test_settings_in_files_lead_to_a_helper_and_do_not_stop_it(
    extbuild, needing_a_helper, target, server, tmp_path
):
    write_wheel(server.root / "psutil", "psutil", "1")
    settings = {"user/.config/pip/pip.conf": PIP_CONF, "user/.config/uv/uv.toml": UV_TOML}
    for name, text in settings.items():
        write_tree(tmp_path, {name: text.format(url=server.url, folder=tmp_path)})

    assert extbuild.json(needing_a_helper, "--dry-run", python=target.python)["name"] == "needy"
    assert list(tmp_path.glob("home/helpers/*/psutil.py"))
    assert not list(tmp_path.rglob("elsewhere"))


def test_settings_in_variables_lead_to_a_helper_and_do_not_stop_it(
    extbuild, needing_a_helper, target, tmp_path
):
    write_wheel(tmp_path / "wheels", "psutil", "1")
    write_tree(tmp_path, {"uv.toml": 'no-index = true\nfind-links = ["wheels"]\n'})
    variables = {"PIP_NO_INDEX": 1, "PIP_FIND_LINKS": "wheels", "PIP_USER": 1, "PIP_DRY_RUN": 1}
    variables |= {"PIP_ROOT": "elsewhere", "UV_OVERRIDE": "bounds.txt"}
    for prefix in ("PIP_", "UV_"):
        variables |= {f"{prefix}CONSTRAINT": "bounds.txt", f"{prefix}REQUIRE_HASHES": 1}

    extbuild(needing_a_helper, "--dry-run", python=target.python, **variables)
    assert list(tmp_path.glob("home/helpers/*/psutil.py"))


def test_a_helper_comes_through_the_users_proxy(extbuild, needing_a_helper, venv, server, tmp_path):
    write_wheel(server.root / "psutil", "psutil", "1")
    conf = f"[global]\nindex-url = http://127.0.0.1:9\nproxy = {server.url}\n"
    write_tree(venv.folder, {"pip.conf": conf})
    extbuild.env = {key: each for key, each in extbuild.env.items() if "proxy" not in key.lower()}

    extbuild(needing_a_helper, "--dry-run", python=venv.python)
    assert "http://127.0.0.1:9/psutil/" in server.requests


@pytest.mark.heavy
def test_required_hashes_are_not_asked_of_the_wheel_that_we_build(
    extbuild, releases, target, tmp_path
):
    right = releases.release("listed", "1.0")
    variables = {"PIP_REQUIRE_HASHES": 1, "UV_REQUIRE_HASHES": 1}
    (tmp_path / "r.txt").write_text("listed==1.0\n")
    assert "hash" in extbuild.refusal("-r", "r.txt", python=target.python, **variables).lower()
    assert installed(target) == []

    (tmp_path / "r.txt").write_text(f"listed==1.0 --hash=sha256:{right}\n")
    variables |= {"PIP_CONSTRAINT": "r.txt", "UV_CONSTRAINT": "r.txt"}
    extbuild("-r", "r.txt", python=target.python, **variables)
    assert values(target, "listed") == "1"


def test_a_target_in_the_settings_gets_each_new_build_and_is_named(extbuild, venv, tmp_path):
    for value in ("1", "2"):
        project = recipe_project(tmp_path / "tiny", source=module_source(value))
        said = extbuild(project, python=venv.python, PIP_TARGET="out").stderr
        assert "outside the environment: target = out" in said
        assert venv.evaluate("import tiny; print(tiny.value)", PYTHONPATH=tmp_path / "out") == value


def marked_python(folder):
    """A Python that is no venv, and that says that the system's package manager owns it."""
    stdlib = Path(sysconfig.get_path("stdlib"))
    mine = folder / "lib" / stdlib.name
    mine.mkdir(parents=True)
    for path in stdlib.iterdir():
        if path.name not in ("site-packages", "EXTERNALLY-MANAGED", "sitecustomize.py"):
            (mine / path.name).symlink_to(path)
    (folder / "include").symlink_to(stdlib.parents[1] / "include")
    (folder / "bin").mkdir()
    python = shutil.copy(os.path.realpath(sys.executable), folder / "bin/python")

    site = Path(run(python, "-c", "import sysconfig; print(sysconfig.get_path('platlib'))"))
    assert folder in site.parents
    write_tree(site, {"torch.pth": f"{STAND_IN_SITE}\n"})
    write_tree(mine, {"EXTERNALLY-MANAGED": "[externally-managed]\nError=marked\n"})
    return python


def test_a_file_of_settings_may_open_a_marked_python(extbuild, tmp_path):
    python, project = marked_python(tmp_path / "system"), recipe_project(tmp_path / "tiny")
    assert "package manager owns it" in extbuild.refusal(project, python=python)
    refusal = extbuild.refusal(project, python=python, UV_BREAK_SYSTEM_PACKAGES="false")
    assert "package manager owns it" in refusal

    write_tree(tmp_path, {"uv.toml": "[pip]\nbreak-system-packages = true\n"})
    extbuild(project, python=python)
    assert run(python, "-c", "import tiny; print(tiny.value)") == "42"


def test_python_m_extbuild_is_for_that_python(extbuild, venv, uv_venv, tmp_path):
    shutil.copytree(ROOT / "python/extbuild", venv.site / "extbuild")
    (venv.site / "extbuild/bin").mkdir()
    (venv.site / "extbuild/bin/extbuild").symlink_to(extbuild.command()[0])

    env = extbuild.env | {"VIRTUAL_ENV": str(uv_venv.folder)}
    facts = run(venv.python, "-m", "extbuild", "probe", "--json", env=env, cwd=tmp_path)
    assert f'"executable": "{venv.python}"' in facts
