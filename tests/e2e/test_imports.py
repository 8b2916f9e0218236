"""Done means that it imports: the package itself, and what came along with it."""

import pytest
from releases import extension
from support import recipe_project, write_tree, write_wheel
from wheels import compiled_module

UNDEFINED = ("gone()", "int gone();")
ABORTS = ("(abort(), 0)", "")


def package(folder, code, dependencies="[]"):
    """The package pkg, with the module pkg.tiny, and that code in its __init__.py."""
    extra = f"package: {{files: pkg, dependencies: {dependencies}}}"
    recipe_project(folder, extra, files={"pkg/__init__.py": code})
    recipe = folder / "extbuild.yaml"
    recipe.write_text(recipe.read_text().replace("{name: tiny", "{name: pkg.tiny"))
    return folder


def test_a_dependency_whose_module_fails_is_a_failure(extbuild, target, tmp_path):
    files = {"dep.so": compiled_module(tmp_path, "dep", *UNDEFINED)}
    index = write_wheel(tmp_path / "index", "dep", 1, files=files)
    project = package(tmp_path / "p", "import dep", "[dep]")

    said = extbuild.refusal(project, python=target.python, **index)
    assert "dep does not import" in said
    assert "undefined symbol" in said
    assert [*target.site.glob("dep*"), *target.site.glob("pkg*")] == []


def test_a_module_that_the_package_hides_is_still_to_blame(extbuild, uv_venv, tmp_path):
    (uv_venv.site / "dep.so").write_bytes(compiled_module(tmp_path, "dep", *UNDEFINED))
    code = "try:\n    import dep\nexcept ImportError:\n    raise RuntimeError('see the manual')"
    said = extbuild.refusal(package(tmp_path / "p", code), python=uv_venv.python)
    assert f"tiny does not import, because of {uv_venv.site}/dep.so" in said
    assert not (uv_venv.site / "pkg").exists()


def test_a_crash_in_the_packages_import_is_a_failure(extbuild, tmp_path):
    project = package(tmp_path / "p", "import ctypes; ctypes.string_at(0)")
    assert "died of SIGSEGV" in extbuild.refusal(project, "--wheel-dir", "dist")


def test_a_failure_of_python_code_is_told_on_every_run(extbuild, uv_venv, tmp_path):
    project = package(tmp_path / "p", "import absent")
    failure = "'import pkg' fails: ModuleNotFoundError: No module named 'absent'"
    for _ in range(2):
        assert failure in extbuild(project, python=uv_venv.python).stdout.splitlines()[-1]
    result = extbuild.json(project, python=uv_venv.python)
    assert (result["reused"], result["import_failure"]) == ("install", failure)

    write_tree(uv_venv.site, {"absent.py": ""})
    assert extbuild.json(project, python=uv_venv.python)["import_failure"] is None


@pytest.mark.heavy
def test_an_install_is_tried_again_only_after_the_environment_changed(extbuild, venv, tmp_path):
    count = tmp_path / "count"
    project = package(tmp_path / "p", f"open('{count}', 'a').write('x'); import dep", "[dep]")
    index = write_wheel(tmp_path / "index", "dep", 1)
    for _ in range(2):
        extbuild(project, python=venv.python, **index)
    assert count.read_text() == "x"

    write_wheel(
        tmp_path / "index", "dep", 2, files={"dep.so": compiled_module(tmp_path, "dep", *ABORTS)}
    )
    venv.pip("install", "--no-index", "--upgrade", "-f", tmp_path / "index", "dep")
    assert "died of SIGABRT" in extbuild.refusal(project, python=venv.python, **index)


def test_a_smoke_test_does_not_excuse_the_package(extbuild, tmp_path):
    project = package(tmp_path / "p", "1 / 0")
    with (project / "extbuild.yaml").open("a") as recipe:
        recipe.write("\nsmoke_tests: {name: idle, python: pass}\n")
    assert "ZeroDivisionError" in extbuild.json(project, "--wheel-dir", "dist")["import_failure"]


@pytest.mark.heavy
def test_doctor_mends_a_package_before_the_broken_one_that_it_imports(extbuild, uv_venv, tmp_path):
    later = extension(tmp_path / "later", "zlater")
    extbuild(later, package(tmp_path / "p", "import torch, zlater"), python=uv_venv.python)
    for module in [*uv_venv.site.glob("zlater*.so"), *uv_venv.site.glob("pkg/*.so")]:
        module.unlink()
        module.write_bytes(b"\x7fELF")

    extbuild("doctor", "--fix", python=uv_venv.python)
    assert uv_venv.evaluate("import pkg; print(pkg.zlater.value)") == "1"
