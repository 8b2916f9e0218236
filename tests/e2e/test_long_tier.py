"""The benchmark and the corpus from start to end, on a project that takes seconds."""

import shutil
import subprocess

import pytest
from support import PROGRAM, ROOT, TOOLKIT, TOOLS, run, setup_project

pytestmark = pytest.mark.heavy


def command(script, extbuild, *arguments):
    options = ["--python", extbuild.python, "--scratch", extbuild.folder / "scratch"]
    return [TOOLS / "python", ROOT / "tests" / script, *options, *arguments]


def test_the_benchmark_times_both_tools_and_compares_their_wheels(extbuild, tmp_path):
    body = 'modules = [CUDAExtension("tiny", ["tiny.cpp", "kernel.cu"])]'
    project = setup_project(tmp_path / "tiny", body)
    env = extbuild.env | {"EXTBUILD": PROGRAM}
    words = command("benchmark/benchmark.py", extbuild, project, "--pairs", "1")
    _, _, simulated, *_, row, planning = run(*words, env=env).splitlines()
    assert simulated.count(" s, ") == 3
    assert row.startswith("| tiny 9.0 |")
    assert "1 kernels" in row
    assert planning.startswith("10,000 sources: planned in")


def test_the_corpus_compares_both_tools_and_fails_with_extbuild(extbuild, tmp_path):
    """The index is a folder, with a small project under the name of one of the corpus."""
    body = """
        extra.update(name="grouped_gemm", py_modules=["grouped_gemm"])
        modules = [CppExtension("tiny", ["tiny.cpp"])]
    """
    project = setup_project(tmp_path / "grouped_gemm-1.0", body, {"grouped_gemm.py": "import tiny"})
    shutil.make_archive(tmp_path / "index" / project.name, "gztar", tmp_path, project.name)
    env = extbuild.env | {"EXTBUILD": PROGRAM, "CUDA_HOME": str(TOOLKIT)}
    env |= {"PIP_FIND_LINKS": str(tmp_path / "index"), "PIP_NO_INDEX": "1"}

    table = run(*command("corpus/corpus.py", extbuild, "grouped-gemm"), env=env)
    (row,) = [line for line in table.splitlines() if line.startswith("| grouped-gemm 1.0 |")]
    assert row.count("| works, ") == 2, row
    assert row.endswith("| the same | all 2 as reported |"), row

    absent = command("corpus/corpus.py", extbuild, "nerfacc", "--only", "extbuild")
    done = subprocess.run(absent, env=env, capture_output=True, text=True)
    assert (done.returncode, "nothing is named 'nerfacc'" in done.stdout) == (1, True), done


def test_the_benchmark_of_rebuilds_names_the_steps_that_ran(extbuild, tmp_path):
    body = 'modules = [CUDAExtension("tiny", ["tiny.cpp", "kernel.cu"])]'
    words = command("benchmark/rebuilds.py", extbuild, setup_project(tmp_path / "tiny", body))
    *_, cold, edited = run(*words, env=extbuild.env | {"EXTBUILD": PROGRAM}).splitlines()
    assert "ptxas sm_90" in cold
    assert edited.endswith("| assembler, cudafe++, host |")


def test_the_heavy_benchmark_goes_on_after_its_signals_and_times_pips_files(extbuild, tmp_path):
    body = 'modules = [CUDAExtension("tiny", ["tiny.cpp", "kernel.cu"])]'
    project = setup_project(tmp_path / "tiny", body)
    words = command("benchmark/heavy.py", extbuild, project, "--stop-after", "0.2")
    rows = run(*words, env=extbuild.env | {"EXTBUILD": PROGRAM}).splitlines()
    titles = [row.split(" | ")[0].removeprefix("| ") for row in rows]
    assert titles[2:5] == ["until SIGINT", "until SIGKILL", "to the end"]
    assert titles[-1] == "kernel.cu"
