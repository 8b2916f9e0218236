"""What a transaction puts back, and what it leaves alone."""

import signal
import subprocess
import textwrap
import time

import pytest
from environments import await_file, files_in, install, kill_all, publish_parts, start, use_index
from releases import ISOLATED, extension, installed, values
from support import (
    TOOLS,
    edges,
    module_source,
    recipe_project,
    run,
    write_script,
    write_tree,
    write_wheel,
)
from wheels import compiled_module

FAILING_TEST = "smoke_tests: {name: fails, python: '1 / 0'}"


def waiting_project(folder, dependencies):
    """Its smoke test, which runs once the dependencies are in, makes `ready` and waits."""
    test = f'import time; open("{folder}/../ready", "w"); time.sleep(600)'
    extra = f"package: {{dependencies: {dependencies}}}\n"
    extra += f"smoke_tests: {{name: waits, python: '{test}'}}"
    return recipe_project(folder, extra)


@pytest.mark.parametrize("route", ["requirements", "run", "dependency"])
def test_a_package_that_worked_is_put_back_when_its_upgrade_is_broken(
    extbuild, target, tmp_path, route
):
    index = tmp_path / "index"
    good = {"dep.so": compiled_module(tmp_path, "dep"), "dep-1.data/data/man/dep.1": "manual"}
    use_index(extbuild, write_wheel(index, "dep", 1, files=good))
    run(*install(target, "dep"), env=extbuild.env)
    next(index.iterdir()).unlink()  # no installer could bring it back
    before = files_in(target)

    broken = {"dep.so": compiled_module(tmp_path, "dep", "(abort(), 0)"), "dep_more/a.py": ""}
    write_wheel(index, "dep", 2, "Requires-Dist: extra\n", broken)
    write_wheel(index, "extra", 1)
    write_tree(tmp_path, {"r.txt": "dep>=2\n"})
    if route == "run":
        said = extbuild.refusal("run", "--", *install(target, "dep>=2"), python=None)
    elif route == "requirements":
        said = extbuild.refusal("-r", "r.txt", python=target.python)
    else:
        project = recipe_project(tmp_path / "tiny", "package: {dependencies: dep>=2}")
        said = extbuild.refusal(project, python=target.python)
    assert "dep does not import" in said
    assert "put back: dep" in said
    assert (target.folder / "man/dep.1").read_text() == "manual"
    assert files_in(target) == before


def test_the_files_of_a_package_that_another_overwrites_are_put_back(extbuild, target, tmp_path):
    index = tmp_path / "index"
    use_index(extbuild, write_wheel(index, "first", 1, files={"ops/__init__.py": "lite = 1"}))
    run(*install(target, "first"), env=extbuild.env)
    before = files_in(target)

    write_wheel(index, "ops", 1, files={"ops/__init__.py": "full = 1", "ops/more.py": ""})
    project = recipe_project(tmp_path / "tiny", f"package: {{dependencies: ops}}\n{FAILING_TEST}")
    said = extbuild.refusal(project, python=target.python, UV_LINK_MODE="copy")
    assert "removed again: ops" in said
    assert files_in(target) == before


@pytest.mark.heavy
def test_a_failure_takes_back_a_target_that_another_required(extbuild, uv_venv, tmp_path):
    before = files_in(uv_venv)
    base = extension(tmp_path / "base", "base")
    user = recipe_project(tmp_path / "tiny", f"package: {{dependencies: base}}\n{FAILING_TEST}")
    assert "removed again: base" in extbuild.refusal(base, user, python=uv_venv.python)
    assert files_in(uv_venv) == before


def test_what_the_user_does_after_a_kill_stays(extbuild, target, tmp_path):
    index = tmp_path / "index"
    for name in ("needed", "unneeded"):
        write_wheel(index, name, 1)
    write_wheel(index, "later", 1, "Requires-Dist: needed\n")
    use_index(extbuild, publish_parts(index, 1))
    run(*install(target, "parts"), env=extbuild.env)
    publish_parts(index, 2)

    project = waiting_project(tmp_path / "tiny", "[needed, unneeded, parts>=2]")
    process = start(extbuild, project, python=target.python)
    await_file(tmp_path / "ready", process)
    kill_all(process)
    process.communicate()
    run(*install(target, "later"), env=extbuild.env)
    write_tree(target.site, {"parts/mine.py": "", "mine.pth": ""})
    time.sleep(1.5)  # a change within a second of the kill counts as the transaction's own
    (target.site / "parts/p8.py").unlink()
    (target.site / "parts/p8.py").write_text("edited = True")

    assert "fault[interrupted]" in extbuild("doctor", status=1, python=target.python).stdout
    extbuild("doctor", "--fix", python=target.python)
    assert installed(target) == ["later-1", "needed-1"]
    assert target.evaluate("import parts.mine, parts.p7, later; print(parts.p7.VALUE)") == "1"
    assert (target.site / "mine.pth").exists()
    assert (target.site / "parts/p8.py").read_text() == "edited = True"


def test_a_copy_of_an_interrupted_environment_recovers_by_itself(extbuild, uv_venv, tmp_path):
    use_index(extbuild, write_wheel(tmp_path / "index", "needed", 1))
    process = start(extbuild, waiting_project(tmp_path / "tiny", "needed"), python=uv_venv.python)
    await_file(tmp_path / "ready", process)
    kill_all(process)
    process.communicate()

    run("cp", "-a", uv_venv.folder, tmp_path / "copy")
    extbuild("doctor", "--fix", python=tmp_path / "copy")
    assert list((tmp_path / "copy").rglob("needed*")) == []
    assert (uv_venv.site / "needed.py").exists()


def test_recovery_needs_no_working_torch(extbuild, uv_venv, tmp_path):
    waits = f"open('{tmp_path}/ready', 'w'); import time; time.sleep(600)"
    crashes = f"import os\nif os.path.exists('{tmp_path}/ready'): os.abort()\n{waits}"
    use_index(
        extbuild, write_wheel(tmp_path / "index", "needed", 1, files={"torch/__init__.py": crashes})
    )
    process = start(extbuild, "run", "--", *install(uv_venv, "needed"), python=None)
    await_file(tmp_path / "ready", process)
    kill_all(process)
    process.communicate()

    assert "removed again: needed" in extbuild("doctor", "--fix", python=uv_venv.python).stderr


def test_a_disk_that_fills_while_the_installer_writes(extbuild, target, tmp_path):
    namespace = ["unshare", "--map-root-user", "--mount"]
    if subprocess.run([*namespace, "true"], capture_output=True).returncode:
        pytest.skip("this machine allows no mount namespace")
    index = tmp_path / "index"
    use_index(extbuild, publish_parts(index, 1))
    run(*install(target, "parts"), env=extbuild.env)
    before = files_in(target)

    write_wheel(index, "parts", 2, files={f"parts/p{n}.py": "#" * 100_000 for n in range(100)})
    write_tree(tmp_path, {"r.txt": "parts==2\n"})
    script = f"""cp -a {target.folder} saved && mount -t tmpfs -o size=4m none {target.folder} &&
        cp -a saved/. {target.folder} && ! "$@" && cp -a {target.folder} after"""
    command = extbuild.command("-r", "r.txt", python=target.python)
    run(
        *namespace,
        "sh",
        "-c",
        f"{{ {script}; }} 2>said",
        "-",
        *command,
        cwd=tmp_path,
        env=extbuild.env,
    )
    assert "No space left" in (tmp_path / "said").read_text()

    target.folder.rename(tmp_path / "hidden")
    (tmp_path / "after").rename(target.folder)
    assert files_in(target) == before


def test_only_the_packages_that_change_are_journalled(extbuild, target, tmp_path):
    index = tmp_path / "index"
    use_index(extbuild, publish_parts(index, 1))
    run(*install(target, "parts"), env=extbuild.env)
    untouched = {path: path.stat().st_ctime_ns for path in target.site.glob("parts/*.py")}

    write_wheel(index, "helper", 1)
    extbuild("run", "--", *install(target, "helper"), python=None)
    assert {path: path.stat().st_ctime_ns for path in untouched} == untouched


@pytest.mark.heavy
def test_a_build_does_not_deadlock_with_a_list_that_names_its_project(extbuild, venv, tmp_path):
    """The build holds the project's folder, and the list holds the environment."""
    wait = f"""
        import os, time
        while not os.path.exists("{tmp_path}/go"):
            open("{tmp_path}/ready", "w").close()
            time.sleep(0.01)
    """
    project = extension(tmp_path / "p", "both")
    script = project / "setup.py"
    script.write_text(textwrap.dedent(wait) + script.read_text())
    write_tree(tmp_path, {"r.txt": "./p\n"})

    build = start(extbuild, project, python=venv.python)
    await_file(tmp_path / "ready", build)
    listing = start(extbuild, "-r", "r.txt", python=venv.python)
    await_file(venv.site / ".extbuild-journal/packages", listing)
    (tmp_path / "go").touch()
    outputs = [process.communicate()[0] for process in (build, listing)]
    assert (build.returncode, listing.returncode) == (0, 0), outputs
    assert values(venv, "both") == "1"


def test_sync_prunes_only_the_projects_own_environment(extbuild, uv_venv, tmp_path):
    use_index(extbuild, write_wheel(tmp_path / "index", "mine", 1))
    pyproject = '[project]\nname = "app"\nversion = "1"\n[tool.uv]\npackage = false\n'
    app = write_tree(tmp_path / "app", {"pyproject.toml": pyproject, ".python-version": "3.8\n"})
    run(*install(uv_venv, "mine"), env=extbuild.env)
    extbuild("sync", python=uv_venv.python, cwd=app)
    assert installed(uv_venv) == ["mine-1"]

    (app / ".python-version").unlink()
    extbuild("sync", python=None, cwd=app, UV_PROJECT_ENVIRONMENT=uv_venv.folder)
    (app / ".venv").symlink_to(uv_venv.folder)
    extbuild("sync", python=None, cwd=app)
    assert installed(uv_venv) == ["mine-1"]

    (app / ".venv").unlink()
    uv_venv.folder.rename(app / ".venv")
    extbuild("sync", python=None, cwd=app)
    assert list(app.rglob("mine*")) == []


@pytest.mark.heavy
def test_a_second_run_sees_a_new_dependency_of_an_editable_line(
    extbuild, releases, target, tmp_path
):
    script = "import setuptools; setuptools.setup(name='app', py_modules=[], install_requires={})"
    write_tree(tmp_path, {"r.txt": "-e ./app\n"})
    for required in ([], ["helper"]):
        write_tree(
            tmp_path, {"app/setup.py": script.format(required), "app/pyproject.toml": ISOLATED}
        )
        extbuild("-r", "r.txt", python=target.python)
    assert "helper-1" in installed(target)


def test_a_parent_that_ignores_its_children_hides_no_failure(extbuild, tmp_path):
    def status(source):
        project = recipe_project(tmp_path / "tiny", source=source)
        return subprocess.run(
            extbuild.command(project, "--wheel-dir", tmp_path / "dist"),
            env=extbuild.env,
            capture_output=True,
            preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN),
        ).returncode

    assert (status(module_source()), status("no C++")) == (0, 1)


@pytest.mark.heavy
def test_a_list_can_be_planned_or_made_into_wheels(extbuild, releases, target, tmp_path):
    releases.release("listed", "1.0", ["helper"])
    write_tree(tmp_path, {"r.txt": "listed==1.0\n"})
    before = files_in(target)

    planned = extbuild("-r", "r.txt", "--dry-run", python=target.python)
    assert "would install: helper==1.0" in planned.stderr
    assert "package    listed 1.0" in planned.stdout
    assert edges(planned) == []

    wheel = extbuild("-r", "r.txt", "--wheel-dir", "dist", python=target.python).stdout.strip()
    assert wheel.startswith(f"{tmp_path}/dist/listed-1.0+torch")
    assert files_in(target) == before

    write_wheel(tmp_path / "dist", "helper", 1)
    run(*install(target, "--no-index", "-f", "dist", "--no-deps", "-r", "r.txt"), cwd=tmp_path)
    assert values(target, "listed") == "1"


@pytest.mark.real
def test_an_extension_for_another_torch_does_not_come_along(extbuild, uv_venv, tmp_path):
    foreign = compiled_module(tmp_path, "dep", "c10::gone()", "namespace c10 { int gone(); }")
    use_index(extbuild, write_wheel(tmp_path / "index", "dep", 1, files={"dep.so": foreign}))
    before = files_in(uv_venv)
    project = recipe_project(tmp_path / "tiny", "package: {dependencies: dep}")
    assert "built for another torch" in extbuild.refusal(project, python=uv_venv.python)
    assert files_in(uv_venv) == before


@pytest.mark.heavy
def test_an_editable_install_comes_back_with_its_module(extbuild, uv_venv, tmp_path):
    project = recipe_project(tmp_path / "tiny", source=module_source("1"))
    extbuild("-e", project, python=uv_venv.python)
    before = files_in(uv_venv)

    recipe_project(project, source=module_source("2"))
    other = extension(tmp_path / "other", "other")
    failing = f'case "$*" in *other-1*) exit 1;; esac; exec {TOOLS}/uv "$@"'
    uv = write_script(tmp_path / "uv", failing)
    assert "could not install" in extbuild.refusal(project, other, python=uv_venv.python, UV=uv)
    assert files_in(uv_venv) == before
    assert values(uv_venv, "tiny") == "1"
