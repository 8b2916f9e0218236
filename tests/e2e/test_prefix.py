"""The kept prefix of torch's headers gives each file the text that it would have had."""

import json
import re
import shutil
from pathlib import Path

import pytest
from support import (
    ROOT,
    STAND_IN,
    edges,
    module_source,
    recipe_project,
    run,
    setup_project,
    write_tree,
)
from test_fallbacks import OWN_BUILD

LARGE_HEADER = """
#if !defined(LEAVE_OUT)
#pragma once
#include <c10/util/Exception.h>
#include <ATen/once.h>
#include "sibling.h"
#include <ATen/again.h>
#if __has_include(<settings.h>)
#include <settings.h>
#else
#define SETTING 0
#endif
#ifdef WIDE
#define WIDTH 64
#else
#define WIDTH 32
#endif
#undef DROPPED
#define KEPT 1
#pragma push_macro("KEPT")
#undef KEPT
#pragma pop_macro("KEPT")
#define LATE
#define SPELL(x) #x
inline int first_count() { return __COUNTER__ + __COUNTER__; }
#endif
"""
LIBRARY = {
    "ATen/ATen.h": LARGE_HEADER,
    "ATen/once.h": "#pragma once\ninline int once() { return 3; }\n",
    "ATen/sibling.h": "#pragma once\ninline int sibling() { return 4; }\n",
    "ATen/beside.h": '#pragma once\n#include "sibling.h"\n',
    "ATen/again.h": "#ifdef NEVER\n#pragma once\n#endif\n#ifdef AGAIN\nAGAIN\n#endif\n",
    "torch/script.h": "#pragma once\n#include <ATen/ATen.h>\n"
    "static const char *base() { return __BASE_FILE__; }\n",
}
ATEN = "#include <ATen/ATen.h>\n"
HEADERS = {
    "guarded.h": "#ifndef GUARDED_H\n#define GUARDED_H\n" + ATEN + "enum { OWN = 7 };\n#endif\n",
    "nested.h": '#pragma once\n#include "guarded.h"\n',
}
# How a file begins, what it computes, the right value, and whether a prefix can serve it.
CASES = {
    "plain": (ATEN, "WIDTH + KEPT + once()", 36, True),
    "counter": (ATEN, "10 * first_count() + __COUNTER__", 12, True),
    "line": ("/* a\n b */\n" + ATEN + "#include <ATen/once.h>\n", "__LINE__", 5, True),
    "spelling": (ATEN, "sizeof SPELL(a  b)", 4, True),
    "dropped": (ATEN + "#ifdef DROPPED\n#error\n#endif\n", "1", 1, True),
    "nested": ('#include "nested.h"\n#include "nested.h"\n', "OWN", 7, True),
    "windows": ("\ufeff// c\r\n#include <ATen/ATen.h> // d\r\n", "WIDTH", 32, True),
    "own_macro": ("#define WIDE\n" + ATEN, "WIDTH", 64, True),
    "macro_after": (ATEN + "#define WIDE\n", "WIDTH", 32, True),
    "branch": ("#ifdef DROPPED\n#define WIDE\n#endif\n" + ATEN, "WIDTH", 64, False),
    "other_branch": ("#ifdef NEVER\n#define WIDE\n#else\n" + ATEN + "#endif\n", "WIDTH", 32, True),
    "tested_early": ("#ifndef LATE\n#define EARLY\n#endif\n" + ATEN, "1 EARLY", 1, False),
    "builtin": ("#ifdef __GNUC__\n#define WIDE\n#endif\n" + ATEN, "WIDTH", 64, False),
    "valued_macro": ("#define WIDE 1\n" + ATEN, "WIDTH", 64, False),
    "continued": ("// a \\\n#define WIDE\n" + ATEN, "WIDTH", 32, False),
    "not_once": (ATEN + "#define AGAIN enum { E = 9 };\n#include <ATen/again.h>\n", "E", 9, True),
    "past_the_shadow": (ATEN + "#include <ATen/beside.h>\n", "sibling()", 4, False),
    "base_file": (
        "#include <torch/script.h>\n",
        "base()[__builtin_strlen(base()) - 1]",
        112,
        False,
    ),
}


@pytest.fixture(autouse=True)
def for_builds_of_any_size(extbuild, tmp_path):
    rules = tmp_path / "rules"
    if "EXTBUILD_PATH" in extbuild.env:
        shutil.copytree(extbuild.env["EXTBUILD_PATH"], rules)
    text = re.sub(r"(least_\w+): \d+", r"\1: 1", (ROOT / "toolchains/lean.yaml").read_text())
    extbuild.env["EXTBUILD_PATH"] = str(write_tree(rules, {"toolchains/lean.yaml": text}))


@pytest.fixture
def lender(tmp_path):
    folder = tmp_path / "lender"
    shutil.copytree(STAND_IN, folder, symlinks=True, ignore=shutil.ignore_patterns("pip"))
    write_tree(headers_of(folder), LIBRARY)
    return folder


def headers_of(lender):
    return next(lender.glob("lib/*/site-packages/torch/include"))


def value_in(lender):
    return run(lender / "bin/python", "-c", "import torch, tiny; print(tiny.value)", cwd="/")


def prefixes(extbuild):
    return sorted(Path(extbuild.env["EXTBUILD_HOME"]).glob("steps/*.prefix"))


def test_each_beginning_keeps_its_meaning(extbuild, tmp_path, lender):
    files = dict(HEADERS)
    for name, (start, value, _, _) in CASES.items():
        files[f"{name}.cpp"] = f"{start}int case_{name}() {{ return {value}; }}\n"
    wrong = " + ".join(
        f"(case_{name}() != {case[2]}) * {1 << place}"
        for place, (name, case) in enumerate(CASES.items())
    )
    source = module_source(wrong, "".join(f"int case_{name}();\n" for name in CASES))
    module = "sources: ['*.cpp'], cxx_flags: [-DDROPPED]"
    project = recipe_project(tmp_path / "tiny", source=source, module=module, files=files)

    result = extbuild.json(project, python=lender / "bin/python")
    assert value_in(lender) == "0"
    assert {path.read_text() for each in prefixes(extbuild) for path in each.glob("said")} == {""}
    for name, case in CASES.items():
        record = json.loads(
            next(Path(result["build_folder"]).glob(f"objects/**/{name}.cpp.o.json")).read_text()
        )
        assert (name, record.get("refusal"), record.get("after_prefix", False)) == (
            name,
            None,
            case[3],
        )


@pytest.mark.parametrize("route", ["", OWN_BUILD], ids=["planned", "own build"])
def test_a_prefix_follows_its_headers(extbuild, tmp_path, lender, route):
    body = f"""{route}
    own = [os.path.abspath("own")]
    modules = [CppExtension("tiny", ["tiny.cpp", "other.cpp"], include_dirs=own)]"""
    files = {
        "tiny.cpp": ATEN + module_source("once() + SETTING + other()", "int other();"),
        "other.cpp": ATEN + "int other() { return 100 * once(); }\n",
        "own/empty.h": "",
    }
    project = setup_project(tmp_path / "tiny", body, files)
    (project / "kernel.cu").unlink()

    def built_value():
        extbuild(project, python=lender / "bin/python")
        assert [(each / "text").exists() for each in prefixes(extbuild)] == [True]
        return value_in(lender)

    assert built_value() == "303"
    first = prefixes(extbuild)
    (project / "other.cpp").write_text(ATEN + "int other() { return 200 * once(); }\n")
    assert (built_value(), prefixes(extbuild)) == ("603", first)

    write_tree(
        headers_of(lender), {"ATen/once.h": "#pragma once\ninline int once() { return 1; }\n"}
    )
    assert built_value() == "201"
    (project / "own/settings.h").write_text("#define SETTING 50\n")
    assert built_value() == "251"


@pytest.mark.heavy
def test_kernel_files_share_a_prefix_for_each_pass(extbuild, tmp_path, lender):
    kernel = ATEN + "__global__ void {}(int *x) {{ *x = WIDTH + __COUNTER__ + __LINE__; }}\n"
    files = {"a.cu": kernel.format("a"), "b.cu": kernel.format("b")}
    project = recipe_project(
        tmp_path / "tiny", module="sources: [tiny.cpp, a.cu, b.cu]", files=files
    )
    result = extbuild.json(project, "--arch", "9.0", "--audit", python=lender / "bin/python")
    assert result["audited"] == 3
    for_kernels = [
        each for each in prefixes(extbuild) if "cuda_runtime.h" in (each / "text").read_text()
    ]
    assert len(for_kernels) == 2


BINDINGS = """
#include <torch/extension.h>
struct Box {{ int size; }};
int checked(int x) {{ TORCH_CHECK(x > 0, "not positive"); return {factor} * x; }}
PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {{
    m.def("checked", &checked);
    m.def("twice", [](torch::Tensor t) {{ return t * 2; }});
    {more}
}}
"""
USE_BINDINGS = """
import torch, one, two
print(one.checked(2), two.checked(2), two.twice(torch.ones(1)).item(), two.Box(5).size)
for argument in (0, "text"):
    try:
        one.checked(argument)
    except (RuntimeError, TypeError) as error:
        print(type(error).__name__)
"""


@pytest.mark.real
def test_modules_share_pybind11s_runtime(extbuild, tmp_path, venv):
    box = 'py::class_<Box>(m, "Box").def(py::init<int>()).def_readonly("size", &Box::size);'
    recipe = "format: 1\nname: pair\nversion: '1'\nmodules:\n"
    recipe += "".join(f"  - {{name: {name}, sources: {name}.cpp}}\n" for name in ("one", "two"))
    files = {
        "extbuild.yaml": recipe,
        "one.cpp": BINDINGS.format(factor=1, more=""),
        "two.cpp": "#include <cstdio>\n" + BINDINGS.format(factor=3, more=box),
    }
    result = extbuild.json(write_tree(tmp_path / "pair", files), python=venv.python)
    assert venv.evaluate(USE_BINDINGS).split() == [
        "2",
        "6",
        "2.0",
        "5",
        "RuntimeError",
        "TypeError",
    ]

    paths = Path(result["build_folder"]).glob("objects/**/*.cpp.o.json")
    records = [json.loads(path.read_text()) for path in paths]
    assert sorted("pybind11" in record.get("reused", []) for record in records) == [False, True]
    assert [record.get("refusal") for record in records] == [None, None]

    # The objects are up to date, though their parts are gone.
    (tmp_path / "pair/extbuild.yaml").write_text(recipe.replace("'1'", "'2'"))
    assert not edges(extbuild(tmp_path / "pair", python=venv.python))
