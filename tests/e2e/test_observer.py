"""The observer keeps up with many compiles, and undoes changes where ptrace is forbidden."""

import json
import subprocess
import zipfile

import pytest
from support import module_source, recipe_project, run, setup_project, write_tree
from test_manifest import BY_MAKE, COMPILE, WHEEL, build
from test_real_build import contents
from test_reuse import project_with

__all__ = ["build"]

# Runs a command as a container does that forbids these system calls.
FORBID = """
    #include <errno.h>
    #include <linux/filter.h>
    #include <linux/seccomp.h>
    #include <sys/prctl.h>
    #include <sys/syscall.h>
    #include <unistd.h>
    #define DENY(call) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##call, 0, 1), \\
                       BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM)
    #define DENY_NAMED(macro) DENY(macro)
    int main(int count, char **words) {
        struct sock_filter code[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), DENY(ptrace),
                                     DENY_NAMED(ALSO),
                                     BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
        struct sock_fprog program = {sizeof code / sizeof *code, code};
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
        return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) || execv(words[1], words + 1);
    }
"""
MEDDLE = """
    #include <stdio.h>
    #include <sys/stat.h>
    #include <unistd.h>
    int main(int count, char **words) {
        return chdir(words[1]) || fputs("spoilt", fopen("keep.txt", "w")) < 0 ||
               unlink("old/a.txt") || rename("old", "moved") || mkdir("new", 0777) ||
               !fopen("new/b.txt", "w");
    }
"""


def forbidding(folder, call):
    write_tree(folder, {"forbid.c": FORBID})
    run("cc", f"-DALSO={call}", "forbid.c", "-o", "forbid", cwd=folder)
    return folder / "forbid"


def without_leak_check(env):
    """LeakSanitizer stops the program's threads by ptrace."""
    return env | {"ASAN_OPTIONS": env["ASAN_OPTIONS"] + ":detect_leaks=0"}


@pytest.mark.parametrize("also_forbidden", ["process_vm_readv", "seccomp"])
def test_a_new_header_counts_where_ptrace_is_forbidden(extbuild, tmp_path, also_forbidden):
    source = module_source("N", '#if __has_include("n.h")\n#define N 2\n#else\n#define N 1\n#endif')
    project = recipe_project(tmp_path / "tiny", source=source)
    command = [forbidding(tmp_path, also_forbidden), *extbuild.command("tiny", *WHEEL, "--json")]

    def value():
        result = json.loads(run(*command, cwd=tmp_path, env=without_leak_check(extbuild.env)))
        zipfile.ZipFile(result["wheel"]).extractall(tmp_path / "out")
        code = "import torch, tiny; print(tiny.value)"
        return run(extbuild.python, "-c", code, cwd=tmp_path / "out")

    assert value() == "1"
    write_tree(project, {"n.h": ""})
    assert value() == "2"


@pytest.mark.parametrize(
    ("also_forbidden", "linking", "options"),
    [
        ("process_vm_readv", "-static", ["--dry-run"]),
        pytest.param("process_vm_readv", "-static", [], marks=pytest.mark.slow),
        ("seccomp", "-pie", ["--dry-run"]),
    ],
)
def test_changes_are_undone_where_ptrace_is_forbidden(
    extbuild, uv_venv, tmp_path, also_forbidden, linking, options
):
    write_tree(tmp_path, {"meddle.c": MEDDLE})
    run("cc", linking, "meddle.c", "-o", "meddle", cwd=tmp_path)
    notes = write_tree(tmp_path / "notes", {"keep.txt": "mine", "old/a.txt": "a"})
    body = f"""
        subprocess.check_call(["{tmp_path}/meddle", "{notes}"])
        n = "no_such_name"
    """
    command = extbuild.command(project_with(tmp_path, body), *options, python=uv_venv.python)
    before = contents(notes)

    done = subprocess.run(
        [forbidding(tmp_path, also_forbidden), *command],
        env=without_leak_check(extbuild.env),
        capture_output=True,
    )
    assert done.returncode == (0 if options else 1), done.stderr
    assert options or b"no_such_name" in done.stderr
    assert contents(notes) == before
    assert sorted(path.name for path in notes.iterdir()) == ["keep.txt", "old"]


def test_each_compile_of_an_own_build_has_a_tracer_of_its_own(build, tmp_path):
    """gcc runs its wrapper below extbuild's stand-in."""
    tracers = tmp_path / ".cache/tracers"
    tracers.parent.mkdir()
    note = f"grep TracerPid /proc/self/status >>{tracers}"
    makefile = f"all:\n\t{note}\n\t$(CXX) -wrapper /bin/sh,note.sh {COMPILE}\n"
    outside = write_tree(tmp_path / "outside", {"n.h": "#define N 1"})
    source = module_source("N", f'#include "{outside}/n.h"')
    files = {"Makefile": makefile, "note.sh": f'{note}\nexec "$@"', "tiny.cpp": source}
    setup_project(tmp_path / "tiny", BY_MAKE, files)
    assert build(FORCE_CUDA=0) == (1, None)
    of_make, *of_compile = tracers.read_text().splitlines()
    assert of_compile
    assert of_make not in of_compile

    write_tree(outside, {"n.h": "#define N 2"})
    assert build(FORCE_CUDA=0) == (2, None)
