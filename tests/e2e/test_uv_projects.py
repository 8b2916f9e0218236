"""uv's own ways: explicit indexes, several torches, workspaces, pylock.toml and its options."""

import shutil
import sys

import pytest
from installers import use_uv
from releases import ISOLATED, installed, values
from support import STAND_IN_SITE, run, write_tree, write_wheel

PROJECT = """
    [project]
    name = "app"
    version = "1"
    requires-python = "=={}.{}.*"
""".format(*sys.version_info)
TWO_TORCHES = """
    dependencies = ["listed"]
    optional-dependencies = {{cpu = ["torch"], cu130 = ["torch"]}}
    [tool.uv]
    package = false
    conflicts = [[{{extra = "cpu"}}, {{extra = "cu130"}}]]
    dependency-metadata = [{{name = "listed", version = "1.0"}}]
    [[tool.uv.index]]
    name = "cpu"
    url = "{url}/cpu"
    explicit = true
    [[tool.uv.index]]
    name = "cu130"
    url = "{url}/cu130"
    explicit = true
    [tool.uv.sources]
    torch = [{{index = "cpu", extra = "cpu"}}, {{index = "cu130", extra = "cu130"}}]
"""


def project_with_two_torches(releases, server, folder):
    """Each is only on an explicit index. `listed.value` is 130 if it was built for CUDA, else 1."""
    cpu = shutil.copytree(STAND_IN_SITE, folder / "cpu", symlinks=True)
    version = cpu / "torch/version.py"
    version.write_text(version.read_text().replace("+cu130", "+cpu").replace('"13.0"', "None"))
    for label, site in {"cpu": cpu, "cu130": STAND_IN_SITE}.items():
        place = releases.folder(label) / "torch"
        write_wheel(place, "torch", f"2.14.1+{label}", files={"t.pth": str(site)})

    macro = '("FAST", "0"), ("FOR_TORCH", "130" if torch.version.cuda else "1")'
    releases.release("listed", "1.0", value="FOR_TORCH", edit=('("FAST", str(int(fast)))', macro))
    pyproject = PROJECT + TWO_TORCHES.format(url=server.url)
    return write_tree(folder / "app", {"pyproject.toml": pyproject, "src/code.py": ""})


def value_in(app):
    return run(app / ".venv/bin/python", "-c", "import torch, listed; print(listed.value)")


@pytest.mark.heavy
def test_a_build_is_for_the_torch_that_the_extra_selects(extbuild, releases, server, tmp_path):
    app = project_with_two_torches(releases, server, tmp_path)
    options = {"python": None, "cwd": app / "src", "UV_PYTHON": sys.executable}
    extbuild("run", "--", "uv", "sync", "--extra", "cpu", **options)
    assert value_in(app) == "1"
    assert not (app / "src/.venv").exists()

    # The environment now has the wrong torch while the package is being built.
    again = ["--extra=cu130", "--reinstall-package", "listed", "--no-cache"]
    said = extbuild("run", "--arch", "9.0", "--", "uv", "sync", *again, **options).stderr
    assert value_in(app) == "130"
    assert "building" not in said.partition("+ listed")[2]  # the check found nothing to mend


@pytest.mark.heavy
def test_metadata_is_found_though_the_pinned_torch_is_on_an_explicit_index(
    extbuild, releases, server, tmp_path
):
    releases.lend_torch()
    app = project_with_two_torches(releases, server, tmp_path)
    text = (app / "pyproject.toml").read_text().replace("dependency-metadata", "#")
    (app / "pyproject.toml").write_text(text.replace('["torch"]', '["torch==2.14.1+cpu"]', 1))
    extbuild("sync", "--", "--extra=cpu", python=None, cwd=app, UV_PYTHON=sys.executable)
    assert value_in(app) == "1"


@pytest.mark.parametrize(
    "words", [["--version"], ["lock"], ["sync", "--dry-run"], ["sync", "--help"], ["pip", "list"]]
)
def test_a_command_that_installs_nothing_makes_no_environment(extbuild, tmp_path, words):
    app = write_tree(tmp_path / "app", {"pyproject.toml": PROJECT})
    extbuild("run", "--", "uv", *words, python=None, cwd=app, UV_PYTHON=sys.executable)
    assert not (app / ".venv").exists()


@pytest.mark.parametrize("start", [["sync", "--"], ["run", "--", "uv", "sync"]])
def test_a_workspace_has_one_environment(extbuild, tmp_path, start):
    files = {
        "pyproject.toml": PROJECT + '    [tool.uv.workspace]\n    members = ["member"]\n',
        "member/pyproject.toml": PROJECT.replace("app", "member"),
    }
    app = write_tree(tmp_path / "app", files)
    extbuild(*start, python=None, cwd=app / "member", UV_PYTHON=sys.executable)
    extbuild(*start, "--project", "app/member", python=None, UV_PYTHON=sys.executable)
    assert list(tmp_path.rglob(".venv")) == [app / ".venv"]


def test_uvs_own_options_go_to_it(extbuild, releases, uv_venv, tmp_path):
    releases.release("listed", "1.0")
    rest = 'optional-dependencies.kernels = ["listed"]\n[tool.uv]\npackage = false\n'
    app = write_tree(tmp_path / "app", {"pyproject.toml": PROJECT + rest})
    sync = ["sync", "--python", uv_venv.python, "-U", "--", "--extra", "kernels"]

    assert "+ listed==1.0" in extbuild(*sync, "--dry-run", python=None, cwd=app).stderr
    assert installed(uv_venv) == []
    extbuild(*sync, "-qU", "--inexact", "--color", "always", python=None, cwd=app)
    assert values(uv_venv, "listed") == "1"


def test_a_pylock_is_installed_with_its_hashes(extbuild, releases, uv_venv, server, tmp_path):
    right = releases.release("listed", "1.0")
    write_wheel(tmp_path / "wheels", "nearby", "1")
    lock = f"""
        lock-version = "1.0"
        created-by = "a test"
        [[packages]]
        name = "listed"
        version = "1.0"
        sdist = {{url = "{server.url}/listed/listed-1.0.tar.gz", hashes = {{sha256 = "HASH"}}}}
        [[packages]]
        name = "nearby"
        version = "1"
        wheels = [{{path = "../wheels/nearby-1-py3-none-any.whl", hashes = {{sha256 = "WHEEL"}}}}]
    """
    wheel = run("sha256sum", tmp_path / "wheels/nearby-1-py3-none-any.whl").split()[0]
    lock = lock.replace("WHEEL", wheel)
    command = ("-r", "locks/pylock.gpu.toml")

    write_tree(tmp_path, {command[1]: lock.replace("HASH", "0" * 64)})
    assert right in extbuild.refusal(*command, python=uv_venv.python)
    write_tree(tmp_path, {command[1]: lock.replace("HASH", right).replace("\n", "\r\n")})
    extbuild(*command, python=uv_venv.python)
    assert installed(uv_venv) == ["listed-1", "nearby-1"]
    assert values(uv_venv, "listed") == "1"


@pytest.mark.heavy
def test_a_uv_that_is_too_old_is_named(extbuild, uv_venv, tmp_path):
    use_uv(extbuild, "0.4.30")
    app = write_tree(tmp_path / "app", {"pyproject.toml": PROJECT})
    said = extbuild.refusal("sync", python=uv_venv.python, cwd=app)
    assert "uv 0.4.30 is too old" in said
    assert "upgrade to uv 0.6.17 or later" in said


@pytest.mark.heavy
def test_a_list_shows_a_build_that_is_not_ours(extbuild, releases, target, tmp_path):
    files = {"setup.py": "import setuptools; setuptools.setup(name='plain', version='1')"}
    write_tree(tmp_path / "plain", files | {"pyproject.toml": ISOLATED})
    (tmp_path / "r.txt").write_text("./plain\n")
    said = extbuild("-r", "r.txt", python=target.python).stderr
    assert said.count("plain is being built from source by its own backend\n") == 1
