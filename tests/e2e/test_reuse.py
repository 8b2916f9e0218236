"""A result is reused only if all that its build read is accounted for."""

import base64
import hashlib
import os
import shutil
import socket
import stat
import subprocess
import tempfile
from socket import AF_UNIX, SOCK_DGRAM
from textwrap import dedent

import pytest
from support import (
    Venv,
    module_source,
    recipe_project,
    run,
    setup_project,
    write_script,
    write_tree,
)
from test_manifest import WHEEL, WITH_N, build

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


def test_installed_files_count_by_content(build, uv_venv, tmp_path):
    """Each keeps its size and its package's version. The library is large enough that the hash in
    RECORD stands for it, until it is edited."""
    large = "1" + " " * 5_000_000
    digest = base64.urlsafe_b64encode(hashlib.sha256(large.encode()).digest()).decode().strip("=")
    files = {"vendor/__init__.py": "n = 10", "vendor/libv.so": large, "vendor/data/a.pth": "0"}
    files["vendor-1.dist-info/RECORD"] = f"vendor/libv.so,sha256={digest},{len(large)}"
    second = Venv(tmp_path / "second", with_pip=False)
    for venv in (uv_venv, second):
        write_tree(venv.site, files)
        write_tree(venv.folder, {"lib/libw.so.1": f"100 {venv.folder}"})
    (second.site / "vendor/libv.so").touch()  # so this one has to be read
    body = """
        import vendor
        home = vendor.__path__[0]
        n = vendor.n + int(open(home + "/libv.so").read()) + 1000 * len(os.listdir(home + "/data"))
        n += int(open(home + "/data/a.pth").read())
        n += int(open(sys.prefix + "/lib/libw.so.1").read().split()[0])
    """
    project_with(tmp_path, body)
    assert build(python=uv_venv.python) == (1111, None)
    assert build(python=second.python) == (1111, "wheel")

    write_tree(uv_venv.site, {"vendor/libv.so": "2" + large[1:]})
    assert build(python=uv_venv.python) == (1112, None)
    write_tree(uv_venv.site, {"vendor/__init__.py": "n = 20"})
    shutil.rmtree(uv_venv.site / "vendor/__pycache__", ignore_errors=True)
    assert build(python=uv_venv.python) == (1122, None)
    write_tree(uv_venv.folder, {"lib/libw.so.1": f"200 {uv_venv.folder}"})
    assert build(python=uv_venv.python) == (1222, None)
    write_tree(uv_venv.site, {"vendor/data/b": ""})
    assert build(python=uv_venv.python) == (2222, None)
    write_tree(uv_venv.site, {"vendor/data/a.pth": "1"})
    assert build(python=uv_venv.python) == (2223, None)


def test_a_new_plugin_or_a_new_package_that_setup_py_lists_counts(build, uv_venv, tmp_path):
    project_with(tmp_path, "n = 1")
    assert build(python=uv_venv.python) == (1, None)
    points = "[setuptools.finalize_distribution_options]\nplug = builtins:id"
    write_tree(uv_venv.site, {"plug-1.dist-info/entry_points.txt": points})
    write_tree(uv_venv.site, {"plug-1.dist-info/METADATA": "Name: plug\nVersion: 1"})
    assert build(python=uv_venv.python) == (1, None)

    project_with(tmp_path, f"import glob\nn = len(glob.glob('{uv_venv.site}/kit*'))")
    assert [build(python=uv_venv.python), build(python=uv_venv.python)] == [(0, None), (0, "wheel")]
    (uv_venv.site / "kit").mkdir()
    assert build(python=uv_venv.python) == (1, None)


@pytest.mark.parametrize(
    ("reading", "is_known"),
    [
        ("int(subprocess.check_output('echo $tile | tr -d x', shell=True))", True),
        ("int(subprocess.check_output(['make', '-sf', 'rules.txt']))", True),
        ("int(subprocess.check_output(['printenv', 'tile']))", False),
        ("int(subprocess.check_output('a=ti; eval echo \\\\$${a}le', shell=True))", False),
        ("int(subprocess.check_output(['sh', 'script']))", False),
        ("__import__('ctypes').CDLL('libc.so.6').atoi(getenv(b'tile'))", False),
    ],
    ids=["shell line", "make", "tool", "eval", "script", "ctypes"],
)
def test_the_variables_of_a_program(build, tmp_path, reading, is_known):
    prelude = "from ctypes import pythonapi, c_char_p\n"
    prelude += "getenv = pythonapi.getenv\ngetenv.restype = c_char_p\n"
    files = {"rules.txt": "all:\n\techo $(tile)\n", "script": "echo $tile"}
    project_with(tmp_path, f"{prelude}n = {reading}", files)
    assert [build(tile=1), build(tile=1, TERM="other")] == [(1, None), (1, "wheel")]
    assert build(tile=2) == (2, None)
    assert build(tile=2, UNRELATED=1) == (2, "wheel" if is_known else None)


def test_the_branch_and_whatever_else_git_told(build, tmp_path):
    def git(*words, cwd=tmp_path / "tiny"):
        run("git", "-c", "user.name=a", "-c", "user.email=a@example.org", *words, cwd=cwd)

    body = """
        question = os.environ.get("QUESTION", "rev-parse --abbrev-ref HEAD")
        n = len(subprocess.check_output(["bash", "-c", "git " + question]).strip())
    """
    project = project_with(tmp_path, body)
    for command in ("init -b main", "add .", "commit -m first"):
        git(*command.split())
    assert build() == (4, None)
    project.rename(tmp_path / "origin")
    git("clone", "origin", "tiny", cwd=tmp_path)
    assert build(UNRELATED=1) == (4, "wheel")
    git("checkout", "-b", "feature")
    assert build() == (7, None)

    git("config", "tile.size", "12")
    assert [build(QUESTION="config tile.size") for _ in range(2)] == [(2, None), (2, "wheel")]
    git("config", "tile.size", "128")
    assert build(QUESTION="config tile.size") == (3, None)


def test_a_file_that_the_build_reads_and_then_writes_is_an_input(build, tmp_path):
    counter = write_tree(tmp_path, {"counter": "1"}) / "counter"
    body = f"""
        n = int(open("{counter}").read())
        open("{counter}", "w").write(str(n + 1))
    """
    project_with(tmp_path, body)
    assert [build(), build()] == [(1, None), (2, None)]


def test_a_download_is_made_again(extbuild, build, server, tmp_path):
    project_with(
        tmp_path, f"import urllib.request as r\nn = int(r.urlopen('{server.url}/n').read())"
    )
    for n in (1, 2):
        (server.root / "n").write_text(str(n))
        assert build() == (n, None)
    assert "the build used the network" in extbuild("tiny", *WHEEL).stderr


@pytest.mark.parametrize(
    ("address", "reused"), [("{}/server", None), ("\0other-{}", None), ("\0extbuild-{}", "wheel")]
)
def test_a_running_server_is_asked_again(build, tmp_path, address, reused):
    body = """
        import socket
        client = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        n = client.sendto(b"?", {!r})
    """
    with tempfile.TemporaryDirectory() as folder, socket.socket(AF_UNIX, SOCK_DGRAM) as listener:
        listener.bind(address.format(folder))
        project_with(tmp_path, body.format(address.format(folder)))
        assert [build(), build()] == [(1, None), (1, reused)]


def test_a_server_of_the_builds_own_is_no_input(build, tmp_path):
    body = """
        from multiprocessing.managers import SyncManager
        with SyncManager(address="socket") as manager:
            n = manager.Value("i", 5).value
    """
    project_with(tmp_path, body)
    assert [build(), build()] == [(5, None), (5, "wheel")]


def test_a_device_is_asked_again(extbuild, tmp_path):
    """This one is made like /dev/null, and stands for a GPU's."""
    device = tmp_path / "nvidia0"
    try:
        os.mknod(device, stat.S_IFCHR | 0o600, os.stat("/dev/null").st_rdev)
        device.read_text()
    except PermissionError:
        pytest.skip("only root may make a device")
    project_with(tmp_path, f"n = len(open('{device}', 'r+').read())")
    assert f"asked the device {device}, so the wheel is not" in extbuild("tiny", *WHEEL).stderr


CALLS = {
    "openat2": 'long how[3] = {O_RDWR | O_CREAT, 0600}; syscall(437, AT_FDCWD, "made", how, 24);'
    "how[0] = how[1] = 0; read(syscall(437, AT_FDCWD, v[1], how, 24), &n, 1);",
    "execveat": "syscall(SYS_execveat, AT_FDCWD, v[2], v + 2, v + c, 0);",
    "another ABI": 'asm volatile("int $0x80" : : "a"(20)); read(open(v[1], O_RDONLY), &n, 1);',
}


@pytest.mark.parametrize("call", CALLS)
def test_the_rarer_system_calls(build, tmp_path, call):
    def set_answer(n):
        (tmp_path / "n").write_text(str(n))
        compile_tool("other", f"n += {n};")

    def compile_tool(name, code):
        headers = ("fcntl", "stdio", "unistd", "sys/syscall")
        source = "".join(f"#include <{header}.h>\n" for header in headers)
        source += f"int main(int c, char **v) {{ char n = '0'; {code} putchar(n); }}"
        run("cc", "-xc", "-", "-o", tmp_path / name, input=source)

    if call == "another ABI" and os.uname().machine != "x86_64":
        pytest.skip("the call is x86's")
    compile_tool("tool", CALLS[call])
    set_answer(1)
    command = [str(tmp_path / name) for name in ("tool", "n", "other")]
    if subprocess.run(command, cwd=tmp_path, capture_output=True).stdout != b"1":
        pytest.skip("this kernel lacks the call")

    project_with(tmp_path, f"n = int(subprocess.check_output({command}))")
    assert [build(), build()] == [(1, None), (1, None if call == "another ABI" else "wheel")]
    set_answer(2)
    assert build() == (2, None)


def test_a_launcher_is_asked_again(build, tmp_path):
    """What it looks for is out of sight, so only it can tell that a new header hides another."""
    launcher = write_script(tmp_path / "launcher", 'exec "$@"')
    source, module = module_source("A", "#include <a.h>"), "sources: tiny.cpp, include_dirs: [x, y]"
    files = {"x/other.h": "", "y/a.h": "#define A 1"}
    project = recipe_project(tmp_path / "tiny", "", source, module, files)
    assert build("--launcher", launcher) == (1, None)
    (project / "x/a.h").write_text("#define A 2")
    assert build("--launcher", launcher) == (2, None)


@pytest.mark.parametrize(
    ("reading", "reused"),
    [
        ("import time; start = time.time(); print(time.time() - start)", "wheel"),
        ("import datetime as d; assert isinstance(d.date(2020, 1, 1), d.date)", "wheel"),
        ("import time; stamp = int(time.time())", None),
        ("import time; day = time.strftime('%Y%m%d')", None),
        ("from datetime import datetime; day = datetime.now()", None),
        ("import uuid; name = uuid.uuid4()", None),
        ("subprocess.check_call([sys.executable, 'version.py'])", None),
        ("subprocess.check_call(['date'])", None),
    ],
)
def test_the_clock_and_random_numbers_are_asked_again(build, tmp_path, reading, reused):
    project_with(tmp_path, f"n = 1; {reading}", {"version.py": "import random; random.random()"})
    assert [build(), build()] == [(1, None), (1, reused)]


def test_a_module_that_the_build_imports_may_read_any_variable(build, tmp_path):
    body = """
        import sysconfig
        include = "-I" + sysconfig.get_path("include")
        compiler = ["/usr/bin/g++", "-shared", "-fPIC", include]
        subprocess.check_call([*compiler, "asks.cpp", "-o", "asks.so"])
        import asks
        n = asks.value
    """
    source = module_source('atoi(getenv("NUMBER"))').replace("tiny", "asks")
    project_with(tmp_path, body, {"asks.cpp": source})
    assert [build(NUMBER=1), build(NUMBER=1), build(NUMBER=2)] == [
        (1, None),
        (1, "wheel"),
        (2, None),
    ]
