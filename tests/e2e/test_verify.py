"""One verdict for an own build, a wheel that doctor is given, and an install."""

import os
import sysconfig
import zipfile

import pytest
from support import KERNEL, module_source, recipe_project, run, setup_project, write_tree

SUFFIX = sysconfig.get_config_var("EXT_SUFFIX")
INCLUDE = f"-I{sysconfig.get_path('include')}"
WHEEL = ("--wheel-dir", "dist")
FOR_HOPPER = "-gencode arch=compute_90a,code=sm_90a"


def own_project(folder, declared, libraries, python=None):
    """`libraries` maps each file that make writes to None, or to nvcc's flags for its kernel."""
    files, recipe = {}, "all:\n"
    for number, (file, flags) in enumerate(libraries.items()):
        name = os.path.basename(file).partition(".")[0]
        is_helper = name.startswith("lib")
        files[f"{number}.cpp"] = "int one;" if is_helper else module_source().replace("tiny", name)
        compiler = f"nvcc -Xcompiler -fPIC {flags} kernel.cu" if flags else "$(CXX) -fPIC"
        recipe += f"\tmkdir -p $(dir $(OUT)/{file})\n"
        recipe += f"\t{compiler} -shared {INCLUDE} {number}.cpp -o $(OUT)/{file}\n"
    body = f"""
        import subprocess
        from setuptools import Extension as E
        from setuptools.command.build_ext import build_ext
        class Make(build_ext):
            def run(self):
                subprocess.check_call(["make", "OUT=" + os.path.abspath(self.build_lib)])
        modules = [{declared}]
        extra.update(cmdclass={{"build_ext": Make}}, packages=["pkg"])
    """
    files.update({"Makefile": recipe, "pkg/__init__.py": python or "", "kernel.cu": KERNEL})
    project = setup_project(folder, body, files)
    if not any(libraries.values()):
        (project / "kernel.cu").unlink()
    return project


@pytest.mark.parametrize(
    ("declared", "made"),
    [
        ('E("pkg.a", []), E("pkg.b", [], optional=True)', ["pkg/a.so"]),
        ('E("pkg", []), E("pkg.a", [])', ["pkg/a.so", "pkg/b.so"]),
        ('E("pkg.ops", []), E("pkg.a", [])', ["pkg/libops.so", "pkg/a.so"]),
        ('E("a", []), E("b", [])', ["pkg/a.so", "b.so"]),
    ],
    ids=["optional", "folder", "lib prefix", "moved into the package"],
)
def test_an_own_build_may_keep_cmakes_habits(extbuild, tmp_path, declared, made):
    project = own_project(tmp_path / "p", declared, dict.fromkeys(made))
    done = extbuild(project, *WHEEL, "--arch", "9.0")
    assert "warning" not in done.stderr


@pytest.mark.parametrize(
    ("declared", "python"),
    [
        ('E("pkg.a", []), E("pkg.lost", [])', ""),
        ('E("pkg.lost", ["tiny.cpp"])', ""),
        ('E("pkg.lost", [])', "from . import (\n    a,\n    lost,\n)"),
    ],
    ids=["one of two", "with sources", "imported"],
)
def test_an_own_build_must_make_what_it_declares(extbuild, tmp_path, declared, python):
    project = own_project(tmp_path / "p", declared, {"pkg/a.so": None}, python)
    said = extbuild.refusal(project, *WHEEL, "--arch", "9.0")
    assert "error[missing-module]: pkg.lost: it is declared" in said
    assert not list(tmp_path.glob("dist/*"))


def test_a_lone_placeholder_is_only_a_warning(extbuild, tmp_path):
    project = own_project(tmp_path / "p", 'E("dummy", [])', {"pkg/a.so": None}, "from . import a")
    assert "warning: dummy: it is declared" in extbuild(project, *WHEEL, "--arch", "9.0").stderr


@pytest.mark.parametrize("file", ["pkg/b.so", "pkg/libhelper.so"])
@pytest.mark.heavy
def test_code_for_one_gpu_needs_another_module_for_the_target(extbuild, tmp_path, file):
    project = own_project(tmp_path / "p", 'E("pkg.a", [])', {"pkg/a.so": None, file: FOR_HOPPER})
    said = extbuild.refusal(project, *WHEEL, "--arch", "8.0")
    assert "error[device-code]" in said
    assert "no code for the sm_80 GPU" in said

    own_project(project, 'E("pkg.a", [])', {"pkg/a.so": "-arch=sm_80", file: FOR_HOPPER})
    assert extbuild.json(project, *WHEEL, "--arch", "8.0")["reused"] is None
    assert extbuild.json(project, *WHEEL, "--arch", "8.0")["reused"] == "wheel"


def library(folder, source, *flags):
    write_tree(folder, {"m.cpp": source})
    run("g++", "-shared", "-fPIC", INCLUDE, "m.cpp", *flags, "-o", "m.so", cwd=folder)
    return (folder / "m.so").read_bytes()


def wheel_of(folder, files, listed=(), headers=""):
    with zipfile.ZipFile(folder / "pkg.whl", "w") as wheel:
        for name, content in files.items():
            wheel.writestr(name, content)
        wheel.writestr("pkg-1.dist-info/METADATA", "Name: pkg\nVersion: 1\n")
        wheel.writestr("pkg-1.dist-info/WHEEL", f"Wheel-Version: 1.0\n{headers}")
        wheel.writestr("pkg-1.dist-info/RECORD", "".join(f"{x},,\n" for x in [*files, *listed]))
    return folder / "pkg.whl"


def faults(extbuild, *arguments, **options):
    found = extbuild.json("doctor", *arguments, status=1, **options)["findings"]
    return [(each["kind"], *each["modules"]) for each in found if each["fault"]]


DAMAGE = {
    "empty": lambda _: b"",
    "header alone": lambda whole: whole[:100],
    "last byte": lambda whole: whole[:-1],
    "zeroed tail": lambda whole: whole[:4096].ljust(len(whole), b"\0"),
    "text": lambda _: b"version 1\noid sha256:0\n",
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_module_is_a_fault_wherever_it_lies(extbuild, uv_venv, tmp_path, damage):
    damaged = DAMAGE[damage](library(tmp_path, module_source()))
    (uv_venv.site / "tiny.so").write_bytes(damaged)
    assert faults(extbuild, uv_venv.site / "tiny.so") == [("damaged", "tiny")]
    assert faults(extbuild, wheel_of(tmp_path, {"tiny.so": damaged})) == [("damaged", "tiny")]
    assert faults(extbuild, python=uv_venv.python) == [("damaged", "tiny")]


def test_doctor_checks_each_module_of_a_wheel_without_torch(extbuild, tmp_path):
    def verdict(files, **options):
        return faults(extbuild, wheel_of(tmp_path, files, **options))

    sound = library(tmp_path, module_source())
    said = extbuild("doctor", wheel_of(tmp_path, {"a/tiny.so": sound})).stdout
    assert said.endswith("checked 1 module in 1 package: no fault\n")

    crashing = library(tmp_path, module_source("(abort(), 0)"))
    assert verdict({"a/tiny.so": sound, "b/tiny.so": crashing}) == [("import", "b.tiny")]
    plain = library(tmp_path, "int gone(); int call() { return gone(); }")
    assert verdict({"tiny.so": sound, "libplain.so": plain}) == [("undefined-symbol", "libplain")]
    (tmp_path / "m.so").rename(tmp_path / "libgone.so")
    needy = library(tmp_path, module_source(), "-L.", "-Wl,--no-as-needed", "-lgone")
    assert verdict({"a/tiny.so": sound, "b/tiny.so": needy}) == [("missing-library", "b.tiny")]
    for_s390 = sound[:18] + b"\x16\0" + sound[20:]
    assert verdict({"tiny.so": for_s390}) == [("other-python", "tiny")]
    assert verdict({"other.so": sound}) == [("module-name", "other")]
    assert verdict({"tiny.so": sound}, listed=["lost.so"]) == [("damaged", "lost")]
    assert verdict({"pkg.py": ""}) == [("no-modules",)]


def test_a_package_may_prepare_for_its_module(extbuild, tmp_path):
    base = library(tmp_path, "int one() { return 1; }")
    tiny = library(tmp_path, module_source("one()", "int one();"))
    prepare = "import ctypes; ctypes.CDLL(__path__[0] + '/libbase.so', ctypes.RTLD_GLOBAL)"
    files = {"pkg/tiny.so": tiny, "pkg/libbase.so": base}
    extbuild("doctor", wheel_of(tmp_path, {**files, "pkg/__init__.py": prepare}))
    unprepared = wheel_of(tmp_path, {**files, "pkg/__init__.py": ""})
    assert faults(extbuild, unprepared) == [("import", "pkg.tiny")]


def test_a_named_module_is_imported_whatever_lies_near_it(extbuild, tmp_path):
    library(tmp_path, module_source())
    write_tree(tmp_path, {"pkg/json.py": "1 / 0", "pkg/ops/torch.py": "1 / 0"})
    module = (tmp_path / "m.so").rename(tmp_path / "pkg/ops/tiny.so")
    assert extbuild("doctor", module).stdout.endswith("1 module in 1 package: no fault\n")


def test_an_environment_without_extensions_says_so(extbuild, uv_venv):
    assert extbuild("doctor", python=uv_venv.python).stdout.endswith("nothing to check\n")


@pytest.mark.skipif(os.uname().machine != "x86_64", reason="the levels are x86's")
def test_a_cpu_level_that_the_target_lacks(extbuild, tmp_path):
    project = recipe_project(tmp_path / "p", module="sources: tiny.cpp, cxx_flags: -march=native")
    wheel = extbuild.json(project, *WHEEL, "--cpu", "avx512")["wheel"]
    assert b"\nCpu-Level: avx512\n" in next(
        zipfile.ZipFile(wheel).read(name)
        for name in zipfile.ZipFile(wheel).namelist()
        if name.endswith("/WHEEL")
    )
    old_cpu = ("--facts", extbuild.facts_file(machine={"cpu_flags": ["sse2"]}))
    assert faults(extbuild, wheel, *old_cpu) == [("cpu-level",)]

    library(tmp_path, "int one;", "-Wl,-z,x86-64-v3")
    assert faults(extbuild, "m.so", *old_cpu) == [("cpu-level", "m")]


@pytest.mark.heavy
def test_fix_restores_a_lost_module_and_never_drops_one(extbuild, uv_venv, tmp_path):
    both = 'modules = [CppExtension("tiny", ["tiny.cpp"]), CppExtension("more", ["more.cpp"])]'
    files = {"more.cpp": module_source().replace("tiny", "more")}
    extbuild(setup_project(tmp_path / "p", both, files), python=uv_venv.python)
    more = uv_venv.site / f"more{SUFFIX}"
    more.unlink()
    assert faults(extbuild, python=uv_venv.python) == [("damaged", "more")]
    assert extbuild.json("doctor", "--fix", python=uv_venv.python)["rebuilt"] == ["tiny"]

    more.write_bytes(b"")
    setup_project(tmp_path / "p", 'modules = [CppExtension("tiny", ["tiny.cpp"])]')
    # The record would show the edit. Without it and the label, the install looks like pip's.
    (uv_venv.site / "tiny-1.0.dist-info/extbuild.json").unlink()
    (uv_venv.site / "tiny-1.0.dist-info/WHEEL").write_text("Wheel-Version: 1.0\n")
    assert "a rebuild would lose more" in extbuild.refusal("doctor", "--fix", python=uv_venv.python)
    assert more.exists()
