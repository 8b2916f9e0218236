"""extbuild as a package, and as the build backend of another."""

import re
import shutil
import subprocess
import tarfile

import pytest
from broken import old_glibc
from releases import extension, values
from support import (
    PROGRAM,
    ROOT,
    TOOLS,
    TORCH_PYTHON,
    TORCH_SITE,
    clean_environment,
    module_source,
    recipe_project,
    run,
    write_tree,
)

BACKEND = '[build-system]\nrequires = ["extbuild"]\nbuild-backend = "extbuild.backend"\n'
PIP = (TOOLS / "python", "-m", "pip")


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree, as a commit."""
    folder = tmp_path_factory.mktemp("repository")
    ignored = shutil.ignore_patterns(".git", "*_cache", "__pycache__", "dist")
    shutil.copytree(
        ROOT,
        folder,
        dirs_exist_ok=True,
        ignore=lambda at, names: ignored(at, names) | ({"build"} if at == str(ROOT) else set()),
    )
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "all"]):
        run(
            "git", "-c", "user.name=test", "-c", "user.email=test@example.org", *command, cwd=folder
        )
    return folder


def sync_a_project_that_knows_nothing_of_us(venv, app, env):
    """By the lines of the manual. Plain uv would fail, since its setup.py imports torch."""
    manual = (ROOT / "docs/environments.md").read_text()
    lines = re.search(r"(?s)```toml\n(\[tool.uv.extra-build-dep.*?)```", manual).group(1)
    pyproject = """[project]
name = "app"
version = "1"
requires-python = ">=3.9"
dependencies = ["nearby"]
[tool.uv.sources]
nearby = {path = "local"}
[tool.extbuild.features]
nearby = ["fast-ext"]
"""
    extension(app / "local", "nearby")
    write_tree(app, {"pyproject.toml": pyproject + lines.replace("torch-scatter", "nearby")})
    run(TOOLS / "uv", "sync", cwd=app, env=env | {"UV_PROJECT_ENVIRONMENT": str(venv.folder)})
    assert values(venv, "nearby") == "101"


@pytest.mark.heavy
def test_the_source_package_installs_and_serves_as_a_backend(
    repository, extbuild, venv, uv_venv, tmp_path
):
    options = ("--no-deps", "-Csetup-args=-Doptimization=0", "-w", tmp_path / "index")
    run(*PIP, "wheel", *options, f"git+file://{repository}")
    env = extbuild.env | dict.fromkeys(["PIP_FIND_LINKS", "UV_FIND_LINKS"], str(tmp_path / "index"))

    tool = {"UV_TOOL_DIR": str(tmp_path / "tools"), "UV_TOOL_BIN_DIR": str(tmp_path / "bin")}
    run(
        TOOLS / "uv",
        "tool",
        "install",
        "--python",
        TORCH_PYTHON,
        *tmp_path.glob("index/*"),
        env=env | tool,
    )
    for name in ("bin/ninja", "share/man/man1/extbuild.1", "share/doc/extbuild/LICENSE"):
        assert (tmp_path / "tools/extbuild" / name).exists()
    assert run(tmp_path / "bin/extbuild", "--version") == run(PROGRAM, "--version")

    project = recipe_project(tmp_path / "tiny", files={"pyproject.toml": BACKEND})
    run(venv.python, "-m", "pip", "install", project, env=env)
    assert venv.evaluate("import tiny; print(tiny.value)") == "42"
    assert "\nVersion: 1.0\n" in venv.pip("show", "tiny")
    next(venv.site.glob("tiny.*.so")).write_bytes(b"")
    assert extbuild.json("doctor", "--fix", python=venv.python)["rebuilt"] == ["tiny"]

    declared = '[project]\nname = "tiny"\ndynamic = ["version"]\nscripts = {hello = "this:s"}'
    write_tree(project, {"pyproject.toml": BACKEND + declared, "tiny.cpp": module_source("7")})
    run(TOOLS / "uv", "pip", "install", "--python", uv_venv.python, "-e", project, env=env)
    assert uv_venv.evaluate("import tiny; print(tiny.value, tiny.__file__)").startswith(
        f"7 {project}/"
    )
    assert (uv_venv.folder / "bin/hello").exists()
    sync_a_project_that_knows_nothing_of_us(uv_venv, tmp_path / "app", env)
    next(uv_venv.site.glob("nearby.*.so")).write_bytes(b"")
    extbuild("doctor", "--fix", python=uv_venv.python)
    assert values(uv_venv, "nearby") == "101"

    run(
        TOOLS / "uv",
        "build",
        "--sdist",
        "--python",
        TORCH_PYTHON,
        "-o",
        tmp_path / "sdist",
        project,
        env=env,
    )
    with tarfile.open(tmp_path / "sdist/tiny-1.0.tar.gz") as sdist:
        names = sorted(name.partition("/")[2] for name in sdist.getnames())
    assert names == ["PKG-INFO", "extbuild.yaml", "pyproject.toml", "tiny.cpp"]


def test_a_missing_development_package_is_named(tmp_path):
    for name in ("yaml-0.1", "libcurl", "libarchive", "libcrypto", "libelf"):
        write_tree(tmp_path, {f"{name}.pc": f"Name: {name}\nDescription: -\nVersion: 1\n"})
    env = clean_environment() | {"PKG_CONFIG_LIBDIR": str(tmp_path)}
    done = subprocess.run(
        ["meson", "setup", tmp_path / "b", ROOT], capture_output=True, text=True, env=env
    )
    assert "apt install pkg-config libjansson-dev\n" in done.stdout


def test_bash_and_zsh_complete_commands_options_and_features():
    def in_bash(*words):
        call = 'COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _extbuild; echo "${COMPREPLY[@]}"'
        return run("bash", "-c", f". share/extbuild.bash; {call}", "-", PROGRAM, *words, cwd=ROOT)

    assert in_bash("d") == "deepspeed detectron2 doctor"
    assert in_bash("deepspeed", "--fused-a") == "--fused-adam"
    assert in_bash("x", "--lock") == "--lock --locked"
    call = 'words=("$@"); CURRENT=$#; compadd() { echo $found }; _files() {}; . share/extbuild.zsh'
    offered = run("zsh", "-c", call, "-", PROGRAM, "deepspeed", "--", cwd=ROOT).split()
    assert {"--cpu-adam", "--arch"} <= set(offered)


def installed_release(venv, tmp_path, *options):
    """Checks that the tarball runs on glibc 2.17. Returns the program of the wheel."""
    subprocess.run([ROOT / "scripts/release", tmp_path / "dist", *options], check=True)
    run("tar", "xf", *tmp_path.glob("dist/*.tar.gz"), cwd=tmp_path)
    (program,) = tmp_path.glob("extbuild-*/bin/extbuild")
    loader = [old_glibc() / "ld-2.17.so", "--inhibit-cache", "--library-path", old_glibc()]
    assert "deepspeed" in run(*loader, program, "list")
    assert "/lib/x86_64-linux-gnu" not in run(*loader, "--list", program)

    venv.pip("install", *tmp_path.glob("dist/*.whl"))
    return venv.folder / "bin/extbuild"


@pytest.mark.heavy
def test_an_unoptimised_release_runs_on_glibc_2_17_and_builds_a_module(extbuild, venv, tmp_path):
    installed = installed_release(venv, tmp_path, "--quick")
    run(installed, recipe_project(tmp_path / "tiny"), "--python", venv.python, env=extbuild.env)
    assert venv.evaluate("import tiny; print(tiny.value)") == "42"


@pytest.mark.slow
@pytest.mark.real
def test_the_release_runs_on_glibc_2_17_and_builds_the_example(extbuild, venv, example, tmp_path):
    installed = installed_release(venv, tmp_path)
    run(installed, example, "--python", venv.python, "--no-deps", env=extbuild.env)
    venv.evaluate("from fused_ops import check; check.cpu_adam()")
    assert "--" not in run(installed, "list", "nerfacc", "--python", venv.python, env=extbuild.env)


@pytest.mark.slow
@pytest.mark.real
def test_a_git_install_builds_the_example_and_uv_sync_takes_the_locked_torch(
    repository, extbuild, venv, example, tmp_path
):
    venv.pip("install", f"git+file://{repository}")
    run(
        venv.folder / "bin/extbuild",
        example,
        "--python",
        venv.python,
        "--no-deps",
        env=extbuild.env,
    )
    venv.evaluate("from fused_ops import check; check.cpu_adam()")

    run(*PIP, "wheel", "--no-deps", "-w", tmp_path / "index", repository)
    torch = next(TORCH_SITE.glob("torch-*-info")).stem.removeprefix("torch-")
    declared = f'[project]\nname = "tiny"\nversion = "1.0"\ndependencies = ["torch=={torch}"]'
    project = recipe_project(tmp_path / "tiny", files={"pyproject.toml": BACKEND + declared})
    env = extbuild.env | {"UV_FIND_LINKS": str(tmp_path / "index")}
    run(TOOLS / "uv", "sync", "--python", TORCH_PYTHON, cwd=project, env=env)
    assert (
        run(project / ".venv/bin/python", "-c", "import torch, tiny; print(tiny.value)", cwd="/")
        == "42"
    )
