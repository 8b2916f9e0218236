"""All that a build read is an input, on every route, and what it did not read costs nothing."""

import json
import os
import shutil
import sysconfig
import tempfile
import zipfile
from pathlib import Path

import pytest
from support import (
    STAND_IN_PYTHON,
    edges,
    module_source,
    recipe_project,
    run,
    setup_project,
    write_script,
    write_tree,
)

WHEEL = ("--wheel-dir", "dist", "--arch", "9.0")
PLAIN = 'modules = [CppExtension("tiny", ["tiny.cpp"])]'
WITH_N = 'modules = [CppExtension("tiny", ["tiny.cpp"], define_macros=[("N", str(n))])]'
COMPILE = f"-shared -fPIC -I{sysconfig.get_path('include')} tiny.cpp -o $(OUT)"
OBJECT = f"-fPIC -I{sysconfig.get_path('include')} -c tiny.cpp"
BY_MAKE = """
    import subprocess
    from setuptools import Extension
    from setuptools.command.build_ext import build_ext
    class Make(build_ext):
        def run(self):
            os.makedirs(self.build_lib, exist_ok=True)
            subprocess.check_call(["make", "OUT=" + self.get_ext_fullpath("tiny")])
    modules, extra["cmdclass"] = [Extension("tiny", [])], {"build_ext": Make}
"""


@pytest.fixture
def build(extbuild, tmp_path):
    """Builds ./tiny, and gives the module's value, and what was reused."""

    def build(*arguments, **options):
        result = extbuild.json("tiny", *WHEEL, *arguments, **options)
        zipfile.ZipFile(result["wheel"]).extractall(tmp_path / "out")
        code = "import torch, tiny; print(tiny.value)"
        return int(run(STAND_IN_PYTHON, "-c", code, cwd=tmp_path / "out")), result["reused"]

    return build


def archive(folder, value):
    write_tree(folder, {"n.cpp": f"int n() {{ return {value}; }}"})
    run("sh", "-c", "g++ -fPIC -c n.cpp && ar rcs libn.a n.o", cwd=folder)


def test_what_the_compiler_and_the_linker_read_or_missed(build, tmp_path):
    """Each edit is of a kind that Ninja alone would not see."""
    outside = write_tree(tmp_path / "outside", {"late/a.h": "#define A 1", "early/other.h": ""})
    archive(outside, 10)
    prelude = """
        #include <a.h>
        #if __has_include("b.h")
        #include "b.h"
        #else
        #define B 0
        #endif
        int n();
    """
    module = (
        f"sources: tiny.cpp, include_dirs: [{outside}/early, {outside}/late], "
        f"library_dirs: {outside}, libraries: n"
    )
    project = recipe_project(tmp_path / "tiny", "", module_source("A + B + n()", prelude), module)
    assert [build(), build()] == [(11, None), (11, "wheel")]

    dates = (outside / "late/a.h").stat()
    (outside / "late/a.h").write_text("#define A 2")
    os.utime(outside / "late/a.h", ns=(dates.st_atime_ns, dates.st_mtime_ns))
    assert build() == (12, None)
    (outside / "early/a.h").write_text("#define A 3")
    assert build() == (13, None)
    (project / "b.h").write_text("#define B 100")
    assert build() == (113, None)
    archive(outside, 20)
    assert build() == (123, None)

    write_tree(project, {"notes.txt": "", "runs/1/model.pt": ""})
    assert build() == (123, "wheel")


def test_a_recipes_patterns_and_files_are_inputs(extbuild, build, tmp_path):
    source = module_source("more", "__attribute__((weak)) int more;")
    extra, files = "package: {files: pkg}", {"pkg/__init__.py": "", "pkg/poetry.lock": "1"}
    project = recipe_project(tmp_path / "tiny", extra, source, "sources: '*.cpp'", files)
    assert build() == (0, None)
    (project / "more.cpp").write_text("int more = 5;")
    assert build() == (5, None)
    (project / "pkg/poetry.lock").write_text("2")
    assert build() == (5, None)
    assert (tmp_path / "out/pkg/poetry.lock").read_text() == "2"
    (project / "pkg/new.py").write_text("")
    said = extbuild("tiny", *WHEEL, "-v").stderr
    assert f"a stored wheel of tiny is not used: {project}/pkg has gained or lost a file" in said
    assert "the key differs in CPATH" in extbuild("tiny", *WHEEL, "-v", CPATH="/nowhere").stderr


@pytest.mark.heavy
def test_what_setup_py_and_its_children_read(build, tmp_path):
    outside = write_tree(tmp_path / "outside", {"one": "1", "many/a": "", "v1/n": "0", "v2/n": "7"})
    (outside / "current").symlink_to("v1")
    body = f"""
        import subprocess
        n = int(subprocess.check_output(["cat", "{outside}/one"], env={{}}))
        n += 10 * len(os.listdir("{outside}/many")) + int(open("sizes.log").read())
        n += 1000 * os.path.exists("{outside}/switch") + int(open("{outside}/current/n").read())
        {WITH_N}
    """
    files = {"tiny.cpp": module_source("N"), "sizes.log": "100"}
    project = setup_project(tmp_path / "tiny", body, files)
    assert build() == (111, None)
    write_tree(project, {"slurm-1.out": "", "dist/old.whl": ""})
    assert build() == (111, "wheel")

    (outside / "one").write_text("2")
    assert build() == (112, None)
    (outside / "many/b").write_text("")
    assert build() == (122, None)
    (project / "sizes.log").write_text("200")
    assert build() == (222, None)
    (outside / "switch").write_text("")
    assert build() == (1222, None)
    (outside / "current").unlink()
    (outside / "current").symlink_to("v2")
    assert build() == (1229, None)


@pytest.mark.heavy
def test_the_packages_that_setup_py_imports_or_misses(build, uv_venv, tmp_path):
    body = f"""
        try:
            from generator import n
        except ImportError:
            n = 0
        {WITH_N}
    """
    setup_project(tmp_path / "tiny", body, {"tiny.cpp": module_source("N")})
    assert build(python=uv_venv.python) == (0, None)
    write_tree(uv_venv.site, {"generator.py": "n = 1", "generator-1.dist-info/METADATA": ""})
    assert build(python=uv_venv.python) == (1, None)
    write_tree(uv_venv.site, {"stranger.py": "", "stranger-1.dist-info/METADATA": ""})
    assert build(python=uv_venv.python) == (1, "wheel")
    (uv_venv.site / "generator.py").write_text("n = 22")
    (uv_venv.site / "generator-1.dist-info").rename(uv_venv.site / "generator-2.dist-info")
    assert build(python=uv_venv.python) == (22, None)


@pytest.mark.heavy
def test_what_an_own_build_reads_whichever_compiler_it_calls(build, tmp_path):
    outside = write_tree(tmp_path / "outside", {"a.h": "#define A 1", "b.mk": "B = 10"})
    makefile = f"include {outside}/b.mk\nC ?= 0\nall:\n"
    makefile += f"\t/usr/bin/g++ -I{outside} -DN='A+$(B)+$(C)+$(EXTRA)0' {COMPILE}\n"
    files = {"Makefile": makefile, "tiny.cpp": module_source("N", "#include <a.h>")}
    (setup_project(tmp_path / "tiny", BY_MAKE, files) / "kernel.cu").unlink()
    assert [build(), build(UNRELATED=1)] == [(11, None), (11, "wheel")]
    (outside / "a.h").write_text("#define A 2")
    assert build() == (12, None)
    (outside / "b.mk").write_text("B = 20")
    assert build() == (22, None)
    assert build(EXTRA=10) == (122, None)


def test_a_source_that_make_only_dates_is_an_input(build, tmp_path):
    rules = f"all: tiny.o\n\t$(CXX) -shared tiny.o -o $(OUT)\ntiny.o: tiny.cpp\n\t$(CXX) {OBJECT}\n"
    files = {"Makefile": rules, "tiny.cpp": module_source("1")}
    project = setup_project(tmp_path / "tiny", BY_MAKE, files)
    (project / "kernel.cu").unlink()
    run("make", "tiny.o", cwd=project)
    assert build() == (1, None)
    (project / "tiny.cpp").write_text(module_source("2"))
    assert build() == (2, None)


@pytest.mark.heavy
def test_what_the_programs_that_setup_py_starts_depend_on(build, uv_venv, tmp_path):
    for n in (1, 2):
        write_script(tmp_path / f"bin{n}/n-config", f"echo {n}")
        write_tree(tmp_path, {f"path{n}/near.py": f"n = {n}0"})
    write_tree(uv_venv.site, {"far.py": "n = 100", "far-1.dist-info/METADATA": ""})
    body = f"""
        import importlib.metadata, near, pkg, subprocess
        n = near.n + int(subprocess.check_output("n-config"))
        n += int(subprocess.check_output([sys.executable, "pkg/gen.py"]))
        try:
            n += 10000 * int(importlib.metadata.version("no-module"))
        except ImportError:
            pass
        extra["packages"] = ["pkg"]
        {WITH_N}
    """
    generator = "import far, os; print(far.n + int(os.environ.get('WIDTH', 0)))"
    files = {"tiny.cpp": module_source("N"), "pkg/__init__.py": "", "pkg/gen.py": generator}
    setup_project(tmp_path / "tiny", body, files)
    given = {"python": uv_venv.python, "PYTHONPATH": tmp_path / "path1"}
    given["PATH"] = f"{tmp_path}/bin1:/usr/bin:/bin"
    assert build(**given) == (111, None)
    write_tree(uv_venv.site, {"pkg/__init__.py": ""})  # as its own install would
    assert build(**given) == (111, "wheel")

    given["PATH"] = f"{tmp_path}/bin2:{given['PATH']}"
    assert build(**given) == (112, None)
    given["PYTHONPATH"] = tmp_path / "path2"
    assert build(**given) == (122, None)
    write_tree(uv_venv.site, {"far.py": "n = 200  # the next release"})
    (uv_venv.site / "far-1.dist-info").rename(uv_venv.site / "far-2.dist-info")
    assert build(**given) == (222, None)
    write_tree(uv_venv.site, {"no_module-3.dist-info/METADATA": "Name: no-module\nVersion: 3"})
    assert build(**given) == (30222, None)
    assert build(**given, WIDTH=1000) == (31222, None)


@pytest.mark.heavy
def test_links_among_system_headers_temporary_files_and_git(build, tmp_path):
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        outside = write_tree(Path(folder), {"1/a.h": "#define A 1", "2/a.h": "#define A 2"})
        write_tree(outside, {"n": "10", "include/keep": ""})
        (outside / "include/library").symlink_to("../1")
        body = f"""
            import subprocess, tempfile
            tempfile.TemporaryFile(dir="{outside}")
            n = int(open("{outside}/n").read())
            n += 100 * len(subprocess.check_output(["git", "ls-files"]).split())
            {WITH_N}
            modules[0].extra_compile_args = ["-isystem", "{outside}/include"]
        """
        files = {"tiny.cpp": module_source("N + A", "#include <library/a.h>")}
        project = setup_project(tmp_path / "tiny", body, files)
        run("git", "init", cwd=project)
        assert [build(), build()] == [(11, None), (11, "wheel")]

        (outside / "include/library").unlink()
        (outside / "include/library").symlink_to("../2")
        assert build() == (12, None)
        (outside / "n").write_text("20")
        assert build() == (22, None)
        run("git", "add", "setup.py", cwd=project)
        assert build() == (122, None)


@pytest.mark.parametrize("program", ["docker", "setuid"])
def test_a_program_that_escapes_the_observer_gets_the_whole_tree(
    extbuild, build, tmp_path, program
):
    tool = write_script(tmp_path / program, "grep NoNewPrivs /proc/self/status")
    tool.chmod(0o4755 if program == "setuid" else 0o755)
    body = f"""
        import subprocess
        n = int(subprocess.check_output("{tool}").split()[1])
        assert os.stat("large.txt").st_blocks
        {WITH_N}
    """
    files = {"tiny.cpp": module_source("N"), "large.txt": "x" * 2_000_000}
    setup_project(tmp_path / "tiny", body, files)
    ours = int(run("grep", "NoNewPrivs", "/proc/self/status").split()[1])
    assert build() == (ours if program == "setuid" else 1, None)
    assert not list(tmp_path.glob("home/wheels/*"))


def bytes_below(folder):
    return sum(path.lstat().st_blocks * 512 for path in folder.rglob("*"))


@pytest.mark.heavy
def test_data_is_copied_only_if_the_build_touches_it_and_is_never_written(build, tmp_path):
    large = "7" + " " * 3_000_000
    data = {f"{name}/part/{i}.txt": str(i) for name in ("unread", "read") for i in range(150)}
    data |= {"model.pt": large * 10, "table.txt": large, "changed.txt": large}
    data |= {f"moved/{i}.txt": "1" for i in range(150)} | {"values.def": "5" + large[1:]}
    body = f"""
        import glob
        assert os.system("cp table.txt copied.txt") == 0
        n = int(open("copied.txt").read()) + len(glob.glob("read/**/*.txt", recursive=True))
        os.rename("moved", "renamed")
        n += int(open("renamed/3.txt").read()) + (os.path.getsize("model.pt") > 10**7)
        open("changed.txt", "a").write("more")
        open("read/part/0.txt", "w").write("other")
        {WITH_N}
    """
    source = module_source("N + more", 'int more =\n#include "values.def"\n;')
    project = setup_project(tmp_path / "tiny", body, {**data, "tiny.cpp": source})
    assert build() == (164, None)
    (copy,) = tmp_path.glob(f"home/builds/*/tree/**/{tmp_path.name}/tiny")
    assert bytes_below(copy) < 12_000_000
    assert (copy / "unread").is_symlink()
    assert all((project / name).read_text() == text for name, text in data.items())

    write_tree(project, {"unread/part/new.txt": "", "unread/part/1.txt": "edited"})
    assert build() == (164, "wheel")
    (project / "moved/3.txt").write_text("2")
    (project / "values.def").write_text("6" + large[1:])
    assert build() == (166, None)
    (project / "moved/3.txt").write_text("3")
    assert build() == (167, None)


def test_a_build_that_cannot_be_observed_is_right_but_not_stored(extbuild, build, tmp_path):
    outside = write_tree(tmp_path / "outside", {"n": "1"})
    body = f'n = int(open("{outside}/n").read()) + int(open("large.txt").read())\n{WITH_N}'
    files = {"tiny.cpp": module_source("N"), "large.txt": "10" + " " * 2_000_000}
    setup_project(tmp_path / "tiny", body, files)
    assert build(EXTBUILD_OBSERVE=0) == (11, None)
    done = extbuild("tiny", *WHEEL, EXTBUILD_OBSERVE=0)
    assert "could not be observed, so the wheel is not stored" in done.stderr
    assert edges(done) == []
    (outside / "n").write_text("2")
    assert build(EXTBUILD_OBSERVE=0) == (12, None)


@pytest.mark.parametrize("place", ["tiny", "outside"])
def test_a_file_that_changes_during_the_build_is_not_vouched_for(extbuild, build, tmp_path, place):
    number = write_tree(tmp_path / place, {"n.txt": "1"}) / "n.txt"
    fifo = tmp_path / "signal"
    os.mkfifo(fifo)
    name = "n.txt" if place == "tiny" else number
    body = f"""
        n = int(open("{name}").read())
        if n == 1:
            open("{fifo}", "w").close()
            open("{fifo}").read()
        {WITH_N}
    """
    setup_project(tmp_path / "tiny", body, {"tiny.cpp": module_source("N")})
    editor = write_script(tmp_path / "edit", f"cat {fifo}; printf 2 > {number}; : > {fifo}")
    run("sh", "-c", f"{editor} >/dev/null 2>&1 &")
    assert "n.txt changed during the build" in extbuild("tiny", *WHEEL).stderr
    assert build() == (2, None)


def test_a_daemon_that_a_build_leaves_behind_goes_on_working(build, tmp_path):
    fifo = tmp_path / "signal"
    os.mkfifo(fifo)
    daemon = f"(cat {fifo}; cat {tmp_path}/tiny/word > {fifo}) >/dev/null 2>&1 &"
    setup_project(tmp_path / "tiny", f"os.system({daemon!r})\n{PLAIN}", {"word": "alive"})
    assert build() == (42, None)
    fifo.write_text("")
    assert fifo.read_text() == "alive"


def test_a_module_that_was_overwritten_is_installed_again(extbuild, uv_venv, tmp_path):
    project = recipe_project(tmp_path / "tiny")
    extbuild(project, python=uv_venv.python)
    (module,) = uv_venv.site.glob("tiny*.so")
    module.write_bytes(bytes(module.stat().st_size))
    assert extbuild.json(project, python=uv_venv.python)["reused"] == "wheel"
    assert extbuild.json(project, python=uv_venv.python)["reused"] == "install"


@pytest.mark.heavy
def test_another_extbuild_takes_none_of_this_ones_results(extbuild, tmp_path):
    """The identity of its code is all that differs."""
    project = recipe_project(tmp_path / "tiny")
    extbuild(project, *WHEEL)
    jit = extbuild.json("env", "--arch", "9.0")["variables"]["TORCH_EXTENSIONS_DIR"]

    root = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
    for name in ("src", "python", "recipes", "toolchains"):
        shutil.copytree(f"{root}/{name}", tmp_path / "code" / name)
    shutil.copy(f"{root}/build.ninja.in", tmp_path / "code")
    ours = run(f"{root}/scripts/identity", tmp_path / "code").split('"')[-2]
    with open(tmp_path / "code/src/lean/reach.c", "a") as file:
        file.write("/* a fix */\n")
    theirs = run(f"{root}/scripts/identity", tmp_path / "code").split('"')[-2]

    program, *arguments = extbuild.command(project, *WHEEL, "--json")
    with open(program, "rb") as file:
        binary = file.read()
    assert ours.encode() in binary
    other = tmp_path / "extbuild"
    other.write_bytes(binary.replace(ours.encode(), theirs.encode()))
    other.chmod(0o755)
    result = json.loads(run(other, *arguments, env=extbuild.env, cwd=tmp_path))
    assert result["reused"] is None
    assert len(list(tmp_path.glob("home/builds/tiny-*"))) == 2
    assert jit not in run(other, *extbuild.command("env", "--arch", "9.0")[1:], env=extbuild.env)
