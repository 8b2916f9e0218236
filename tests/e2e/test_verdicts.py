"""What is remembered of a result is never trusted further than it can be checked."""

import json

import pytest
from support import module_source, setup_project, write_tree
from test_manifest import BY_MAKE, COMPILE, WHEEL


@pytest.mark.heavy
def test_an_editables_import_is_tried_again_only_after_a_change(extbuild, uv_venv, tmp_path):
    """The build does not read `later`, so none of the edits leads to a new install."""
    body = """
        modules = [CppExtension("pkg.tiny", ["tiny.cpp"])]
        extra["packages"] = ["pkg"]
    """
    count, later = tmp_path / "count", write_tree(tmp_path / "later", {"part.py": "import absent"})
    start = f"import sys\nopen('{count}', 'a').write('x')\nsys.path.append('{later}')\nimport part"
    project = setup_project(tmp_path / "tiny", body, {"pkg/__init__.py": start})
    options = {"python": uv_venv.python, "FORCE_CUDA": 0}

    def verdict(**variables):
        """The second run must give the same without importing anything."""
        failure = extbuild.json("-e", project, **options, **variables)["import_failure"]
        imports = count.read_text()
        result = extbuild.json("-e", project, **options, **variables)
        assert (result["reused"], result["import_failure"]) == ("install", failure)
        assert count.read_text() == imports
        return failure

    assert "No module named 'absent'" in verdict()
    write_tree(later, {"absent.py": "import os; os.environ['NEEDED']"})
    assert "KeyError: 'NEEDED'" in verdict()
    assert verdict(NEEDED=1) is None
    write_tree(later, {"absent.py": f"open('{later}/settings')"})
    assert "FileNotFoundError" in verdict(NEEDED=1)
    write_tree(later, {"settings": ""})
    assert verdict(NEEDED=1) is None


def test_a_record_cannot_excuse_a_wheel_from_what_was_asked(extbuild, tmp_path):
    """A wheel without a feature's module is given the record of the build that has it."""
    recipe = """
        name: tiny
        setup_py: {}
        features: [{name: more, provides: [other], setup_env: {MORE: '1'}}]
    """
    other = COMPILE.replace("tiny.cpp", "other.cpp").replace("$(OUT)", "$(dir $(OUT))other.so")
    makefile = f"all:\n\t$(CXX) {COMPILE}\nifdef MORE\n\t$(CXX) {other}\nendif\n"
    files = {"extbuild.yaml": recipe, "Makefile": makefile}
    files["other.cpp"] = module_source().replace("tiny", "other")
    setup_project(tmp_path / "tiny", BY_MAKE, files)

    extbuild("tiny", *WHEEL)
    (plain,) = (tmp_path / "home/wheels").glob("*/extbuild.json")
    extbuild("tiny", "--more", *WHEEL)
    (full,) = {*(tmp_path / "home/wheels").glob("*/extbuild.json")} - {plain}
    record, lesser = json.loads(full.read_text()), json.loads(plain.read_text())
    record.update(modules=lesser["modules"], sha256=lesser["sha256"])
    full.write_text(json.dumps(record))
    (plain.parent / lesser["wheel"]).replace(full.parent / record["wheel"])

    result = extbuild.json("tiny", "--more", *WHEEL)
    assert result["reused"] is None
    assert sorted(module["name"] for module in result["modules"]) == ["other", "tiny"]


def test_an_editable_package_of_another_name_is_imported_too(extbuild, uv_venv, tmp_path):
    body = 'modules, extra["packages"] = [CppExtension("pkg.tiny", ["tiny.cpp"])], ["pkg"]'
    files = {"pkg/__init__.py": "import ctypes; ctypes.string_at(0)"}
    project = setup_project(tmp_path / "tiny", body, files)
    assert "died of SIGSEGV" in extbuild.refusal("-e", project, python=uv_venv.python, FORCE_CUDA=0)


@pytest.mark.heavy
def test_an_edit_to_an_editables_python_needs_a_build_only_if_that_used_it(
    extbuild, uv_venv, tmp_path
):
    body = """
        open("pkg/read.py").read(), os.path.getmtime("pkg/dated.py"), os.path.isfile("pkg/new.py")
        modules, extra["packages"] = [CppExtension("pkg.tiny", ["tiny.cpp"])], ["pkg"]
    """
    files = {f"pkg/{name}.py": "" for name in ("__init__", "read", "dated")}
    project = setup_project(tmp_path / "tiny", body, files)

    def after(edits):
        write_tree(project / "pkg", edits)
        result = extbuild.json("-e", project, python=uv_venv.python, FORCE_CUDA=0)
        return result["reused"], bool(result["import_failure"])

    assert after({}) == (None, False)
    assert after({"__init__.py": "1 / 0"}) == ("install", True)
    assert after({"__init__.py": "1 / 1"}) == ("install", False)
    for name in ("read.py", "dated.py", "new.py"):
        assert after({name: "# an edit"}) == (None, False)
