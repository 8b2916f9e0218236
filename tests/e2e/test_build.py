"""Running the graph: progress, errors, rebuilding, odd paths and signals."""

import os
import pty
import re
import select
import signal
import subprocess
import time
import zipfile
from pathlib import Path

import pytest
from support import KERNEL, edges, module_source, recipe_project, run, setup_project, write_script

WHEEL = ("--wheel-dir", "dist", "--arch", "9.0")


@pytest.mark.heavy
def test_an_edit_rebuilds_only_what_depends_on_it(extbuild, tmp_path):
    files = {"tiny.cpp": module_source("N", '#include "n.h"'), "n.h": "#define N 1"}
    project = setup_project(
        tmp_path / "tiny", 'modules = [CUDAExtension("tiny", ["tiny.cpp", "kernel.cu"])]', files
    )
    first = extbuild("tiny", *WHEEL)
    assert edges(first) == ["kernel.cu", "link tiny", "tiny.cpp"]
    assert "\r" not in first.stderr
    assert "\033" not in first.stderr
    assert edges(extbuild("tiny", *WHEEL)) == []

    # The same size and an older time, as after unpacking another release over it.
    (project / "n.h").write_text("#define N 2")
    os.utime(project / "n.h", (1e9, 1e9))
    assert edges(extbuild("tiny", *WHEEL)) == ["link tiny", "tiny.cpp"]


def test_plain_ninja_runs_the_emitted_graph(extbuild, tmp_path):
    result = extbuild.json(recipe_project(tmp_path / "tiny"), "--dry-run")
    folder = Path(result["build_folder"])
    assert list(folder.rglob("*.o")) == []
    run("ninja", "-C", folder)
    assert (folder / "modules" / result["modules"][0]["file"]).exists()
    assert "no work to do" in run("ninja", "-C", folder)


@pytest.mark.heavy
def test_a_failure_shows_the_first_error_in_the_users_file(extbuild, tmp_path):
    files = {"kernel.cu": "#warning noise\nvoid k() { first; }\nvoid l() { second; }"}
    setup_project(tmp_path / "tiny", 'modules = [CUDAExtension("tiny", ["kernel.cu"])]', files)
    said = extbuild.refusal("tiny", *WHEEL)
    assert "cannot compile kernel.cu" in said
    assert f'{tmp_path}/tiny/kernel.cu:2: error: identifier "first" is undefined' in said
    assert "second" not in said
    assert "second" in Path(re.search(r"full log: (.*)", said).group(1)).read_text()
    assert list((tmp_path / "dist").iterdir()) == []


def test_a_missing_source_is_refused_before_compiling(extbuild, tmp_path):
    done = extbuild(
        recipe_project(tmp_path / "tiny", module="sources: [tiny.cpp, gone.cu]"), status=2
    )
    assert "extbuild.yaml:4: tiny needs gone.cu" in done.stderr
    assert edges(done) == []


@pytest.mark.heavy
def test_odd_paths_and_c_sources_build(extbuild, tmp_path):
    source = module_source("lanes() + from_c()", 'int lanes();\nextern "C" int from_c(void);')
    files = {
        "sub dir/tiny.cu": KERNEL,
        "tiny.c": "int from_c(void) { int class = 1; return class; }",
    }
    smoke = "smoke_tests: {name: value, python: 'import tiny; assert tiny.value == 33'}"
    project = recipe_project(
        tmp_path / "caf\u00e9: 1",
        smoke,
        source,
        "sources: [tiny.cpp, tiny.c, sub dir/tiny.cu]",
        files,
    )
    result = extbuild.json(project, *WHEEL, EXTBUILD_HOME=tmp_path / "my home")
    assert result["skipped"] == []
    assert zipfile.ZipFile(result["wheel"]).testzip() is None


@pytest.mark.heavy
def test_ninja_is_fetched_when_the_machine_has_none(extbuild, venv, tmp_path):
    (tmp_path / "bin").mkdir()
    for program in Path("/usr/bin").iterdir():
        if not program.name.startswith("ninja"):
            (tmp_path / "bin" / program.name).symlink_to(program)
    done = extbuild(
        recipe_project(tmp_path / "tiny"), *WHEEL, python=venv.python, PATH=tmp_path / "bin"
    )
    assert "fetching ninja" in done.stderr
    assert edges(done) == ["link tiny", "tiny.cpp"]


def test_a_terminal_gets_one_progress_line(extbuild, tmp_path):
    ours, theirs = pty.openpty()
    command = extbuild.command(recipe_project(tmp_path / "tiny"), *WHEEL)
    subprocess.run(
        command,
        stderr=theirs,
        stdout=subprocess.DEVNULL,
        env=extbuild.env,
        cwd=tmp_path,
        check=True,
    )
    shown = os.read(ours, 65536).decode()
    os.close(ours)
    os.close(theirs)
    assert "tiny.cpp\r\033[K" in shown


def test_termination_leaves_no_compiler_running(extbuild, tmp_path):
    pid_file = tmp_path / "pid"
    hang = f"echo $$ > {pid_file}; exec sleep 600"
    write_script(tmp_path / "slow-g++", f'case "$*" in *tiny.cpp*) {hang};; esac; exec g++ "$@"')
    command = extbuild.command(
        recipe_project(tmp_path / "tiny"), *WHEEL, "--cxx", tmp_path / "slow-g++"
    )
    with subprocess.Popen(command, env=extbuild.env, cwd=tmp_path) as build:
        while build.poll() is None and not (pid_file.exists() and pid_file.read_text()):
            time.sleep(0.05)
        compiler = os.pidfd_open(int(pid_file.read_text()))
        build.terminate()
    assert build.returncode == -signal.SIGTERM
    ended, _, _ = select.select([compiler], [], [], 60)
    os.close(compiler)
    assert ended
