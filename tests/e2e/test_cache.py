"""Never compiling the same thing twice, and never reusing what is not the same."""

import json
import shutil

import pytest
from support import Venv, edges, module_source, recipe_project, setup_project, write_tree

WHEEL = ("--wheel-dir", "dist")
VALUE = "import torch, tiny; print(tiny.value)"


def counting_project(tmp_path):
    """Its setup.py counts its runs, and takes the module's value from TINY_VALUE."""
    body = f"""
        open({str(tmp_path / "runs")!r}, "a").write("x")
        value = os.environ.get("TINY_VALUE", "1")
        modules = [CppExtension("tiny", ["tiny.cpp"], define_macros=[("N", value)])]
    """
    return setup_project(tmp_path / "tiny", body, {"tiny.cpp": module_source("N")})


@pytest.mark.heavy
def test_an_unchanged_install_needs_neither_torch_nor_setup_py(extbuild, venv, tmp_path):
    script = "open('/proc/self/cmdline').read()"
    note = f"open({str(tmp_path / 'runs')!r}, 'a').write('p')"
    watch = f"import sys; 'probe' in {script} and {note}"
    (venv.site / "watch.pth").write_text(f"{watch}\n")
    project = counting_project(tmp_path)
    first = extbuild.json(project, python=venv.python)
    runs = (tmp_path / "runs").read_text()
    assert set(runs) == {"p", "x"}
    again = extbuild.json(project, python=venv.python, UNRELATED="1")
    assert (first["reused"], again["reused"]) == (None, "install")
    assert again["modules"] == first["modules"]
    assert (tmp_path / "runs").read_text() == runs

    next(venv.site.glob("tiny*.so")).unlink()
    assert extbuild.json(project, python=venv.python)["reused"] == "wheel"
    shutil.rmtree(tmp_path / "home/wheels")
    assert extbuild.json(project, python=venv.python)["reused"] == "install"

    assert extbuild.json(project, python=venv.python, TINY_VALUE="3")["reused"] is None
    assert venv.evaluate(VALUE) == "3"
    venv.pip("uninstall", "--yes", "tiny")
    assert list(venv.site.glob("tiny*")) == []


@pytest.mark.heavy
def test_another_clone_and_venv_reuse_the_wheel_but_another_torch_does_not(
    extbuild, venv, tmp_path
):
    project = counting_project(tmp_path)
    extbuild(project, python=venv.python)
    clone = shutil.copytree(project, tmp_path / "elsewhere/renamed")
    other = Venv(tmp_path / "other", with_pip=True)
    done = extbuild(clone, "-v", python=other.python)
    assert edges(done) == []
    assert "passed: importing tiny" in done.stderr
    assert other.evaluate(VALUE) == "1"

    (other.site / "zz.pth").write_text("import torch; torch.__version__ += '.post1'\n")
    assert edges(extbuild(clone, python=other.python)) == ["link tiny", "tiny.cpp"]


@pytest.mark.heavy
def test_each_input_that_shapes_a_wheel_is_in_its_key(extbuild, tmp_path):
    outside = write_tree(tmp_path / "outside", {"n.h": "#define N 1"})
    source = module_source("N", "#include <n.h>")
    module = f"sources: tiny.cpp, include_dirs: {outside}"
    project = recipe_project(tmp_path / "tiny", "features: {name: more}", source, module)

    def reused(*arguments, **env):
        return extbuild.json(project, "--wheel-dir", project / "dist", *arguments, **env)["reused"]

    assert [reused(), reused()] == [None, "wheel"]
    assert reused("--more") is None
    assert reused("--cpu", "baseline") is None
    assert reused(CXXFLAGS="-DOTHER") is None
    assert reused("--facts", extbuild.facts_file(runtime={"glibcxx": "3.4.99"})) is None
    assert reused() == "wheel"
    (outside / "n.h").write_text("#define N 22")
    assert reused() is None
    (project / "data.txt").write_text("never read")
    assert reused() == "wheel"
    (project / "tiny.cpp").write_text(source + "int more;")
    assert [reused(), reused()] == [None, "wheel"]

    for wheel in tmp_path.glob("home/wheels/*/*.whl"):
        wheel.write_bytes(b"spoilt")
    assert [reused(), reused()] == [None, "wheel"]


def test_the_cache_is_shown_limited_and_pruned(extbuild, tmp_path):
    extbuild(recipe_project(tmp_path / "tiny"), *WHEEL)
    assert " tiny 1.0\n" in extbuild("cache").stdout
    items = {item["kind"]: item for item in extbuild.json("cache", "prune")["items"]}
    assert {"build", "step", "wheel"} <= set(items)

    limited = extbuild.json("cache", "limit", f"{items['wheel']['bytes'] // 1024 + 1}K")
    assert limited["removed"][0]["kind"] == "build"
    assert extbuild.json("cache")["limit"] == limited["limit"]
    extbuild(recipe_project(tmp_path / "next", source=module_source("7")), *WHEEL)
    assert items["wheel"]["path"] not in json.dumps(extbuild.json("cache"))
    assert extbuild.json("cache", "clear")["items"] == []


@pytest.mark.parametrize("words", [["limit"], ["limit", "much"], ["clear", "5G"], ["empty"]])
def test_a_wrong_cache_command_exits_with_2(extbuild, words):
    assert "cache limit SIZE" in extbuild.refusal("cache", *words, status=2)


@pytest.mark.heavy
def test_an_editable_install_follows_the_source(extbuild, venv, tmp_path):
    body = """
        modules = [CppExtension("pkg.tiny", ["tiny.cpp"])]
        open("src/pkg/made.py", "w").write(f"size = {os.path.getsize('tiny.cpp')}")
        extra.update(packages=["pkg"], package_dir={"": "src"})
    """
    project = setup_project(tmp_path / "tiny", body, {"src/pkg/__init__.py": "word = 'old'"})
    both = "import torch, pkg.tiny; print(pkg.word, pkg.tiny.value)"
    extbuild("-e", project, python=venv.python)
    (project / "src/pkg/__init__.py").write_text("word = 'newer'")
    assert venv.evaluate(both) == "newer 42"

    (project / "tiny.cpp").write_text(module_source("7"))
    record = next(venv.site.glob("tiny-*.dist-info/RECORD")).stat().st_mtime_ns
    assert edges(extbuild(project, "-e", python=venv.python)) == ["link pkg.tiny", "tiny.cpp"]
    assert venv.evaluate(both) == "newer 7"
    assert (project / "src/pkg/made.py").read_text() == f"size = {len(module_source('7'))}"
    assert next(venv.site.glob("tiny-*.dist-info/RECORD")).stat().st_mtime_ns == record
    venv.pip("uninstall", "--yes", "tiny")
    assert list(venv.site.glob("*tiny*")) == []


@pytest.mark.heavy
def test_only_the_projects_own_look_at_every_variable_counts(extbuild, tmp_path):
    looks = {"ctypes.util.find_library('m')": "wheel", "dict(os.environ)": None}
    for look, reused in looks.items():
        body = f'import ctypes.util\n{look}\nmodules = [CppExtension("tiny", ["tiny.cpp"])]'
        extbuild(setup_project(tmp_path / "tiny", body), *WHEEL)
        assert extbuild.json("tiny", *WHEEL, UNRELATED=1)["reused"] == reused
