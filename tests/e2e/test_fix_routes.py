"""Whatever route made an install, it is built again as it was, and follows a change of torch."""

import json
import shutil
import sys

import pytest
from broken import SUFFIX
from releases import ISOLATED, values
from support import module_source, recipe_project, setup_project, write_tree
from test_fix import SIZED, VALUE, damage, obstacles, value
from test_sources import commit
from test_uv_projects import project_with_two_torches, value_in

THEN = {"SIZE": 256, "CXXFLAGS": "-DEXTRA=7"}
NOW = {"SIZE": 2, "LATE": 5, "CXXFLAGS": "-DEXTRA=3"}


@pytest.fixture
def project(tmp_path):
    files = {"tiny.cpp": module_source(VALUE, '#include "tiny.h"'), "tiny.h": ""}
    return setup_project(tmp_path / "tiny", SIZED, files | {"pyproject.toml": ISOLATED})


def record_in(venv, name="tiny"):
    return json.loads((venv.site / f"{name}-1.0.dist-info/extbuild.json").read_text())


def installer_of(venv):
    if (venv.site / "pip").exists():
        return ["--", venv.python, "-m", "pip", "install", "--no-build-isolation"]
    return ["--", "uv", "pip", "install", "--python", venv.python, "--no-build-isolation"]


def install(extbuild, route, venv, project, **variables):
    options = ["--exact", "--cpu=baseline"]
    if route == "run":
        return extbuild("run", *options, *installer_of(venv), project, python=None, **variables)
    if route == "list":
        write_tree(extbuild.folder, {"r.txt": str(project)})
        return extbuild("-r", "r.txt", *options, python=venv.python, **variables)
    listed = f'name = "app"\nversion = "1"\ndependencies = ["tiny @ {project.as_uri()}"]'
    write_tree(extbuild.folder, {"pyproject.toml": f"[project]\n{listed}\n[tool.uv]"})
    return extbuild("sync", *options, python=venv.python, **variables)


@pytest.mark.parametrize(
    ("route", "installer"),
    [
        ("run", "uv_venv"),
        pytest.param("run", "venv", marks=pytest.mark.heavy),
        pytest.param("run", "venv", marks=[pytest.mark.real, pytest.mark.slow], id="real"),
        pytest.param("list", "venv", marks=pytest.mark.slow),
        pytest.param("list", "uv_venv", marks=pytest.mark.slow),
        pytest.param("sync", "uv_venv", marks=pytest.mark.slow),
    ],
)
def test_each_route_leaves_a_record(extbuild, releases, request, project, route, installer):
    venv = request.getfixturevalue(installer)
    install(extbuild, route, venv, project, **THEN)
    shutil.rmtree(extbuild.folder / "home/records", ignore_errors=True)

    damage(venv)
    (project / "tiny.h").write_text("#define EDITED")
    assert "tiny.h has changed" in obstacles(extbuild, venv)

    (project / "tiny.h").write_text("")
    extbuild("doctor", "--fix", python=venv.python, **NOW)
    assert value(venv) == 2560007
    assert {"--exact", "--cpu=baseline"} <= set(record_in(venv)["options"])


@pytest.mark.slow
@pytest.mark.parametrize("form", ["editable", "archive", "git", "subfolder"])
def test_each_form_of_source_is_found_again(extbuild, releases, target, project, tmp_path, form):
    script = project / "setup.py"
    script.write_text(script.read_text().replace("modules = ", "dict(os.environ); modules = "))
    repository = write_tree(tmp_path / "repository", {"README": ""})
    commit(shutil.copytree(project, repository / "ops").parent, {})
    if form == "git":
        commit(project, {})
    words = {
        "editable": ["-e", project],
        "archive": [shutil.make_archive(tmp_path / "tiny-1.0", "gztar", tmp_path, "tiny")],
        "git": [f"git+{project.as_uri()}"],
        "subfolder": [f"git+{repository.as_uri()}#subdirectory=ops"],
    }
    isolated = installer_of(target)[:-1]
    extbuild("run", *isolated, *words[form], python=None, **THEN)

    ((project if form == "editable" else target.site) / f"tiny{SUFFIX}").write_bytes(b"")
    extbuild("doctor", "--fix", python=target.python, **NOW)
    assert value(target) == 2560007


def test_a_wheel_that_went_to_an_installer_has_its_record_in_the_home(extbuild, venv, project):
    """As with plain pip or uv and our backend, where nothing of ours runs after the install."""
    made = extbuild.json(project, "--for-installer", "--exact", "--wheel-dir", "dist", **THEN)
    venv.pip("install", "--no-deps", "--no-index", made["wheel"])
    origin = {"url": project.as_uri(), "dir_info": {}}
    (venv.site / "tiny-1.0.dist-info/direct_url.json").write_text(json.dumps(origin))
    damage(venv)

    elsewhere = {"EXTBUILD_HOME": extbuild.another_home("b")}
    assert "not in this EXTBUILD_HOME" in obstacles(extbuild, venv, **elsewhere, **THEN)

    declared = '[build-system]\nbuild-backend = "extbuild.backend"\n[project]\nname = "tiny"'
    write_tree(project, {"pyproject.toml": declared})
    assert f"pip install --force-reinstall --no-deps --no-cache-dir {project}" in obstacles(
        extbuild, venv
    )

    write_tree(project, {"pyproject.toml": ISOLATED})
    extbuild("doctor", "--fix", python=venv.python, **NOW)
    assert value(venv) == 2560007
    assert "--exact" in record_in(venv)["options"]


@pytest.mark.heavy
def test_a_release_keeps_its_features_and_is_not_taken_from_a_stranger(extbuild, releases, venv):
    releases.release("listed", "1.0")
    feature = "--config-settings=--build-option=--fast_ext"
    extbuild("run", *installer_of(venv), "listed", feature, python=None)
    (venv.site / f"listed{SUFFIX}").write_bytes(b"")

    releases.release("listed", "1.0", value=7)
    other = {"EXTBUILD_HOME": extbuild.another_home("b"), "PIP_NO_CACHE_DIR": 1}
    assert "tiny.cpp has changed" in extbuild.refusal(
        "doctor", "--fix", python=venv.python, **other
    )

    releases.release("listed", "1.0")
    extbuild("doctor", "--fix", python=venv.python)
    assert values(venv, "listed") == "101"


def test_an_edit_to_a_header_shows_though_the_build_was_not_observed(extbuild, uv_venv, project):
    extbuild(project, python=uv_venv.python, EXTBUILD_OBSERVE=0, **THEN)
    damage(uv_venv)
    (project / "tiny.h").write_text("#define EDITED")
    assert "tiny.h has changed" in obstacles(extbuild, uv_venv)


each_sync = pytest.mark.parametrize(
    "start",
    [
        pytest.param(["sync", "--"], marks=pytest.mark.slow),
        pytest.param(["run", "--", "uv", "sync"], marks=pytest.mark.heavy),
    ],
)


@each_sync
def test_a_module_with_no_symbol_of_torch_follows_its_change(
    extbuild, releases, server, tmp_path, start
):
    app = project_with_two_torches(releases, server, tmp_path)
    options = {"python": None, "cwd": app, "UV_PYTHON": sys.executable}
    extbuild("run", "--", "uv", "sync", "--extra=cu130", **options)
    assert value_in(app) == "130"
    extbuild(*start, "--extra=cpu", **options)
    assert value_in(app) == "1"

    # uv has the wheel for the other torch in its cache.
    shutil.rmtree(app / ".venv")
    extbuild(*start, "--extra=cpu", **options)
    assert value_in(app) == "1"


@each_sync
def test_torch_stays_if_a_package_that_is_not_listed_cannot_follow(
    extbuild, releases, server, tmp_path, start
):
    app = project_with_two_torches(releases, server, tmp_path)
    write_tree(
        app, {"pyproject.toml": (app / "pyproject.toml").read_text().replace('"listed"]', "]")}
    )
    python = app / ".venv/bin/python"
    options = {"python": None, "cwd": app, "UV_PYTHON": sys.executable}
    extbuild(*start, "--extra=cu130", **options)
    project = recipe_project(tmp_path / "tiny")
    extbuild(project, python=python)

    project.rename(tmp_path / "away")
    said = extbuild.refusal(*start, "--extra=cpu", "--inexact", **options)
    assert "error[stale]: tiny does not work here" in said
    assert extbuild.json("probe", python=python)["torch"]["version"] == "2.14.1+cu130"

    (tmp_path / "away").rename(project)
    extbuild(*start, "--extra=cpu", "--inexact", **options)
    assert "Torch-Cuda: cpu" in next(app.glob(".venv/lib/*/*/tiny-*/WHEEL")).read_text()


def test_the_last_line_says_that_a_packages_own_code_fails(extbuild, uv_venv, tmp_path):
    body = 'modules = [CppExtension("tiny", ["tiny.cpp"])]\nextra["packages"] = ["ops"]'
    project = setup_project(tmp_path / "tiny", body, {"ops/__init__.py": "import not_there"})
    extbuild(project, python=uv_venv.python)
    damage(uv_venv)

    said = extbuild("doctor", "--fix", python=uv_venv.python).stdout
    assert "no fault; but 'import ops' fails: ModuleNotFoundError" in said.splitlines()[-1]
    assert "not_there" in extbuild.json("doctor", "--fix", python=uv_venv.python)["import_failure"]

    (uv_venv.site / "not_there.py").touch()
    assert extbuild.json("doctor", "--fix", python=uv_venv.python)["import_failure"] is None
