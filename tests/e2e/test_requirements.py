"""A whole environment: `-r`, `sync`, and extbuild under pip and uv. The index is on loopback."""

import sys
import textwrap
import zipfile

import pytest
from releases import ISOLATED, extension, installed, values
from support import STAND_IN_SITE, TOOLS, module_source, run, setup_project, write_tree

pytestmark = pytest.mark.heavy


def test_each_line_means_what_it_means_to_pip(extbuild, releases, target, tmp_path, server):
    releases.release("listed", "1.0", ["helper", "unlisted"])
    releases.release("listed", "2.0", value=2)
    releases.release("unlisted", "1.0", value=5)
    releases.plain("helper", "2.0")
    local = extension(tmp_path / "local", "nearby", value=3)
    files = {
        "requirements.txt": "# kernels\r\nlisted[more]<2  # pinned\r\n-r deeper/more.txt\r\n"
        'absent; sys_platform == "win32"\r\n-c bounds.txt\r\n',
        "deeper/more.txt": "-e ./local\n",
        "bounds.txt": "helper<2\n",
        "pyproject.toml": '[tool.extbuild.features]\nListed = ["fast-ext"]\n',
    }
    write_tree(tmp_path, files)
    write_tree(local, {"pyproject.toml": ISOLATED})
    command = ("-r", "requirements.txt")

    done = extbuild(*command, python=target.python)
    assert "building 3 modules from 3 files" in done.stderr
    assert values(target, "listed", "unlisted", "nearby") == "101 5 3"
    assert installed(target) == ["helper-1", "listed-1", "nearby-1", "spare-1", "unlisted-1"]

    server.requests.clear()
    (local / "tiny.cpp").write_text(module_source("4").replace("tiny", "nearby"))
    results = extbuild.json(*command, python=target.python)["results"]
    assert {each["name"]: each["reused"] for each in results} == {
        "listed": "install",
        "unlisted": "install",
        "nearby": None,
    }
    assert values(target, "nearby") == "4"
    assert not server.requests

    # The installer is content with what is there, but we are asked for other features.
    (tmp_path / "pyproject.toml").write_text('[tool.extbuild.features]\nunlisted = "fast-ext"\n')
    (tmp_path / "deeper/more.txt").write_text("unlisted\n")
    extbuild(*command, python=target.python)
    assert values(target, "listed", "unlisted") == "101 105"


def test_pips_own_settings_on_a_line_are_features(extbuild, releases, venv, tmp_path):
    releases.release("listed", "1.0")
    for line, value in [("", "1"), ("--config-settings=--build-option=--fast_ext", "101")]:
        (tmp_path / "r.txt").write_text(f"listed {line}\n")
        extbuild("-r", "r.txt", python=venv.python)
        assert values(venv, "listed") == value


def test_a_pip_too_old_for_those_settings_is_named(extbuild, uv_venv, tmp_path):
    run(TOOLS / "uv", "pip", "install", "--python", uv_venv.python, "pip==23.0.1")
    (tmp_path / "r.txt").write_text("listed --config-settings=--build-option=--fast_ext\n")
    said = extbuild.refusal("-r", "r.txt", python=uv_venv.python)
    assert "need pip 23.1" in said
    assert "-m pip install --upgrade pip" in said


def test_a_hash_is_checked_before_anything_runs(extbuild, releases, target, tmp_path):
    right = releases.release("listed", "1.0")
    (tmp_path / "r.txt").write_text(f"listed==1.0 --hash=sha256:{'0' * 64}\n")
    assert right in extbuild.refusal("-r", "r.txt", python=target.python)
    assert not list(tmp_path.glob("home/builds/*"))

    (tmp_path / "r.txt").write_text(f"listed==1.0 \\\n    --hash=sha256:{right}\n")
    extbuild("-r", "r.txt", python=target.python)
    assert values(target, "listed") == "1"


def test_a_git_line_is_built_and_frozen_as_its_commit(extbuild, releases, target, tmp_path):
    project = write_tree(extension(tmp_path / "repo", "cloned"), {"pyproject.toml": ISOLATED})
    for words in (["init"], ["add", "."], ["commit", "-m", "one"]):
        run("git", "-c", "user.name=test", "-c", "user.email=test@localhost", *words, cwd=project)
    (tmp_path / "r.txt").write_text(f"git+file://{project}\n")
    extbuild("-r", "r.txt", python=target.python)
    assert values(target, "cloned") == "1"
    commit = run("git", "rev-parse", "HEAD", cwd=project)
    frozen = run(TOOLS / "uv", "pip", "freeze", "--python", target.python)
    assert f"cloned @ git+file://{project}@{commit}" in frozen


def test_a_failure_installs_no_extension_and_says_what_stays(extbuild, releases, target, tmp_path):
    releases.release("good", "1.0")
    releases.release("bad", "1.0", value="undeclared")
    (tmp_path / "r.txt").write_text("good\nbad\nhelper\n")
    said = extbuild.refusal("-r", "r.txt", python=target.python)
    assert "installed: helper\n" in said
    assert "undeclared" in said
    assert installed(target) == ["helper-1"]


def test_a_project_that_compiles_nothing_is_installed(extbuild, releases, target, tmp_path):
    project = setup_project(tmp_path / "pure", 'modules = []; extra["py_modules"] = ["pure"]')
    (project / "kernel.cu").unlink()
    write_tree(tmp_path, {"pure/pure.py": "value = 7", "r.txt": "./pure\n"})
    assert "compiles nothing" in extbuild("-r", "r.txt", python=target.python).stderr
    assert values(target, "pure") == "7"
    assert "no module to compile" in extbuild.refusal("./pure", python=target.python)


def broken_wheel(extbuild, releases, tmp_path, name):
    """Its module needs a symbol that this torch lacks."""
    folder = tmp_path / "maker"
    write_tree(folder, {"m.cpp": module_source("c10::gone()", "namespace c10 { int gone(); }")})
    include = run(extbuild.python, "-c", "import sysconfig; print(sysconfig.get_path('include'))")
    torch = ["-Wl,--no-as-needed", f"-L{STAND_IN_SITE}/torch/lib", "-lc10"]
    run("g++", "-shared", "-fPIC", f"-I{include}", "m.cpp", *torch, "-o", "tiny.so", cwd=folder)
    releases.plain(name, "1.0")
    wheel = next(releases.folder(name).glob("*.whl"))
    with zipfile.ZipFile(wheel) as archive:
        members = {each: archive.read(each) for each in archive.namelist()}
    members["tiny.so"] = (folder / "tiny.so").read_bytes()
    members[f"{name}-1.0.dist-info/RECORD"] += b"tiny.so,,\n"
    with zipfile.ZipFile(wheel, "w") as archive:
        for member, content in members.items():
            archive.writestr(member, content)


def test_a_wheel_that_came_along_broken_does_not_stay(extbuild, releases, target, tmp_path):
    broken_wheel(extbuild, releases, tmp_path, "stale")
    (tmp_path / "r.txt").write_text("stale\nhelper\n")
    said = extbuild.refusal("-r", "r.txt", python=target.python, status=2)
    assert "stale does not work here" in said
    assert installed(target) == ["helper-1"]


def test_a_uv_project_is_synced_and_stays_so(extbuild, releases, uv_venv, tmp_path):
    releases.release("listed", "1.0", ["helper"])
    app = tmp_path / "app"
    local = extension(app / "local", "nearby", value=3)
    pyproject = """
        [project]
        name = "app"
        version = "1"
        requires-python = ">=3.9"
        dependencies = ["listed", "nearby"]
        [tool.uv.sources]
        nearby = {path = "local"}
        [tool.extbuild.features]
        listed = ["fast-ext"]
    """
    write_tree(app, {"pyproject.toml": pyproject, "local/pyproject.toml": ISOLATED})
    options = {"python": uv_venv.python, "cwd": app}
    env = extbuild.env | {"UV_PROJECT_ENVIRONMENT": str(uv_venv.folder)}

    for value in ("3", "4"):
        (local / "tiny.cpp").write_text(module_source(value).replace("tiny", "nearby"))
        extbuild("sync", **options)
        run(TOOLS / "uv", "sync", "--check", cwd=app, env=env)
        assert values(uv_venv, "listed", "nearby") == f"101 {value}"
    assert {each["reused"] for each in extbuild.json("sync", **options)["results"]} == {"install"}


def test_a_uv_project_needs_no_environment_and_no_lock_to_start(extbuild, releases, tmp_path):
    releases.lend_torch()
    releases.release("listed", "1.0")
    pyproject = f"""
        [project]
        name = "app"
        version = "1"
        requires-python = "=={sys.version_info.major}.{sys.version_info.minor}.*"
        dependencies = ["torch", "listed"]
    """
    app = write_tree(tmp_path / "app", {"pyproject.toml": pyproject})
    extbuild("sync", python=None, cwd=app, UV_PYTHON=sys.executable)
    assert run(app / ".venv/bin/python", "-c", "import torch, listed; print(listed.value)") == "1"


def test_a_dependency_that_setup_py_looks_for_leaves_nothing_for_a_second_run(
    extbuild, releases, venv, tmp_path, server
):
    project = extension(tmp_path / "local", "curious")
    script = (project / "setup.py").read_text()
    looking = """
        import importlib.util, sys
        importlib.util.find_spec("helper")
        needs = ["helper"] if "--fast_ext" in sys.argv else []
    """
    script = script.replace("install_requires=[]", "install_requires=needs")
    (project / "setup.py").write_text(textwrap.dedent(looking) + script)
    features = '[tool.extbuild.features]\ncurious = "fast-ext"\n'
    write_tree(tmp_path, {"r.txt": "./local\n", "pyproject.toml": features})

    extbuild("-r", "r.txt", python=venv.python)
    assert installed(venv) == ["curious-1", "helper-1"]
    assert extbuild.json("-r", "r.txt", python=venv.python)["results"][0]["reused"] == "install"


@pytest.mark.parametrize("isolation", [[], ["--no-build-isolation"]])
def test_under_an_installer_a_project_gets_the_users_torch(extbuild, releases, target, isolation):
    releases.release("listed", "1.0", ["helper"])
    has_pip = (target.site / "pip").exists()
    installer = [target.python, "-m", "pip"] if has_pip else [TOOLS / "uv", "pip"]
    install = ["install", "listed", "-C--build-option=--fast_ext", *isolation]
    install += [] if has_pip else ["--python", target.python]
    extbuild("run", "--", *installer, *install, python=None)
    assert values(target, "listed") == "101"
    assert installed(target) == ["helper-1", "listed-1"]
    assert not list(releases.scratch.glob("pip/wheels/*"))


def test_under_an_installer_its_failure_is_ours(extbuild, releases, venv):
    releases.release("bad", "1.0", value="undeclared")
    done = extbuild("run", "--", venv.python, "-m", "pip", "install", "bad", python=None, status=1)
    assert "undeclared" in done.stdout + done.stderr


def test_flags_from_a_readme_are_understood(extbuild, venv, tmp_path):
    project = extension(tmp_path / "p", "pasted")
    pasted = ["install", "-v", "-U", "--disable-pip-version-check", "--no-cache-dir"]
    pasted += ["--no-build-isolation", "--global-option=build_ext", "--global-option", "-j1"]
    pasted += ["--config-settings", "--build-option=--fast_ext --parallel 3", project]
    assert "up to 3 at a time" in extbuild(*pasted, python=venv.python).stderr
    assert values(venv, "pasted") == "101"

    assert extbuild.json(project, "--fast-ext", python=venv.python)["reused"] == "install"
    again = extbuild.json(project, "--fast-ext", "--force-reinstall", python=venv.python)
    assert again["reused"] == "wheel"
    assert venv.pip("freeze").count(f"pasted @ file://{project}") == 1


def test_upgrade_leaves_the_installed_release(extbuild, releases, venv):
    releases.release("listed", "1.0")
    extbuild("listed", python=venv.python)
    releases.release("listed", "2.0")
    versions = [
        extbuild.json("listed", *more, python=venv.python)["version"] for more in ([], ["-U"])
    ]
    assert versions == ["1.0", "2.0"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_is_the_same_file(extbuild, releases, target, tmp_path, encoding):
    releases.release("listed", "1.0")
    (tmp_path / "r.txt").write_bytes("-r inner.txt\r\n".encode(encoding))
    (tmp_path / "inner.txt").write_bytes("Listed==1.0\r\n".encode(encoding))
    extbuild("-r", "r.txt", python=target.python)
    (tmp_path / "inner.txt").write_bytes("Listed==1.0\r\nhelper\r\n".encode(encoding))
    extbuild("-r", "r.txt", python=target.python)
    assert installed(target) == ["helper-1", "listed-1"]


def test_constraints_that_a_variable_names_are_followed(extbuild, releases, target, tmp_path):
    releases.release("listed", "1.0")
    releases.release("listed", "2.0", value=2)
    (tmp_path / "r.txt").write_text("listed\n")
    bounds = tmp_path / "bounds.txt"
    for major in "12":
        bounds.write_text(f"listed=={major}.0\n")
        extbuild("-r", "r.txt", python=target.python, PIP_CONSTRAINT=bounds, UV_CONSTRAINT=bounds)
        assert values(target, "listed") == major
