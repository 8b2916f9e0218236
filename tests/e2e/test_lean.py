"""The fast path against real headers: code that could compile and mean something else."""

import json
import os
import shutil
from pathlib import Path

import pytest
from support import (
    KERNEL,
    ROOT,
    STAND_IN,
    TOOLKIT,
    TORCH_SITE,
    module_source,
    recipe_project,
    run,
    setup_project,
    write_script,
    write_tree,
)
from test_fallbacks import OWN_BUILD

TRAPS = """
    #include <torch/extension.h>

    PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
        m.def("casters", [](std::vector<at::ScalarType> types, std::optional<at::Generator>,
                            at::Device device, std::map<std::string, int> counts) {
            return std::make_tuple(types.back(), device, counts["a"]);
        });
        m.def("tracked", [] { return torch::zeros({1}, torch::requires_grad()).requires_grad(); });
        m.def("by_arguments", [](at::Tensor x) { return sin(x); });
        m.def("over_rows", [](at::Tensor x) { return at::var(x, 0); });
        m.def("first_row", [](at::Tensor x) { return at::cat({x, x}).index({0}); });
        m.def("shown", [](at::Tensor x) { return c10::str(x.sizes(), x.scalar_type()); });
        m.def("devices", [] {
            return &torch::cuda::is_available != nullptr && torch::cuda::device_count() >= 0;
        });
    }
"""

CHECK_TRAPS = """
    smoke_tests:
      - name: traps
        python: |
          import torch, tiny
          cpu, x = torch.device("cpu"), torch.rand(3, 2)
          returned = tiny.casters([torch.half], torch.Generator(), cpu, {"a": 1})
          assert returned == (torch.half, cpu, 1)
          assert tiny.tracked() and tiny.devices()
          assert torch.equal(tiny.by_arguments(x), x.sin())
          assert torch.equal(tiny.over_rows(x), x.var(0))
          assert torch.equal(tiny.first_row(x), x[0])
          assert tiny.shown(x) == "[3, 2]Float"
"""

AUTOGRAD = """
    #include <torch/script.h>
    using namespace torch::autograd;

    struct Triple : Function<Triple> {
        static at::Tensor forward(AutogradContext *context, at::Tensor x) {
            context->saved_data["factor"] = 3;
            return x * 3;
        }
        static variable_list backward(AutogradContext *context, variable_list grads) {
            return {grads[0] * context->saved_data["factor"].toInt()};
        }
    };

    TORCH_LIBRARY(tiny, m) { m.def("triple", [](at::Tensor x) { return Triple::apply(x); }); }
"""

CHECK_AUTOGRAD = """
    smoke_tests:
      - name: gradient
        python: |
          import importlib.util, torch
          torch.ops.load_library(importlib.util.find_spec("tiny").origin)
          x = torch.ones(1, requires_grad=True)
          torch.ops.tiny.triple(x).backward()
          assert x.grad == 3
"""


def reasons(extbuild, project, *more):
    result = extbuild.json(project, "--wheel-dir", "dist", *more)
    assert result["skipped"] == []
    return {source["path"]: source["reason"] for source in result["modules"][0]["sources"]}


@pytest.mark.parametrize(
    ("source", "check"),
    [(TRAPS, CHECK_TRAPS), (AUTOGRAD, CHECK_AUTOGRAD)],
    ids=["pybind11", "autograd"],
)
@pytest.mark.real
def test_casters_and_overloads_survive(extbuild, tmp_path, source, check):
    project = recipe_project(tmp_path / "tiny", check, source)
    audit = ["--audit"] * (source == AUTOGRAD)  # it takes a minute
    assert reasons(extbuild, project, *audit) == {"tiny.cpp": None}


@pytest.mark.real
def test_a_kernel_that_uses_none_of_the_imported_operators_stays_on_the_fast_path(
    extbuild, tmp_path
):
    kernel = {"kernel.cu": f"#include <c10/util/BFloat16.h>\n{KERNEL}"}
    project = recipe_project(
        tmp_path / "tiny", module="sources: [tiny.cpp, kernel.cu]", files=kernel
    )
    assert reasons(extbuild, project, "--arch", "9.0") == {
        "tiny.cpp": "it does not use torch",
        "kernel.cu": None,
    }


@pytest.mark.heavy
def test_a_kernel_file_without_torch_takes_the_fast_path(extbuild, tmp_path):
    kernel = """
        #include <cooperative_groups.h>
        #include <cooperative_groups/reduce.h>
        #include <vector>
        namespace groups = cooperative_groups;
        __global__ void total(float *x) {
            auto warp = groups::tiled_partition<32>(groups::this_thread_block());
            x[0] = groups::reduce(warp, x[warp.thread_rank()], groups::plus<float>());
        }
        void totals(std::vector<float *> rows) { for (float *x : rows) total<<<1, 32>>>(x); }
    """
    project = recipe_project(
        tmp_path / "tiny", module="sources: [tiny.cpp, kernel.cu]", files={"kernel.cu": kernel}
    )
    assert reasons(extbuild, project, "--arch", "9.0", "--audit") == {
        "tiny.cpp": "it does not use torch",
        "kernel.cu": None,
    }


@pytest.mark.real
def test_a_small_module_has_the_same_kernels_and_bindings_as_with_exact(extbuild, tmp_path):
    source = """
        #include <c10/util/Half.h>
        #include <pybind11/pybind11.h>
        int lanes();
        PYBIND11_MODULE(tiny, m) { m.def("lanes", &lanes); }
    """
    kernel = "#include <c10/util/Half.h>\n" + KERNEL.replace("= 1", "= c10::Half(*x)")
    project = recipe_project(
        tmp_path / "tiny", "", source, "sources: [tiny.cpp, k.cu]", {"k.cu": kernel}
    )
    arguments = (project, "--arch", "9.0", "--wheel-dir")
    fast, exact = extbuild.json(*arguments, "fast"), extbuild.json(*arguments, "exact", "--exact")
    assert [source["lean"] for source in fast["modules"][0]["sources"]] == [True] * 2
    assert [source["lean"] for source in exact["modules"][0]["sources"]] == [False] * 2
    compare = (extbuild.python, ROOT / "scripts/compare_wheels.py", TOOLKIT / "bin/cuobjdump")
    assert run(*compare, fast["wheel"], exact["wheel"]).endswith("1 kernels, 1 bindings")


def test_a_file_that_fails_on_the_fast_path_falls_back_alone_and_only_once(extbuild, tmp_path):
    tries = tmp_path / "tries"
    spoil = f"echo >> {tries}; echo 'error: spoilt'; exit 1"
    compiler = write_script(
        tmp_path / "g++", f'case "$*" in *"-c "*other*.ii*) {spoil};; esac; exec g++ "$@"'
    )
    other = "#include <c10/util/Exception.h>\nint other() { return %d; }"
    check = "smoke_tests: {name: value, python: 'import tiny; assert tiny.value >= 7'}"
    source = module_source("other()", "int other();")
    project = recipe_project(tmp_path / "tiny", check, source, "sources: '*.cpp'")
    for value in (7, 8):
        (project / "other.cpp").write_text(other % value)
        assert reasons(extbuild, project, "--cxx", compiler) == {
            "other.cpp": "it failed on the fast path: error: spoilt",
            "tiny.cpp": "it does not use torch",
        }
    assert tries.read_text() == "\n"


def test_a_source_of_several_modules_is_compiled_once_for_each_meaning(extbuild, tmp_path):
    settings = {
        "a": "defines: [N=1, UNUSED]",
        "b": "defines: N=1, cxx_flags: [-isystem, /opt]",
        "c": "defines: N=2",
        "d": "defines: N=1, cxx_flags: -funsigned-char",
    }
    modules = "".join(
        f"  - {{name: {name}, sources: [{name}.cpp, shared.cpp], {rest}}}\n"
        for name, rest in settings.items()
    )
    check = "import a, b, c, d; assert (a.value, b.value, c.value, d.value) == (-1, -1, -2, 255)"
    files = {
        f"{name}.cpp": module_source("n()", "int n();").replace("tiny", name) for name in settings
    }
    files["shared.cpp"] = "int n() { return char(-N); }"
    smoke_test = f"smoke_tests: {{name: values, python: '{check}'}}"
    files["extbuild.yaml"] = f"name: tiny\nversion: 1\nmodules:\n{modules}{smoke_test}"
    done = extbuild(write_tree(tmp_path / "tiny", files), "--wheel-dir", "dist")
    assert "1 of their 8 steps came from the store" in done.stderr


@pytest.mark.heavy
def test_large_device_code_reaches_the_assembler_as_bytes(extbuild, tmp_path):
    temporary, seen = tmp_path / "tmp", tmp_path / "seen"
    temporary.mkdir()
    look = f'cat "${{word%/*}}"/*.fatbin.c | grep -c incbin >> {seen}'
    body = f'for word; do case $word in *table.cudafe1.cpp) {look};; esac; done; exec g++ "$@"'
    compiler = write_script(tmp_path / "g++", body)
    numbers = ",".join(map(str, range(1, 150_000)))
    table = {"table.cu": f"__device__ int table[] = {{{numbers}}};\n{KERNEL}"}
    project = recipe_project(tmp_path / "tiny", module="sources: [tiny.cpp, table.cu]", files=table)
    arguments = (project, "--arch", "9.0", "--cxx", compiler, "--wheel-dir", "dist")
    objects = []
    for more in ([], ["--exact"]):
        folder = Path(extbuild.json(*arguments, *more, TMPDIR=temporary)["build_folder"])
        # That drops the name of the temporary source file.
        run("objcopy", "--strip-debug", next(folder.rglob("table*.o")), tmp_path / "bare.o")
        objects.append((tmp_path / "bare.o").read_bytes())
    assert seen.read_text().split() == ["1", "0"]
    assert len(set(objects)) == 1
    assert not list(temporary.iterdir())


@pytest.mark.real
def test_the_joined_operator_headers_hold_the_same_tokens(extbuild, tmp_path):
    source = module_source("at::ones(1).item<int>()", "#include <ATen/ATen.h>")
    result = extbuild.json(recipe_project(tmp_path / "tiny", source=source), "--wheel-dir", "dist")
    bundle, headers = Path(result["build_folder"], "extbuild-bundle"), TORCH_SITE / "torch/include"
    (tmp_path / "all.cpp").write_text("#include <ATen/ATen.h>\n#include <ATen/ops/add.h>")
    command = ("g++", "-std=c++20", "-E", "-P", tmp_path / "all.cpp")
    plain, joined = run(*command, "-I", headers), run(*command, "-I", bundle, "-I", headers)
    assert len(joined.splitlines()) < len(plain.splitlines()) - 10_000
    empty = "namespaceat{namespacenative{}}"  # gcc reads only one of the files that hold just this
    assert len({"".join(text.split()).replace(empty, "") for text in (plain, joined)}) == 1


def test_cudas_headers_are_pruned_by_nvccs_own_way_to_them(extbuild, tmp_path):
    """NVIDIA's installers lay a toolkit out so."""
    toolkit = tmp_path / "cuda"
    shutil.copytree(
        TOOLKIT, toolkit, copy_function=os.link, ignore=shutil.ignore_patterns("lib*.so*")
    )
    write_tree(toolkit, {"targets/x86_64-linux/keep": ""})
    (toolkit / "targets/x86_64-linux/include").symlink_to("../../include")
    project = recipe_project(
        tmp_path / "tiny", module="sources: [tiny.cpp, k.cu]", files={"k.cu": KERNEL}
    )
    result = extbuild.json(project, "--dry-run", "--cuda", toolkit)
    policy = json.loads(Path(result["build_folder"], "policy.json").read_text())
    assert str(toolkit / "targets/x86_64-linux/include") in policy["library_headers"]


@pytest.mark.parametrize("route", ["", OWN_BUILD], ids=["planned", "own build"])
def test_an_edit_to_a_joined_operator_header_reaches_the_next_build(extbuild, tmp_path, route):
    lender = tmp_path / "lender"
    shutil.copytree(STAND_IN, lender, symlinks=True, ignore=shutil.ignore_patterns("pip"))
    operator = "// @generated\n#pragma once\ninline int answer() {{ return {}; }}\n"
    files = {"Functions.h": "#include <ATen/ops/answer.h>\n", "ops/answer.h": operator.format(1)}
    headers = write_tree(next(lender.glob("lib/*/site-packages/torch/include/ATen")), files)

    source = module_source("answer()", "#include <ATen/ATen.h>\n#include <ATen/Functions.h>")
    body = f'{route}\n    modules = [CppExtension("tiny", ["tiny.cpp"])]'
    project = setup_project(tmp_path / "tiny", body, {"tiny.cpp": source})
    (project / "kernel.cu").unlink()
    python = lender / "bin/python"
    for value in (1, 2):
        (headers / "ops/answer.h").write_text(operator.format(value))
        extbuild(project, python=python)
        assert run(python, "-c", "import torch, tiny; print(tiny.value)", cwd="/") == str(value)
    assert len(list(tmp_path.glob("home/bundles/*/ATen/Functions.h"))) == 1
