"""A result is reused only if all that its build read is accounted for."""

from textwrap import dedent

from support import Venv, module_source, setup_project
from test_manifest import WITH_N, build

__all__ = ["build"]


def project_with(tmp_path, body, files=None):
    """`body` sets `n`, which becomes the module's value."""
    files = {"tiny.cpp": module_source("N"), **(files or {})}
    return setup_project(tmp_path / "tiny", f"import subprocess\n{dedent(body)}\n{WITH_N}", files)


def test_a_wheel_that_holds_a_path_is_only_for_that_path(build, uv_venv, tmp_path):
    body = """
        n, extra["py_modules"] = 1, ["paths"]
        open("paths.py", "w").write(repr(sys.prefix + "/bin") if os.path.exists("pin") else "")
    """
    project = project_with(tmp_path, body)
    second = Venv(tmp_path / "second", with_pip=False)
    assert [build(python=uv_venv.python), build(python=second.python)] == [(1, None), (1, "wheel")]

    (project / "pin").touch()
    assert [build(python=uv_venv.python), build(python=second.python)] == [(1, None), (1, None)]
    assert (tmp_path / "out/paths.py").read_text() == f"'{second.folder}/bin'"
    assert build(python=uv_venv.python) == (1, "wheel")
    assert (tmp_path / "out/paths.py").read_text() == f"'{uv_venv.folder}/bin'"
