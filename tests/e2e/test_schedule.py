"""Memory, order and the account of where the time went. A stand-in decides what a file costs."""

import json
import re
import sys
from pathlib import Path

import pytest
from support import edges, recipe_project, write_script

WHEEL = ("--wheel-dir", "dist")
MODULE = "sources: '*.cpp'"


def stand_in(tmp_path, pattern, action):
    """A g++ that runs `action` before it compiles a file whose name matches."""
    return write_script(
        tmp_path / "g++", f'case "$*" in *"-c "*{pattern}*) {action};; esac; exec g++ "$@"'
    )


def parts(*names):
    return {f"{name}.cpp": f"int {name};" for name in names}


def compiles(trace):
    events = json.loads(trace.read_text())["traceEvents"]
    return {event["name"]: event for event in events if "args" in event}


def order(extbuild, *arguments):
    graph = Path(extbuild.json(*arguments, "--dry-run")["build_folder"], "build.ninja").read_text()
    return re.findall(r"label = (.*\.(?:cpp|cu))", graph)


def overlap(first, second):
    return first["ts"] < second["ts"] + second["dur"] and second["ts"] < first["ts"] + first["dur"]


@pytest.mark.heavy
def test_compiles_that_outgrow_the_limit_take_turns(extbuild, tmp_path):
    """Each is taken for small, as it was before, and then needs two thirds of the memory."""
    grow = f"{sys.executable} -c \"import time; held = b'x' * 400_000_000; time.sleep(1.5)\""
    compiler = stand_in(tmp_path, "big_", f'[ -z "$GROW" ] || {grow}')
    project = recipe_project(tmp_path / "tiny", module=MODULE, files=parts("big_a", "big_b"))
    arguments = (project, *WHEEL, "--cxx", compiler, "-j", "8", "--memory", "700M", "--trace")
    extbuild(*arguments)
    files = list(compiles(tmp_path / "extbuild-trace.json").values())
    assert len(files) == 3
    assert not any(overlap(a, b) for a in files for b in files if a is not b)

    for name in ("big_a", "big_b"):
        (project / f"{name}.cpp").write_text(f"long {name};")
    said = extbuild(*arguments, GROW=1).stderr
    assert len(re.findall(r"big_.\.cpp was compiled again, with more memory", said)) == 1

    for name in ("big_a", "big_b"):
        (project / f"{name}.cpp").write_text(f"char {name};")
    assert "compiled again" not in extbuild(*arguments, GROW=1).stderr
    assert not overlap(*compiles(tmp_path / "extbuild-trace.json").values())


def test_a_killed_compile_is_tried_again_and_finished_work_is_kept(extbuild, tmp_path):
    kills = tmp_path / "kills"
    compiler = stand_in(
        tmp_path, "z_big", f"echo >> {kills}; [ $(wc -l < {kills}) -gt 3 ] || kill -9 $$"
    )
    project = recipe_project(tmp_path / "tiny", module=MODULE, files=parts("z_big"))
    arguments = (project, *WHEEL, "--cxx", compiler, "-j", "1")
    assert "probably ran out of memory" in extbuild.refusal(*arguments)
    assert kills.read_text() == "\n\n"
    done = extbuild(*arguments)
    assert edges(done) == ["link tiny", "z_big.cpp"]
    assert "z_big.cpp was compiled again" in done.stderr


@pytest.mark.heavy
def test_the_slowest_file_is_named_and_starts_first_next_time(extbuild, tmp_path):
    compiler = stand_in(tmp_path, "z_slow", "sleep 3")
    project = recipe_project(tmp_path / "tiny", module=MODULE, files=parts("z_slow"))
    arguments = (project, *WHEEL, "--cxx", compiler)
    said = extbuild(*arguments, "--trace", "t.json").stderr
    assert re.search(
        r"compiled 2 files, 0 by the fast path, .* the slowest: z_slow.cpp \(\d+ s", said
    )
    assert compiles(tmp_path / "t.json")["z_slow.cpp"]["dur"] >= 3e6
    assert order(extbuild, *arguments) == ["z_slow.cpp", "tiny.cpp"]


def test_a_new_kernel_file_weighs_as_much_as_the_projects_headers_in_it(extbuild, tmp_path):
    line = "// " + "x" * 96 + "\n"
    files = {
        "a_library.cu": "#include <cub/cub.cuh>\n#include <Python.h>\n",
        "b_long.cu": line * 300,
        "c_twice.cu": '#include "small.cuh"\n' * 2,
        "d_short.cu": '#include "launch.cuh"\n',
        "e_both.cu": '#include "small.cuh"\n#if FAST\n#include <kernel.cuh>\n#endif\n',
        "small.cuh": '#pragma once\n#include "small.cuh"\n' + line * 200,
        "launch.cuh": "#include <kernel.cuh>\n",
        "include/kernel.cuh": line * 400,
    }
    module = "sources: [tiny.cpp, '*.cu'], include_dirs: include"
    project = recipe_project(tmp_path / "tiny", module=module, files=files)
    expected = ["e_both.cu", "d_short.cu", "b_long.cu", "c_twice.cu", "a_library.cu", "tiny.cpp"]
    assert order(extbuild, project, "--arch", "9.0") == expected
