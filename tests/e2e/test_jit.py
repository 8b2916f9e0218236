"""extbuild run and extbuild env, with builds that fail without them."""

import os
import subprocess
from pathlib import Path

import pytest
from broken import WITH_STRING, old_torch_site
from support import KERNEL, PROGRAM, TOOLS, module_source, run, write_script, write_tree

LOAD = """
    import os, sys
    from torch.utils.cpp_extension import load
    module = load("tiny", sys.argv[1:], extra_cflags=["-std=c++14"], extra_cuda_cflags={cuda_flags})
    rank = os.environ.get("RANK")
    os.write(1, f"rank {{rank}}: {{module.value}} {{module.__file__}}\\n".encode())
"""
NEEDS_CUDA = WITH_STRING.replace("(check(42), 42)", "(check(1), lanes() + (FLT_MAX > 1))").replace(
    "void check", "#include <cuda_fp16.h>\nint lanes();\nvoid check"
)


def too_new_compiler(folder):
    """Passes for gcc 99, which no nvcc accepts."""
    return write_script(folder / "bin/g++", 'exec /usr/bin/g++ -U__GNUC__ -D__GNUC__=99 "$@"')


@pytest.mark.real
def test_four_ranks_build_at_once_what_the_default_tools_cannot(extbuild, uv_venv, tmp_path):
    script = LOAD.format(cuda_flags=["-gencode=arch=compute_70,code=sm_70"])
    write_tree(tmp_path, {"train.py": script, "tiny.cpp": NEEDS_CUDA, "k.cu": KERNEL})
    compiler = str(too_new_compiler(tmp_path))
    extbuild.env.update(CC=compiler, CXX=compiler, CUDA_HOME=str(tmp_path / "nowhere"))
    extbuild.env["TORCH_EXTENSIONS_DIR"] = str(tmp_path / "jit-cache")
    train = ["train.py", "tiny.cpp", "k.cu"]
    alone = subprocess.run(
        [uv_venv.python, *train], cwd=tmp_path, env=extbuild.env, capture_output=True
    )
    assert b"Error building extension" in alone.stderr

    torchrun = [
        uv_venv.python,
        "-m",
        "torch.distributed.run",
        "--standalone",
        "--local-addr=127.0.0.1",
    ]
    done = extbuild(
        "run", "--arch", "8.0", "--", *torchrun, "--nproc-per-node=4", *train, python=None
    )
    lines = sorted(line.split() for line in done.stdout.splitlines() if line.startswith("rank"))
    assert [line[1:3] for line in lines] == [[f"{rank}:", "33"] for rank in range(4)]
    module = Path(lines[0][3])
    assert module.is_relative_to(tmp_path / "jit-cache")
    assert "it holds sm_80" in extbuild("doctor", module, "--arch", "9.0", status=1).stdout


@pytest.mark.real
def test_a_dead_builders_lock_does_not_hang_the_next_run(extbuild, uv_venv, tmp_path):
    """With a torch whose lock is a file's existence."""
    (uv_venv.site / "torch.pth").write_text(str(old_torch_site()))
    write_tree(tmp_path, {"train.py": LOAD.format(cuda_flags=[]), "tiny.cpp": module_source()})
    cache = extbuild.json("env", python=uv_venv.python)["variables"]["TORCH_EXTENSIONS_DIR"]
    write_tree(Path(cache), {"tiny/lock": ""})
    command = extbuild.command("run", uv_venv.python, "train.py", "tiny.cpp", python=None)
    assert f": 42 {cache}/tiny/" in run(*command, cwd=tmp_path, env=extbuild.env, timeout=300)
    assert extbuild.json("env", "--arch", "8.0")["variables"]["TORCH_EXTENSIONS_DIR"] != cache


@pytest.mark.heavy
def test_env_is_read_back_by_a_shell_and_can_be_applied_twice(extbuild, uv_venv, tmp_path):
    home = tmp_path / "it's $HOME"
    (tmp_path / "home").rename(home)
    apply = f"eval \"$('{PROGRAM}' env -q --arch 9.0 --python '{uv_venv.python}')\"; env"
    env = {**extbuild.env, "EXTBUILD_HOME": str(home)}
    once = run("sh", "-c", apply, env=env)
    assert run("sh", "-c", f"{apply} >/dev/null; {apply}", env=env) == once
    assert f"\nCUDA_HOME={home}/jit/" in f"\n{once}"
    assert "release 13.0" in run("sh", "-c", f"{apply} >/dev/null; nvcc --version", env=env)


def test_run_gives_the_commands_own_status_and_options(extbuild):
    python = ["--python", extbuild.command()[-1], "--arch", "9.0"]
    done = extbuild("run", *python, "sh", "-c", "echo $0; exit 7", "--json", status=7, python=None)
    assert done.stdout == "--json\n"
    said = extbuild.refusal("run", *python, "--", "no-such-program", status=2, python=None)
    assert "cannot run no-such-program" in said


@pytest.mark.real
def test_cmake_finds_torch_and_the_toolkit(extbuild, tmp_path):
    cmake = """
        cmake_minimum_required(VERSION 3.27)
        project(tiny LANGUAGES CXX CUDA)
        find_package(Torch REQUIRED)
        find_package(Python REQUIRED COMPONENTS Development.Module)
        add_library(tiny MODULE tiny.cpp k.cu)
        target_link_libraries(tiny PRIVATE torch Python::Module)
    """
    write_tree(tmp_path, {"CMakeLists.txt": cmake, "tiny.cpp": NEEDS_CUDA, "k.cu": KERNEL})
    python = extbuild.command()[-1]
    build = f"{TOOLS}/cmake -GNinja -B build -DPython_EXECUTABLE={python} && ninja -C build"
    extbuild("run", "--python", python, "--arch", "9.0", "--", "sh", "-c", build, python=None)
    assert extbuild.json("doctor", "build/libtiny.so", "--arch", "9.0")["modules"] == 1


@pytest.mark.real
def test_torch_puts_no_ccache_before_the_stand_ins(extbuild, uv_venv, tmp_path):
    write_tree(tmp_path, {"train.py": LOAD.format(cuda_flags=[]), "tiny.cpp": module_source()})
    write_script(tmp_path / "ccache", f'touch {tmp_path}/wrapped; exec "$@"')
    extbuild.env["PATH"] = f"{tmp_path}:{extbuild.env['PATH']}"
    command = extbuild.command("run", uv_venv.python, "train.py", "tiny.cpp", python=None)
    assert ": 42 " in run(*command, cwd=tmp_path, env=extbuild.env, timeout=300)
    assert not (tmp_path / "wrapped").exists()


@pytest.mark.real
@pytest.mark.parametrize("observe", [1, 0])
def test_a_module_is_made_again_when_anything_that_it_read_changes(
    extbuild, uv_venv, tmp_path, observe
):
    def load():
        command = ["run", "--arch", "9.0", "--", uv_venv.python, "train.py"]
        value, built = extbuild(*command, python=None, EXTBUILD_OBSERVE=observe).stdout.split()
        return int(value), built

    def archive(value):
        write_tree(tmp_path, {"n.cpp": f"int n() {{ return {value}; }}"})
        run("sh", "-c", "g++ -fPIC -c n.cpp && ar rcs libn.a n.o", cwd=tmp_path)

    script = """
        import os
        from torch.utils.cpp_extension import load
        module = load("tiny", ["tiny.cpp"], extra_include_paths=["early", "late"],
                      extra_ldflags=["-L" + os.getcwd(), "-ln"])
        print(module.value, os.stat(module.__file__).st_mtime_ns)
    """
    source = module_source("A + n()", "#include <a.h>\nint n();")
    write_tree(tmp_path, {"train.py": script, "tiny.cpp": source, "late/a.h": "#define A 1"})
    archive(10)
    first = load()
    assert first[0] == 11
    archive(10)  # as on another node, where the same library has another date
    assert load() == first

    archive(20)
    assert load()[0] == 21
    (tmp_path / "late/a.h").write_text("#define A 2")
    os.utime(tmp_path / "late/a.h", (1, 1))
    assert load()[0] == 22
    if observe:
        write_tree(tmp_path, {"early/a.h": "#define A 3"})
        assert load()[0] == 23
