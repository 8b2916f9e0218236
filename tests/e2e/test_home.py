"""What `extbuild cache` accounts for, removes and leaves alone."""

import shutil
import subprocess
from pathlib import Path

from support import recipe_project, setup_project, write_tree
from test_sources import archive, commit


def files_in(home):
    """Those in its folders, less the locks, which are empty."""
    found = (path for path in home.glob("*/**/*") if path.is_symlink() or path.is_file())
    return {path for path in found if path.lstat().st_size}


def kinds_in(extbuild, *words):
    return {item["kind"] for item in extbuild.json("cache", *words)["items"]}


def test_all_that_commands_leave_is_counted_and_cleared(extbuild, server, tmp_path):
    home = tmp_path / "home"
    project = setup_project(tmp_path / "tiny", 'modules = [CppExtension("tiny", ["tiny.cpp"])]')
    extbuild(archive(project, server, "tiny")[0], "--wheel-dir", "dist", "--lock")
    commit(project, {})
    extbuild("list", f"git+{project.as_uri()}@HEAD")
    (home / "answers").unlink()
    extbuild("probe")
    write_tree(home, {"sources/killed.0123456789ab.part/file": "half"})

    kinds = {"answer", "build", "clone", "download", "jit", "script", "source", "step", "wheel"}
    assert kinds <= kinds_in(extbuild)
    assert extbuild.json("cache")["bytes"] == sum(path.lstat().st_size for path in files_in(home))

    users = {"git/mine/file": "a", "downloads/film.mkv.part": "b", "toolchains/gcc/file": "c"}
    write_tree(home, users)
    assert kinds_in(extbuild, "clear") == set()
    assert files_in(home) == {home / name for name in users}


def test_what_a_running_command_may_need_is_kept(extbuild, server, tmp_path):
    extbuild("list", archive(recipe_project(tmp_path / "tiny"), server, "tiny")[0])
    command = [*extbuild.command("run"), "--", "sh", "-c", 'echo; read line; "$CXX" --version']
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=extbuild.env, **pipes) as running:
        running.stdout.readline()
        assert "which a running extbuild may need" in extbuild("cache", "clear").stdout
        assert {"jit", "source"} <= kinds_in(extbuild)
        running.communicate(b"\n")
    assert running.returncode == 0
    assert kinds_in(extbuild, "clear") == set()


def test_the_tools_of_an_editable_own_build_are_kept_while_it_is_installed(
    extbuild, uv_venv, tmp_path
):
    body = """
        class Own(BuildExtension):
            def build_extensions(self):
                import subprocess, sysconfig
                output = self.get_ext_fullpath("tiny")
                os.makedirs(os.path.dirname(output) or ".", exist_ok=True)
                headers = sysconfig.get_paths()["include"]
                command = [os.environ["CXX"], "-shared", "-fPIC", f"-I{headers}", "tiny.cpp"]
                subprocess.check_call([*command, "-o", output])
                open("compiler", "w").write(os.environ["CXX"])
        extra["cmdclass"] = {"build_ext": Own}
        modules = [CppExtension("tiny", ["tiny.cpp"])]
    """
    project = setup_project(tmp_path / "tiny", body)
    extbuild("-e", project, python=uv_venv.python)
    assert "an editable install" in extbuild("cache", "clear").stdout
    assert Path((project / "compiler").read_text()).exists()
    assert uv_venv.evaluate("import torch, tiny; print(tiny.value)") == "42"

    shutil.rmtree(next(uv_venv.site.glob("tiny-*.dist-info")))
    assert kinds_in(extbuild, "clear") == set()
