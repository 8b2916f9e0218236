"""--audit, with a pruner that false rows in lean.yaml have broken."""

import shutil

import pytest
from support import ROOT, STAND_IN_SITE, module_source, recipe_project, setup_project
from test_fallbacks import OWN_BUILD

LIBRARY = f"""
#ifndef __CUDACC__
#define __device__
#define __host__
#endif
#line 1 "{STAND_IN_SITE}/torch/include/c10/library.h"
int hook();
struct Narrow {{}};
struct Other {{ __host__ __device__ Other(Narrow) {{}} }};
__host__ __device__ inline int operator+(Other, short) {{ return 1; }}
struct Wide {{ __host__ __device__ Wide(Narrow) {{}} }};
__host__ __device__ inline int operator+(Wide, long) {{ return 100; }}
namespace plugins {{
struct Hook {{ Hook() {{ hook(); }} }};
template <class T> struct Registry {{ static Hook entry; }};
template <class T> Hook Registry<T>::entry;
inline void *unused() {{ return &Registry<int>::entry; }}
}}
#line 1 "project.cpp"
"""
HOST = module_source(
    "sum()", LIBRARY + "int hook() { return 0; } int sum() { return Narrow() + 1L; }"
)
DEVICE = LIBRARY + "__global__ void add(int *x) { *x = Narrow() + 1L; }"
WRONG_OPERATOR = ("unconverted_operands: [", "unconverted_operands: [Wide, ")
NO_INITIALISER = ("idle_namespaces: [", "idle_namespaces: [plugins, ")


def broken(extbuild, change):
    folder = shutil.copytree(extbuild.env["EXTBUILD_PATH"], extbuild.folder / "rules")
    text = (ROOT / "toolchains/lean.yaml").read_text()
    (folder / "toolchains/lean.yaml").write_text(text.replace(*change))
    return {"EXTBUILD_PATH": folder}


def test_an_audit_covers_files_that_were_built_before(extbuild, tmp_path):
    arguments = (recipe_project(tmp_path / "tiny", source=HOST), "--wheel-dir", "dist")
    assert extbuild.json(*arguments)["audited"] == 0
    result = extbuild.json(*arguments, "--audit")
    assert (result["audited"], result["modules"][0]["sources"][0]["lean"]) == (1, True)
    assert "only one of them" in extbuild.refusal(*arguments, "--audit", "--exact", status=2)


def test_what_comes_with_an_uncalled_destructor_raises_no_false_alarm(extbuild, tmp_path):
    unused = """
        struct Abstract {
            virtual ~Abstract() {}
            virtual void act() = 0;
            static void operator delete(void *) {}
        };
        struct Real : Abstract {
            void act() override {}
            static void operator delete(void *) {}
        };
        static void uncalled() { Real().act(); }
    """
    source = HOST.replace("struct Narrow", unused + "struct Narrow")
    project = recipe_project(tmp_path / "tiny", source=source)
    assert extbuild.json(project, "--wheel-dir", "dist", "--audit")["audited"] == 1


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (WRONG_OPERATOR, "`sum()` uses `Other::Other(Narrow)` on the fast path"),
        (NO_INITIALISER, "the fast path lacks the list of initialisers"),
    ],
)
def test_a_difference_in_host_code_is_named_each_time(extbuild, tmp_path, change, said):
    arguments = (recipe_project(tmp_path / "tiny", source=HOST), "--wheel-dir", "dist")
    env = broken(extbuild, change)
    extbuild(*arguments, **env)
    for _ in range(2):
        assert said in extbuild.refusal(*arguments, "--audit", **env)


@pytest.mark.heavy
def test_a_difference_in_device_code_is_named(extbuild, tmp_path):
    source = module_source(prelude="int hook() { return 0; }")
    project = recipe_project(
        tmp_path / "tiny", "", source, "sources: [tiny.cpp, k.cu]", {"k.cu": DEVICE}
    )
    arguments = (project, "--wheel-dir", "dist", "--arch", "9.0", "--audit")
    assert extbuild.json(*arguments)["audited"] == 2
    said = extbuild.refusal(*arguments, **broken(extbuild, WRONG_OPERATOR))
    assert "`add(int*)` has other device code for sm_90" in said


@pytest.mark.heavy
def test_an_own_build_is_audited_too(extbuild, tmp_path):
    body = OWN_BUILD + '    modules = [CppExtension("tiny", ["tiny.cpp"])]'
    project = setup_project(tmp_path / "tiny", body, {"tiny.cpp": HOST})
    arguments = (project, "--wheel-dir", "dist", "--audit")
    extbuild.env["FORCE_CUDA"] = "0"
    result = extbuild.json(*arguments)
    assert (result["route"], result["audited"]) == ("own build", 1)
    assert "audit: `sum()`" in extbuild.refusal(*arguments, **broken(extbuild, WRONG_OPERATOR))


@pytest.mark.slow
def test_very_large_device_code_raises_no_false_alarm(extbuild, tmp_path):
    kernel = "__device__ int table[25000000] = {1}; __global__ void get(int *x) { *x = table[*x]; }"
    module = "sources: [tiny.cpp, table.cu]"
    project = recipe_project(tmp_path / "tiny", module=module, files={"table.cu": kernel})
    assert extbuild.json(project, "--audit", "--arch", "9.0", "--wheel-dir", "dist")["audited"]
