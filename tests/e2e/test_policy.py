"""A project's own build and a JIT command compile as a planned build does."""

import json
import shlex
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest
from support import (
    KERNEL,
    STAND_IN_PYTHON,
    STAND_IN_SITE,
    TOOLS,
    module_source,
    run,
    setup_project,
    write_script,
    write_tree,
)
from test_manifest import BY_MAKE, WHEEL

INCLUDES = f"-isystem {STAND_IN_SITE}/torch/include -I{sysconfig.get_path('include')}"
WITH_TORCH = "#include <c10/util/Exception.h>\n"


def make_project(folder, rules, files):
    project = setup_project(folder, BY_MAKE, {"Makefile": rules, **files})
    if "kernel.cu" not in rules:
        (project / "kernel.cu").unlink()
    return project


@pytest.mark.heavy
def test_an_own_build_gets_the_fast_path_the_launcher_and_the_cpu_level(extbuild, tmp_path):
    rules = (
        "all:\n"
        f"\tg++ -fPIC -march=native {INCLUDES} -c tiny.cpp -o tiny.o\n"
        "\t$(CC) -fPIC -march=native -c plain.c -o plain.o\n"
        f"\tnvcc -Xcompiler -fPIC {INCLUDES} -c kernel.cu -o kernel.o\n"
        "\t$(CXX) -shared tiny.o plain.o kernel.o -lcudart -o $(OUT)\n"
    )
    portable = '#ifdef __AVX__\n#error "native"\n#endif\n'
    files = {"tiny.cpp": module_source("1", WITH_TORCH + portable), "plain.c": portable}
    project = make_project(tmp_path / "tiny", rules, {**files, "kernel.cu": WITH_TORCH + KERNEL})
    launcher = write_script(tmp_path / "launch", f'echo "$*" >> {tmp_path}/calls; exec "$@"')

    done = extbuild(project, *WHEEL, "--cpu", "baseline", "--launcher", launcher, "--json")
    assert "compiled 3 files, 2 by the fast path" in done.stderr
    assert "plain.c was compiled in full: it is C" in done.stderr
    assert "1 missed the fast path: it is C (1)" in done.stderr
    calls = (tmp_path / "calls").read_text().splitlines()
    assert [call.split()[-1] for call in calls] == ["tiny.o", "plain.o", "kernel.o"]
    result = json.loads(done.stdout)
    assert result["toolchain"]["cpu"] == "baseline"
    with zipfile.ZipFile(result["wheel"]) as wheel:
        (name,) = (name for name in wheel.namelist() if name.endswith("/WHEEL"))
        assert b"Cpu-Level: baseline" in wheel.read(name)


def test_exact_reaches_an_own_build(extbuild, tmp_path):
    rules = f"all:\n\t$(CXX) -fPIC {INCLUDES} -c tiny.cpp -o t.o\n\t$(CXX) -shared t.o -o $(OUT)\n"
    project = make_project(tmp_path / "tiny", rules, {"tiny.cpp": module_source("1", WITH_TORCH)})
    assert "1 file, 0 by the fast path" in extbuild(project, *WHEEL, "--exact").stderr


@pytest.mark.parametrize("route", ["own build", "run"])
def test_foreign_compiles_share_the_memory_budget(extbuild, tmp_path, route):
    """Each is taken to need more than half of it. make, like torch, is started by Python."""
    busy = tmp_path / "busy"
    alone = f'mkdir {busy} && sleep 0.3 && rmdir {busy} && exec "$@"'
    launcher = write_script(tmp_path / "launch", alone)
    rules = "MAKEFLAGS = -j3\nall: tiny.o a.o b.o\n\t$(CXX) -shared $^ -o $(OUT)\n"
    rules += f"%.o: %.cpp\n\t$(CXX) -fPIC {INCLUDES} -c $< -o $@\n"
    project = make_project(tmp_path / "tiny", rules, {"a.cpp": "int a;", "b.cpp": "int b;"})
    options = ["--arch", "9.0", "--memory", "2G", "--launcher", launcher]
    if route == "own build":
        assert "compiled 3 files" in extbuild(project, "--wheel-dir", "dist", *options).stderr
    else:
        make = "import subprocess; subprocess.check_call(['make', 'OUT=tiny.so'])"
        options += ["--python", extbuild.python, "--", sys.executable, "-c", make]
        extbuild("run", *options, python=None, cwd=project)
        assert (project / "tiny.so").exists()


@pytest.mark.parametrize(
    ("flags", "depfile", "target"),
    [
        ("-MMD -MF deps", "deps", "out/t.o"),
        ("-MD -MP", "out/t.d", "out/t.o"),
        ("-MD -MT other -MF deps", "deps", "other"),
    ],
)
def test_a_jit_compile_is_lean_and_lists_all_that_it_read(
    extbuild, tmp_path, flags, depfile, target
):
    source = module_source("N", f"{WITH_TORCH}#include <n.h>")
    write_tree(tmp_path, {"t.cpp": source, "library/n.h": "#define N 6", "out/keep": ""})
    build = f"$CXX -fPIC {flags} {INCLUDES} -isystem library -c t.cpp -o out/t.o"
    build += " && $CXX -shared out/t.o -o tiny.so"
    options = ["--python", extbuild.python, "--arch", "9.0"]
    extbuild("run", *options, "--", "sh", "-c", build, python=None)

    assert run(STAND_IN_PYTHON, "-c", "import tiny; print(tiny.value)", cwd=tmp_path) == "6"
    listed = shlex.split((tmp_path / depfile).read_text())
    assert (listed[0], f"{tmp_path}/library/n.h" in listed) == (f"{target}:", True)
    assert {path.name for path in (tmp_path / "out").iterdir()} <= {"keep", "t.o", "t.d"}
    (record,) = tmp_path.glob("home/jit/*/records/*.json")
    assert "refusal" not in json.loads(record.read_text())


BY_CMAKE = """
    cmake_minimum_required(VERSION 3.18)
    project(tiny CXX CUDA)
    add_library(tiny SHARED host.cpp kernel.cu)
    target_include_directories(tiny SYSTEM PRIVATE %(torch)s)
"""
BY_MESON = """
    project('tiny', 'cpp', 'cuda')
    torch = include_directories('%(torch)s', is_system: true)
    static_library('tiny', 'host.cpp', 'kernel.cu', include_directories: torch, pic: true)
"""
BY_MAKEFILE = """
    all: host.o kernel.o
    CXXFLAGS = -MMD -MP -isystem %(torch)s
    kernel.o: kernel.cu; nvcc -Xcompiler=-fPIC --compile -isystem=%(torch)s $< --output-file $@
"""


@pytest.mark.heavy
@pytest.mark.parametrize(
    "build",
    [
        f"{TOOLS}/cmake -B out -G Ninja -DCMAKE_CUDA_ARCHITECTURES=90 && ninja -C out",
        f"{TOOLS}/cmake -B out -DCMAKE_CUDA_ARCHITECTURES=90 && make -C out",
        "meson setup out && ninja -C out",
        "make",
    ],
    ids=["cmake and ninja", "cmake and make", "meson", "make"],
)
def test_the_commands_of_real_build_tools_take_the_fast_path(extbuild, tmp_path, build):
    scripts = {"CMakeLists.txt": BY_CMAKE, "meson.build": BY_MESON, "Makefile": BY_MAKEFILE}
    torch = {"torch": STAND_IN_SITE / "torch/include"}
    files = {name: text % torch for name, text in scripts.items()}
    files |= {"host.cpp": WITH_TORCH, "kernel.cu": WITH_TORCH + KERNEL}
    options = ["--python", extbuild.python, "--arch", "9.0", "--", "sh", "-c", build]
    extbuild("run", *options, python=None, cwd=write_tree(tmp_path / "tiny", files))

    records = [json.loads(path.read_text()) for path in tmp_path.glob("home/jit/*/records/*.json")]
    refusals = {Path(record["name"]).name: record.get("refusal") for record in records}
    assert (refusals["host.cpp"], refusals["kernel.cu"]) == (None, None)


def test_commands_of_other_shapes_keep_their_meaning(extbuild, tmp_path):
    files = {"x.c": "template <class T> concept Any = true;", "y.cpp": "int y;"}
    rules = "all:\n\t$(CC) -x c++ -std=c++20 -c x.c -o x.o\n"
    rules += "\t$(CXX) -Xpreprocessor -MD -Xpreprocessor y.deps -c y.cpp -o y.o\n"
    rules += f"\ttest -s y.deps\n\t$(CXX) -shared -fPIC {INCLUDES} tiny.cpp -o $(OUT)\n"
    said = extbuild(make_project(tmp_path / "tiny", rules, files), *WHEEL).stderr
    assert "compiled 3 files" in said


@pytest.mark.heavy
def test_a_variable_that_compilers_read_gives_jit_another_folder(extbuild):
    def folder(*options, **env):
        variables = extbuild.json("env", "--arch", "9.0", *options, **env)["variables"]
        return variables["TORCH_EXTENSIONS_DIR"]

    assert folder() == folder(UNRELATED=1)
    assert len({folder(), folder(CPATH="/a"), folder("--exact")}) == 3


@pytest.mark.heavy
def test_a_build_in_a_copy_names_the_original_and_the_real_libraries(extbuild, tmp_path):
    files = {
        "a.cpp": WITH_TORCH + "const char *host() { return __FILE__; }",
        "b.cu": "const char *kernel() { return __FILE__; }",
    }
    copy = write_tree(tmp_path / "copy", files)
    build = f"""set -e
        $CXX -g -fPIC {INCLUDES} -c {copy}/a.cpp -o a.o
        nvcc -Xcompiler=-fPIC -c {copy}/b.cu -o b.o
        $CXX -shared a.o b.o -lcudart -Wl,-rpath,/kept:$CUDA_HOME/lib64 -o joined.so
        $CXX -shared a.o b.o -lcudart -Xlinker -rpath -Xlinker $CUDA_HOME/lib -o apart.so
        nvcc -shared a.o b.o -cudart none -lcudart -Xlinker -rpath=$CUDA_HOME/lib -o nvcc.so
    """
    options = ["--python", extbuild.python, "--arch", "9.0", "--", "sh", "-c", build]
    extbuild("run", *options, python=None, cwd=copy, EXTBUILD_TREE_MAP=f"{copy}=/the/original")

    for name, count in (("joined.so", 2), ("apart.so", 1), ("nvcc.so", 1)):
        content = (copy / name).read_bytes()
        assert b"/the/original/a.cpp" in content
        assert b"/the/original/b.cu" in content
        assert bytes(copy) not in content

        listed = run("readelf", "--dynamic", copy / name).split("path: [")[1].split("]")[0]
        folders = listed.split(":")
        assert (len(folders), str(tmp_path) in listed) == (count, False)
        assert list(Path(folders[-1]).glob("libcudart.so.*"))
